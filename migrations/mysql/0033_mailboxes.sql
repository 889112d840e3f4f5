-- +goose Up
-- The key of the mailbox that an email reaches, or NULL where that is the email itself. SQL cannot
-- work it out, so the program fills in the empty ones.
ALTER TABLE users ADD COLUMN mailbox VARBINARY(254);
CREATE INDEX users_mailbox ON users (mailbox);
UPDATE users SET mailbox = '' WHERE
  email LIKE '%@gmail.%' OR email LIKE '%@googlemail.%' OR email LIKE '%@proton%' OR email LIKE '%@pm.me%'
  OR email LIKE '%@outlook.%' OR email LIKE '%@hotmail.%' OR email LIKE '%@live.%' OR email LIKE '%@ya%'
  OR email LIKE '%@ymail.%' OR email LIKE '%fastmail.%' OR id IN (SELECT user_id FROM old_emails);
