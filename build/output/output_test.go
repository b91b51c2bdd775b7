package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/route"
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
	must(t, s.Reuse([]string{folder}), s.Unit(t.Context(), folder, content, func() ([]File, error) {
		rendered = true
		return []File{Static(folder, []byte(content))}, nil
	}))
	must(t, s.Commit(t.Context()))
	if got, _ := os.ReadFile(filepath.Join(dir, folder, "index.html")); string(got) != content {
		t.Fatalf("the page holds %q, want %q", got, content)
	}
	return rendered
}

func TestAUnitIsRenderedOnlyIfTheSpareLacksIt(t *testing.T) {
	caches := []string{t.TempDir()}
	if other, err := os.MkdirTemp("/dev/shm", "cache"); err == nil { // On another disk, where there is one.
		caches = append(caches, other)
		defer os.RemoveAll(other)
	}
	for _, root := range caches {
		dir, c := filepath.Join(t.TempDir(), "site"), cache.Open(root, "catalogue")
		touch := func(site, content string) func() {
			return func() { testenv.Write(t, site, testenv.Files{folder + "index.html": content}) }
		}
		nothing, spare := func() {}, c.Path(spareFolder)
		for i, step := range []struct {
			before   func()
			content  string
			rendered bool
		}{
			{nothing, "one", true}, {nothing, "one", false}, {nothing, "two", true}, {nothing, "two", false}, {nothing, "two", false},
			{func() { must(t, os.RemoveAll(dir)) }, "two", false}, {nothing, "two", false},
			{touch(spare, "two"), "two", false}, {touch(spare, "owt"), "two", true}, {nothing, "two", false},
			{func() { testenv.Write(t, spare, testenv.Files{folder + "stray": ""}) }, "two", true}, {nothing, "two", false},
		} {
			if step.before(); publish(t, dir, c, step.content) != step.rendered {
				t.Errorf("with the cache in %s, build %d rendered: %t", root, i, !step.rendered)
			}
		}
	}
}

func TestTwoOutputsShareNoFile(t *testing.T) {
	live, trial, c := filepath.Join(t.TempDir(), "live"), filepath.Join(t.TempDir(), "trial"), cache.Open(t.TempDir(), "catalogue")
	publish(t, live, c, "page")
	for range 3 {
		if publish(t, trial, c, "page") {
			t.Error("the page was rendered again")
		}
		one, _ := os.Stat(filepath.Join(live, folder, "index.html"))
		if other, _ := os.Stat(filepath.Join(trial, folder, "index.html")); os.SameFile(one, other) {
			t.Fatal("an edit to one site would change the other")
		}
	}
}

func TestAChangedModeDoesNotLast(t *testing.T) {
	dir, c := filepath.Join(t.TempDir(), "site"), cache.Open(t.TempDir(), "catalogue")
	page := filepath.Join(dir, folder, "index.html")
	publish(t, dir, c, "page")
	want, _ := os.Stat(page)
	must(t, os.Chmod(page, 0o400))
	publish(t, dir, c, "page")
	if got, _ := os.Stat(page); got.Mode() != want.Mode() {
		t.Errorf("the page has mode %v, want %v", got.Mode(), want.Mode())
	}
}

func TestALinkInTheWorkFolderIsRefused(t *testing.T) {
	for _, name := range []string{"", "new", "old", "lock", ".gitignore"} {
		parent, victim := t.TempDir(), t.TempDir()
		testenv.Write(t, victim, testenv.Files{"new/thesis.txt": "Years of work."})
		link := filepath.Join(parent, ".site"+route.WorkSuffix, name)
		if must(t, os.MkdirAll(filepath.Dir(link), 0o777)); os.Symlink(victim, link) != nil {
			t.Skip("no symbolic links here")
		}
		_, err := Begin(t.Context(), filepath.Join(parent, "site"), nil, nil)
		if _, lost := os.Stat(filepath.Join(victim, "new", "thesis.txt")); err == nil || lost != nil {
			t.Errorf("with %q as a link, Begin = %v and the file behind it gives %v", name, err, lost)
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
	if err := s.Commit(t.Context()); err == nil || !strings.Contains(err.Error(), "thesis.txt") {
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

func FuzzManifest(f *testing.F) {
	root, file := f.TempDir(), filepath.Join(f.TempDir(), "manifest")
	testenv.Write(f, root, testenv.Files{folder + "index.html": "page"})
	written := unit{Key: "key"}
	written.Shape.add(folder+"index.html", int64(len("page")))
	manifest{Dir: root, Units: map[string]unit{folder: written}, Finished: time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)}.save(file)
	page, _ := os.Stat(filepath.Join(root, folder, "index.html"))
	holds := func(m manifest) bool {
		_, whole := m.find(folder, "key", modes{fs.ModeDir, page.Mode()})
		return whole
	}
	seed, err := os.ReadFile(file)
	if must(f, err); !holds(takeManifest(file)) {
		f.Fatal("a sound manifest is not believed")
	}
	f.Add(seed)
	f.Fuzz(func(t *testing.T, encoded []byte) {
		must(t, os.WriteFile(file, encoded, 0o600))
		if m := takeManifest(file); holds(m) && m.Units[folder].Shape != written.Shape {
			t.Errorf("believed %+v, want only %+v", m.Units[folder], written)
		}
		if _, err := os.Stat(file); err == nil {
			t.Error("the manifest is still there")
		}
	})
}
