-- +goose Up
-- A mail's row goes once it is sent, since its text may hold a private link.
CREATE TABLE IF NOT EXISTS mails (
  id              BIGINT         NOT NULL PRIMARY KEY,
  user_id         BIGINT         NOT NULL,
  recipient       VARBINARY(254) NOT NULL,
  subject         TEXT           NOT NULL,
  body            TEXT           NOT NULL,
  status          VARCHAR(16)    NOT NULL,
  attempts        INT            NOT NULL,
  last_error      TEXT           NOT NULL,
  next_attempt_at BIGINT         NOT NULL,
  created_at      BIGINT         NOT NULL,
  KEY mails_due (status, next_attempt_at)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS webhooks (
  id         BIGINT  NOT NULL PRIMARY KEY,
  url        TEXT    NOT NULL,
  events     TEXT    NOT NULL,
  enabled    BOOLEAN NOT NULL,
  secret     TEXT    NOT NULL,
  created_at BIGINT  NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS deliveries (
  id              BIGINT      NOT NULL PRIMARY KEY,
  webhook_id      BIGINT      NOT NULL,
  sale_id         BIGINT      NOT NULL,
  number          BIGINT      NOT NULL,
  type            VARCHAR(32) NOT NULL,
  payload         TEXT        NOT NULL,
  status          VARCHAR(16) NOT NULL,
  attempts        INT         NOT NULL,
  last_status     INT         NOT NULL,
  last_error      TEXT        NOT NULL,
  next_attempt_at BIGINT      NOT NULL,
  created_at      BIGINT      NOT NULL,
  KEY deliveries_log (webhook_id, id),
  KEY deliveries_pending (status, webhook_id, sale_id, number),
  FOREIGN KEY (webhook_id) REFERENCES webhooks (id) ON DELETE CASCADE
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
