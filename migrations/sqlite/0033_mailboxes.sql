-- +goose Up
-- The reasons for this schema stand in the MySQL file of the same name.

ALTER TABLE users ADD COLUMN mailbox TEXT;
CREATE INDEX users_mailbox ON users (mailbox);
UPDATE users SET mailbox = '' WHERE
  email LIKE '%@gmail.%' OR email LIKE '%@googlemail.%' OR email LIKE '%@proton%' OR email LIKE '%@pm.me%'
  OR email LIKE '%@outlook.%' OR email LIKE '%@hotmail.%' OR email LIKE '%@live.%' OR email LIKE '%@ya%'
  OR email LIKE '%@ymail.%' OR email LIKE '%fastmail.%' OR id IN (SELECT user_id FROM old_emails);
