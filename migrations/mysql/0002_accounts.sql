-- +goose Up
CREATE TABLE IF NOT EXISTS users (
  id            BIGINT       NOT NULL PRIMARY KEY,
  email         VARBINARY(254),
  password_hash VARCHAR(255) NOT NULL,
  role          VARCHAR(16)  NOT NULL,
  kind          VARCHAR(16)  NOT NULL,
  created_at    BIGINT       NOT NULL,
  UNIQUE KEY users_email (email)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS sessions (
  token_hash BINARY(32) NOT NULL PRIMARY KEY,
  user_id    BIGINT     NOT NULL,
  created_at BIGINT     NOT NULL,
  expires_at BIGINT     NOT NULL,
  KEY sessions_user (user_id),
  KEY sessions_expiry (expires_at),
  FOREIGN KEY (user_id) REFERENCES users (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
