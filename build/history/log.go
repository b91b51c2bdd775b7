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

	lineages      map[string]*Lineage // Of each skill at HEAD, by its folder.
	removed       []*Lineage
	ignoredDigest string // Stands for the files that forgetIgnored dropped.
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
	if err := log.forgetIgnored(ctx, repo); err != nil {
		return nil, err
	}
	return log, log.trace()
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

// forgetIgnored drops the files that were committed once and are ignored now,
// which is how people take back a file that they did not mean to share.
func (l *Log) forgetIgnored(ctx context.Context, repo *git.Repository) error {
	present := map[string]bool{} // The files at HEAD. Git refuses a question about a path that leads through one.
	for _, file := range l.files {
		present[file.path] = file.states[len(file.states)-1].entry.Mode != git.Absent
	}
	var gone []string
	for _, file := range l.files {
		if !present[file.path] && !slices.ContainsFunc(foldersAbove(file.path), func(folder string) bool { return present[folder] }) {
			gone = append(gone, file.path)
		}
	}
	ignored, err := repo.Ignored(ctx, gone)
	l.files = slices.DeleteFunc(l.files, func(file fileHistory) bool { return ignored[file.path] })
	l.ignoredDigest = cache.Key(slices.Sorted(maps.Keys(ignored))...)
	return err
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

// snapshot is the folder just after one commit.
type snapshot struct {
	log    *Log
	commit int
}

func (s snapshot) Under(name string) []git.Entry {
	var entries []git.Entry
	for _, file := range source.Below(s.log.files, name, func(file fileHistory) string { return file.path }) {
		later := sort.Search(len(file.states), func(i int) bool { return file.states[i].commit > s.commit })
		if later > 0 && file.states[later-1].entry.Mode != git.Absent {
			entries = append(entries, file.states[later-1].entry)
		}
	}
	return entries
}

func (s snapshot) Load(files skill.Tree) (skill.Tree, error) { return s.log.store.Load(files) }
func (s snapshot) Describe(files skill.Tree) bool            { return s.log.store.Describe(files) }
