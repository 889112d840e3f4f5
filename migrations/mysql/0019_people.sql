-- +goose Up
-- The accounts whose stored email may not be in its normal spelling. They keep that email, since two of
-- them may share one normal spelling. SQL cannot work it out, so the program fills in the empty ones.
CREATE TABLE IF NOT EXISTS old_emails (
  user_id BIGINT         NOT NULL PRIMARY KEY,
  normal  VARBINARY(254) NOT NULL,
  KEY old_emails_normal (normal)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin;
INSERT IGNORE INTO old_emails (user_id, normal)
  SELECT id, '' FROM users WHERE LENGTH(email) <> CHAR_LENGTH(CONVERT(email USING utf8mb4)) OR email LIKE '%xn--%';

-- What a change was about, where its path does not lead to a name that lasts.
ALTER TABLE actions ADD COLUMN subject VARCHAR(255) NOT NULL DEFAULT '';
CREATE INDEX actions_user ON actions (user_id);

CREATE INDEX access_codes_user ON access_codes (used_by);

-- The attempts at a delivery before it was last sent again.
ALTER TABLE deliveries ADD COLUMN earlier_attempts INT NOT NULL DEFAULT 0;
