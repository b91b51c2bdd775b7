// Package output writes a site so that its folder always holds the whole old
// site or the whole new one. The new site is prepared beside it, under a lock,
// and the two change places in one step.
package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
)

// File is one file of a site, rendered only when it is needed.
type File struct {
	Path   string // A route: it may name a folder, for that folder's page.
	Render func() ([]byte, error)
}

// Static returns a file whose content is at hand.
func Static(path string, content []byte) File {
	return File{Path: path, Render: func() ([]byte, error) { return content, nil }}
}

// Stage is a site in preparation. It is safe for concurrent use.
type Stage struct {
	dir   string // The output folder.
	work  string
	lock  *flock.Flock
	cache *cache.Cache
	modes modes // What this build's new folders and files get.

	spareLock   *flock.Flock // Nil unless the build has the cache's spare to itself.
	live, spare manifest     // What dir and the spare held at the start.
	mu          sync.Mutex
	units       map[string]unit
	files, size atomic.Int64
}

// Begin starts a new site for dir, waiting for any other build of that folder.
// It refuses a dir that holds anything but a site, or that holds one of the
// protected folders. The caller closes the Stage.
func Begin(ctx context.Context, dir string, protected []string, c *cache.Cache) (*Stage, error) {
	dir, err := resolve(dir)
	if err != nil {
		return nil, err
	}
	if err := refuseProtected(dir, protected); err != nil {
		return nil, err
	}
	s := &Stage{dir: dir, work: filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+route.WorkSuffix), cache: c, units: map[string]unit{}}
	if err := refusePlanted(s.work); err != nil {
		return nil, err
	}
	if s.lock, err = lockFolder(ctx, s.work); err != nil {
		return nil, fmt.Errorf("prepare the site beside %s: %w", dir, err)
	}
	if err := s.prepare(); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Stage) staging() string { return filepath.Join(s.work, "new") }
func (s *Stage) aside() string   { return filepath.Join(s.work, "old") }

func (s *Stage) prepare() error {
	if err := s.clearWork(); err != nil {
		return fmt.Errorf("clear up after an interrupted build: %w", err)
	}
	if err := refuseForeign(s.dir); err != nil {
		return err
	}
	ignore := filepath.Join(s.work, ".gitignore")
	_ = os.Remove(ignore)
	if err := errors.Join(os.Mkdir(s.staging(), 0o777), os.WriteFile(ignore, []byte("*\n"), 0o666)); err != nil {
		return err
	}
	folder, folderErr := os.Stat(s.staging())
	file, fileErr := os.Stat(ignore)
	if folderErr == nil && fileErr == nil {
		s.modes = modes{folder.Mode(), file.Mode()}
	}
	return errors.Join(folderErr, fileErr)
}

// clearWork puts back a site that a killed build had set aside, and removes the rest.
func (s *Stage) clearWork() error {
	if _, err := os.Lstat(s.dir); errors.Is(err, fs.ErrNotExist) {
		if err := os.Rename(s.aside(), s.dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return errors.Join(removeSite(s.staging()), os.RemoveAll(s.aside()))
}

// Replaces reports whether committing would replace a site.
func (s *Stage) Replaces() bool { return route.IsSite(s.dir) }

// Totals returns how many files the site has so far, and their bytes.
func (s *Stage) Totals() (files, size int64) { return s.files.Load(), s.size.Load() }

// Write adds files that belong to no unit.
func (s *Stage) Write(ctx context.Context, files []File) error {
	folders := newFolders(s.staging())
	_, err := parallel.Map(ctx, len(files), func(i int) (struct{}, error) {
		page, err := render(files[i])
		if err == nil {
			err = folders.put(page)
			s.count(1, int64(len(page.content)))
		}
		return struct{}{}, err
	})
	return err
}

func (s *Stage) count(files, size int64) {
	s.files.Add(files)
	s.size.Add(size)
}

// rendered is a file ready for the disk.
type rendered struct {
	path    string
	content []byte
}

func render(f File) (rendered, error) {
	content, err := f.Render()
	return rendered{route.OnDisk(f.Path), content}, err
}

// Commit puts the new site in the old one's place.
func (s *Stage) Commit(ctx context.Context) error {
	if err := newFolders(s.staging()).put(rendered{route.Marker, []byte(route.MarkerText)}); err != nil {
		return err
	}
	marker, err := os.Stat(filepath.Join(s.staging(), route.Marker))
	if err != nil {
		return err
	}
	// A build takes long enough for someone to have put files there meanwhile.
	if err := refuseForeign(s.dir); err != nil {
		return err
	}
	if old, missing := os.Stat(s.dir); missing != nil {
		err = os.Rename(s.staging(), s.dir)
	} else if err = errors.Join(s.carryOver(), os.Chmod(s.staging(), old.Mode())); err == nil {
		err = s.swap()
	}
	if err != nil {
		return fmt.Errorf("put the new site in place (if %s is a mount point, choose a folder inside it): %w", s.dir, err)
	}
	s.leaveSpare(ctx, marker.ModTime())
	return nil
}

// swap exchanges the staging folder and the output. Where the system cannot do
// that in one step there is an instant with no output, which clearWork mends.
func (s *Stage) swap() error {
	if exchange(s.staging(), s.dir) == nil {
		return nil
	}
	if err := os.Rename(s.dir, s.aside()); err != nil {
		return err
	}
	if err := os.Rename(s.staging(), s.dir); err != nil {
		return err
	}
	_ = os.Rename(s.aside(), s.staging()) // The new site is in place; this only saves a spare.
	return nil
}

// Close removes the work folder and lets the next build in.
func (s *Stage) Close() {
	// Whatever stays behind, the next build clears.
	if s.clearWork() == nil {
		_ = os.Remove(filepath.Join(s.work, ".gitignore"))
	}
	if s.spareLock != nil {
		_ = s.spareLock.Unlock()
	}
	unlockFolder(s.lock)
}
