package output

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
)

// A unit is a folder of the site that is made, cached and reused as a whole.
type unit struct {
	Key     string
	Shape   shape
	Content uint64   // A hash of the files' content, in any order.
	made    []string // The paths of its files, if this build made them.
}

// shape is what a folder's listing tells of its files.
type shape struct {
	Files, Size int64
	Paths       uint64 // A hash of their paths and sizes, in any order.
}

func hashOf(path string, number int64) uint64 {
	hash := fnv.New64a()
	hash.Write(binary.AppendVarint([]byte(path), number))
	return hash.Sum64()
}

func (s *shape) add(path string, size int64) {
	s.Files, s.Size, s.Paths = s.Files+1, s.Size+size, s.Paths+hashOf(path, size)
}

func contentHash(file rendered) uint64 {
	return hashOf(file.path, int64(crc32.ChecksumIEEE(file.content)))
}

// Unit adds a folder of the site. key must cover everything that its files are
// made from. plan is called only if the cache lacks them.
func (s *Stage) Unit(ctx context.Context, folder, key string, plan func() ([]File, error)) error {
	u, err := s.provide(ctx, folder, cache.Key(s.cache.Program(), folder, key), plan)
	s.count(u.Shape.Files, u.Shape.Size)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.units[folder] = u
	return err
}

func (s *Stage) provide(ctx context.Context, folder, key string, plan func() ([]File, error)) (unit, error) {
	if s.spare.holds(folder, key) && (s.spare.Dir == s.staging() || newFolders(s.staging()).repeat(s.spare.Dir, []string{folder}) == nil) {
		return s.spare.Units[folder], nil
	}
	if err := os.RemoveAll(filepath.Join(s.staging(), filepath.FromSlash(folder))); err != nil {
		return unit{}, err
	}
	planned, err := plan()
	if err != nil {
		return unit{}, err
	}
	folders := newFolders(s.staging())
	// Each file is written as soon as it is rendered, so a large skill's pages are never in memory together.
	parts, err := parallel.Map(ctx, len(planned), func(i int) (part unit, err error) {
		file, err := render(planned[i])
		if err != nil {
			return part, err
		}
		part.Shape.add(file.path, int64(len(file.content)))
		part.Content = contentHash(file)
		return part, folders.put(file)
	})
	u := unit{Key: key}
	for i, part := range parts {
		u.made = append(u.made, route.OnDisk(planned[i].Path))
		u.Shape = shape{u.Shape.Files + 1, u.Shape.Size + part.Shape.Size, u.Shape.Paths + part.Shape.Paths}
		u.Content += part.Content
	}
	return u, err
}

// holds reports whether the site has a unit just as it was written. Times serve
// only to distrust files: if one was touched since then, as in a cache that was
// copied, their content decides.
func (m manifest) holds(folder, key string) bool {
	recorded := m.Units[folder]
	if recorded.Key != key {
		return false
	}
	found := survey{root: m.Dir}
	if found.enter(strings.TrimSuffix(folder, "/")) != nil || found.shape != recorded.Shape {
		return false
	} else if found.latest.Before(m.Finished) {
		return true
	}
	var sum uint64
	for _, path := range found.paths {
		content, err := os.ReadFile(filepath.Join(m.Dir, filepath.FromSlash(path)))
		if err != nil {
			return false
		}
		sum += contentHash(rendered{path, content})
	}
	return sum == recorded.Content
}

// survey is the regular files that were found in a site.
type survey struct {
	root string
	shape
	paths  []string
	latest time.Time
}

// enter adds the files below a folder. Anything else there makes it fail.
func (s *survey) enter(path string) error {
	folder, err := os.OpenFile(s.root+string(filepath.Separator)+path, os.O_RDONLY|plainFile, 0)
	if err != nil {
		return err
	}
	defer folder.Close()
	entries, err := folder.Readdir(0)
	for _, entry := range entries {
		switch name := path + "/" + entry.Name(); {
		case err != nil:
		case entry.IsDir():
			err = s.enter(name)
		case entry.Mode().IsRegular():
			if s.paths = append(s.paths, name); entry.ModTime().After(s.latest) {
				s.latest = entry.ModTime()
			}
			s.add(name, entry.Size())
		default:
			err = fs.ErrInvalid
		}
	}
	return err
}
