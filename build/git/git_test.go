package git

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/testenv"
)

type files = testenv.Files

func open(t *testing.T, dir string) (*Repository, *Blobs) {
	t.Helper()
	r, err := Open(t.Context(), dir)
	if r == nil {
		t.Fatalf("Open(%q) = nil, %v", dir, err)
	}
	blobs := r.Blobs(t.Context())
	t.Cleanup(blobs.Close)
	return r, blobs
}

func wantBlobs(t *testing.T, blobs *Blobs, ids []string, each, total int64, want ...string) {
	t.Helper()
	contents, err := blobs.Read(ids, each, total)
	var got []string
	for _, content := range contents {
		if content == nil {
			content = []byte("none")
		}
		got = append(got, string(content))
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("Read(%q, %d, %d) = %q, %v, want %q", ids, each, total, got, err, want)
	}
}

func TestLogReadsAFolderWhateverItsNamesAndSettings(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		t.Setenv("GIT_DEFAULT_HASH", format)
		repo := testenv.NewRepo(t)
		const subject = ":100644 100644 a b M"
		first := repo.Commit(subject, files{"our [skills]/说 明.md": "a", "our [skills]/run": "#!", "other": ""})
		repo.Commit("Outside", files{"other": "changed"})
		repo.Git("mv", "our [skills]/run", "run")
		repo.Git("commit", "--allow-empty-message", "--message=")
		repo.Git("config", "diff.orderFile", "missing")
		r, _ := open(t, filepath.Join(repo.Dir, "our [skills]"))
		got, err := r.Log(t.Context())
		want := []Commit{
			{first, time.Date(2025, 1, 1, 12, 0, 0, 0, time.UTC), "Test Author", subject, false,
				[]Entry{{"run", r.BlobID([]byte("#!")), Executable}, {"说 明.md", r.BlobID([]byte("a")), Regular}}},
			{r.Head, time.Date(2025, 1, 3, 12, 0, 0, 0, time.UTC), "Test Author", "", false, []Entry{{"run", strings.Repeat("0", len(first)), Absent}}},
		}
		for i := range got {
			got[i].Date = got[i].Date.UTC()
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("with %s, Log() = %v, %v\nwant %v", format, got, err, want)
		}
	}
}

func TestReadKeepsInStepPastWhatItSkips(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Add", files{"empty": "", "long": "1234567890", "short": "a\nb"})
	_, blobs := open(t, repo.Dir)
	ids := []string{"HEAD:empty", "HEAD:long", "HEAD:no such", "HEAD:short", "HEAD:short"}
	wantBlobs(t, blobs, ids, 9, 99, "", "none", "none", "a\nb", "a\nb")
	wantBlobs(t, blobs, ids, 99, 15, "", "1234567890", "none", "a\nb", "none")
	// More than a pipe holds, in both directions.
	wantBlobs(t, blobs, slices.Repeat(ids[1:2], 10_000), 99, 1e6, slices.Repeat([]string{"1234567890"}, 10_000)...)
}

func TestPartialClonesAreReadWithoutFetching(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Git("config", "uploadpack.allowFilter", "true")
	repo.Commit("Add", files{"skills/a": "old", ".github/CODEOWNERS": "* @team"})
	repo.Commit("Edit", files{"skills/a": "new"})
	for filter, commits := range map[string]int{"blob:none": 2, "tree:0": 1} {
		clone := t.TempDir()
		repo.Git("clone", "--origin=upstream", "--sparse", "--filter="+filter, "file://"+filepath.ToSlash(repo.Dir), clone)
		repo.Git("-C", clone, "sparse-checkout", "set", "skills")
		r, blobs := open(t, filepath.Join(clone, "skills"))
		if log, err := r.Log(t.Context()); err != nil || len(log) != commits || log[0].Boundary != (commits == 1) {
			t.Errorf("with %s, Log() = %v, %v, want %d commits", filter, log, err, commits)
		}
		wantBlobs(t, blobs, []string{r.Head + ":.github/CODEOWNERS", r.BlobID([]byte("new"))}, 99, 99, "none", "new")
	}
}

