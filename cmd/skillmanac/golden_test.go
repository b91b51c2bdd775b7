package main

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
)

// projectRoot is this project's own folder.
const projectRoot = "../.."

var update = flag.Bool("update", false, "rewrite the files that are generated from the code")

func projectFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(projectRoot, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// wantFile fails if a generated file of this project has drifted from its source.
func wantFile(t *testing.T, name, want string) {
	t.Helper()
	if *update {
		testenv.Write(t, projectRoot, files{name: want})
	} else if projectFile(t, name) != want {
		t.Errorf("%s is out of date; run make generate", name)
	}
}
