package output

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"hash/fnv"
	"os"
	"path/filepath"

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
	if found, whole := s.spare.find(folder, key, s.modes); whole && s.adopt(folder, found) == nil {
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

// adopt makes a unit of the spare part of the new site.
func (s *Stage) adopt(folder string, found survey) error {
	if s.spare.Dir != s.staging() {
		return newFolders(s.staging()).repeat(s.spare.Dir, []string{folder})
	} else if s.live.Dir != "" {
		return nil // It shares files only with the site that it replaces.
	}
	// The spare was made for a site that lies elsewhere now. An edit to one must not change the other.
	into := newFolders(s.staging())
	for _, path := range found.shared {
		name := filepath.Join(s.staging(), filepath.FromSlash(path))
		content, err := os.ReadFile(name)
		if err = cmp.Or(err, os.Remove(name)); err != nil {
			return err
		} else if err := into.put(rendered{path, content}); err != nil {
			return err
		}
	}
	return nil
}
