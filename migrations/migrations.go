// Package migrations embeds the schema, as numbered SQL files for each dialect.
//
// A released file is never edited. MySQL cannot roll DDL back, so every
// statement must be safe to run twice.
package migrations

import "embed"

// Files holds the folders mysql and sqlite.
//
//go:embed mysql/*.sql sqlite/*.sql
var Files embed.FS
