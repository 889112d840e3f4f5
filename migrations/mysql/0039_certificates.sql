-- +goose Up
-- The files of the ACME client, each sealed under the vault key: accounts, challenges, certificates and their keys.
CREATE TABLE IF NOT EXISTS certificate_files (
  id          BIGINT       NOT NULL PRIMARY KEY,
  path        VARCHAR(700) NOT NULL,
  sealed      MEDIUMTEXT   NOT NULL,
  modified_at BIGINT       NOT NULL,
  UNIQUE KEY certificate_files_path (path)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;

-- The leases that let one instance at a time talk to the certificate authority.
CREATE TABLE IF NOT EXISTS certificate_locks (
  name       VARCHAR(512) NOT NULL PRIMARY KEY,
  holder     BIGINT       NOT NULL,
  expires_at BIGINT       NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
