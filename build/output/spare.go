package output

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/route"
)

// Swapping whole sites would make every rebuild write, and then delete, every
// file. So the cache keeps a spare of the last site, which shares its files by
// hard links. A build takes the spare, changes only the units that differ, and
// makes the site that it replaces the next spare. With the cache on another disk
// the units are copied instead. All of this is best effort.
const (
	spareFolder   = "spare"
	spareManifest = "spare.manifest"
	liveManifest  = "live.manifest"
	spareLock     = "lock"
)

// manifest records the units of a site on disk.
type manifest struct {
	Dir      string
	Units    map[string]unit
	Finished time.Time // By the disk's clock. No file that is older has changed since it was recorded.
}

func (m manifest) save(file string) {
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(m) == nil {
		_ = os.WriteFile(file, encoded.Bytes(), 0o600)
	}
}

// takeManifest reads a manifest and removes it, so that a build that is killed
// leaves none that is out of date. Damage to one can only fail the test in find.
func takeManifest(file string) (m manifest) {
	encoded, err := os.ReadFile(file)
	if err != nil || os.Remove(file) != nil || gob.NewDecoder(bytes.NewReader(encoded)).Decode(&m) != nil {
		return manifest{}
	}
	return m
}

// Reuse starts the new site from what the cache has of the given units. It comes
// before any writing. A build that finds another using the cache does without.
func (s *Stage) Reuse(units []string) error {
	if s.cache == nil {
		return nil
	}
	lock := flock.New(s.cache.Path(spareLock))
	if held, _ := lock.TryLock(); !held {
		return nil
	}
	s.spareLock = lock
	// The marker's time tells the recorded site from an older one put in its place.
	marker, err := os.Stat(filepath.Join(s.dir, route.Marker))
	if live := takeManifest(s.cache.Path(liveManifest)); err == nil && live.Dir == s.dir && live.Finished.Equal(marker.ModTime()) {
		s.live = live
	}
	s.spare = takeManifest(s.cache.Path(spareManifest))
	s.spare.Dir = s.cache.Path(spareFolder)
	if root, err := os.Lstat(s.spare.Dir); err != nil || root.Mode() != s.modes.folder {
		s.spare.Units = nil // It was made under another umask.
		return removeSite(s.spare.Dir)
	} else if err := os.Remove(s.staging()); err != nil {
		return err
	} else if os.Rename(s.spare.Dir, s.staging()) != nil {
		return os.Mkdir(s.staging(), 0o777)
	}
	s.spare.Dir = s.staging()
	return prune(s.staging(), slices.DeleteFunc(slices.Clone(units), func(folder string) bool { return s.spare.Units[folder].Key == "" }))
}

// leaveSpare brings the cache up to date with the site that was just published.
// The one that it replaced, if any, is in the staging folder.
func (s *Stage) leaveSpare(ctx context.Context, finished time.Time) {
	if s.spareLock == nil {
		return
	}
	manifest{Dir: s.dir, Units: s.units, Finished: finished}.save(s.cache.Path(liveManifest))
	dir, before := s.cache.Path(spareFolder), s.spare
	if s.spare.Dir == s.staging() {
		if before = s.live; errors.Join(os.Chmod(s.staging(), s.modes.folder), os.Rename(s.staging(), dir)) != nil {
			before = manifest{}
		}
	}
	var same, missing []string
	for _, folder := range slices.Sorted(maps.Keys(s.units)) {
		if u := s.units[folder]; u.made == nil && u.Key == before.Units[folder].Key {
			same = append(same, folder)
		} else {
			missing = append(missing, folder)
		}
	}
	if len(same) > 0 { // They have not been checked since.
		finished = before.Finished
	}
	if os.MkdirAll(dir, 0o777) != nil || prune(dir, same) != nil {
		return
	}
	// A unit that is left incomplete fails the test in find.
	_, _ = parallel.Map(ctx, len(missing), func(i int) (struct{}, error) {
		paths := s.units[missing[i]].made // Known paths save listing the folders.
		if paths == nil {
			paths = missing[i : i+1]
		}
		return struct{}{}, newFolders(dir).repeat(s.dir, paths)
	})
	manifest{Units: s.units, Finished: finished}.save(s.cache.Path(spareManifest))
}