func TestIgnoredAsksOnlyTheRepositorysOwnRules(t *testing.T) {
	repo := testenv.NewRepo(t)
	repo.Commit("Add", files{".gitignore": "*.key\n!public.key\n", "mine": "*.md\n"})
	repo.Git("config", "core.excludesFile", filepath.Join(repo.Dir, "mine"))
	if err := os.Symlink(".", filepath.Join(repo.Dir, "link")); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	r, _ := open(t, repo.Dir)
	got, err := r.Ignored(t.Context(), []string{"link/deep/a.md", ":(top)a.key", "public.key", "a.md", "gone/b.key"})
	if want := map[string]bool{":(top)a.key": true, "gone/b.key": true}; err != nil || !maps.Equal(got, want) {
		t.Errorf("Ignored() = %v, %v, want %v", got, err, want)
	}
}

func TestContentIDLeadsToWhatLFSHolds(t *testing.T) {
	repo := testenv.NewRepo(t)
	for _, test := range []struct{ content, stored, want string }{
		{"chart", "chart", "chart"}, {"table", "rotten", "none"}, {"plan", "plot", "none"}, {"over the limit", "over the limit", "none"},
	} {
		oid := fmt.Sprintf("%x", sha256.Sum256([]byte(test.content)))
		pointer := fmt.Appendf(nil, "version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n", oid, len(test.content))
		testenv.Write(t, repo.Dir, files{".git/lfs/objects/" + oid[:2] + "/" + oid[2:4] + "/" + oid: test.stored})
		r, blobs := open(t, repo.Dir)
		wantBlobs(t, blobs, []string{blobs.ContentID(r.BlobID(pointer), 9)}, 99, 99, test.want)
	}
}

func FuzzParseLog(f *testing.F) {
	f.Add("a b\x002025-01-01T12:00:00+08:00\x00Ann\x00Add\x00\n:000000 100644 0 1 A\x00a.md\x00", "Ann", ":0 0 0 0 M", "\n:a")
	f.Add(":0 0 0 0 M\x00", "", "", "a")
	f.Fuzz(func(t *testing.T, out, author, subject, name string) {
		commits, _ := parseLog(out, false)
		if slices.ContainsFunc(commits, func(c Commit) bool { return c.Hash == "" }) {
			t.Errorf("parseLog(%q) = %v, with a commit that has no hash", out, commits)
		}
		if strings.Contains(author+subject+name, "\x00") {
			return
		}
		out = strings.Repeat("c p\x00\x00"+author+"\x00"+subject+"\x00\n:100644 100755 1 2 M\x00"+name+"\x00", 2)
		want := Commit{Hash: "c", Author: author, Subject: subject, Changes: []Entry{{name, "2", Executable}}}
		if got, err := parseLog(out, true); err != nil || !reflect.DeepEqual(got, []Commit{want, want}) {
			t.Errorf("parseLog(%q) = %v, %v, want %v twice", out, got, err, want)
		}
	})
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{"", "a blob 1\nx\n", "a b missing\n", "a blob -2\n", "a blob 9223372036854775807\n"} {
		f.Add(seed, uint8(20))
	}
	f.Fuzz(func(t *testing.T, content string, limit uint8) {
		if got, _ := reply(bufio.NewReader(strings.NewReader(content)), int64(limit)); len(got) > int(limit) {
			t.Errorf("reply(%q, %d) = %q, past the limit", content, limit, got)
		}
		replies := bufio.NewReader(strings.NewReader(fmt.Sprintf("a blob %d\n%s\nb blob 0\n\n", len(content), content)))
		if got, err := reply(replies, int64(limit)); err != nil || (string(got) == content) != (len(content) <= int(limit)) {
			t.Errorf("the blob %q is read as %q, %v", content, got, err)
		}
		if next, err := reply(replies, 0); next == nil || err != nil {
			t.Errorf("the blob after %q is read as %q, %v", content, next, err)
		}
	})
}
