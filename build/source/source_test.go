package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/testenv"
)

var (
	sound = testenv.Skill("tidy", "", "")
	draft = testenv.Skill("tidy", "draft: true", "")
)

// write writes files below dir. Content such as "-> a" makes a symbolic link.
func write(t *testing.T, dir string, files testenv.Files) string {
	t.Helper()
	testenv.Write(t, dir, files)
	for name, content := range files {
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.Remove(filepath.Join(dir, name)))
			must(t, os.Symlink(target, filepath.Join(dir, name)))
		}
	}
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scan(t *testing.T, dir string) *source.Disk {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	must(t, err)
	disk, err := source.Scan(t.Context(), dir, repo)
	must(t, err)
	return disk
}

// survey describes each skill in dir as "folder: its files", then each diagnostic as "rule path".
func survey(t *testing.T, dir string, filter source.Filter) string {
	t.Helper()
	disk := scan(t, dir)
	found, err := filter.Find(disk)
	must(t, err)
	var parts []string
	for _, folder := range found.Folders {
		files, leftOut, err := filter.Gather(disk, folder)
		must(t, err)
		part := folder + ":"
		for _, f := range files {
			part += " " + f.Path
		}
		parts, found.Diagnostics = append(parts, part), append(found.Diagnostics, leftOut...)
	}
	for _, d := range found.Diagnostics {
		parts = append(parts, d.Rule+" "+d.Path)
	}
	return strings.Join(parts, "; ")
}

type layout struct {
	files  testenv.Files
	filter source.Filter
	want   string
}

// run checks each layout as a plain folder, and as a repository before and after a commit.
func run(t *testing.T, layouts map[string]layout) {
	for name, test := range layouts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := testenv.NewRepo(t)
			plain := survey(t, write(t, t.TempDir(), test.files), test.filter)
			untracked := survey(t, write(t, repo.Dir, test.files), test.filter)
			repo.Commit("Add the files", nil)
			if tracked := survey(t, repo.Dir, test.filter); plain != test.want || untracked != test.want || tracked != test.want {
				t.Errorf("\nwithout git: %s\nuntracked:   %s\ntracked:     %s\nwant:        %s", plain, untracked, tracked, test.want)
			}
		})
	}
}

func TestLayouts(t *testing.T) {
	const yaml = "name: tidy\ndescription: Merges notes.\n"
	run(t, map[string]layout{
		"any depth and dot folders": {
			files: testenv.Files{".a/b/c/d/SKILL.md": sound, "e/skill.md": sound, "f/x-skill.md": sound, "g/skill.json": "{}"},
			want:  ".a/b/c/d: SKILL.md; e: skill.md",
		},
		"names that share a start": {
			files: testenv.Files{"a/SKILL.md": sound, "a-b/SKILL.md": sound, "a.md": "", "a0/x": ""},
			want:  "a: SKILL.md; a-b: SKILL.md",
		},
		"skill.yaml": {
			files: testenv.Files{"a/skill.yaml": yaml, "b/skill.yaml": "intents: [a]\n", "c/skill.yaml": "-> ../b/skill.yaml", "d/skill.yaml": "-> ../a/skill.yaml"},
			want:  "a: skill.yaml; d: skill.yaml",
		},
		"almost skill.yaml": {
			files: testenv.Files{"a/skill.yml": yaml, "b/Skill.YAML": yaml, "c/skill.yml": "intents: [a]\n", "d/SKILL.md": sound, "d/skill.yml": yaml},
			want:  "d: SKILL.md skill.yml; main-file-case a/skill.yml; main-file-case b/Skill.YAML",
		},
		"inside a skill": {
			files: testenv.Files{"a/SKILL.md": sound, "a/b/SKILL.md": sound, "a/references/c/SKILL.md": sound, "tests/d/SKILL.md": sound},
			want:  "a: SKILL.md b/SKILL.md references/c/SKILL.md; a/b: SKILL.md; tests/d: SKILL.md",
		},
		"below a skill at the root": {
			files: testenv.Files{"SKILL.md": sound, "skills/a/SKILL.md": sound, "skills/list.md": "", "examples/b/SKILL.md": sound},
			want:  ".: SKILL.md examples/b/SKILL.md skills/list.md; skills/a: SKILL.md",
		},
		"drafts inside a skill": {
			files: testenv.Files{
				"a/SKILL.md": sound, "a/assets/b/SKILL.md": draft, "a/assets/b/plan.md": "",
				"a/assets/c/SKILL.md": "-> ../../../draft.md", "a/assets/c/plan.md": "", "draft.md": draft,
			},
			want: "a: SKILL.md",
		},
		"clutter": {
			files: testenv.Files{
				"a/SKILL.md": sound, "a/.env.local": "", "a/.env.example": "", "a/node_modules/b/SKILL.md": sound, "a/node_modules/c": "", "a/x.pyc": "",
			},
			want: "a: .env.example SKILL.md; file-left-out a/.env.local; file-left-out a/node_modules; file-left-out a/x.pyc",
		},
		"include and exclude": {
			files:  testenv.Files{"in/a/SKILL.md": sound, "in/a/big.csv": "", "in/a/old/SKILL.md": sound, "in/a/old/x": "", "out/SKILL.md": sound},
			filter: source.Filter{Include: []string{"in/*"}, Exclude: []string{"*.csv", "old/"}},
			want:   "in/a: SKILL.md",
		},
	})
}

