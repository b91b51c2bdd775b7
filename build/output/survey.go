package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// modes is the mode of every folder and file in a site.
type modes struct{ folder, file fs.FileMode }

// find reports whether the site has a unit just as it would be written. Times
// serve only to distrust files: if one was touched since it was recorded, as in
// a cache that was copied, their content decides.
func (m manifest) find(folder, key string, wanted modes) (found survey, whole bool) {
	recorded := m.Units[folder]
	if recorded.Key != key {
		return found, false
	}
	found = survey{root: m.Dir, wanted: wanted}
	if found.enter(strings.TrimSuffix(folder, "/")) != nil || found.shape != recorded.Shape {
		return found, false
	} else if found.latest.Before(m.Finished) {
		return found, true
	}
	var sum uint64
	for _, path := range found.paths {
		content, err := os.ReadFile(filepath.Join(m.Dir, filepath.FromSlash(path)))
		if err != nil {
			return found, false
		}
		sum += contentHash(rendered{path, content})
	}
	return found, sum == recorded.Content
}

// survey is the files that were found in a site.
type survey struct {
	root   string
	wanted modes
	shape
	paths  []string
	shared []string // The paths that may have hard links.
	latest time.Time
}

// enter adds the files below a folder. Anything of another kind or mode makes it fail.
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
		case entry.Mode() == s.wanted.folder:
			err = s.enter(name)
		case entry.Mode() == s.wanted.file:
			s.addFile(name, entry)
		default:
			err = fs.ErrInvalid
		}
	}
	return err
}

func (s *survey) addFile(path string, info fs.FileInfo) {
	s.add(path, info.Size())
	if s.paths = append(s.paths, path); mayBeLinked(info) {
		s.shared = append(s.shared, path)
	}
	if info.ModTime().After(s.latest) {
		s.latest = info.ModTime()
	}
}
