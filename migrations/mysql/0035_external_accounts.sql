-- +goose Up
-- An external account is known by its issuer and subject. The subject is NULL for any other user, and once the
-- account is erased. account_created_at is when the merchant's site made it, or 0 if no token has said so.
ALTER TABLE users ADD COLUMN issuer VARBINARY(255) NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN subject VARBINARY(255);
ALTER TABLE users ADD COLUMN account_created_at BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX users_subject ON users (subject, issuer);

-- An email is unique within its scope. That is 0 for the shop's own accounts, and its own id for an external one.
ALTER TABLE users ADD COLUMN email_scope BIGINT NOT NULL DEFAULT 0;
CREATE UNIQUE INDEX users_scoped_email ON users (email, email_scope);
DROP INDEX users_email ON users;

-- The merchant's tokens that have been used, each under a hash of its issuer and jti.
CREATE TABLE IF NOT EXISTS spent_tokens (
  id         BINARY(16) NOT NULL PRIMARY KEY,
  expires_at BIGINT     NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
