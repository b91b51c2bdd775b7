package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/source"
)

const (
	// An editor's save is several events. They are one change if no gap between
	// them is longer than pause, but a stream of them is cut at maxWait.
	pause   = 8 * time.Millisecond
	maxWait = time.Second
	// maxUnlisted bounds the watches on folders that hold nothing published. Most
	// are empty and may gain a skill, but git may also ignore a huge one.
	maxUnlisted = 2000
)

// watcher reports changes in the folders of a catalogue.
type watcher struct {
	*fsnotify.Watcher
	watched  map[string]bool
	unlisted int
}

func newWatcher() (*watcher, error) {
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch for changes: %w", err)
	}
	return &watcher{Watcher: inner, watched: map[string]bool{}}, nil
}

// next watches folders and waits for the paths of the next change. A folder that
// was not watched before counts as one, since it may have changed unseen.
func (w *watcher) next(ctx context.Context, folders []string) (changed []string, err error) {
	if fresh, err := w.watch(folders); err != nil || len(fresh) > 0 {
		return fresh, err
	}
	var settled, overdue <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			if event.Has(fsnotify.Remove) || event.Has(fsnotify.Rename) {
				w.forget(event.Name)
			} else if event.Has(fsnotify.Create) {
				w.watchUnlisted(event.Name)
			}
			changed = append(changed, event.Name)
		case err := <-w.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return nil, fmt.Errorf("watch for changes: %w", err)
			}
			changed = append(changed, folders...)
		case <-settled:
			return changed, nil
		case <-overdue:
			return changed, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if settled = time.After(pause); overdue == nil {
			overdue = time.After(maxWait)
		}
	}
}

// watch returns those of the folders that it was not watching yet.
func (w *watcher) watch(folders []string) (fresh []string, err error) {
	for _, folder := range folders {
		if w.watched[folder] {
			continue
		} else if err := w.Add(folder); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("watch %s (on Linux, raise fs.inotify.max_user_watches): %w", folder, err)
		}
		w.watched[folder], fresh = true, append(fresh, folder)
	}
	for _, folder := range fresh {
		w.watchBelow(folder)
	}
	return fresh, nil
}

func (w *watcher) watchBelow(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.IsDir() {
			w.watchUnlisted(filepath.Join(folder, entry.Name()))
		}
	}
}

func (w *watcher) watchUnlisted(folder string) {
	if w.watched[folder] || w.unlisted >= maxUnlisted || source.IsClutter(filepath.Base(folder)) || route.IsSite(folder) {
		return
	}
	if info, err := os.Lstat(folder); err == nil && info.IsDir() && w.Add(folder) == nil {
		w.watched[folder] = true
		w.unlisted++
		w.watchBelow(folder)
	}
}

// forget drops the watches at and below a path, which a move leaves on the wrong names.
func (w *watcher) forget(gone string) {
	if !w.watched[gone] {
		return
	}
	for folder := range w.watched {
		if rest, err := filepath.Rel(gone, folder); err == nil && filepath.IsLocal(rest) {
			_ = w.Remove(folder)
			delete(w.watched, folder)
		}
	}
}
