package build

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/output"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/source"
)

// WarnSiteBytes is the size from which a site is near GitHub Pages' limit of 1 GB.
const WarnSiteBytes = 900_000_000

// Target is where a site is written.
type Target struct {
	Dir string
	// Protected folders are never replaced, nor is one that holds them. The
	// catalogue's own folder always is protected.
	Protected []string
	// KeepGoing lets a site with no skills, all of them having errors, replace one.
	KeepGoing bool
}

// Result is what a build did.
type Result struct {
	Diagnostics []diag.Diagnostic
	// The counts of skills: on the site, with errors, and drafts or excluded.
	Published, LeftOut, Unpublished int
	Withheld                        int // The old revisions whose content holds a secret.
	Written                         bool
	Files, Bytes                    int64
}

// Build writes the site. After an error the target holds what it did before.
func (p *Project) Build(ctx context.Context, target Target) (Result, error) {
	stage, err := output.Begin(ctx, target.Dir, append([]string{p.dir}, target.Protected...), p.cache)
	if err != nil {
		return Result{}, err
	}
	defer stage.Close()
	s, err := p.loadNow(ctx)
	if err != nil {
		return Result{}, err
	}
	go p.facts.Save() // Beside the rendering, and not after it. Close waits for it.
	result := Result{Diagnostics: s.Diagnostics, Published: len(s.Entries), LeftOut: len(s.LeftOut), Unpublished: len(s.Hidden) + len(s.excluded)}
	if len(s.Entries)+len(s.LeftOut) == 0 {
		if result.Unpublished == 0 || !stage.Replaces() {
			return Result{}, s.noSkills()
		}
		// The old site may show what is now a draft, so it gives way to an empty one.
		result.Diagnostics = append(s.noSkills(), result.Diagnostics...)
	} else if len(s.Entries) == 0 && stage.Replaces() && !target.KeepGoing {
		return result, nil
	}
	site, err := s.plan()
	if err != nil {
		return Result{}, err
	} else if err := site.write(ctx, stage); err != nil {
		return Result{}, err
	}
	summaries, err := site.summaries(ctx)
	if err != nil {
		return Result{}, err
	}
	for _, made := range summaries {
		result.Withheld += made.Withheld
	}
	p.options.begin(Publishing, 0)
	if err := stage.Commit(ctx); err != nil {
		return Result{}, err
	}
	result.Written = true
	result.Files, result.Bytes = stage.Totals()
	p.cache.Sweep(result.Bytes)
	result.Diagnostics = slices.Concat(p.policy(s.Settings).Apply("", checkSize(result.Bytes)), result.Diagnostics)
	return result, nil
}

func (p *plan) write(ctx context.Context, stage *output.Stage) error {
	units := slices.AppendSeq(slices.Clone(p.skills), maps.Values(p.collections))
	slices.SortFunc(units, func(a, b unit) int { return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.folder, b.folder)) })
	folders := make([]string, len(units))
	for i, u := range units {
		folders[i] = u.folder
	}
	advance := p.project.options.begin(Rendering, len(units))
	if err := stage.Reuse(folders); err != nil {
		return err
	}
	go func() { // These are long jobs, so they run beside the many short ones.
		p.index()
		p.routing()
	}()
	_, err := parallel.Map(ctx, len(units), func(i int) (struct{}, error) {
		defer advance()
		u := units[i]
		return struct{}{}, stage.Unit(ctx, u.folder, u.key(), func() ([]output.File, error) { return p.files(u) })
	})
	if err != nil {
		return err
	}
	p.project.options.begin(Indexing, 0)
	pages, err := p.pageFiles(ctx)
	if err != nil {
		return err
	}
	return stage.Write(ctx, slices.Concat(p.indexFiles(ctx), pages, p.site.Assets, p.searchFiles()))
}

func checkSize(bytes int64) []diag.Diagnostic {
	if bytes < WarnSiteBytes {
		return nil
	}
	return []diag.Diagnostic{{
		Rule: "site-too-large", Severity: diag.Warning, Path: source.Root, Line: 1,
		Message: fmt.Sprintf("the site takes %d MB, and GitHub Pages publishes at most 1 GB", bytes/1e6),
		Hint:    "lower history.diffs and history.releases, set history.since, or exclude large files in skillmanac.yaml",
	}}
}
