-- +goose Up
-- The seller is a legal name and address, and the footer is Markdown.
ALTER TABLE brand ADD COLUMN seller VARCHAR(1000) NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN contact_email VARCHAR(255) NOT NULL DEFAULT '';
ALTER TABLE brand ADD COLUMN footer VARCHAR(2000) NOT NULL DEFAULT '';

-- The merchant's own pages. Their writers lock the brand's row, and give each the next id.
CREATE TABLE IF NOT EXISTS articles (
  id          BIGINT       NOT NULL PRIMARY KEY,
  slug        VARCHAR(60)  NOT NULL,
  title       VARCHAR(100) NOT NULL,
  at_checkout BOOLEAN      NOT NULL,
  markdown    MEDIUMTEXT   NOT NULL,
  UNIQUE KEY articles_slug (slug)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
