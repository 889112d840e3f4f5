-- +goose Up
-- totp_secret is sealed, and counts only once two_step is set. totp_step is the
-- time step of the last code used.
CREATE TABLE IF NOT EXISTS users (
  id             BIGINT       NOT NULL PRIMARY KEY,
  email          VARBINARY(254),
  password_hash  VARCHAR(255) NOT NULL,
  role           VARCHAR(16)  NOT NULL,
  kind           VARCHAR(16)  NOT NULL,
  created_at     BIGINT       NOT NULL,
  name           VARCHAR(100) NOT NULL DEFAULT '',
  language       VARCHAR(8)   NOT NULL DEFAULT 'en',
  email_verified BOOLEAN      NOT NULL DEFAULT 0,
  blocked        BOOLEAN      NOT NULL DEFAULT 0,
  two_step       BOOLEAN      NOT NULL DEFAULT 0,
  totp_secret    VARCHAR(255) NOT NULL DEFAULT '',
  totp_step      BIGINT       NOT NULL DEFAULT 0,
  recovery_salt  VARCHAR(32)  NOT NULL DEFAULT '',
  UNIQUE KEY users_email (email),
  KEY users_role (role, kind)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS sessions (
  token_hash BINARY(32)   NOT NULL PRIMARY KEY,
  id         BIGINT       NOT NULL,
  user_id    BIGINT       NOT NULL,
  agent      VARCHAR(200) NOT NULL,
  created_at BIGINT       NOT NULL,
  expires_at BIGINT       NOT NULL,
  KEY sessions_user (user_id),
  KEY sessions_expiry (expires_at),
  FOREIGN KEY (user_id) REFERENCES users (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS recovery_codes (
  user_id BIGINT     NOT NULL,
  hash    BINARY(32) NOT NULL,
  PRIMARY KEY (user_id, hash),
  FOREIGN KEY (user_id) REFERENCES users (id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The links that were mailed. An invitation's user is the one who sent it.
CREATE TABLE IF NOT EXISTS links (
  id         BIGINT         NOT NULL PRIMARY KEY,
  token_hash BINARY(32)     NOT NULL,
  purpose    VARCHAR(16)    NOT NULL,
  user_id    BIGINT         NOT NULL,
  email      VARBINARY(254) NOT NULL,
  role       VARCHAR(16)    NOT NULL,
  created_at BIGINT         NOT NULL,
  expires_at BIGINT         NOT NULL,
  UNIQUE KEY links_token (token_hash),
  KEY links_user (user_id),
  KEY links_purpose (purpose)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

CREATE TABLE IF NOT EXISTS actions (
  id      BIGINT       NOT NULL PRIMARY KEY,
  user_id BIGINT       NOT NULL,
  method  VARCHAR(8)   NOT NULL,
  path    VARCHAR(255) NOT NULL,
  body    TEXT         NOT NULL,
  at      BIGINT       NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
