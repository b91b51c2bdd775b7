package output

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/skillmanac/skillmanac/build/route"
)

// prune removes from a site all but the given units.
func prune(root string, units []string) error {
	keep, descend := map[string]bool{}, map[string]bool{path.Clean(route.Skills): true}
	for _, folder := range units {
		keep[path.Clean(folder)], descend[path.Dir(path.Clean(folder))] = true, true
	}
	// Removing mostly waits for the disk, so it takes more workers than there are cores.
	const workers = 16
	var removals errgroup.Group
	removals.SetLimit(workers)
	var enter func(folder string) error
	enter = func(folder string) error {
		entries, err := os.ReadDir(filepath.Join(root, folder))
		for _, entry := range entries {
			switch name := path.Join(folder, entry.Name()); {
			case err != nil || entry.IsDir() && keep[name]:
			case entry.IsDir() && descend[name]:
				err = enter(name)
			default:
				removals.Go(func() error { return os.RemoveAll(filepath.Join(root, name)) })
			}
		}
		return err
	}
	return cmp.Or(enter("."), removals.Wait())
}

// removeSite is os.RemoveAll, but quicker for a large site.
func removeSite(root string) error {
	_ = prune(root, nil) // What it fails to remove fails again below.
	return os.RemoveAll(root)
}