func TestLinks(t *testing.T) {
	run(t, map[string]layout{
		"to a file and a folder": {
			files: testenv.Files{"a/SKILL.md": sound, "a/f": "-> ../shared/x", "a/g": "-> ../alias", "alias": "-> shared", "shared/x": ""},
			want:  "a: SKILL.md f g/x",
		},
		"an alias of a skill": {files: testenv.Files{"a/SKILL.md": sound, "b": "-> a"}, want: "a: SKILL.md"},
		"broken and circular": {
			files: testenv.Files{"a/SKILL.md": sound, "a/gone": "-> nothing", "a/self": "-> self", "a/up": "-> .."},
			want:  "a: SKILL.md; symlink-left-out a/gone; symlink-left-out a/self; symlink-left-out a/up",
		},
		"main files that lead to no file": {
			files: testenv.Files{"a/skill.yaml": "-> gone", "b/skill.yaml": "-> .."},
			want:  "a:; b:; symlink-left-out a/skill.yaml; symlink-left-out b/skill.yaml",
		},
		"to what is not published": {
			files: testenv.Files{
				"a/SKILL.md": sound, "a/1": "-> ../.env", "a/2": "-> ../private/x", "a/3": "-> ../b/x", "a/4": "-> ../.git/HEAD",
				".env": "", "private/x": "", "b/SKILL.md": draft, "b/x": "",
			},
			filter: source.Filter{Exclude: []string{"private"}},
			want:   "a: SKILL.md; b: SKILL.md x; file-left-out .env; symlink-left-out a/1; symlink-left-out a/2; symlink-left-out a/3; symlink-left-out a/4",
		},
	})
}

func TestLinksNeverLeadOutOfTheFolder(t *testing.T) {
	repo := testenv.NewRepo(t)
	outside := write(t, t.TempDir(), testenv.Files{"SKILL.md": sound})
	files := testenv.Files{
		"private.md": "", "skills/b": "-> " + outside, "skills/a/SKILL.md": sound, "skills/a/1": "-> ../../private.md",
		"skills/a/2": "-> " + filepath.Join(outside, "SKILL.md"), "skills/a/3": "-> ../b/SKILL.md", "skills/a/4": "-> ../../skills/a/SKILL.md",
	}
	const want = "a: SKILL.md; symlink-left-out b; symlink-left-out a/1; symlink-left-out a/2; symlink-left-out a/3; symlink-left-out a/4"
	for _, dir := range []string{repo.Dir, t.TempDir()} {
		if got := survey(t, filepath.Join(write(t, dir, files), "skills"), source.Filter{}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestIgnoredFilesAreOutOfReach(t *testing.T) {
	dir := write(t, testenv.NewRepo(t).Dir, testenv.Files{
		".gitignore": "local*\n", "local/SKILL.md": sound, "shared/local.md": "", "shared/x": "",
		"a/SKILL.md": sound, "a/local.md": "", "a/1": "-> local.md", "a/2": "-> ../local", "a/3": "-> ../shared",
	})
	if got, want := survey(t, dir, source.Filter{}), "a: 3/x SKILL.md; symlink-left-out a/1; symlink-left-out a/2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if got, want := survey(t, filepath.Join(dir, "local"), source.Filter{}), ".: SKILL.md"; got != want {
		t.Errorf("a folder that is ignored as a whole gives %s, want %s", got, want)
	}
}

func TestTheDiskOverrulesTheIndex(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Add a skill", testenv.Files{"a/SKILL.md": sound, "a/docs/x": "", "a/gone": ""})
	must(t, os.Remove(filepath.Join(repo.Dir, "a/gone")))
	must(t, os.RemoveAll(filepath.Join(repo.Dir, "a/docs")))
	write(t, repo.Dir, testenv.Files{"a/docs": "-> " + write(t, t.TempDir(), testenv.Files{"x": "private"})})
	if got, want := survey(t, repo.Dir, source.Filter{}), "a: SKILL.md; symlink-left-out a/docs"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLoadGivesTheAuthorsBytes(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Add a skill", testenv.Files{"SKILL.md": sound, "run.bat": "a\r\n", "run.sh": "#!/bin/sh\n"})
	write(t, repo.Dir, testenv.Files{"SKILL.md": strings.ReplaceAll(sound, "\n", "\r\n")}) // As git checks it out on Windows.
	disk := scan(t, repo.Dir)
	files, _, err := source.Filter{}.Gather(disk, source.Root)
	must(t, err)
	files, err = disk.Load(files)
	must(t, err)
	var got []string
	for _, f := range files {
		got = append(got, fmt.Sprint(string(f.Data), f.Executable))
	}
	if want := []string{sound + "false", "a\r\nfalse", "#!/bin/sh\ntrue"}; !slices.Equal(got, want) {
		t.Errorf("Load = %q, want %q", got, want)
	}
	write(t, repo.Dir, testenv.Files{"run.bat": "b\r\n"})
	if _, err := disk.Load(files); err == nil || !strings.Contains(err.Error(), "run.bat changed") {
		t.Errorf("Load after an edit = %v, want an error that names the file", err)
	}
}

func TestPatterns(t *testing.T) {
	for pattern, want := range map[source.Pattern]bool{
		"b": true, "b/": true, "*.md": true, "/a": true, "./a/b": true, "a/*": true, "**/b/*.md": true, "a/b/c.md": true,
		"/b": false, "b/c.md": false, "a/b/c": false, "*.txt": false, "A": false,
	} {
		if got := pattern.Matches("a/b/c.md"); got != want {
			t.Errorf("Pattern(%q).Matches(a/b/c.md) = %v, want %v", pattern, got, want)
		}
	}
}
