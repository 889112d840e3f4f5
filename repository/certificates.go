package repository

import (
	"time"

	"gorm.io/gorm/clause"

	"seckill/domain"
)

// CertificateFile is one of the files that the ACME client keeps.
type CertificateFile struct {
	ID           domain.ID
	Path, Sealed string
	ModifiedAt   domain.Time
}

// atOrUnder matches a path, and all in the folder of that name. A slash sorts just before a zero.
func atOrUnder(path string) clause.Expr {
	return clause.Expr{SQL: "path = ? OR path >= ? AND path < ?", Vars: []any{path, path + "/", path + "0"}}
}

// CertificateFiles returns the file at a path, or those in the folder of that name, in order.
func (r Reader) CertificateFiles(path string) ([]CertificateFile, error) {
	return all[CertificateFile](r.db.Where(atOrUnder(path)).Order("path"))
}

// SaveCertificateFile makes or replaces a file.
func (tx *Tx) SaveCertificateFile(path, sealed string) error {
	file := &CertificateFile{ID: tx.store.NewID(), Path: path, Sealed: sealed, ModifiedAt: tx.store.Now()}
	return tx.db.Clauses(replacing("path", "sealed", "modified_at")).Create(file).Error
}

// DeleteCertificateFiles removes a file or a folder.
func (tx *Tx) DeleteCertificateFiles(path string) error {
	return tx.db.Where(atOrUnder(path)).Delete(&CertificateFile{}).Error
}

type certificateLock struct {
	Name      string
	Holder    domain.ID
	ExpiresAt domain.Time
}

// LeaseCertificateLock takes a lock that is free or has expired, or extends the holder's own. It reports whether the
// holder now has it.
func (tx *Tx) LeaseCertificateLock(name string, holder domain.ID, lease time.Duration) (bool, error) {
	now := tx.store.Now()
	// The upsert changes nothing in a row that is there, but locks it.
	if err := tx.db.Clauses(replacing("name", "name")).Create(&certificateLock{Name: name}).Error; err != nil {
		return false, err
	}
	lock, err := one[certificateLock](tx.db.Where("name = ?", name), "lock")
	if err != nil || lock.Holder != holder && lock.ExpiresAt > now {
		return false, err
	}
	return true, tx.db.Exec("UPDATE certificate_locks SET holder = ?, expires_at = ? WHERE name = ?", holder, now.Add(lease), name).Error
}

// ReleaseCertificateLock frees a lock, unless another holder has taken it over.
func (tx *Tx) ReleaseCertificateLock(name string, holder domain.ID) error {
	return tx.db.Exec("DELETE FROM certificate_locks WHERE name = ? AND holder = ?", name, holder).Error
}
