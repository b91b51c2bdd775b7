package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"github.com/skillmanac/skillmanac/build"
)

// cacheVariable names the folder for the cache, where the user's own will not do.
const cacheVariable = "SKILLMANAC_CACHE"

// cacheDir returns "" on a machine that has no place for a cache.
func cacheDir() string {
	var usual string
	if dir, err := os.UserCacheDir(); err == nil {
		usual = filepath.Join(dir, "skillmanac")
	}
	return cmp.Or(os.Getenv(cacheVariable), usual)
}

// withProject opens a catalogue for the time that use takes.
func withProject(ctx context.Context, options build.Options, use func(*build.Project) error) error {
	project, err := build.Open(ctx, options)
	if err != nil {
		return err
	}
	defer project.Close()
	return use(project)
}

// newBallast returns memory that is never touched, and so takes none, but that
// the collector counts while it is kept alive. A build makes much garbage and
// keeps little, so without it a small heap would be collected all the time.
func newBallast() []byte { return make([]byte, 96<<20) }
