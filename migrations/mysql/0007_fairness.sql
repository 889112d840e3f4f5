-- +goose Up
-- Who has joined a sale's waiting room or entered its draw, numbered 1, 2, 3…
-- under the sale's lock. In a waiting room, variant_id is 0.
CREATE TABLE IF NOT EXISTS entries (
  sale_id    BIGINT NOT NULL,
  number     BIGINT NOT NULL,
  user_id    BIGINT NOT NULL,
  variant_id BIGINT NOT NULL,
  PRIMARY KEY (sale_id, number),
  UNIQUE KEY entries_once (user_id, sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS draws (
  sale_id      BIGINT       NOT NULL PRIMARY KEY,
  secret       CHAR(64)     NOT NULL,
  beacon       VARCHAR(255) NOT NULL,
  beacon_value VARCHAR(255) NOT NULL,
  entries_hash VARCHAR(64)  NOT NULL,
  ranked       BIGINT       NOT NULL,
  prizes       MEDIUMTEXT   NOT NULL,
  FOREIGN KEY (sale_id) REFERENCES sales (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- ranks and waiters both hold the claims on an item's next units, lowest
-- position first. A draw writes a million at once, so its table has no second index.
CREATE TABLE IF NOT EXISTS ranks (
  sale_id    BIGINT NOT NULL,
  variant_id BIGINT NOT NULL,
  position   BIGINT NOT NULL,
  user_id    BIGINT NOT NULL,
  PRIMARY KEY (sale_id, variant_id, position)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS waiters (
  sale_id    BIGINT NOT NULL,
  variant_id BIGINT NOT NULL,
  position   BIGINT NOT NULL,
  user_id    BIGINT NOT NULL,
  PRIMARY KEY (sale_id, variant_id, position),
  UNIQUE KEY waiters_once (user_id, sale_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS access_codes (
  id         BIGINT         NOT NULL PRIMARY KEY,
  sale_id    BIGINT         NOT NULL,
  code       VARBINARY(256) NOT NULL,
  single_use BOOLEAN        NOT NULL,
  opens_at   BIGINT         NOT NULL,
  used_by    BIGINT         NOT NULL,
  UNIQUE KEY access_codes_code (sale_id, code),
  FOREIGN KEY (sale_id) REFERENCES sales (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
