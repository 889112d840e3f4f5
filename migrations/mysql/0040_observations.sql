-- +goose Up
-- What the set-up checks must remember: each process's heartbeat, the last test mail, and each provider's last webhook.
CREATE TABLE IF NOT EXISTS observations (
  name   VARCHAR(64)   NOT NULL PRIMARY KEY,
  at     BIGINT        NOT NULL,
  detail VARCHAR(2000) NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The webhooks of earlier payments were not noted.
INSERT IGNORE INTO observations (name, at, detail) VALUES ('began', UNIX_TIMESTAMP() * 1000, '');
