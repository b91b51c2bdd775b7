package history

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/testenv"
)

type files = testenv.Files

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// tell returns the past of the skill in folder, and the key that stands for it.
func tell(t *testing.T, repo *testenv.Repo, folder string) (Past, string) {
	t.Helper()
	r := must(git.Open(t.Context(), repo.Dir))
	store, disk := NewStore(t.Context(), r), must(source.Scan(t.Context(), repo.Dir, r))
	defer store.Close()
	teller := must(NewLog(t.Context(), r, store, source.Filter{}, must(r.Log(t.Context())))).Teller(config.Default(), "root", nil)
	gathered, _, err := source.Filter{}.Gather(disk, folder)
	gathered = must(disk.Load(must(gathered, err)))
	timeline := must(teller.Timeline(Current{Folder: folder, Files: gathered}, math.MaxInt))
	return must(teller.Past(timeline, folder, skill.Read(folder, gathered))), must(teller.Key(folder))
}

// wantPast checks each revision's subject and its other files than SKILL.md.
func wantPast(t *testing.T, past Past, want ...string) {
	t.Helper()
	var got []string
	for _, e := range past.Entries {
		line := e.Subject + ":" + string(e.Withheld)
		for _, release := range past.Releases {
			for _, f := range release.Skill.Files {
				if release.Commit == e.Commit && f.Path != skill.MainFile {
					line += fmt.Sprintf(" %s=%s", f.Path, f.Data)
				}
			}
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("the past = %q, want %q", got, want)
	}
}

func TestFilesInLFSHaveTheirContentInEveryRelease(t *testing.T) {
	repo := testenv.NewRepo(t)
	oid := func(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }
	fetch := func(content string) {
		testenv.Write(t, repo.Dir, files{".git/lfs/objects/" + oid(content)[:2] + "/" + oid(content)[2:4] + "/" + oid(content): content})
	}
	for _, content := range []string{"old", "new"} {
		pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + oid(content) + "\nsize 3\n"
		repo.Commit(content, files{"a/SKILL.md": testenv.Skill("a", "", "A."), "a/chart": pointer})
	}
	fetch("new")
	testenv.Write(t, repo.Dir, files{"a/chart": "new"})
	past, key := tell(t, repo, "a")
	wantPast(t, past, "new: chart=new", "old:unavailable")
	fetch("old")
	past, fuller := tell(t, repo, "a")
	if wantPast(t, past, "new: chart=new", "old: chart=old"); fuller == key {
		t.Error("the key is the same after a fetch")
	}
}

func TestAFileTakenBackAfterAMoveIsInNoRelease(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Add", files{"old/SKILL.md": testenv.Skill("a", "", "A."), "old/diary": "private", "old/gone": "public"})
	repo.Git("mv", "old", "a")
	repo.Commit("Move", nil)
	repo.Git("rm", "a/diary", "a/gone")
	repo.Commit("Take back", files{".gitignore": "/a/diary\n"})
	past, _ := tell(t, repo, "a")
	wantPast(t, past, "Take back:", "Move: gone=public", "Add: gone=public")
}

func TestAChangeBehindALinkIsARevision(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Before the skill", files{"shared/terms": "one"})
	testenv.Write(t, repo.Dir, files{"a/SKILL.md": testenv.Skill("a", "", "A.")})
	if err := os.Symlink("../shared/terms", filepath.Join(repo.Dir, "a", "terms")); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	repo.Commit("Add", nil)
	repo.Commit("Reword", files{"shared/terms": "two"})
	repo.Commit("Elsewhere", files{"shared/other": ""})
	past, _ := tell(t, repo, "a")
	wantPast(t, past, "Reword: terms=two", "Add: terms=one")
}

func TestMovesAreFollowedOnlyOnEvidence(t *testing.T) {
	long := strings.Repeat("Look up the harbour. ", 20) + "\nThen list its tides."
	for _, test := range []struct {
		evidence, folder, main string
		revisions              int
	}{
		{"content", "moon", testenv.Skill("tides", "", long), 2},
		{"folder name", "sea/tides", testenv.Skill("other", "", "Rewritten."), 2},
		{"name", "moon", testenv.Skill("tides", "", "Rewritten."), 2},
		{"likeness", "moon", testenv.Skill("moon", "", long+"\nMore."), 2},
		{"none", "moon", testenv.Skill("moon", "", "Rewritten."), 1},
	} {
		repo := testenv.NewRepo(t)
		repo.Commit("Add", files{"tides/SKILL.md": testenv.Skill("tides", "", long)})
		repo.Git("rm", "-r", "tides")
		repo.Commit("Move", files{test.folder + "/SKILL.md": test.main})
		if past, _ := tell(t, repo, test.folder); len(past.Entries) != test.revisions {
			t.Errorf("by %s, the skill has %d revisions, want %d", test.evidence, len(past.Entries), test.revisions)
		}
	}
}

func TestAddressesAndUnpublishedNamesAreScrubbed(t *testing.T) {
	scrub := newScrubber([]string{"payroll", "裁员名单"})
	for subject, want := range map[string]string{
		"Thanks, <josé@mail.example> and o'neil@mail.example": "Thanks, … and …",
		"感谢zhang@mail.example的帮助，张三@mail.example":             "感谢…的帮助，…",
		"Merge http://me:hunter2@10.0.0.5/skills":             "Merge http://10.0.0.5/skills",
		"Merge https://me:p@ss@git.example/skills":            "Merge https://git.example/skills",
		"Thank @ann, and use checkout@v4 with tool@1.2.3":     "Thank @ann, and use checkout@v4 with tool@1.2.3",
		"feat(Payroll): 更新裁员名单, not payrolls":                 "feat(…): 更新…, not payrolls",
	} {
		if got := scrub.subject(subject); got != want {
			t.Errorf("subject(%q) = %q, want %q", subject, got, want)
		}
	}
	for name, want := range map[string]string{"Ann (ann@mail.example)": "Ann", "<zoë@mail.example>": "zoë", "@ann": "@ann"} {
		if got := WithoutAddresses(name); got != want {
			t.Errorf("WithoutAddresses(%q) = %q, want %q", name, got, want)
		}
	}
}
