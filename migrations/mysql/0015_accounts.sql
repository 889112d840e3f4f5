-- +goose Up
-- Who made an API token. One from the command line is its own maker, and 0 is unknown.
ALTER TABLE users ADD COLUMN maker_id BIGINT NOT NULL DEFAULT 0;

-- A mail that holds a link is dropped once that link is gone.
ALTER TABLE mails ADD COLUMN link_id BIGINT NOT NULL DEFAULT 0;

-- The emails that somebody has asked to sign up with, whether or not they have an
-- account. A row's code is derived from its id under the shop's key.
CREATE TABLE IF NOT EXISTS sign_ups (
  email      VARBINARY(254) NOT NULL PRIMARY KEY,
  id         BIGINT         NOT NULL,
  mails      INT            NOT NULL,
  guesses    INT            NOT NULL,
  expires_at BIGINT         NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
