package output

import (
	"bytes"
	"encoding/gob"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/skillmanac/skillmanac/build/route"
)

// Swapping whole sites would make every rebuild write, and then delete, every
// file. So the replaced site is kept in the cache as a spare, and the next build
// starts from it and changes only the units that differ. All of this is best
// effort: without a spare, or across disks, a build starts from an empty folder.
const (
	spareFolder   = "spare"
	spareManifest = ".manifest" // Inside the spare, so that the two move as one.
	liveManifest  = "live"
)

// manifest records the units of a site on disk.
type manifest struct {
	Dir      string
	Units    map[string]unit
	Finished time.Time // When the site's marker was written, by the disk's clock.
}

func (m manifest) save(file string) {
	var encoded bytes.Buffer
	if file != "" && gob.NewEncoder(&encoded).Encode(m) == nil {
		_ = os.WriteFile(file, encoded.Bytes(), 0o600)
	}
}

// takeManifest reads a manifest and removes it, so that a build that is killed
// leaves none that is out of date. Damage to one can only fail the test in holds.
func takeManifest(file string) (m manifest) {
	encoded, err := os.ReadFile(file)
	if err != nil || os.Remove(file) != nil || gob.NewDecoder(bytes.NewReader(encoded)).Decode(&m) != nil {
		return manifest{}
	}
	return m
}

// recycle makes the spare the staging folder.
func (s *Stage) recycle() {
	if s.cache == nil {
		return
	}
	// The marker's time tells the recorded site from an older one put in its place.
	marker, err := os.Stat(filepath.Join(s.dir, route.Marker))
	if live := takeManifest(s.cache.Path(liveManifest)); err == nil && live.Dir == s.dir && live.Finished.Equal(marker.ModTime()) {
		s.live = live
	}
	if os.Rename(s.cache.Path(spareFolder), s.staging()) == nil {
		s.spare = takeManifest(filepath.Join(s.staging(), spareManifest))
	}
}

// Retain clears the staging folder of all but the given units. It comes before
// any writing.
func (s *Stage) Retain(units []string) error {
	keep, descend := map[string]bool{}, map[string]bool{}
	for _, folder := range units {
		if _, recorded := s.spare.Units[folder]; recorded {
			keep[path.Clean(folder)], descend[path.Dir(path.Clean(folder))] = true, true
		}
	}
	var prune func(folder string) error
	prune = func(folder string) error {
		entries, err := os.ReadDir(filepath.Join(s.staging(), folder))
		for _, entry := range entries {
			switch name := path.Join(folder, entry.Name()); {
			case err != nil || entry.IsDir() && keep[name]:
			case entry.IsDir() && descend[name]:
				err = prune(name)
			default:
				err = os.RemoveAll(filepath.Join(s.staging(), name))
			}
		}
		return err
	}
	return prune(".")
}

// retire moves the replaced site, now in the staging folder, to the cache.
func (s *Stage) retire() {
	if s.cache == nil {
		return
	}
	for _, name := range kept {
		_ = os.RemoveAll(filepath.Join(s.staging(), name))
	}
	s.live.save(filepath.Join(s.staging(), spareManifest))
	// Removing a spare where it lies could go on after another build has taken it.
	_ = os.Rename(s.cache.Path(spareFolder), s.discarded())
	_ = os.Rename(s.staging(), s.cache.Path(spareFolder))
}
