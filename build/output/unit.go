package output

import (
	"context"
	"encoding/binary"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/parallel"
)

// A unit is a folder of the site that is made, cached and reused as a whole.
type unit struct {
	Key         string
	Files, Size int64
	Shape       uint64 // A hash of the files' paths and sizes, in any order.
}

func (u *unit) add(path string, size int64) {
	hash := fnv.New64a()
	hash.Write(binary.AppendVarint([]byte(path), size))
	u.Files, u.Size, u.Shape = u.Files+1, u.Size+size, u.Shape+hash.Sum64()
}

// Unit adds a folder of the site. key must cover everything that its files are
// made from. plan is called only if neither an earlier site nor the cache has them.
func (s *Stage) Unit(ctx context.Context, folder, key string, plan func() ([]File, error)) error {
	key = cache.Key(s.cache.Program(), folder, key)
	s.cache.KeepBlob(key)
	u, err := s.provide(ctx, folder, key, plan)
	s.count(u.Files, u.Size)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.units[folder] = u
	return err
}

func (s *Stage) provide(ctx context.Context, folder, key string, plan func() ([]File, error)) (unit, error) {
	target := filepath.Join(s.staging(), filepath.FromSlash(folder))
	if s.spare.holds(s.staging(), folder, key) {
		return s.spare.Units[folder], nil
	} else if _, stale := s.spare.Units[folder]; stale {
		if err := os.RemoveAll(target); err != nil {
			return unit{}, err
		}
	}
	if s.live.holds(s.dir, folder, key) {
		if err := s.makeFolder(filepath.Dir(target)); err != nil {
			return unit{}, err
		}
		return s.live.Units[folder], mirror(filepath.Join(s.dir, filepath.FromSlash(folder)), target)
	}
	files, err := s.produce(ctx, key, plan)
	u := unit{Key: key}
	for _, file := range files {
		if err == nil {
			err = s.put(file)
			u.add(file.path, int64(len(file.content)))
		}
	}
	return u, err
}

// produce returns a unit's files from the cache, or else renders and caches them.
func (s *Stage) produce(ctx context.Context, key string, plan func() ([]File, error)) ([]rendered, error) {
	if blob, found := s.cache.Blob(key); found {
		if files, whole := unpack(blob); whole {
			return files, nil
		}
	}
	planned, err := plan()
	if err != nil {
		return nil, err
	}
	files, err := parallel.Map(ctx, len(planned), func(i int) (rendered, error) { return render(planned[i]) })
	if err == nil {
		s.cache.PutBlob(key, func(w io.Writer) error { return pack(w, files) })
	}
	return files, err
}

// pack writes each file's path and content, each after its length.
func pack(w io.Writer, files []rendered) error {
	for _, file := range files {
		header := append(binary.AppendUvarint(nil, uint64(len(file.path))), file.path...)
		for _, part := range [][]byte{binary.AppendUvarint(header, uint64(len(file.content))), file.content} {
			if _, err := w.Write(part); err != nil {
				return err
			}
		}
	}
	return nil
}

func unpack(blob []byte) (files []rendered, whole bool) {
	whole = true
	next := func() (part []byte) {
		size, n := binary.Uvarint(blob)
		if whole = whole && n > 0 && size <= uint64(len(blob)-n); whole {
			part, blob = blob[n:n+int(size)], blob[n+int(size):]
		}
		return part
	}
	for len(blob) > 0 && whole {
		file := rendered{path: string(next()), content: next()}
		files, whole = append(files, file), whole && filepath.IsLocal(file.path)
	}
	return files, whole
}

// holds reports whether the site at root has a unit just as it was written.
// Times serve only to distrust a file: one touched since then is made again.
func (m manifest) holds(root, folder, key string) bool {
	if m.Units[folder].Key != key {
		return false
	}
	found := unit{Key: key}
	err := survey(filepath.Join(root, filepath.FromSlash(folder)), strings.TrimSuffix(folder, "/"), m.Finished, &found)
	return err == nil && found == m.Units[folder]
}

// survey adds to found the regular files below dir that are older than finished.
// Anything else there makes it fail.
func survey(dir, path string, finished time.Time, found *unit) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer folder.Close()
	entries, err := folder.Readdir(0)
	for _, entry := range entries {
		switch name := path + "/" + entry.Name(); {
		case err != nil:
		case entry.IsDir():
			err = survey(dir+string(filepath.Separator)+entry.Name(), name, finished, found)
		case entry.Mode().IsRegular() && entry.ModTime().Before(finished):
			found.add(name, entry.Size())
		default:
			err = fs.ErrInvalid
		}
	}
	return err
}
