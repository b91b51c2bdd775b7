package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/testenv"
)

var standIn = regexp.MustCompile(`«[^»]*»`)

// token has the shape of a GitHub token. It is in two parts so that no scanner reports this file.
const token = "ghp_" + "r4Tq9ZxK2mVb7LwN0cYs5HdJ8uEa1GfP3oXi"

// expand replaces what an example writes between guillemets.
func expand(t *testing.T, s string) string {
	return standIn.ReplaceAllStringFunc(s, func(words string) string {
		var n int
		matches := func(format string) bool { _, err := fmt.Sscanf(words, format, &n); return err == nil }
		switch {
		case words == "«a GitHub token»":
			return token
		case matches("«U+%X»"):
			return string(rune(n))
		case matches("«byte %X»"):
			return string([]byte{byte(n)})
		case matches("«%d letters»"):
			return strings.Repeat("a", n)
		}
		t.Fatalf("unknown stand-in %s", words)
		return ""
	})
}

// create follows an example's steps and returns the folder that they end in.
func create(t *testing.T, example lint.Example) string {
	var repo *testenv.Repo
	dir := t.TempDir()
	if slices.ContainsFunc(example, func(step lint.Step) bool { return step.Action == lint.Commit }) {
		repo = testenv.NewRepo(t)
		dir = repo.Dir
	}
	for _, step := range example {
		var err error
		switch file := filepath.Join(dir, step.Path); step.Action {
		case lint.WriteFile, lint.WriteExecutable:
			testenv.Write(t, dir, testenv.Files{step.Path: expand(t, step.Text)})
			err = os.Chmod(file, map[lint.Action]os.FileMode{lint.WriteFile: 0o644, lint.WriteExecutable: 0o755}[step.Action])
		case lint.WriteMany:
			var count int
			count, err = strconv.Atoi(step.Text)
			for i := range count {
				testenv.Write(t, file, testenv.Files{fmt.Sprint(i, ".txt"): "Card\n"})
			}
		case lint.MakeLink:
			err = os.Symlink(step.Text, file)
		case lint.Commit:
			repo.Commit("Change the skill", nil)
		case lint.AddSubmodule:
			repo.Git("update-index", "--add", "--cacheinfo", "160000,"+repo.Git("rev-parse", "HEAD")+","+step.Path)
			repo.Git("commit", "--message", "Add a submodule")
			err = os.Mkdir(file, 0o755)
		case lint.CloneShallow:
			dir = t.TempDir()
			repo.Git("clone", "--depth=1", "file://"+filepath.ToSlash(repo.Dir), dir)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func checkFolder(t *testing.T, options build.Options) []diag.Diagnostic {
	t.Helper()
	project, err := build.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	found, _, err := project.Check(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEachRulesExamples(t *testing.T) {
	for _, rule := range lint.Rules() {
		if rule.Name == "site-too-large" {
			continue // An example would take a gigabyte.
		}
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			raised := false
			for _, d := range checkFolder(t, build.Options{Dir: create(t, rule.Fails), Advice: true}) {
				raised = raised || d.Rule == rule.Name
				if known, _ := lint.Find(d.Rule); d.Severity != known.Severity || d.Line < 1 || d.Path == "" || d.Message == "" || d.Hint == "" {
					t.Errorf("%#v is incomplete, or differs from the table of rules", d)
				}
			}
			if !raised {
				t.Error("the failing example passes")
			}
			for _, d := range checkFolder(t, build.Options{Dir: create(t, rule.Passes), Advice: true}) {
				if d.Rule == rule.Name || d.Severity != diag.Advice {
					t.Errorf("the passing example gives %s: %v", d.Rule, d)
				}
			}
		})
	}
}

func TestSampleCatalogueIsClean(t *testing.T) {
	dir := t.TempDir() // A copy has no history, so the verdict does not depend on the clone.
	if err := os.CopyFS(dir, os.DirFS("../../content")); err != nil {
		t.Fatal(err)
	}
	for _, profile := range []string{lint.DefaultProfile, lint.SpecProfile} {
		for _, d := range checkFolder(t, build.Options{Dir: dir, Advice: true, Profile: profile}) {
			t.Errorf("%s: %v", d.Rule, d)
		}
	}
}
