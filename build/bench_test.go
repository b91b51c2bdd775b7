package build

import (
	"flag"
	"path/filepath"
	"testing"
)

var benchDir = flag.String("dir", "../content", "the folder of skills to build")

// BenchmarkBuild is for profiles. cmd/bench gives the figures.
func BenchmarkBuild(b *testing.B) {
	build := func(b *testing.B, work string) {
		project, err := Open(b.Context(), Options{Dir: *benchDir, CacheDir: work})
		if err != nil {
			b.Fatal(err)
		}
		defer project.Close()
		if _, err := project.Build(b.Context(), Target{Dir: filepath.Join(work, "site")}); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			build(b, b.TempDir())
		}
	})
	b.Run("warm", func(b *testing.B) {
		work := b.TempDir()
		for build(b, work); b.Loop(); {
			build(b, work)
		}
	})
}
