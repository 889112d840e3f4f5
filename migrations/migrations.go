// Package migrations embeds the schema, as numbered SQL files for each dialect.
//
// A released file is never edited. MySQL cannot roll DDL back, so every
// statement must be safe to run twice. An ALTER that adds or drops a column or an
// index is, because the migrating connection takes "already there" for a success.
package migrations

import "embed"

// Files holds the folders mysql and sqlite.
//
//go:embed mysql/*.sql sqlite/*.sql
var Files embed.FS
