// Package history tells each skill's past from one pass over git's log: its
// revisions and releases, across moves and renames. What may not be published
// today (drafts, excluded and ignored files, secrets, e-mail addresses) is kept
// out of every old revision too.
package history

import (
	"context"
	"maps"
	"path"
	"slices"
	"sort"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// Log is the catalogue's folder at every first-parent commit.
type Log struct {
	store   *Store
	filter  source.Filter
	commits []git.Commit
	files   []fileHistory // In order of path.

	lineages map[string]*Lineage // Of each skill at HEAD, by its folder.
	removed  []*Lineage
	gapsKey  string // Stands for the files that are ignored now, and those that the clone lacks.
}

type fileHistory struct {
	path   string
	states []fileState
}

type fileState struct {
	commit int
	entry  git.Entry
}

// NewLog indexes commits, given oldest first, and follows each skill through them.
func NewLog(ctx context.Context, repo *git.Repository, store *Store, filter source.Filter, commits []git.Commit) (*Log, error) {
	commits = withoutSites(commits, markerID(repo))
	states := map[string][]fileState{}
	for i, commit := range commits {
		for _, entry := range commit.Changes {
			states[entry.Path] = append(states[entry.Path], fileState{i, entry})
		}
	}
	log := &Log{store: store, filter: filter, commits: commits}
	for _, name := range slices.Sorted(maps.Keys(states)) {
		log.files = append(log.files, fileHistory{name, states[name]})
	}
	if err := log.trace(); err != nil {
		return nil, err
	}
	ignored, err := log.forgetIgnored(ctx, repo)
	if err != nil {
		return nil, err
	}
	if err := log.followLinks(); err != nil {
		return nil, err
	}
	inventory, err := store.blobs.Inventory()
	log.gapsKey = cache.Key(append(ignored, inventory)...)
	return log, err
}

func markerID(repo *git.Repository) string { return repo.BlobID([]byte(route.MarkerText)) }

// withoutSites drops the changes to generated sites that were committed.
func withoutSites(commits []git.Commit, markerID string) []git.Commit {
	commits = slices.Clone(commits)
	sites := map[string]bool{}
	for i, commit := range commits {
		var ended []string
		for _, entry := range commit.Changes {
			if path.Base(entry.Path) == route.Marker && entry.ID == markerID {
				sites[path.Dir(entry.Path)] = true
			} else if path.Base(entry.Path) == route.Marker {
				ended = append(ended, path.Dir(entry.Path))
			}
		}
		if len(sites) > 0 {
			commits[i].Changes = slices.DeleteFunc(slices.Clone(commit.Changes), func(entry git.Entry) bool {
				return slices.ContainsFunc(foldersAbove(entry.Path), func(folder string) bool { return folder != source.Root && sites[folder] })
			})
		}
		for _, folder := range ended {
			delete(sites, folder)
		}
	}
	return commits
}

// forgetIgnored drops, and returns, the files that were committed once and are
// ignored now, which is how people take back a file that they did not mean to
// share. A file of a skill that has moved is also judged by where it would be today.
func (l *Log) forgetIgnored(ctx context.Context, repo *git.Repository) (forgotten []string, err error) {
	present := map[string]bool{} // The files at HEAD.
	for _, file := range l.files {
		present[file.path] = file.states[len(file.states)-1].entry.Mode != git.Absent
	}
	movedTo := map[string][]string{}
	for folder, lineage := range l.lineages {
		for _, step := range lineage.Steps {
			if step.Folder != folder && !slices.Contains(movedTo[step.Folder], folder) {
				movedTo[step.Folder] = append(movedTo[step.Folder], folder)
			}
		}
	}
	places := func(file string) []string {
		if present[file] {
			return nil
		}
		all := []string{file}
		for _, old := range foldersAbove(file) {
			for _, folder := range movedTo[old] {
				rest, _ := source.Within(old, file)
				all = append(all, path.Join(folder, rest))
			}
		}
		return slices.DeleteFunc(all, func(place string) bool { return present[place] })
	}
	var asked []string
	for _, file := range l.files {
		asked = append(asked, places(file.path)...)
	}
	ignored, err := repo.Ignored(ctx, asked)
	l.files = slices.DeleteFunc(l.files, func(file fileHistory) bool {
		forget := len(ignored) > 0 && slices.ContainsFunc(places(file.path), func(place string) bool { return ignored[place] })
		if forget {
			forgotten = append(forgotten, file.path)
		}
		return forget
	})
	return forgotten, err
}

// foldersAbove lists the folders around a path, from the nearest to the root.
func foldersAbove(name string) []string {
	var folders []string
	for i := len(name) - 1; i > 0; i-- {
		if name[i] == '/' {
			folders = append(folders, name[:i])
		}
	}
	return append(folders, source.Root)
}

// under returns the files that were ever at or below a path.
func (l *Log) under(name string) []fileHistory {
	return source.Below(l.files, name, func(file fileHistory) string { return file.path })
}

// gather lists the files that the skill in folder published just after a commit.
func (l *Log) gather(commit int, folder string) (skill.Tree, error) {
	view := snapshot{l, commit}
	files, _, err := l.filter.Gather(view, folder)
	view.Describe(files)
	return files, err
}

// snapshot is the folder just after one commit.
type snapshot struct {
	log    *Log
	commit int
}

func (s snapshot) Under(name string) []git.Entry {
	var entries []git.Entry
	for _, file := range s.log.under(name) {
		later := sort.Search(len(file.states), func(i int) bool { return file.states[i].commit > s.commit })
		if later > 0 && file.states[later-1].entry.Mode != git.Absent {
			entries = append(entries, file.states[later-1].entry)
		}
	}
	return entries
}

func (s snapshot) Load(files skill.Tree) (skill.Tree, error) { return s.log.store.Load(files) }
func (s snapshot) Describe(files skill.Tree) bool            { return s.log.store.Describe(files) }
