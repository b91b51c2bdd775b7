package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/git"
)

// The Makefile has the linker set these, since a packaged program has no clone to ask.
var builtFrom, builtAt string

// ownCommit returns the commit that this program was built from, or "".
func ownCommit() string {
	if info, known := debug.ReadBuildInfo(); known && builtAt == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return builtAt
}

// ownSource returns the web address of the repository that this program was
// built from, or "". A clone of a local folder has none that a workflow could use.
func ownSource(ctx context.Context) string {
	remote := builtFrom
	if _, file, _, _ := runtime.Caller(0); remote == "" && filepath.IsAbs(file) {
		if _, err := os.Stat(file); err == nil {
			if clone, _ := git.Open(ctx, filepath.Dir(file)); clone != nil && clone.Prefix == "cmd/skillmanac/" {
				remote = clone.Remote
			}
		}
	}
	return forge.New(remote, "github", "", "").URL
}

func version() string {
	var module string
	if info, known := debug.ReadBuildInfo(); known && info.Main.Version != "(devel)" {
		module = info.Main.Version
	}
	commit := ownCommit()
	return cmp.Or(module, commit[:min(len(commit), 12)], "development build")
}
