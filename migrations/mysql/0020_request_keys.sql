-- +goose Up
-- A row commits with the thing that a request has created. id is a hash of the caller, the path and the
-- Idempotency-Key, fingerprint is a hash of the body, and result names the thing in JSON.
CREATE TABLE IF NOT EXISTS request_keys (
  id          VARBINARY(32) NOT NULL PRIMARY KEY,
  fingerprint VARBINARY(32) NOT NULL,
  result      MEDIUMTEXT    NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
