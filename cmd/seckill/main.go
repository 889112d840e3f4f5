// Command seckill is the shop: its server, and the commands that work beside it.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"seckill/repository/kv"
)

type commandLine struct {
	Settings settings `embed:""`

	Demo        demoCommand        `cmd:"" help:"Serve a sample shop that needs nothing else."`
	Serve       serveCommand       `cmd:"" help:"Migrate, then serve the shop and run its background jobs."`
	Worker      workerCommand      `cmd:"" help:"Run the background jobs, and keep the pools in Redis full."`
	Migrate     migrateCommand     `cmd:"" help:"Bring the database up to this release, as serve does."`
	Key         keyCommand         `cmd:"" help:"Change the secret key, or give up a lost one."`
	Admin       adminCommand       `cmd:"" help:"Give staff access."`
	Doctor      doctorCommand      `cmd:"" help:"Check what sale day needs, say how to mend it, and exit with 1 if something is wrong."`
	Audit       auditCommand       `cmd:"" help:"Check every invariant in the database."`
	Draw        drawCommand        `cmd:"" help:"Check a draw."`
	Import      importCommand      `cmd:"" help:"Import products from a CSV file."`
	Export      exportCommand      `cmd:"" help:"Write the shop's data as files."`
	Backup      backupCommand      `cmd:"" help:"Copy the SQLite database to a new file, also while the shop sells."`
	Restore     restoreCommand     `cmd:"" help:"Put a backup in place of the SQLite database of a stopped shop."`
	Restored    restoredCommand    `cmd:"" help:"After loading a MySQL dump or a snapshot, put the shop on hold."`
	Reopen      reopenCommand      `cmd:"" help:"End the hold of a restored shop, after asking its payment provider what it has missed."`
	Rehearse    rehearseCommand    `cmd:"" help:"Send a crowd to a hidden sale in the running shop, and report how it did."`
	Loadtest    loadtestCommand    `cmd:"" help:"Prepare a load test."`
	Healthcheck healthcheckCommand `cmd:"" help:"Exit with 0 if the shop on --listen is ready."`
	Version     versionCommand     `cmd:"" help:"Print the release, its commit and the Go version."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the process at once.
	kv.SilenceDriver()

	var line commandLine
	parser := kong.Must(&line,
		kong.Name("seckill"),
		kong.Description("A flash-sale shop. Each flag is also a variable, named beside it."),
		kong.DefaultEnvars("SECKILL"),
		kong.BindTo(ctx, (*context.Context)(nil)),
		durations(),
	)
	asked, err := kong.Trace(parser, os.Args[1:])
	parser.FatalIfErrorf(err)
	line.Settings.environment, err = tidyEnvironment(parser, asked.Command() == "demo")
	parser.FatalIfErrorf(err)
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	command.FatalIfErrorf(line.Settings.check())
	command.FatalIfErrorf(command.Run(&line.Settings))
}
