/*M!999999\- enable the sandbox mode */ 

/*!40101 SET @OLD_CHARACTER_SET_CLIENT=@@CHARACTER_SET_CLIENT */;
/*!40101 SET @OLD_CHARACTER_SET_RESULTS=@@CHARACTER_SET_RESULTS */;
/*!40101 SET @OLD_COLLATION_CONNECTION=@@COLLATION_CONNECTION */;
/*!40101 SET NAMES utf8mb4 */;
/*!40103 SET @OLD_TIME_ZONE=@@TIME_ZONE */;
/*!40103 SET TIME_ZONE='+00:00' */;
/*!40014 SET @OLD_UNIQUE_CHECKS=@@UNIQUE_CHECKS, UNIQUE_CHECKS=0 */;
/*!40014 SET @OLD_FOREIGN_KEY_CHECKS=@@FOREIGN_KEY_CHECKS, FOREIGN_KEY_CHECKS=0 */;
/*!40101 SET @OLD_SQL_MODE=@@SQL_MODE, SQL_MODE='NO_AUTO_VALUE_ON_ZERO' */;
/*!40111 SET @OLD_SQL_NOTES=@@SQL_NOTES, SQL_NOTES=0 */;
DROP TABLE IF EXISTS `access_codes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `access_codes` (
  `id` bigint(20) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `code` varbinary(256) NOT NULL,
  `single_use` tinyint(1) NOT NULL,
  `opens_at` bigint(20) NOT NULL,
  `used_by` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `access_codes_code` (`sale_id`,`code`),
  CONSTRAINT `access_codes_ibfk_1` FOREIGN KEY (`sale_id`) REFERENCES `sales` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `access_codes` WRITE;
/*!40000 ALTER TABLE `access_codes` DISABLE KEYS */;
INSERT INTO `access_codes` VALUES
(3771780643737085024,7,0x5A50565133354C363235,1,0,3771780637676483824),
(3771780643737195699,7,0x525849414B324D56485A,1,0,0);
/*!40000 ALTER TABLE `access_codes` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `actions`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `actions` (
  `id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `method` varchar(8) NOT NULL,
  `path` varchar(255) NOT NULL,
  `body` text NOT NULL,
  `at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `actions` WRITE;
/*!40000 ALTER TABLE `actions` DISABLE KEYS */;
INSERT INTO `actions` VALUES
(3771780639681822614,3771780637387807911,'POST','/api/v1/admin/shoppers/3771780639490229797/block','',1798525161591),
(3771780639693701958,3771780637387807911,'POST','/api/v1/admin/invitations','{\"email\":\"manager@example.com\",\"role\":\"manager\"}',1798525161597),
(3771780640980186268,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"first come\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1020}]}',1798525162210),
(3771780640992438892,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":20,\"variant_id\":\"3771780640980186267\"}],\"max_quantity\":2,\"product_id\":\"3771780640978655600\",\"ship_countries\":[\"DE\",\"CN\"],\"shipping_fee\":500,\"starts_at\":\"2026-12-29T06:18:22.212114301Z\",\"time_zone\":\"Europe/Berlin\"}',1798525162216),
(3771780642562453024,3771780637387807911,'POST','/api/v1/admin/orders/S1N7/mark-paid','',1798525162965),
(3771780642619598132,3771780637387807911,'POST','/api/v1/admin/orders/S1N8/mark-paid','',1798525162992),
(3771780642673418457,3771780637387807911,'POST','/api/v1/admin/orders/S1N9/mark-paid','',1798525163017),
(3771780642686708261,3771780637387807911,'POST','/api/v1/admin/orders/S1N8/refunds','',1798525163024),
(3771780642716553534,3771780637387807911,'POST','/api/v1/admin/orders/S1N9/refunds','{\"restock\":true}',1798525163038),
(3771780642745266038,3771780637387807911,'POST','/api/v1/admin/refunds/3771780642708917177/confirm','',1798525163052),
(3771780642770146344,3771780637387807911,'PATCH','/api/v1/admin/shop','{\"colour\":\"#cc2c16\",\"name\":\"Example Shop\",\"time_zone\":\"Asia/Shanghai\"}',1798525163064),
(3771780642808441939,3771780637387807911,'POST','/api/v1/admin/products','{\"description\":\"It\'s 100% clay;\\na \\\\ is no escape.\",\"title\":\"急須 🍵\",\"variants\":[{\"name\":\"Small\",\"price\":1200,\"sku\":\"POT-S\",\"stock\":5},{\"name\":\"Large\",\"price\":1800,\"sku\":\"POT-L\",\"stock\":5}]}',1798525163082),
(3771780642818761658,3771780637387807911,'POST','/api/v1/admin/products/3771780642800365848/pictures','',1798525163087),
(3771780642833437150,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"draft\":true,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":2,\"variant_id\":\"3771780642802398911\"},{\"price\":1999,\"stock\":3,\"variant_id\":\"3771780642807435655\"}],\"product_id\":\"3771780642800365848\",\"starts_at\":\"2026-12-29T06:18:23.090541475Z\"}',1798525163094),
(3771780642849518817,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"ended\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1001}]}',1798525163101),
(3771780642856255688,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":1,\"variant_id\":\"3771780642849257268\"}],\"product_id\":\"3771780642847524979\",\"starts_at\":\"2026-12-29T06:18:23.102449705Z\"}',1798525163105),
(3771780642877922796,3771780637387807911,'POST','/api/v1/admin/sales/3/end','',1798525163115),
(3771780642887956133,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"later room\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1003}]}',1798525163120),
(3771780642899662278,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":3,\"variant_id\":\"3771780642887956132\"}],\"mode\":\"queue\",\"product_id\":\"3771780642885711491\",\"starts_at\":\"2099-12-31T23:00:00Z\"}',1798525163125),
(3771780642915725235,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"started room\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1003}]}',1798525163133),
(3771780642926940925,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":3,\"variant_id\":\"3771780642914324764\"}],\"mode\":\"queue\",\"product_id\":\"3771780642914324763\",\"starts_at\":\"2099-12-31T23:00:00Z\"}',1798525163138),
(3771780643044544745,3771780637387807911,'PATCH','/api/v1/admin/sales/5','{\"starts_at\":\"2026-12-29T06:19:23.190531523Z\"}',1798525163194),
(3771780643641902393,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"waitlist\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1001}]}',1798525163479),
(3771780643650861833,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":1,\"variant_id\":\"3771780643641902392\"}],\"product_id\":\"3771780643638694458\",\"starts_at\":\"2026-12-29T06:18:23.480878754Z\",\"waitlist\":true}',1798525163484),
(3771780643711430861,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"codes\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1003}]}',1798525163512),
(3771780643720591837,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"code_required\":true,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":3,\"variant_id\":\"3771780643710411394\"}],\"product_id\":\"3771780643708868678\",\"starts_at\":\"2026-12-29T06:18:23.513614296Z\"}',1798525163517),
(3771780643738468214,3771780637387807911,'POST','/api/v1/admin/sales/7/codes','{\"count\":2}',1798525163525),
(3771780643748605766,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"finished draw\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1001}]}',1798525163530),
(3771780643776574018,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":1,\"variant_id\":\"3771780643748605765\"}],\"mode\":\"draw\",\"product_id\":\"3771780643745559790\",\"starts_at\":\"2026-12-29T06:18:23.534868929Z\"}',1798525163543),
(3771780643797663041,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"waiting draw\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1001}]}',1798525163554),
(3771780643818016945,3771780637387807911,'POST','/api/v1/admin/sales','{\"beacon\":\"the next round of a public beacon\",\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":1,\"variant_id\":\"3771780643794128366\"}],\"mode\":\"draw\",\"product_id\":\"3771780643793363597\",\"starts_at\":\"2026-12-29T06:18:23.556722243Z\"}',1798525163563),
(3771780643834901634,3771780637387807911,'POST','/api/v1/admin/products','{\"title\":\"open draw\",\"variants\":[{\"name\":\"Size 1\",\"price\":5000,\"stock\":1001}]}',1798525163571),
(3771780643846615500,3771780637387807911,'POST','/api/v1/admin/sales','{\"captcha\":false,\"ends_at\":\"2100-01-01T00:00:00Z\",\"items\":[{\"price\":1999,\"stock\":1,\"variant_id\":\"3771780643834901633\"}],\"mode\":\"draw\",\"product_id\":\"3771780643834901632\",\"starts_at\":\"2026-12-29T06:18:23.573278788Z\"}',1798525163577),
(3771780644069486388,3771780637387807911,'PATCH','/api/v1/admin/sales/8','{\"ends_at\":\"2026-12-29T06:19:23.679456432Z\"}',1798525163683),
(3771780644083154051,3771780637387807911,'PATCH','/api/v1/admin/sales/9','{\"ends_at\":\"2026-12-29T06:19:23.688053572Z\"}',1798525163690),
(3771780644751348132,3771780637387807911,'POST','/api/v1/admin/webhooks','',1798525164008),
(3771780644756216586,3771780637387807911,'PATCH','/api/v1/admin/sales/1','{\"hold_seconds\":600}',1798525164011),
(3771780645756287560,3771780637387807911,'POST','/api/v1/admin/orders/S1N7/ship','{\"carrier\":\"Post\",\"tracking_number\":\"0012345\"}',1798525164487),
(3771780645772427561,3771780637387807911,'POST','/api/v1/admin/invitations','{\"email\":\"invited@example.com\",\"role\":\"read_only\"}',1798525164495);
/*!40000 ALTER TABLE `actions` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `activity`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `activity` (
  `id` bigint(20) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `at` bigint(20) NOT NULL,
  `outcome` varchar(32) NOT NULL,
  `presses` bigint(20) NOT NULL,
  `stock` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `activity_sale` (`sale_id`,`at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `activity` WRITE;
