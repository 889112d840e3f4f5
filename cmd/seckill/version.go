package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// A build sets these with -ldflags=-X. Otherwise they are what Go read from Git.
var version, commit string

type versionCommand struct{}

func (versionCommand) Run() error {
	built := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		built["version"] = info.Main.Version
		for _, setting := range info.Settings {
			built[setting.Key] = setting.Value
		}
	}
	revision := cmp.Or(commit, built["vcs.revision"], "unknown")
	if built["vcs.modified"] == "true" {
		revision += " with changes"
	}
	_, err := fmt.Printf("seckill %s, commit %s, %s %s/%s\n",
		cmp.Or(version, built["version"], "(devel)"), revision, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
