package build

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/route"
)

// Preview is a site whose files are rendered when they are asked for. Each is
// what Build would write. It is safe for concurrent use.
type Preview struct {
	plan  *plan
	units map[string]unit
	// opened remembers the files of the last few units, since a page's images and
	// links lead into the same one.
	opened                         *cache.Recent[listing]
	assets, search, indexes, pages listing
}

// listing returns files by the path at which a host serves them.
type listing func() (map[string]output.File, error)

func lazily(list func() ([]output.File, error)) listing {
	return sync.OnceValues(func() (map[string]output.File, error) {
		files, err := list()
		byPath := make(map[string]output.File, len(files))
		for _, f := range files {
			byPath[route.OnDisk(f.Path)] = f
		}
		return byPath, err
	})
}

// Preview loads the folder again and returns its site. It writes nothing.
func (p *Project) Preview(ctx context.Context) (*Preview, error) {
	if err := p.reopen(ctx); err != nil {
		return nil, err
	}
	s, err := p.Load(ctx)
	if err != nil {
		return nil, err
	}
	p.facts.Turn()
	p.versions.Turn()
	site, err := s.plan()
	if err != nil {
		return nil, err
	}
	const openUnits = 8
	preview := &Preview{
		plan: site, units: map[string]unit{}, opened: cache.NewRecent(openUnits<<20, func(listing) int { return 1 << 20 }),
		assets:  lazily(func() ([]output.File, error) { return site.site.Assets, nil }),
		search:  lazily(func() ([]output.File, error) { return site.searchFiles(), nil }),
		indexes: lazily(func() ([]output.File, error) { return site.indexFiles(ctx), nil }),
		pages: lazily(func() ([]output.File, error) {
			defer p.timelines.Turn() // These pages use every timeline that still matters.
			return site.pageFiles(ctx)
		}),
	}
	for _, u := range slices.AppendSeq(slices.Clone(site.skills), maps.Values(site.collections)) {
		preview.units[u.folder] = u
	}
	return preview, nil
}

// reopen notices a new commit, branch or repository.
func (p *Project) reopen(ctx context.Context) error {
	if !p.previewing {
		p.previewing = true
		// A preview makes few archives, and must not push a build's out of the cache.
		p.summaries = cache.NewTable[summary](nil, "")
		return nil
	}
	repo, err := git.Open(ctx, p.dir)
	if err != nil {
		return err
	}
	if p.repo = repo; repo != nil && p.store == nil {
		p.store = history.NewStore(ctx, repo)
	}
	return nil
}

// Folders returns the folders on disk in which a change can alter the site.
func (p *Project) Folders(ctx context.Context) []string {
	folders := []string{p.dir}
	if p.disk != nil || p.scan(ctx) == nil { // A load will report the failure.
		for _, folder := range p.disk.Folders {
			folders = append(folders, filepath.Join(p.dir, filepath.FromSlash(folder)))
		}
	}
	if p.repo != nil {
		folders = append(folders, filepath.Dir(p.headLog()))
	}
	return folders
}

// headLog returns the file that git writes whenever HEAD moves.
func (p *Project) headLog() string { return filepath.Join(p.repo.GitDir, "logs", "HEAD") }

// Concerns reports whether the last load read any of the files or folders on disk.
func (p *Project) Concerns(paths []string) bool {
	return slices.ContainsFunc(paths, func(file string) bool {
		name, err := filepath.Rel(p.dir, file)
		return name == config.File || p.repo != nil && file == p.headLog() ||
			err == nil && p.disk != nil && len(p.disk.Under(filepath.ToSlash(name))) > 0
	})
}

// Skills returns how many skills the site has.
func (v *Preview) Skills() int { return len(v.plan.Entries) }

// Diagnostics returns all of the catalogue's diagnostics.
func (v *Preview) Diagnostics() []diag.Diagnostic { return v.plan.Diagnostics }

// DiagnosticsAt returns what the page at a route should show: every error, and
// then the warnings about the page's own skill or, on other pages, about none.
func (v *Preview) DiagnosticsAt(path string) []diag.Diagnostic {
	folder := folderAt(v.plan.Entries, path)
	return slices.Concat(
		v.diagnostics(func(d diag.Diagnostic) bool { return d.Severity == diag.Error }),
		v.diagnostics(func(d diag.Diagnostic) bool { return d.Severity != diag.Error && d.Skill == folder }),
	)
}

// ErrorsAt returns the errors that keep the page at a route from the site, or nil.
func (v *Preview) ErrorsAt(path string) Mistakes {
	folder := folderAt(v.plan.LeftOut, path)
	return v.diagnostics(func(d diag.Diagnostic) bool { return d.Severity == diag.Error && folder != "" && d.Skill == folder })
}

func (v *Preview) diagnostics(wanted func(diag.Diagnostic) bool) (found []diag.Diagnostic) {
	for _, d := range v.plan.Diagnostics {
		if wanted(d) {
			found = append(found, d)
		}
	}
	return found
}

func folderAt(entries []*catalogue.Entry, path string) string {
	for _, e := range entries {
		if strings.HasPrefix(path, e.Route().Page()) {
			return e.Folder
		}
	}
	return ""
}

// File returns the file at a route, if the site has one.
func (v *Preview) File(path string) (file output.File, found bool, err error) {
	files, err := v.listingOf(path)()
	file, found = files[route.OnDisk(path)]
	return file, found, err
}

func (v *Preview) listingOf(path string) listing {
	if parts := strings.SplitAfterN(path, "/", 3); len(parts) == 3 {
		if u, found := v.units[parts[0]+parts[1]]; found {
			return v.opened.Get(u.folder, func() listing {
				return lazily(func() ([]output.File, error) {
					files, _, err := u.make()
					return files, err
				})
			})
		}
	}
	switch {
	case strings.HasPrefix(path, route.Assets):
		return v.assets
	case strings.HasPrefix(path, route.Search):
		return v.search
	case path == route.Catalog || path == route.Marketplace || path == route.Discovery(route.Home):
		return v.indexes
	}
	return v.pages
}
