package notify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	gomail "github.com/wneessen/go-mail"

	"seckill/domain"
	"seckill/repository"
)

const (
	// fileName holds a mail's id, its user's id and its expiry, so that a sweep opens no file.
	fileName   = "%d-%d-%d.eml"
	sweepEvery = time.Minute
)

// Folder keeps each message as a file that mail programs open.
type Folder string

func (Folder) capacity() (int, error) { return senders, nil }
func (Folder) close()                 {}

func (f Folder) send(_ context.Context, mail *domain.Mail, message *gomail.Msg) error {
	var content bytes.Buffer
	if _, err := message.WriteTo(&content); err != nil {
		return fmt.Errorf("encoding the message: %w", err)
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(string(f), fmt.Sprintf(fileName, mail.ID, mail.UserID, mail.ExpiresAt)), content.Bytes(), 0o600)
}

// sweep deletes the files whose link has expired or whose account is gone, and leaves files of other names alone.
func (f Folder) sweep(read repository.Reader, now domain.Time) error {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var obsolete []string
	byUser := map[domain.ID][]string{}
	for _, entry := range entries {
		var mail domain.Mail
		_, err := fmt.Sscanf(entry.Name(), fileName, &mail.ID, &mail.UserID, &mail.ExpiresAt)
		switch {
		case err != nil || entry.Name() != fmt.Sprintf(fileName, mail.ID, mail.UserID, mail.ExpiresAt): // The file is not ours.
		case mail.IsValidAt(now, nil):
			byUser[mail.UserID] = append(byUser[mail.UserID], entry.Name())
		default:
			obsolete = append(obsolete, entry.Name())
		}
	}
	users, err := read.Users(slices.Collect(maps.Keys(byUser)))
	if err != nil {
		return err
	}
	for id, names := range byUser {
		if user := users[id]; user == nil || user.IsErased() {
			obsolete = append(obsolete, names...)
		}
	}
	for _, name := range obsolete {
		// Another process may share the folder, and have deleted the file first.
		failure := os.Remove(filepath.Join(string(f), name))
		if !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
