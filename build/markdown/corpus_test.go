package markdown

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillmanac/skillmanac/build/text"
)

var corpus = flag.String("corpus", "../../content", "a folder whose Markdown is checked and benchmarked")

// A file is a Markdown file of the corpus.
type file struct{ path, source string }

// corpusFiles returns each different Markdown file once.
func corpusFiles(t testing.TB) (files []file) {
	t.Helper()
	seen := map[string]bool{}
	err := filepath.WalkDir(*corpus, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".md" {
			return err
		}
		data, err := os.ReadFile(path)
		if source := text.Decode(data); !seen[source] {
			seen[source], files = true, append(files, file{path, source})
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("read %s: %d files, error %v", *corpus, len(files), err)
	}
	return files
}

func TestCorpusIsSafeAndWithinLimits(t *testing.T) {
	for _, f := range corpusFiles(t) {
		if checkDocument(t, f.source); Parse(f.source, 1).Plain() {
			t.Errorf("%s is past a limit", f.path)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	files := corpusFiles(b)
	run := func(name string, use func(*Document)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				size := 0
				for _, f := range files {
					use(Parse(f.source, 1))
					size += len(f.source)
				}
				b.SetBytes(int64(size))
			}
		})
	}
	run("parse", func(*Document) {})
	run("parse and outline", func(d *Document) { d.Blocks() })
	run("parse and render", func(d *Document) { d.HTML(Options{}) })
}
