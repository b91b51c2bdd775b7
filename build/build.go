// Package build runs the stages, from a folder of skills to diagnostics, search
// results or a site. Whatever it takes from the cache is what it would have
// worked out again.
package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/source"
)

// Options is what the command line adds to a catalogue's settings.
type Options struct {
	Dir      string
	CacheDir string // Where the caches of all catalogues are kept; "" for no cache.
	BaseURL  string // Overrides the setting. It ends in a slash.
	Profile  string // Overrides the setting.
	Strict   bool
	Advice   bool
	// Progress is told, from any goroutine, of each stage as it starts and of
	// each job in it that ends. It may be nil.
	Progress func(stage Stage, done, total int)
}

// Stage is a part of the work, named for the person who waits.
type Stage string

// The stages of a build, in order.
const (
	Finding    Stage = "Finding"
	Reading    Stage = "Reading"
	Relating   Stage = "Relating"
	Rendering  Stage = "Rendering"
	Indexing   Stage = "Indexing"
	Publishing Stage = "Publishing"
)

// begin announces a stage, and returns the function to call as each job ends.
func (o Options) begin(stage Stage, total int) (advance func()) {
	var mu sync.Mutex
	done := -1
	advance = func() {
		if o.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			o.Progress(stage, done, total)
		}
	}
	advance()
	return advance
}

// Mistakes are the errors in a catalogue that stop a whole command, such as
// wrong settings.
type Mistakes []diag.Diagnostic

func (m Mistakes) Error() string { return m[0].Error() }

// Project is a catalogue's folder and what has been learnt of it. Loading it
// again reads only what has changed. It is not safe for concurrent use.
type Project struct {
	options Options
	dir     string // Absolute, and free of links.
	repo    *git.Repository
	store   *history.Store
	cache   *cache.Cache
	packer  *archive.Packer

	facts     *cache.Table[*catalogue.Facts]
	versions  *cache.Table[[]diag.Diagnostic]
	timelines *cache.Table[history.Timeline]
	summaries *cache.Table[summary]

	disk *source.Disk // From the last load.
	past *past

	previewing bool
}

// Open returns the project in options.Dir. The caller closes it.
func Open(ctx context.Context, options Options) (*Project, error) {
	dir, err := Folder(options.Dir)
	if err != nil {
		return nil, err
	}
	p := &Project{options: options, dir: dir, packer: archive.NewPacker()}
	if p.repo, err = git.Open(ctx, dir); err != nil {
		return nil, err
	}
	if p.repo != nil {
		p.store = history.NewStore(ctx, p.repo)
	}
	if options.CacheDir != "" {
		identity, err := p.identity(ctx)
		if err != nil {
			return nil, err
		}
		p.cache = cache.Open(options.CacheDir, identity)
	}
	// A table keeps only what its last run used, so each way of checking has its own.
	p.facts = cache.NewTable[*catalogue.Facts](p.cache, "facts-"+cache.Key(options.Profile, strconv.FormatBool(options.Advice)))
	p.versions = cache.NewTable[[]diag.Diagnostic](p.cache, "versions")
	p.timelines = cache.NewTable[history.Timeline](p.cache, "timelines")
	p.summaries = cache.NewTable[summary](p.cache, "summaries")
	return p, nil
}

// Folder returns the absolute path of a folder, free of links.
func Folder(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(absolute); os.IsNotExist(err) {
		return "", fmt.Errorf("there is no folder %s", dir)
	} else if err == nil && !info.IsDir() {
		return "", fmt.Errorf("%s is a file; name the folder that holds the skills, such as %s", dir, filepath.Dir(dir))
	}
	return filepath.EvalSymlinks(absolute)
}

// identity names the catalogue's cache. Every full clone of a repository shares one.
func (p *Project) identity(ctx context.Context) (string, error) {
	if p.repo == nil || p.repo.Head == "" || p.repo.Shallow || p.repo.Partial {
		return p.dir, nil
	}
	first, err := p.repo.FirstCommit(ctx)
	return first + p.repo.Prefix, err
}

// Close saves what was learnt to the cache, and ends the git process.
func (p *Project) Close() {
	var saving sync.WaitGroup
	for _, save := range []func(){p.facts.Save, p.versions.Save, p.timelines.Save, p.summaries.Save} {
		saving.Go(save)
	}
	if p.store != nil {
		p.store.Close()
	}
	saving.Wait()
}

// Prefix returns the catalogue's folder within its repository: "" or ending in "/".
func (p *Project) Prefix() string {
	if p.repo == nil {
		return ""
	}
	return p.repo.Prefix
}

// rootName returns the folder name of a skill at the root. A repository's own
// name is the same in every checkout, which the name of its folder is not.
func (p *Project) rootName() string {
	var repository string
	if p.repo != nil && p.repo.Prefix == "" {
		repository = forge.New(p.repo.Remote, "github", "", "").Repository()
	}
	return path.Base(cmp.Or(repository, strings.TrimPrefix(filepath.ToSlash(p.dir), filepath.VolumeName(p.dir))))
}
