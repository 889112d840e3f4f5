-- +goose Up
-- Times are Unix milliseconds, with 0 for "never". Text that must match byte
-- for byte is VARBINARY, because every collation ignores something.

CREATE TABLE IF NOT EXISTS shop (
  id          INT         NOT NULL PRIMARY KEY CHECK (id = 1),
  namespace   VARCHAR(16) NOT NULL,
  secret      BINARY(32)  NOT NULL,
  vault_key   TEXT        NOT NULL,
  currency    CHAR(3)     NOT NULL,
  last_change BIGINT      NOT NULL DEFAULT 0
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS changes (
  number     BIGINT      NOT NULL PRIMARY KEY,
  topic      VARCHAR(16) NOT NULL,
  subject_id BIGINT      NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- An empty field leaves its default.
CREATE TABLE IF NOT EXISTS brand (
  id        INT          NOT NULL PRIMARY KEY CHECK (id = 1),
  name      VARCHAR(100) NOT NULL,
  logo      VARCHAR(100) NOT NULL,
  colour    VARCHAR(7)   NOT NULL,
  time_zone VARCHAR(64)  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

INSERT IGNORE INTO brand VALUES (1, '', '', '', '');