/*!40000 ALTER TABLE `activity` DISABLE KEYS */;
INSERT INTO `activity` VALUES
(3771780641440044449,1,1798525162428,'placed',1,19),
(3771780643553552778,1,1798525163435,'placed',7,14),
(3771780645654736200,6,1798525164438,'placed',1,0);
/*!40000 ALTER TABLE `activity` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `brand`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `brand` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `name` varchar(100) NOT NULL,
  `logo` varchar(100) NOT NULL,
  `colour` varchar(7) NOT NULL,
  `time_zone` varchar(64) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `brand` WRITE;
/*!40000 ALTER TABLE `brand` DISABLE KEYS */;
INSERT INTO `brand` VALUES
(1,'Example Shop','','#cc2c16','Asia/Shanghai');
/*!40000 ALTER TABLE `brand` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `changes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `changes` (
  `number` bigint(20) NOT NULL,
  `topic` varchar(16) NOT NULL,
  `subject_id` bigint(20) NOT NULL,
  PRIMARY KEY (`number`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `changes` WRITE;
/*!40000 ALTER TABLE `changes` DISABLE KEYS */;
INSERT INTO `changes` VALUES
(1,'user',3771780637676483824),
(2,'user',3771780638224705132),
(3,'user',3771780639490229797),
(4,'user',3771780640548822566),
(5,'user',3771780640548822566),
(6,'catalog',0),
(7,'catalog',0),
(8,'catalog',0),
(9,'catalog',0),
(10,'catalog',0),
(11,'catalog',0),
(12,'catalog',0),
(13,'catalog',0),
(14,'catalog',0),
(15,'catalog',0),
(16,'catalog',0),
(17,'catalog',0),
(18,'catalog',0),
(19,'catalog',0),
(20,'catalog',0),
(21,'catalog',0),
(22,'catalog',0),
(23,'catalog',0),
(24,'catalog',0),
(25,'catalog',0);
/*!40000 ALTER TABLE `changes` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `checkouts`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `checkouts` (
  `order_id` bigint(20) NOT NULL,
  `email` varbinary(254) NOT NULL,
  `name` varchar(200) NOT NULL,
  `phone` varchar(40) NOT NULL,
  `line1` varchar(200) NOT NULL,
  `line2` varchar(200) NOT NULL,
  `city` varchar(200) NOT NULL,
  `region` varchar(200) NOT NULL,
  `postcode` varchar(20) NOT NULL,
  `country` char(2) NOT NULL,
  PRIMARY KEY (`order_id`),
  KEY `checkouts_email` (`email`),
  CONSTRAINT `checkouts_ibfk_1` FOREIGN KEY (`order_id`) REFERENCES `orders` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `checkouts` WRITE;
/*!40000 ALTER TABLE `checkouts` DISABLE KEYS */;
INSERT INTO `checkouts` VALUES
(4294967300,0x7472616E73666572406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE'),
(4294967301,0x63617264406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE'),
(4294967302,0x6469737075746564406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE'),
(4294967303,0x73686970706564406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE'),
(4294967304,0x726566756E642D647565406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE'),
(4294967305,0x726566756E646564406578616D706C652E636F6D,'A Shopper','','1 Market Street','','Berlin','','10115','DE');
/*!40000 ALTER TABLE `checkouts` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `cursors`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `cursors` (
  `reader` varchar(40) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `number` bigint(20) NOT NULL,
  PRIMARY KEY (`reader`,`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `cursors` WRITE;
/*!40000 ALTER TABLE `cursors` DISABLE KEYS */;
INSERT INTO `cursors` VALUES
('mail',1,45),
('mail',2,1),
('mail',3,2),
('mail',4,1),
('mail',5,2),
('mail',6,4),
('mail',7,1),
('mail',8,4),
('mail',9,2),
('mail',10,1),
('webhook:3771780644748534429',1,45),
('webhook:3771780644748534429',2,1),
('webhook:3771780644748534429',3,2),
('webhook:3771780644748534429',4,1),
('webhook:3771780644748534429',5,2),
('webhook:3771780644748534429',6,4),
('webhook:3771780644748534429',7,1),
('webhook:3771780644748534429',8,4),
('webhook:3771780644748534429',9,2),
('webhook:3771780644748534429',10,1);
/*!40000 ALTER TABLE `cursors` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `deliveries`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `deliveries` (
  `id` bigint(20) NOT NULL,
  `webhook_id` bigint(20) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `number` bigint(20) NOT NULL,
  `type` varchar(32) NOT NULL,
  `payload` text NOT NULL,
  `status` varchar(16) NOT NULL,
  `attempts` int(11) NOT NULL,
  `last_status` int(11) NOT NULL,
  `last_error` text NOT NULL,
  `next_attempt_at` bigint(20) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `deliveries_log` (`webhook_id`,`id`),
  KEY `deliveries_pending` (`status`,`webhook_id`,`sale_id`,`number`),
  CONSTRAINT `deliveries_ibfk_1` FOREIGN KEY (`webhook_id`) REFERENCES `webhooks` (`id`) ON DELETE CASCADE
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `deliveries` WRITE;
/*!40000 ALTER TABLE `deliveries` DISABLE KEYS */;
INSERT INTO `deliveries` VALUES
(3771780645716546318,3771780644748534429,1,44,'sale.edited','{\"data\":{\"sale_id\":\"1\",\"number\":44,\"type\":\"sale.edited\",\"at\":\"2026-12-29T06:19:24.01Z\"},\"timestamp\":\"2026-12-29T06:19:24.01Z\",\"type\":\"sale.edited\"}','delivered',1,200,'',0,1798525164469),
(3771780646791959750,3771780644748534429,1,45,'order.shipped','{\"data\":{\"sale_id\":\"1\",\"number\":45,\"type\":\"order.shipped\",\"order_id\":\"S1N7\",\"user_id\":\"3771780639020104522\",\"at\":\"2026-12-29T06:19:24.485Z\",\"detail\":{\"carrier\":\"Post\",\"tracking_number\":\"0012345\"}},\"timestamp\":\"2026-12-29T06:19:24.485Z\",\"type\":\"order.shipped\"}','pending',1,502,'the answer had the status 502',1798525165984,1798525164980);
/*!40000 ALTER TABLE `deliveries` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `draws`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `draws` (
  `sale_id` bigint(20) NOT NULL,
  `secret` char(64) NOT NULL,
  `beacon` varchar(255) NOT NULL,
  `beacon_value` varchar(255) NOT NULL,
  `entries_hash` varchar(64) NOT NULL,
  `ranked` bigint(20) NOT NULL,
  `prizes` mediumtext NOT NULL,
  PRIMARY KEY (`sale_id`),
  CONSTRAINT `draws_ibfk_1` FOREIGN KEY (`sale_id`) REFERENCES `sales` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `draws` WRITE;
/*!40000 ALTER TABLE `draws` DISABLE KEYS */;
INSERT INTO `draws` VALUES
(8,'171ea1cacd63e4defafb4a5ddf17d5141ad4e44a84aa2433d47b076f5334882e','','','57947b1c63e28f308b5ce14bd1837c6d5d3d700f62ab8e53015bbb83d4e2e6b9',11,'[{\"variant_id\":\"3771780643748605765\",\"units\":1,\"cutoff\":\"08998be4d7a652573c2d61f98e83570a544db34ed1c82ac31d4965b48858c4ac\"}]'),
(9,'4fbcb9f0aef337d88ed757ea80d56e2bb5014f88c75949faef9e3b458cc2b149','the next round of a public beacon','','f4f9a179af98a8bb979b9cd0fe14026d983f42d86bd5961bb2eb7acd15ec3460',0,'[]'),
(10,'bfba68565423996b5044b08de5523d35ea645f74249e400c643ce9d26cf941ec','','','',0,'[]');
/*!40000 ALTER TABLE `draws` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `entries`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `entries` (
  `sale_id` bigint(20) NOT NULL,
  `number` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  PRIMARY KEY (`sale_id`,`number`),
  UNIQUE KEY `entries_once` (`user_id`,`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `entries` WRITE;
/*!40000 ALTER TABLE `entries` DISABLE KEYS */;
INSERT INTO `entries` VALUES
(4,1,3771780637676483824,0),
(4,2,3771780637969069432,0),
(4,3,3771780638224705132,0),
(5,1,3771780637676483824,0),
(5,2,3771780637969069432,0),
(5,3,3771780638224705132,0),
(5,4,3771780638470227154,0),
(5,5,3771780638754506494,0),
(5,6,3771780638836709328,0),
(5,7,3771780638929132846,0),
(5,8,3771780639020104522,0),
(5,9,3771780639109816614,0),
(5,10,3771780639223269511,0),
(5,11,3771780639326290855,0),
(8,1,3771780637676483824,3771780643748605765),
(8,2,3771780637969069432,3771780643748605765),
(8,3,3771780638224705132,3771780643748605765),
(8,4,3771780638470227154,3771780643748605765),
(8,5,3771780638754506494,3771780643748605765),
(8,6,3771780638836709328,3771780643748605765),
(8,7,3771780638929132846,3771780643748605765),
(8,8,3771780639020104522,3771780643748605765),
(8,9,3771780639109816614,3771780643748605765),
(8,10,3771780639223269511,3771780643748605765),
(8,11,3771780639326290855,3771780643748605765),
(9,1,3771780637676483824,3771780643794128366),
(9,2,3771780637969069432,3771780643794128366),
(9,3,3771780638224705132,3771780643794128366),
(9,4,3771780638470227154,3771780643794128366),
(9,5,3771780638754506494,3771780643794128366),
(9,6,3771780638836709328,3771780643794128366),
(9,7,3771780638929132846,3771780643794128366),
(9,8,3771780639020104522,3771780643794128366),
(9,9,3771780639109816614,3771780643794128366),
(9,10,3771780639223269511,3771780643794128366),
(9,11,3771780639326290855,3771780643794128366),
(10,1,3771780637676483824,3771780643834901633),
(10,2,3771780637969069432,3771780643834901633),
(10,3,3771780638224705132,3771780643834901633);
/*!40000 ALTER TABLE `entries` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `events`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `events` (
  `sale_id` bigint(20) NOT NULL,
  `number` bigint(20) NOT NULL,
  `type` varchar(32) NOT NULL,
  `order_id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `at` bigint(20) NOT NULL,
  `detail` text DEFAULT NULL,
  PRIMARY KEY (`sale_id`,`number`),
  KEY `events_order` (`order_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `events` WRITE;
/*!40000 ALTER TABLE `events` DISABLE KEYS */;
INSERT INTO `events` VALUES
(1,1,'sale.created',0,0,1798525162215,NULL),
(1,3,'order.expired',4294967298,3771780638470227154,1798525162453,NULL),
(1,11,'order.addressed',4294967300,3771780638754506494,1798525162603,NULL),
(1,12,'payment.started',4294967300,3771780638754506494,1798525162631,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,13,'order.extended',4294967300,3771780638754506494,1798525162631,'{\"expires_at\":\"2027-01-01T06:19:22.631Z\"}'),
(1,14,'order.addressed',4294967301,3771780638836709328,1798525162645,NULL),
(1,15,'payment.started',4294967301,3771780638836709328,1798525162719,'{\"method\":\"stripe\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,16,'order.extended',4294967301,3771780638836709328,1798525162719,'{\"expires_at\":\"2026-12-29T06:34:22.566Z\"}'),
(1,17,'order.addressed',4294967302,3771780638929132846,1798525162732,NULL),
(1,18,'payment.started',4294967302,3771780638929132846,1798525162762,'{\"method\":\"stripe\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,19,'order.extended',4294967302,3771780638929132846,1798525162762,'{\"expires_at\":\"2026-12-29T06:34:22.55Z\"}'),
(1,20,'payment.received',4294967302,3771780638929132846,1798525162908,'{\"method\":\"stripe\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,21,'order.paid',4294967302,3771780638929132846,1798525162908,'{\"method\":\"stripe\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,22,'payment.disputed',4294967302,3771780638929132846,1798525162908,'{\"method\":\"stripe\",\"dispute\":\"open\"}'),
(1,23,'order.addressed',4294967303,3771780639020104522,1798525162943,NULL),
(1,24,'payment.started',4294967303,3771780639020104522,1798525162957,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,25,'order.extended',4294967303,3771780639020104522,1798525162957,'{\"expires_at\":\"2027-01-01T06:19:22.957Z\"}'),
(1,26,'payment.received',4294967303,3771780639020104522,1798525162963,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,27,'order.paid',4294967303,3771780639020104522,1798525162963,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,28,'order.addressed',4294967304,3771780639109816614,1798525162971,NULL),
(1,29,'payment.started',4294967304,3771780639109816614,1798525162983,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,30,'order.extended',4294967304,3771780639109816614,1798525162983,'{\"expires_at\":\"2027-01-01T06:19:22.983Z\"}'),
(1,31,'payment.received',4294967304,3771780639109816614,1798525162988,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,32,'order.paid',4294967304,3771780639109816614,1798525162988,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,33,'order.addressed',4294967305,3771780639223269511,1798525162998,NULL),
(1,34,'payment.started',4294967305,3771780639223269511,1798525163009,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,35,'order.extended',4294967305,3771780639223269511,1798525163009,'{\"expires_at\":\"2027-01-01T06:19:23.009Z\"}'),
(1,36,'payment.received',4294967305,3771780639223269511,1798525163015,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,37,'order.paid',4294967305,3771780639223269511,1798525163015,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\"}'),
(1,38,'refund.pending',4294967304,3771780639109816614,1798525163022,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\",\"reason\":\"staff\"}'),
(1,39,'order.refund_due',4294967304,3771780639109816614,1798525163022,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\",\"reason\":\"staff\"}'),
(1,40,'refund.pending',4294967305,3771780639223269511,1798525163030,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\",\"reason\":\"staff\"}'),
(1,41,'order.refund_due',4294967305,3771780639223269511,1798525163030,NULL),
(1,42,'refund.succeeded',4294967305,3771780639223269511,1798525163048,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\",\"reason\":\"staff\"}'),
(1,43,'order.refunded',4294967305,3771780639223269511,1798525163048,'{\"method\":\"bank_transfer\",\"amount\":2499,\"currency\":\"USD\",\"reason\":\"staff\"}'),
(1,44,'sale.edited',0,0,1798525164010,NULL),
(1,45,'order.shipped',4294967303,3771780639020104522,1798525164485,'{\"carrier\":\"Post\",\"tracking_number\":\"0012345\"}'),
(1,46,'order.cancelled',4294967306,3771780639326290855,1798525165081,NULL),
(2,1,'sale.created',0,0,1798525163093,NULL),
(3,1,'sale.created',0,0,1798525163105,NULL),
(3,2,'sale.closed',0,0,1798525163113,NULL),
(4,1,'sale.created',0,0,1798525163124,NULL),
(5,1,'sale.created',0,0,1798525163137,NULL),
(5,2,'sale.edited',0,0,1798525163191,NULL),
(6,1,'sale.created',0,0,1798525163483,NULL),
(6,3,'sale.waitlist_changed',0,0,1798525163503,NULL),
(6,4,'sale.waitlist_changed',0,0,1798525163507,NULL),
(7,1,'sale.created',0,0,1798525163516,NULL),
(8,1,'sale.created',0,0,1798525163538,NULL),
(8,2,'sale.edited',0,0,1798525163681,NULL),
(8,3,'sale.drawn',0,0,1798525163975,NULL),
(8,4,'order.held',34359738372,3771780638929132846,1798525163975,'{\"via\":\"draw\"}'),
(9,1,'sale.created',0,0,1798525163562,NULL),
(9,2,'sale.edited',0,0,1798525163689,NULL),
(10,1,'sale.created',0,0,1798525163576,NULL);
/*!40000 ALTER TABLE `events` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `items`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `items` (
  `sale_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  `price` bigint(20) NOT NULL CHECK (`price` >= 0),
  `stock` bigint(20) NOT NULL CHECK (`stock` >= 0),
  `allotted` bigint(20) NOT NULL,
  `given_back` bigint(20) NOT NULL,
  `waiting` bigint(20) NOT NULL CHECK (`waiting` >= 0),
  PRIMARY KEY (`sale_id`,`variant_id`),
  KEY `items_variant` (`variant_id`),
  CONSTRAINT `items_ibfk_1` FOREIGN KEY (`sale_id`) REFERENCES `sales` (`id`),
  CONSTRAINT `items_ibfk_2` FOREIGN KEY (`variant_id`) REFERENCES `variants` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `items` WRITE;
/*!40000 ALTER TABLE `items` DISABLE KEYS */;
INSERT INTO `items` VALUES
(1,3771780640980186267,1999,15,20,0,0),
(2,3771780642802398911,1999,2,2,0,0),
(2,3771780642807435655,1999,3,3,0,0),
(3,3771780642849257268,1999,0,1,1,0),
(4,3771780642887956132,1999,3,3,0,0),
(5,3771780642914324764,1999,3,3,0,0),
(6,3771780643641902392,1999,0,1,0,2),
(7,3771780643710411394,1999,3,3,0,0),
(8,3771780643748605765,1999,0,1,0,10),
(9,3771780643794128366,1999,1,1,0,0),
(10,3771780643834901633,1999,1,1,0,0);
/*!40000 ALTER TABLE `items` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `links`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `links` (
  `id` bigint(20) NOT NULL,
  `token_hash` binary(32) NOT NULL,
  `purpose` varchar(16) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `email` varbinary(254) NOT NULL,
  `role` varchar(16) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  `expires_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `links_token` (`token_hash`),
  KEY `links_user` (`user_id`),
  KEY `links_purpose` (`purpose`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `links` WRITE;
/*!40000 ALTER TABLE `links` DISABLE KEYS */;
INSERT INTO `links` VALUES
(3771780638214410122,0x2D909A53EE4EFC9BD1FC90C428C2EBD640AE859A944190F8A56F6C885E38477B,'confirm-email',3771780637969069432,0x7365636F6E64406578616D706C652E636F6D,'',1798525160891,4102444800000),
(3771780638462166411,0x5A736D14EFFD82906D97812D990D5B2873C231D1F6F9878ECA19A52BAED84DAA,'confirm-email',3771780638224705132,0x7468697264406578616D706C652E636F6D,'',1798525161009,4102444800000),
(3771780638748519799,0x5F896009C22A3D892E3264CBC31A5E75453FB6D50D00011D4FDDAFBC0BD60F7F,'confirm-email',3771780638470227154,0x65787069726564406578616D706C652E636F6D,'',1798525161146,4102444800000),
(3771780638831871671,0x12D58E623693527A8C9D6B058F9C9EB0B09366242C42C2A9CF205FE5087CD2D2,'confirm-email',3771780638754506494,0x7472616E73666572406578616D706C652E636F6D,'',1798525161186,4102444800000),
(3771780638922864834,0x419847A9705DD57092837C2CBE3AF1614BF65BC3CC0182BDA6CAD725670AC12F,'confirm-email',3771780638836709328,0x63617264406578616D706C652E636F6D,'',1798525161229,4102444800000),
(3771780639015939765,0xE5C6EADA72918ECE6428E2EAA2C4DDF4034925004557BE805F89A091FC5C56CC,'confirm-email',3771780638929132846,0x6469737075746564406578616D706C652E636F6D,'',1798525161273,4102444800000),
(3771780639094913890,0xAE5C0332DE47AA8D4BA7B2C6277363A54D4EFD88F0ACD06A2907DA84FABE32F8,'confirm-email',3771780639020104522,0x73686970706564406578616D706C652E636F6D,'',1798525161311,4102444800000),
(3771780639216605182,0x599DBDD2B73DB3EED53479951C4B7B66CCA0240EA9D1595F20D70041F462C8AF,'confirm-email',3771780639109816614,0x726566756E642D647565406578616D706C652E636F6D,'',1798525161369,4102444800000),
(3771780639321765991,0x1C5F0D4283F9929E0A43C981ACA3D141BD9880E1F0BD8165249FFF84A276BFC0,'confirm-email',3771780639223269511,0x726566756E646564406578616D706C652E636F6D,'',1798525161419,4102444800000),
(3771780639439555453,0xBBFF2BE2B1826632F511FF7E9894A39DD0E42A239AA2D733D4B38A02776DDAF9,'confirm-email',3771780639326290855,0x63616E63656C6C6564406578616D706C652E636F6D,'',1798525161475,4102444800000),
(3771780639651225581,0x6B9BBA26F04ECB0B4C1E4D2E95411AD56F8B175C112896945DEBFC30E434924B,'confirm-email',3771780639490229797,0x626C6F636B6564406578616D706C652E636F6D,'',1798525161576,4102444800000),
(3771780645770261232,0xA131D181D747D71B40B6532D627AF26A894DB356C42E0F1C21766BEED3E82768,'invitation',3771780637387807911,0x696E7669746564406578616D706C652E636F6D,'read_only',1798525164494,4102444800000);
/*!40000 ALTER TABLE `links` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `mails`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `mails` (
  `id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `recipient` varbinary(254) NOT NULL,
  `subject` text NOT NULL,
  `body` text NOT NULL,
  `status` varchar(16) NOT NULL,
  `attempts` int(11) NOT NULL,
  `last_error` text NOT NULL,
  `next_attempt_at` bigint(20) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `mails_due` (`status`,`next_attempt_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `mails` WRITE;
/*!40000 ALTER TABLE `mails` DISABLE KEYS */;
INSERT INTO `mails` VALUES
(3771780645772427560,3771780637387807911,0x696E7669746564406578616D706C652E636F6D,'You are invited to help run Example Shop','Open this link to join with the role read_only:\n\nhttps://shop.example.com/invitation#UC2WT6ICPE4KMWQPD2HN32SWPJ\n\nThe link works once, until 2027-01-05 14:19 (UTC+08:00). If you did not expect this mail, do nothing.\n\nExample Shop\n','pending',0,'',1798525164495,1798525164495),
(3771780646223716052,3771780639020104522,0x73686970706564406578616D706C652E636F6D,'Order S1N7 has shipped','It is on its way with Post. The tracking number is 0012345.\n\nOrder S1N7\n1 × first come (Size 1)\nTotal: $24.99\n\nhttps://shop.example.com/orders/S1N7\n\nExample Shop\n','pending',0,'',1798525164710,1798525164710);
/*!40000 ALTER TABLE `mails` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `migrations`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `migrations` (
  `id` bigint(20) unsigned NOT NULL AUTO_INCREMENT,
  `version_id` bigint(20) NOT NULL,
  `is_applied` tinyint(1) NOT NULL,
  `tstamp` datetime DEFAULT current_timestamp(),
  PRIMARY KEY (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=9 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_general_ci;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `migrations` WRITE;
/*!40000 ALTER TABLE `migrations` DISABLE KEYS */;
INSERT INTO `migrations` VALUES
(1,0,1,'2026-12-29 06:19:20'),
(2,1,1,'2026-12-29 06:19:20'),
(3,2,1,'2026-12-29 06:19:20'),
(4,3,1,'2026-12-29 06:19:20'),
(5,4,1,'2026-12-29 06:19:20'),
(6,5,1,'2026-12-29 06:19:20'),
(7,6,1,'2026-12-29 06:19:20'),
(8,7,1,'2026-12-29 06:19:20');
/*!40000 ALTER TABLE `migrations` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `orders`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `orders` (
  `id` bigint(20) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  `quantity` int(11) NOT NULL CHECK (`quantity` > 0),
  `unit_price` bigint(20) NOT NULL,
  `subtotal` bigint(20) NOT NULL,
  `total` bigint(20) NOT NULL,
  `status` varchar(16) NOT NULL,
  `live` tinyint(1) DEFAULT NULL CHECK (`live` = 1),
  `idempotency_key` varbinary(128) DEFAULT NULL,
  `created_at` bigint(20) NOT NULL,
  `expires_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `orders_one_live` (`user_id`,`sale_id`,`live`),
  KEY `orders_due` (`status`,`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `orders` WRITE;
/*!40000 ALTER TABLE `orders` DISABLE KEYS */;
INSERT INTO `orders` VALUES
(4294967298,1,3771780638470227154,3771780640980186267,1,1999,1999,2499,'expired',NULL,0x65787069726564,1798525162226,1798525162228),
(4294967300,1,3771780638754506494,3771780640980186267,1,1999,1999,2499,'held',1,0x7472616E73666572,1798525162508,4102444800000),
(4294967301,1,3771780638836709328,3771780640980186267,1,1999,1999,2499,'held',1,0x63617264,1798525162525,4102444800000),
(4294967302,1,3771780638929132846,3771780640980186267,1,1999,1999,2499,'paid',1,0x6469737075746564,1798525162542,1798526062550),
(4294967303,1,3771780639020104522,3771780640980186267,1,1999,1999,2499,'shipped',1,0x73686970706564,1798525162553,1798784362957),
(4294967304,1,3771780639109816614,3771780640980186267,1,1999,1999,2499,'refund_due',1,0x726566756E642D647565,1798525162565,1798784362983),
(4294967305,1,3771780639223269511,3771780640980186267,1,1999,1999,2499,'refunded',NULL,0x726566756E646564,1798525162577,1798784363009),
(4294967306,1,3771780639326290855,3771780640980186267,1,1999,1999,2499,'cancelled',NULL,0x63616E63656C6C6564,1798525162594,1798526062594),
(25769803778,6,3771780637676483824,3771780643641902392,1,1999,1999,1999,'held',1,NULL,1798525163499,4102444800000),
(34359738372,8,3771780638929132846,3771780643748605765,1,1999,1999,1999,'held',1,NULL,1798525163975,4102444800000);
/*!40000 ALTER TABLE `orders` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `payments`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `payments` (
  `id` bigint(20) NOT NULL,
  `order_id` bigint(20) NOT NULL,
  `method` varchar(16) NOT NULL,
  `status` varchar(16) NOT NULL,
  `amount` bigint(20) NOT NULL CHECK (`amount` >= 0),
  `currency` char(3) NOT NULL,
  `applied` tinyint(1) NOT NULL,
  `session` varbinary(255) NOT NULL,
  `reference` varbinary(255) NOT NULL,
  `url` text NOT NULL,
  `instructions` text NOT NULL,
  `dispute` varchar(16) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  `paid_at` bigint(20) NOT NULL,
  `hold_left_millis` bigint(20) NOT NULL,
  `check_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `payments_order` (`order_id`),
  KEY `payments_session` (`session`),
  KEY `payments_reference` (`reference`),
  KEY `payments_due` (`check_at`),
  CONSTRAINT `payments_ibfk_1` FOREIGN KEY (`order_id`) REFERENCES `orders` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `payments` WRITE;
/*!40000 ALTER TABLE `payments` DISABLE KEYS */;
INSERT INTO `payments` VALUES
(3771780641847966127,4294967300,'bank_transfer','open',2499,'USD',0,0x53314E34,0x53314E34,'','Pay to IBAN DE00 1234 5678.','',1798525162623,0,0,0),
(3771780641964507813,4294967301,'stripe','open',2499,'USD',0,0x63735F66616B6531,0x63735F66616B6531,'http://127.0.0.1:35927/pay/cs_fake1','','',1798525162678,0,0,1798525164719),
(3771780642123329428,4294967302,'stripe','paid',2499,'USD',1,0x63735F66616B6532,0x70695F66616B6533,'http://127.0.0.1:35927/pay/cs_fake2','','open',1798525162754,1798525162908,0,1798525165057),
(3771780642539740193,4294967303,'bank_transfer','paid',2499,'USD',1,0x53314E37,0x53314E37,'','Pay to IBAN DE00 1234 5678.','',1798525162952,1798525162963,0,0),
(3771780642597851265,4294967304,'bank_transfer','paid',2499,'USD',1,0x53314E38,0x53314E38,'','Pay to IBAN DE00 1234 5678.','',1798525162980,1798525162988,0,0),
(3771780642654311116,4294967305,'bank_transfer','paid',2499,'USD',1,0x53314E39,0x53314E39,'','Pay to IBAN DE00 1234 5678.','',1798525163007,1798525163015,0,0);
/*!40000 ALTER TABLE `payments` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `pictures`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `pictures` (
  `name` varbinary(64) NOT NULL,
  `content` mediumblob NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `pictures` WRITE;
/*!40000 ALTER TABLE `pictures` DISABLE KEYS */;
INSERT INTO `pictures` VALUES
(0x6232333836396162383765356337316264656137616436382D34626661343362612E6A7067,0xFFD8FFDB0084000503040404030504040405050506070C08070707070F0B0B090C110F1212110F111113161C1713141A1511111821181A1D1D1F1F1F13172224221E241C1E1F1E010505050706070E08080E1E1411141E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1E1EFFC00011080008000803012200021101031101FFC401A20000010501010101010100000000000000000102030405060708090A0B100002010303020403050504040000017D01020300041105122131410613516107227114328191A1082342B1C11552D1F02433627282090A161718191A25262728292A3435363738393A434445464748494A535455565758595A636465666768696A737475767778797A838485868788898A92939495969798999AA2A3A4A5A6A7A8A9AAB2B3B4B5B6B7B8B9BAC2C3C4C5C6C7C8C9CAD2D3D4D5D6D7D8D9DAE1E2E3E4E5E6E7E8E9EAF1F2F3F4F5F6F7F8F9FA0100030101010101010101010000000000000102030405060708090A0B1100020102040403040705040400010277000102031104052131061241510761711322328108144291A1B1C109233352F0156272D10A162434E125F11718191A262728292A35363738393A434445464748494A535455565758595A636465666768696A737475767778797A82838485868788898A92939495969798999AA2A3A4A5A6A7A8A9AAB2B3B4B5B6B7B8B9BAC2C3C4C5C6C7C8C9CAD2D3D4D5D6D7D8D9DAE2E3E4E5E6E7E8E9EAF2F3F4F5F6F7F8F9FAFFDA000C03010002110311003F00F8CA8A28A00FFFD9);
/*!40000 ALTER TABLE `pictures` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `products`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `products` (
  `id` bigint(20) NOT NULL,
  `handle` varbinary(1020) NOT NULL,
  `title` varchar(255) NOT NULL,
  `description` mediumtext NOT NULL,
  `pictures` text NOT NULL,
  `archived` tinyint(1) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `products_handle` (`handle`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `products` WRITE;
/*!40000 ALTER TABLE `products` DISABLE KEYS */;
INSERT INTO `products` VALUES
(3771780640978655600,0x33373731373830363430393738363535363030,'first come','','[]',0,1798525162209),
(3771780642800365848,0x33373731373830363432383030333635383438,'急須 🍵','It\'s 100% clay;\na \\ is no escape.','[\"/pictures/b23869ab87e5c71bdea7ad68-4bfa43ba.jpg\"]',0,1798525163078),
(3771780642847524979,0x33373731373830363432383437353234393739,'ended','','[]',0,1798525163100),
(3771780642885711491,0x33373731373830363432383835373131343931,'later room','','[]',0,1798525163119),
(3771780642914324763,0x33373731373830363432393134333234373633,'started room','','[]',0,1798525163132),
(3771780643638694458,0x33373731373830363433363338363934343538,'waitlist','','[]',0,1798525163478),
(3771780643708868678,0x33373731373830363433373038383638363738,'codes','','[]',0,1798525163511),
(3771780643745559790,0x33373731373830363433373435353539373930,'finished draw','','[]',0,1798525163529),
(3771780643793363597,0x33373731373830363433373933333633353937,'waiting draw','','[]',0,1798525163551),
(3771780643834901632,0x33373731373830363433383334393031363332,'open draw','','[]',0,1798525163571);
/*!40000 ALTER TABLE `products` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `ranks`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `ranks` (
  `sale_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  `position` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  PRIMARY KEY (`sale_id`,`variant_id`,`position`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `ranks` WRITE;
/*!40000 ALTER TABLE `ranks` DISABLE KEYS */;
INSERT INTO `ranks` VALUES
(8,3771780643748605765,2,3771780638836709328),
(8,3771780643748605765,3,3771780637969069432),
(8,3771780643748605765,4,3771780639109816614),
(8,3771780643748605765,5,3771780638224705132),
(8,3771780643748605765,6,3771780637676483824),
(8,3771780643748605765,7,3771780638754506494),
(8,3771780643748605765,8,3771780639020104522),
(8,3771780643748605765,9,3771780639223269511),
(8,3771780643748605765,10,3771780639326290855),
(8,3771780643748605765,11,3771780638470227154);
/*!40000 ALTER TABLE `ranks` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `recovery_codes`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `recovery_codes` (
  `user_id` bigint(20) NOT NULL,
  `hash` binary(32) NOT NULL,
  PRIMARY KEY (`user_id`,`hash`),
  CONSTRAINT `recovery_codes_ibfk_1` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `recovery_codes` WRITE;
/*!40000 ALTER TABLE `recovery_codes` DISABLE KEYS */;
INSERT INTO `recovery_codes` VALUES
(3771780640548822566,0x07975C1D0B2AC7B4A8ABA6566C1A604B852147ACB99EFC5FF6D13BA02BA2ED9E),
(3771780640548822566,0x07A23554B2E6D3A5E30F7A76BD96C2292507A1C4EB259C9C32CF89717EF0392C),
(3771780640548822566,0x0E78531C239F1AD10DA7319A3BB8E9F970344BF8A359DEE2BCA2EAC87DA064DA),
(3771780640548822566,0x30E3415AF95029FA784B85C2560DE3D94AAD6AE17387194FDDB8632D28D4DFB1),
(3771780640548822566,0x328C51A1966D2088281289DC68744381E04EC51BA5B756623AD66D5CAF029D04),
(3771780640548822566,0x3B5923821397362C17DF24BDC0BAB1A642FCE6C5F6E66293E6220E5AE8C15671),
(3771780640548822566,0x3EB32D3700FDF265E8A6B67008595CF96323D315D36D3D6ABB9B7FDA3B886ED5),
(3771780640548822566,0x53850DF40B505C4F78F11C5D5BE6137F9575D363A189E448810CF301DB1D3454),
(3771780640548822566,0x574B949114F494159AE6AC654D30B082691D6454AAC488A126478AA6DE97B5DB),
(3771780640548822566,0x57B77B517D393E6B801CF67D88848862D3A3FAA8782E62F80832261453E39EE3),
(3771780640548822566,0x5A407E826AF496B50C5EB603DC7FE1D3241DE38DC35CB784B99575F05F581209),
(3771780640548822566,0x6E5E8642CAE306DD039AC1412607DBB3FD3AB3C38D1D2291F649CD9852D7B03B),
(3771780640548822566,0x749BC836B50F8A5D4F873AB30D8BE7640C76A465C02F5A4B3BC6D148B89F4C70),
(3771780640548822566,0x8BE20E40A4EB7CF5DC3CA987B3BB1537E774F6E9E81E48DF006B80673889F360),
(3771780640548822566,0x8FB443AEAF9FC02A96326DD96047982828C59A931BF6A809E518C37E70C0DE0C),
(3771780640548822566,0xCB6B140E2D0D8C52CB241E510F358E4E85268B00C1AF9EC091AC036934429DAD),
(3771780640548822566,0xEB2ADB882BA39F256E6D47A143781AB18ECF294ED17F91CBE3AF78282FD47BE6),
(3771780640548822566,0xEBBF6064790063198818BF2C6157661A23D73AA4272D969F2143FDDAFA275CE7),
(3771780640548822566,0xF9E1D4F022C7E8B89CBF4480A2780AA47A672DDD3007020AC64B7C2827DE9AB7),
(3771780640548822566,0xFB024AEDD3C66500F955E37451C0EDBAF98DDBC75CCCD58FD3169A62429A275C);
/*!40000 ALTER TABLE `recovery_codes` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `refunds`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `refunds` (
  `id` bigint(20) NOT NULL,
  `order_id` bigint(20) NOT NULL,
  `payment_id` bigint(20) NOT NULL,
  `amount` bigint(20) NOT NULL CHECK (`amount` > 0),
  `status` varchar(16) NOT NULL,
  `reason` varchar(32) NOT NULL,
  `reference` varbinary(255) NOT NULL,
  `request_key` varbinary(256) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `refunds_order` (`order_id`),
  KEY `refunds_payment` (`payment_id`),
  CONSTRAINT `refunds_ibfk_1` FOREIGN KEY (`payment_id`) REFERENCES `payments` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `refunds` WRITE;
/*!40000 ALTER TABLE `refunds` DISABLE KEYS */;
INSERT INTO `refunds` VALUES
(3771780642685584585,4294967304,3771780642597851265,2499,'pending','staff','','',1798525163022),
(3771780642708917177,4294967305,3771780642654311116,2499,'succeeded','staff','','',1798525163030);
/*!40000 ALTER TABLE `refunds` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `sales`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `sales` (
  `id` bigint(20) NOT NULL AUTO_INCREMENT,
  `product_id` bigint(20) NOT NULL,
  `mode` varchar(16) NOT NULL,
  `starts_at` bigint(20) NOT NULL,
  `ends_at` bigint(20) NOT NULL,
  `time_zone` varchar(64) NOT NULL,
  `captcha` tinyint(1) NOT NULL,
  `code_required` tinyint(1) NOT NULL,
  `require_verified_email` tinyint(1) NOT NULL,
  `accounts_before` bigint(20) NOT NULL,
  `admit_per_second` bigint(20) NOT NULL,
  `waitlist` tinyint(1) NOT NULL,
  `max_quantity` bigint(20) NOT NULL,
  `hold_seconds` bigint(20) NOT NULL,
  `shipping_fee` bigint(20) NOT NULL,
  `ship_countries` text NOT NULL,
  `paused` tinyint(1) NOT NULL,
  `draft` tinyint(1) NOT NULL,
  `rehearsal` tinyint(1) NOT NULL,
  `archived` tinyint(1) NOT NULL,
  `closed_at` bigint(20) NOT NULL,
  `sold_out_at` bigint(20) NOT NULL,
  `drawn_at` bigint(20) NOT NULL,
  `last_event` bigint(20) NOT NULL,
  `pruned_events` bigint(20) NOT NULL,
  `joined` bigint(20) NOT NULL,
  `early` bigint(20) NOT NULL,
  `sealed` tinyint(1) NOT NULL,
  `mark` bigint(20) NOT NULL,
  `mark_at` bigint(20) NOT NULL,
  `waitlisted` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `sales_product` (`product_id`),
  CONSTRAINT `sales_ibfk_1` FOREIGN KEY (`product_id`) REFERENCES `products` (`id`)
) ENGINE=InnoDB AUTO_INCREMENT=11 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `sales` WRITE;
/*!40000 ALTER TABLE `sales` DISABLE KEYS */;
INSERT INTO `sales` VALUES
(1,3771780640978655600,'first_come',1798525102212,4102444800000,'Europe/Berlin',0,0,0,0,0,0,2,600,500,'[\"DE\",\"CN\"]',0,0,0,0,0,0,0,46,0,0,0,0,0,1798525162213,0),
(2,3771780642800365848,'first_come',1798525103090,4102444800000,'Asia/Shanghai',0,0,0,0,0,0,1,900,0,'[]',0,1,0,0,0,0,0,1,0,0,0,0,0,1798525163092,0),
(3,3771780642847524979,'first_come',1798525103102,1798525163113,'Asia/Shanghai',0,0,0,0,0,0,1,900,0,'[]',0,0,0,0,1798525163113,0,0,2,0,0,0,0,0,1798525163103,0),
(4,3771780642885711491,'queue',4102441200000,4102444800000,'Asia/Shanghai',0,0,0,0,50,0,1,900,0,'[]',0,0,0,0,0,0,0,1,0,3,0,0,0,1798525163156,0),
(5,3771780642914324763,'queue',1798525163190,4102444800000,'Asia/Shanghai',0,0,0,0,50,0,1,900,0,'[]',0,0,0,0,0,0,0,2,0,11,11,1,12000,1798525163447,0),
(6,3771780643638694458,'first_come',1798525103480,4102444800000,'Asia/Shanghai',0,0,0,0,0,1,1,900,0,'[]',0,0,0,0,0,1798525163499,0,4,0,0,0,0,0,1798525163482,2),
(7,3771780643708868678,'first_come',1798525103513,4102444800000,'Asia/Shanghai',0,1,0,0,0,0,1,900,0,'[]',0,0,0,0,0,0,0,1,0,0,0,0,0,1798525163515,0),
(8,3771780643745559790,'draw',1798525103534,1798525163679,'Asia/Shanghai',0,0,0,0,0,0,1,86400,0,'[]',0,0,0,0,0,1798525163975,1798525163975,4,0,11,0,1,0,1798525163537,0),
(9,3771780643793363597,'draw',1798525103556,1798525163688,'Asia/Shanghai',0,0,0,0,0,0,1,86400,0,'[]',0,0,0,0,0,0,0,2,0,11,0,1,0,1798525163560,0),
(10,3771780643834901632,'draw',1798525103573,4102444800000,'Asia/Shanghai',0,0,0,0,0,0,1,86400,0,'[]',0,0,0,0,0,0,0,1,0,3,0,0,0,1798525163574,0);
/*!40000 ALTER TABLE `sales` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `sessions`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `sessions` (
  `token_hash` binary(32) NOT NULL,
  `id` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  `agent` varchar(200) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  `expires_at` bigint(20) NOT NULL,
  PRIMARY KEY (`token_hash`),
  KEY `sessions_user` (`user_id`),
  KEY `sessions_expiry` (`expires_at`),
  CONSTRAINT `sessions_ibfk_1` FOREIGN KEY (`user_id`) REFERENCES `users` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `sessions` WRITE;
/*!40000 ALTER TABLE `sessions` DISABLE KEYS */;
INSERT INTO `sessions` VALUES
(0x0941B49AD9DD13E7CDDC26885BE2CDFD407E6B36588EF6B82F7F67A3649C8B6B,3771780639321524138,3771780639223269511,'Go-http-client/1.1',1798525161419,4102444800000),
(0x364737F4D50606318A0D4D0F84398A3ABEA24C292C53A2495A3028D666D77DC5,3771780639014937669,3771780638929132846,'Go-http-client/1.1',1798525161273,4102444800000),
(0x44867621ED8970EDC3E16463A23A7349C808836E4A53C0CE4226B0E0155E162F,3771780637943702563,3771780637676483824,'Go-http-client/1.1',1798525160762,4102444800000),
(0x469A96ABAB5A50E8DC6213E5ADD1A7D62E03821628F4E0A3F9545A0B80F0A55C,3771780638831871670,3771780638754506494,'Go-http-client/1.1',1798525161186,4102444800000),
(0x46B019EC682D199E10201E238F317476D07FC8BEAEECECB568FBC890FA70EE2C,3771780638748519798,3771780638470227154,'Go-http-client/1.1',1798525161146,4102444800000),
(0x5053B41B5FC6845AAF75B54C71DD914F49937D65D56422AFE8829843568DF6CF,3771780638459065739,3771780638224705132,'Go-http-client/1.1',1798525161008,4102444800000),
(0x58C35C16A20FCD4C6F0CF036AE8ACACC3D2DB491C743255C8CBB2F73D5D1EE6F,3771780638214410121,3771780637969069432,'Go-http-client/1.1',1798525160891,4102444800000),
(0x6096AEC966C6608901BFD31E962E73B1E734DCBBC7E49C261CE7484BE875D323,3771780638922864833,3771780638836709328,'Go-http-client/1.1',1798525161229,4102444800000),
(0x6C9F9922ACFD52F5BBDE211E5CFC8F6D42612190926B872B8E7512B96768BE31,3771780639439555452,3771780639326290855,'Go-http-client/1.1',1798525161475,4102444800000),
(0x85D77D02E74C96A377D3E5E210848CA65EB586D7EE412BF197DEC83176B1EE09,3771780639216605181,3771780639109816614,'Go-http-client/1.1',1798525161369,4102444800000),
(0x9C85A97A8A6693D5BAC5A478E8649D7E54D1441902FE066EBC49FC48BA4A17CA,3771780640639676139,3771780640548822566,'Go-http-client/1.1',1798525162048,4102444800000),
(0xB78336C03165E92EBB5A00A67546FC50903691E15C3E635D21E188598D950178,3771780637391877386,3771780637387807911,'',1798525160499,4102444800000),
(0xC3FBF507D46C1B7C66F7FA56229A752E2FE1A5CB512412B37D1433F4DEC5FF4C,3771780639094847713,3771780639020104522,'Go-http-client/1.1',1798525161311,4102444800000);
/*!40000 ALTER TABLE `sessions` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `shipments`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `shipments` (
  `order_id` bigint(20) NOT NULL,
  `carrier` varchar(100) NOT NULL,
  `tracking_number` varchar(100) NOT NULL,
  `shipped_at` bigint(20) NOT NULL,
  PRIMARY KEY (`order_id`),
  CONSTRAINT `shipments_ibfk_1` FOREIGN KEY (`order_id`) REFERENCES `orders` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `shipments` WRITE;
/*!40000 ALTER TABLE `shipments` DISABLE KEYS */;
INSERT INTO `shipments` VALUES
(4294967303,'Post','0012345',1798525164485);
/*!40000 ALTER TABLE `shipments` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `shop`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `shop` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `namespace` varchar(16) NOT NULL,
  `secret` binary(32) NOT NULL,
  `vault_key` text NOT NULL,
  `currency` char(3) NOT NULL,
  `last_change` bigint(20) NOT NULL DEFAULT 0,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `shop` WRITE;
/*!40000 ALTER TABLE `shop` DISABLE KEYS */;
INSERT INTO `shop` VALUES
(1,'VOEQIKXZ',0xA8D286514273DB2FD357EA8302D5825A519F715F9DAD855CD0B2BF24417EC9FD,'xl8sVrF8zKBvQ3M0NWcZcQBcS03wUtsiVgFJRo65KM-njoN4xGZPWL2gGbRRUzOh_Qj4REA7-p4INlUPy2fLeAGNOnE','USD',25);
/*!40000 ALTER TABLE `shop` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `stock_adjustments`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `stock_adjustments` (
  `id` bigint(20) NOT NULL,
  `sale_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  `delta` bigint(20) NOT NULL,
  `idempotency_key` varbinary(128) DEFAULT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `stock_adjustments_key` (`sale_id`,`idempotency_key`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `stock_adjustments` WRITE;
/*!40000 ALTER TABLE `stock_adjustments` DISABLE KEYS */;
/*!40000 ALTER TABLE `stock_adjustments` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `users`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `users` (
  `id` bigint(20) NOT NULL,
  `email` varbinary(254) DEFAULT NULL,
  `password_hash` varchar(255) NOT NULL,
  `role` varchar(16) NOT NULL,
  `kind` varchar(16) NOT NULL,
  `created_at` bigint(20) NOT NULL,
  `name` varchar(100) NOT NULL DEFAULT '',
  `language` varchar(8) NOT NULL DEFAULT 'en',
  `email_verified` tinyint(1) NOT NULL DEFAULT 0,
  `blocked` tinyint(1) NOT NULL DEFAULT 0,
  `two_step` tinyint(1) NOT NULL DEFAULT 0,
  `totp_secret` varchar(255) NOT NULL DEFAULT '',
  `totp_step` bigint(20) NOT NULL DEFAULT 0,
  `recovery_salt` varchar(32) NOT NULL DEFAULT '',
  PRIMARY KEY (`id`),
  UNIQUE KEY `users_email` (`email`),
  KEY `users_role` (`role`,`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `users` WRITE;
/*!40000 ALTER TABLE `users` DISABLE KEYS */;
INSERT INTO `users` VALUES
(3771780637387807911,NULL,'','owner','token',1798525160497,'command line','en',0,0,0,'',0,''),
(3771780637676483824,0x6669727374406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$52HC2MAU2KRcobaQuNnY3A$1froQ6l/U7r6nwOnApH9bDnJoEpWVcmutpW4lxsjrXI','shopper','person',1798525160635,'','en',1,0,0,'',0,''),
(3771780637969069432,0x7365636F6E64406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$WGAGoAlchvMLH/dafU00YQ$BsS7KHcxmPD2UDcCqgqC1C3JcDP6p7Liv0l1lBM0g6I','shopper','person',1798525160774,'','en',0,0,0,'',0,''),
(3771780638224705132,0x7468697264406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$pwuOjBy8pPTd+pfDRae7AQ$o2+89HsIh6bS1QqE7lw8c/3jKZW+i5+Cwm+P/K7nBsE','shopper','person',1798525160896,'','zh',0,0,0,'',0,''),
(3771780638470227154,0x65787069726564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$j/zrzye5289QSw/1/BXeLA$ikHtwjUBtM8OMJP6z4SmslM6WVX/tWgxPKhkG1LIT9A','shopper','person',1798525161013,'','en',0,0,0,'',0,''),
(3771780638754506494,0x7472616E73666572406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$KFDyqOJvOMJ4RO/UjZ69wQ$9bO2/GFgbd105ki1MR8YrpOceXXpt8ikKCkqaZF0Vmw','shopper','person',1798525161149,'','en',0,0,0,'',0,''),
(3771780638836709328,0x63617264406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$58JYaf1HU14wh0lcIYj9ng$Mm2wTZFWmBk5RGeEiR9CGlDUqmKZg1LOoIKQt41BZf4','shopper','person',1798525161188,'','en',0,0,0,'',0,''),
(3771780638929132846,0x6469737075746564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$cpk+r+DTCjsuBD9yvbnv7g$sgDtRBe2IUsleMr6m+qfw77mff9GianIpLeGGPgDrNc','shopper','person',1798525161232,'','en',0,0,0,'',0,''),
(3771780639020104522,0x73686970706564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$DlHToHPIy5HQ/WfoXPfmVg$C3wqjYDRQEsGgrOUqZX6yF5L+fk8JP9QjmBn+oqbj0o','shopper','person',1798525161275,'','en',0,0,0,'',0,''),
(3771780639109816614,0x726566756E642D647565406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$zr59UM4aAsb/P0oE1IciuQ$OSefsLhuLTvYPkFijlxW31N5/CL/A5Nu03VNaonyNJM','shopper','person',1798525161318,'','en',0,0,0,'',0,''),
(3771780639223269511,0x726566756E646564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$NYhQqW9lxcbRv9QEJbTloA$75uuuE6wgqR/IfcbxlEuf2AZVho3dUUG/M6iP3xvnXY','shopper','person',1798525161372,'','en',0,0,0,'',0,''),
(3771780639326290855,0x63616E63656C6C6564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$reULSOotvW/rsuhtcKm/MA$a65giltNgWapD31IXZgwHt2Ki6OzuJeenv0G7UVyDgQ','shopper','person',1798525161421,'','en',0,0,0,'',0,''),
(3771780639490229797,0x626C6F636B6564406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$VucLStQ9iSdWACGg2SlHTQ$dlF+Vee62mqI08cNaq6rUwNAWlWd3n1hqiwe6htFlgY','shopper','person',1798525161500,'','en',0,1,0,'',0,''),
(3771780640548822566,0x6D616E61676572406578616D706C652E636F6D,'$argon2id$v=19$m=19456,t=2,p=1$Ty5ge0mNvt45VvfR1TVeYg$08UjXfnKYz6vHmNo4Z4Z2Q14R3Sa/LvzH3jh9rFaU0Y','manager','person',1798525162004,'','en',1,0,1,'OjNrKqKMfZ0zv-NfjxTMunyz5_ItVtbKp2M8cWbeGVTbYtHu2d7xrO_du3jLU7M_M-swuwxkhP9ErW7yLyW9klXceTSkmZ5EjJc',59950838,'Z2UWRWLBJ6NC4I377BJ6AH7SB2');
/*!40000 ALTER TABLE `users` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `variants`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `variants` (
  `id` bigint(20) NOT NULL,
  `product_id` bigint(20) NOT NULL,
  `sku` varbinary(400) DEFAULT NULL,
  `name` varchar(255) NOT NULL,
  `price` bigint(20) NOT NULL CHECK (`price` >= 0),
  `stock` bigint(20) NOT NULL CHECK (`stock` >= 0),
  `archived` tinyint(1) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `variants_sku` (`sku`),
  KEY `variants_product` (`product_id`),
  CONSTRAINT `variants_ibfk_1` FOREIGN KEY (`product_id`) REFERENCES `products` (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `variants` WRITE;
/*!40000 ALTER TABLE `variants` DISABLE KEYS */;
INSERT INTO `variants` VALUES
(3771780640980186267,3771780640978655600,NULL,'Size 1',5000,1000,0),
(3771780642802398911,3771780642800365848,0x504F542D53,'Small',1200,3,0),
(3771780642807435655,3771780642800365848,0x504F542D4C,'Large',1800,2,0),
(3771780642849257268,3771780642847524979,NULL,'Size 1',5000,1001,0),
(3771780642887956132,3771780642885711491,NULL,'Size 1',5000,1000,0),
(3771780642914324764,3771780642914324763,NULL,'Size 1',5000,1000,0),
(3771780643641902392,3771780643638694458,NULL,'Size 1',5000,1000,0),
(3771780643710411394,3771780643708868678,NULL,'Size 1',5000,1000,0),
(3771780643748605765,3771780643745559790,NULL,'Size 1',5000,1000,0),
(3771780643794128366,3771780643793363597,NULL,'Size 1',5000,1000,0),
(3771780643834901633,3771780643834901632,NULL,'Size 1',5000,1000,0);
/*!40000 ALTER TABLE `variants` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `waiters`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `waiters` (
  `sale_id` bigint(20) NOT NULL,
  `variant_id` bigint(20) NOT NULL,
  `position` bigint(20) NOT NULL,
  `user_id` bigint(20) NOT NULL,
  PRIMARY KEY (`sale_id`,`variant_id`,`position`),
  UNIQUE KEY `waiters_once` (`user_id`,`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `waiters` WRITE;
/*!40000 ALTER TABLE `waiters` DISABLE KEYS */;
INSERT INTO `waiters` VALUES
(6,3771780643641902392,1,3771780637969069432),
(6,3771780643641902392,2,3771780638224705132);
/*!40000 ALTER TABLE `waiters` ENABLE KEYS */;
UNLOCK TABLES;
DROP TABLE IF EXISTS `webhooks`;
/*!40101 SET @saved_cs_client     = @@character_set_client */;
/*!40101 SET character_set_client = utf8mb4 */;
CREATE TABLE `webhooks` (
  `id` bigint(20) NOT NULL,
  `url` text NOT NULL,
  `events` text NOT NULL,
  `enabled` tinyint(1) NOT NULL,
  `secret` text NOT NULL,
  `created_at` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;
/*!40101 SET character_set_client = @saved_cs_client */;

LOCK TABLES `webhooks` WRITE;
/*!40000 ALTER TABLE `webhooks` DISABLE KEYS */;
INSERT INTO `webhooks` VALUES
(3771780644748534429,'http://127.0.0.1:41665','[]',1,'1_2OeRmACbhFG6RYA5HptywY8LdPjd2_N3pTK3oDSQ6ssktxZ-fF4WPW-CY-sOtRSVuklzzjKxh38UcP7oGndzonJvrocmzp11sKX9zxWJ9Z_xMxEWjbQfDv938',1798525164007);
/*!40000 ALTER TABLE `webhooks` ENABLE KEYS */;
UNLOCK TABLES;
/*!40103 SET TIME_ZONE=@OLD_TIME_ZONE */;

/*!40101 SET SQL_MODE=@OLD_SQL_MODE */;
/*!40014 SET FOREIGN_KEY_CHECKS=@OLD_FOREIGN_KEY_CHECKS */;
/*!40014 SET UNIQUE_CHECKS=@OLD_UNIQUE_CHECKS */;
/*!40101 SET CHARACTER_SET_CLIENT=@OLD_CHARACTER_SET_CLIENT */;
/*!40101 SET CHARACTER_SET_RESULTS=@OLD_CHARACTER_SET_RESULTS */;
/*!40101 SET COLLATION_CONNECTION=@OLD_COLLATION_CONNECTION */;
/*!40111 SET SQL_NOTES=@OLD_SQL_NOTES */;
