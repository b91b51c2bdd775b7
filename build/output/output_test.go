package output

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/testenv"
)

const folder = "skills/tides/"

func must(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// publish writes a site of one page, and reports whether the page had to be rendered.
func publish(t *testing.T, dir string, c *cache.Cache, content string) (rendered bool) {
	t.Helper()
	s, err := Begin(t.Context(), dir, nil, c)
	must(t, err)
	defer s.Close()
	must(t, s.Retain([]string{folder}), s.Unit(t.Context(), folder, content, func() ([]File, error) {
		rendered = true
		return []File{Static(folder, []byte(content))}, nil
	}))
	// A page no older than the marker is distrusted, and a disk's clock is coarse.
	must(t, os.Chtimes(filepath.Join(s.staging(), folder, "index.html"), time.Time{}, time.Unix(1e9, 0)), s.Commit())
	if got, _ := os.ReadFile(filepath.Join(dir, folder, "index.html")); string(got) != content {
		t.Fatalf("the page holds %q, want %q", got, content)
	}
	return rendered
}

func TestAUnitComesFromTheLiveSiteOrTheSpare(t *testing.T) {
	dir, c := filepath.Join(t.TempDir(), "site"), cache.Open(t.TempDir(), "catalogue")
	for i, step := range []struct {
		content  string
		rendered bool
	}{{"one", true}, {"one", false}, {"two", true}, {"one", false}, {"six", true}, {"two", true}} {
		must(t, os.RemoveAll(c.Path("blobs")))
		if got := publish(t, dir, c, step.content); got != step.rendered {
			t.Errorf("build %d rendered %q: %t, want %t", i, step.content, got, step.rendered)
		}
	}
}

func TestARestoredBackupIsNotTakenForTheLastBuild(t *testing.T) {
	dir, backup, c := filepath.Join(t.TempDir(), "site"), filepath.Join(t.TempDir(), "backup"), cache.Open(t.TempDir(), "catalogue")
	publish(t, backup, nil, "old")
	must(t, os.Chtimes(filepath.Join(backup, ".nojekyll"), time.Time{}, time.Unix(1e9+1, 0)))
	publish(t, dir, c, "new")
	must(t, os.RemoveAll(dir), os.Rename(backup, dir))
	publish(t, dir, c, "new")
}

func TestASiteThatWasSetAsideComesBack(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	publish(t, dir, nil, "old")
	killed, err := Begin(t.Context(), dir, nil, nil)
	must(t, err)
	must(t, os.Rename(dir, killed.aside()), killed.lock.Unlock())
	next, err := Begin(t.Context(), dir, nil, nil)
	must(t, err)
	defer next.Close()
	if !next.Replaces() {
		t.Error("the old site is gone")
	}
}

func TestFilesPutInTheOutputDuringABuildAreSafe(t *testing.T) {
	dir := t.TempDir()
	s, err := Begin(t.Context(), dir, nil, nil)
	must(t, err)
	defer s.Close()
	testenv.Write(t, dir, testenv.Files{"thesis.txt": "Years of work."})
	if err := s.Commit(); err == nil || !strings.Contains(err.Error(), "thesis.txt") {
		t.Errorf("Commit() = %v, want a refusal that names the file", err)
	}
}

func TestKeptFilesKeepTheirLinksAndPrivacy(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and modes")
	}
	dir := t.TempDir()
	must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o700), os.Symlink("../domain", filepath.Join(dir, "CNAME")))
	publish(t, dir, nil, "new")
	target, _ := os.Readlink(filepath.Join(dir, "CNAME"))
	if info, err := os.Stat(filepath.Join(dir, ".git")); err != nil || info.Mode() != fs.ModeDir|0o700 || target != "../domain" {
		t.Errorf(".git = %v, %v and CNAME leads to %q; want both as they were", info, err, target)
	}
}

func TestALinkAsTheOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.Symlink("not/yet", "site"), os.Symlink("missing/../loop", "loop")); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
	publish(t, "site", nil, "new")
	if _, err := os.Readlink("site"); err != nil {
		t.Errorf("the link was replaced: %v", err)
	}
	if _, err := Begin(t.Context(), "loop", nil, nil); err == nil {
		t.Error("Begin accepts a link to itself")
	}
}

func FuzzUnpack(f *testing.F) {
	for _, seed := range []string{"", "\x03a/b\x02hi\x01c\x00", "\x04../a\x00", "\x01a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, blob []byte) {
		files, whole := unpack(blob)
		if !whole {
			return
		}
		for _, file := range files {
			if !filepath.IsLocal(file.path) {
				t.Errorf("unpack(%q) gives the path %q", blob, file.path)
			}
		}
		var packed bytes.Buffer
		must(t, pack(&packed, files))
		if again, whole := unpack(packed.Bytes()); !whole || !reflect.DeepEqual(again, files) {
			t.Errorf("unpack(pack(%q)) = %q, %t", files, again, whole)
		}
	})
}

func FuzzManifest(f *testing.F) {
	root, file := f.TempDir(), filepath.Join(f.TempDir(), "manifest")
	testenv.Write(f, root, testenv.Files{folder + "index.html": "page"})
	written := unit{Key: "key"}
	written.add(folder+"index.html", int64(len("page")))
	manifest{Units: map[string]unit{folder: written}, Finished: time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)}.save(file)
	seed, err := os.ReadFile(file)
	if must(f, err); !takeManifest(file).holds(root, folder, "key") {
		f.Fatal("a sound manifest is not believed")
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, encoded []byte) {
		must(t, os.WriteFile(file, encoded, 0o600))
		if m := takeManifest(file); m.holds(root, folder, "key") && m.Units[folder] != written {
			t.Errorf("believed %+v, want only %+v", m.Units[folder], written)
		}
		if _, err := os.Stat(file); err == nil {
			t.Error("the manifest is still there")
		}
	})
}
