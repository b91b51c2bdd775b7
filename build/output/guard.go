package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillmanac/skillmanac/build/route"
)

// kept names what users keep in an output folder. It passes to each new site.
var kept = []string{".git", "CNAME"}

// resolve returns the absolute path, free of links, of a folder that may not exist yet.
// followed holds the broken links that led to it.
func resolve(dir string, followed ...string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	} else if slices.Contains(followed, dir) {
		return "", fmt.Errorf("%s is a link that leads back to itself", dir)
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
		return resolved, err
	}
	parent, err := resolve(filepath.Dir(dir), followed...)
	if target, notLink := os.Readlink(dir); notLink == nil && err == nil {
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		return resolve(target, append(followed, dir)...)
	}
	return filepath.Join(parent, filepath.Base(dir)), err
}

func refuseProtected(dir string, protected []string) error {
	output, err := os.Stat(dir)
	if err != nil {
		return nil //nolint:nilerr // A folder that does not exist holds nothing.
	}
	for _, original := range protected {
		folder, _ := filepath.EvalSymlinks(original)
		for last := ""; folder != last; last, folder = folder, filepath.Dir(folder) {
			if info, err := os.Stat(folder); err == nil && os.SameFile(info, output) {
				return fmt.Errorf("refusing to write the site to %s, which would replace %s: give -o a folder of its own, such as public", dir, original)
			}
		}
	}
	return nil
}

// refusePlanted refuses a work folder that is a link or holds one. Its name is
// known, so a commit could put one there and have a build clear another folder.
func refusePlanted(work string) error {
	for _, name := range []string{"", "new", "old", "lock", ".gitignore"} {
		if info, err := os.Lstat(filepath.Join(work, name)); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("refusing to prepare the site in %s: %s is a link that skillmanac did not make; remove it", work, filepath.Join(work, name))
		}
	}
	return nil
}

func refuseForeign(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || route.IsSite(dir) {
		return nil
	}
	for _, entry := range entries {
		if !slices.Contains(kept, entry.Name()) && entry.Name() != ".DS_Store" {
			return fmt.Errorf("refusing to replace %s: it holds %s, and skillmanac did not make it; give -o a new or empty folder", dir, entry.Name())
		}
	}
	return err
}

// carryOver gives the new site the files that the user keeps in the old one.
// They are linked, not moved, so that both sites are whole at every moment.
func (s *Stage) carryOver() error {
	for _, name := range kept {
		if _, err := os.Lstat(filepath.Join(s.dir, name)); err == nil {
			if err := mirror(filepath.Join(s.dir, name), filepath.Join(s.staging(), name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// mirror repeats a file or folder elsewhere, by hard links where the disk has them.
func mirror(from, to string) error {
	return filepath.WalkDir(from, func(name string, entry fs.DirEntry, err error) error {
		twin := to + name[len(from):]
		switch {
		case err != nil:
			return err
		case entry.Type() == fs.ModeSymlink: // Some systems would link to its target instead.
			target, err := os.Readlink(name)
			return cmp.Or(err, os.Symlink(target, twin))
		case entry.Type() == fs.ModeSocket || !entry.IsDir() && os.Link(name, twin) == nil:
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return err
		} else if entry.IsDir() {
			return os.Mkdir(twin, info.Mode().Perm()|0o700)
		}
		content, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		return os.WriteFile(twin, content, info.Mode())
	})
}

// lockFolder makes a folder and waits until no other process holds it.
func lockFolder(ctx context.Context, folder string) (*flock.Flock, error) {
	const retry = 50 * time.Millisecond
	for {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return nil, err
		}
		lock := flock.New(filepath.Join(folder, "lock"))
		if _, err := lock.TryLockContext(ctx, retry); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		// The last holder removes the file as it leaves, and a lock on a removed
		// file keeps nobody out.
		held, heldErr := lock.Stat()
		if current, err := os.Stat(lock.Path()); err == nil && heldErr == nil && os.SameFile(held, current) {
			return lock, nil
		}
		_ = lock.Unlock()
	}
}

// unlockFolder also removes the folder, unless another build has entered it.
func unlockFolder(lock *flock.Flock) {
	if runtime.GOOS == "windows" { // An open file cannot be removed there.
		_ = lock.Unlock()
	}
	_ = os.Remove(lock.Path())
	_ = os.Remove(filepath.Dir(lock.Path()))
	_ = lock.Unlock()
}
