package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"seckill/repository"
	"seckill/service/ops"
)

const (
	keyFileName        = "seckill.key"
	minSecretKeyLength = 16
	howToMakeAKey      = "make one with openssl rand -hex 32"
)

func checkSecretKey(key string) error {
	if key != "" && len(key) < minSecretKeyLength {
		return fmt.Errorf("must be at least %d random characters: %s", minSecretKeyLength, howToMakeAKey)
	}
	return nil
}

// usesKeyFile is false on MySQL, whose hosts share no disk.
func (s *settings) usesKeyFile() bool { return s.SecretKey == "" && s.DatabaseURL == "" }

// keyFiles lists the key's file, and then those of earlier keys, which old backups need.
func (s *settings) keyFiles() []string {
	names, _ := fs.Glob(os.DirFS(s.keyDir), keyFileName+"*") // The pattern is well formed.
	for i, name := range names {
		names[i] = filepath.Join(s.keyDir, name)
	}
	return names
}

// openVault returns the key of the stored secrets, or says which secret key is missing.
func (s *settings) openVault(vault string) ([]byte, error) {
	keys, err := s.secretKeys()
	if err != nil {
		return nil, err
	}
	key, err := ops.OpenVault(vault, keys...)
	if err == nil {
		return key, nil
	}
	fault := "must be the key under which this shop's secrets are stored"
	if s.usesKeyFile() {
		fault += ", unless that is in " + filepath.Join(s.keyDir, keyFileName)
	}
	return nil, wrongSetting("secret-key",
		errors.New(fault+". To use another, run seckill key change. If it is lost, run seckill key give-up"))
}

func (s *settings) secretKeys() (keys []string, err error) {
	if s.SecretKey != "" {
		// Release 1 did not trim the key, so a shop's secrets may be encrypted under one with spaces or a CR.
		return []string{s.SecretKey, s.SecretKey + "\r", cmp.Or(s.untrimmed["SECKILL_SECRET_KEY"], s.SecretKey)}, nil
	}
	if !s.usesKeyFile() {
		return nil, nil
	}
	for _, file := range s.keyFiles() {
		key, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		keys = append(keys, strings.TrimSpace(string(key)))
	}
	return keys, nil
}

// approveKey refuses a command that would find its key wrong or missing, before it changes anything.
func (s *settings) approveKey(vault string, may access) error {
	switch {
	case vault == "" || may.migrates && ops.IsKeyless(vault):
		return s.checkCanSeal()
	case may.unseals:
		_, err := s.openVault(vault)
		return err
	}
	return nil
}

func (s *settings) checkCanSeal() error {
	if s.SecretKey == "" && !s.usesKeyFile() {
		return wrongSetting("secret-key", errors.New("is required on MySQL: "+howToMakeAKey+", give it to every host, and keep a copy"))
	}
	return nil
}

// sealingKey returns the setting, or else the file's key, which it makes if need be.
func (s *settings) sealingKey() (string, error) {
	if !s.usesKeyFile() {
		return s.SecretKey, s.checkCanSeal()
	}
	file := filepath.Join(s.keyDir, keyFileName)
	lock := flock.New(filepath.Join(s.keyDir, "seckill.db.lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if content, err := os.ReadFile(file); !errors.Is(err, fs.ErrNotExist) {
		key := strings.TrimSpace(string(content))
		if err == nil && len(key) < minSecretKeyLength {
			err = fmt.Errorf("%s holds no key", file)
		}
		return key, err
	}
	key := rand.Text() + rand.Text()
	s.tell("Made a secret key in %s. Keep a copy of it, apart from the backups.", file)
	return key, repository.WriteDurably(file, []byte(key+"\n"))
}

// sealKeyless encrypts the vault key of a shop that release 1 made without a secret key.
func sealKeyless(ctx context.Context, store *repository.Store, s *settings) error {
	key, err := s.sealingKey()
	if err == nil {
		err = ops.ChangeKey(ctx, store, []string{""}, key)
	}
	if errors.Is(err, ops.ErrWrongKey) { // Another process has come first.
		return nil
	}
	return err
}
