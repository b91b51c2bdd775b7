// Package catalogue decides which skills are published, what each is called,
// and how they relate. It does no I/O, and its result does not depend on the
// order in which skills were read.
package catalogue

import (
	"cmp"
	"path"
	"slices"
	"time"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Candidate is a folder that holds a skill.
type Candidate struct {
	*Facts     `json:"-"`
	FactsKey   string     // Stands for the Facts, and so for the content of the files.
	PastKey    string     // Stands for the commits that changed it.
	Folder     string     // Relative to the catalogue's folder.
	FolderName string     // Its last part.
	Gathered   skill.Tree `json:"-"` // What to load to read the skill again.
	// Seniority is lower for a skill that git has known longer.
	Seniority int       `json:"-"`
	Updated   time.Time // The date of its latest revision; zero if unknown.
	// Findings come from outside the Facts: from the disk and from history. Their
	// paths are relative to the catalogue's folder.
	Findings []diag.Diagnostic `json:"-"`
}

// Entry is a skill in the catalogue. Its JSON form changes whenever anything
// that its pages show does, so it serves as their cache key.
type Entry struct {
	Candidate
	ID      string
	Mirrors []string // The folders of identical copies.
	Group   string   // "" if the skill is in none.
	Labels  []Label  // Its tags, each spelled one way across the catalogue.
	// Maintainers are the header's owners or else those in CODEOWNERS, without e-mail addresses.
	Maintainers []string

	Uses, UsedBy, Similar []Ref
	Replacement           *Ref // For a deprecated skill, if the one that it names is published.
	// Links says where each of the Outside paths of its Report leads, by Target.
	// One that leads nowhere is missing.
	Links map[string]Destination
	// Requests are the queries of the routing cases that expect this skill.
	Requests []trigger.Case
	// Problems are its diagnostics with their final severity, and with paths
	// relative to the catalogue's folder. None names a skill that is left out.
	Problems []diag.Diagnostic

	diagnostics []diag.Diagnostic
}

// Ref names another published skill.
type Ref struct {
	ID, Name, Summary string
}

// Label is a tag.
type Label struct {
	Name   string
	Shared bool // Another skill has it too, so it has a listing.
}

// Route returns the paths of the skill's pages.
func (e *Entry) Route() route.Skill { return route.Skill(e.ID) }

// Ref returns the skill as others refer to it.
func (e *Entry) Ref() Ref { return Ref{e.ID, e.Name, e.Usage.Summary} }

// Current returns the skill as history needs to know it.
func (c Candidate) Current() history.Current {
	return history.Current{Folder: c.Folder, Files: c.Gathered, ID: skill.ID(c.Name, c.FolderName), Version: c.Version}
}

// ShownVersion returns the declared version or else the day of the latest
// revision, and "" if there is neither.
func (c Candidate) ShownVersion() string { return VersionOrDay(c.Version, c.Updated) }

// VersionOrDay returns version or, if that is "", the day of a known date.
func VersionOrDay(version string, date time.Time) string {
	if version == "" && !date.IsZero() {
		return date.Format(time.DateOnly)
	}
	return version
}

// Catalogue is the published skills, and the reasons why others are not.
type Catalogue struct {
	Entries  []*Entry // In order of ID.
	Groups   []Shelf  // In order of name. A catalogue has none, or at least two.
	Tags     []Shelf  // The shared ones, the most used first.
	Overlaps []Overlap
	Cases    []trigger.Case // With paths relative to the catalogue's folder.

	// No page may show what follows.
	LeftOut     []*Entry // Skills with errors.
	Hidden      []Candidate
	Diagnostics []diag.Diagnostic // All of them, sorted.

	byName map[string]*Entry
}

// Shelf is the skills of one group or tag, in order of ID.
type Shelf struct {
	Name    string
	Entries []*Entry
}

// Input is what a catalogue is assembled from.
type Input struct {
	Candidates []Candidate
	Excluded   []string          // The folders of skills that the settings leave out.
	Findings   []diag.Diagnostic // About no one skill.
	Cases      []trigger.Case    // From outside any skill.
	Policy     lint.Policy
	Owners     Owners
	Forge      forge.Forge
	Prefix     string // The catalogue's folder within its repository: "" or ending in "/".
	// Exists reports whether a path, relative to the catalogue's folder and
	// perhaps above it, is a file or folder that may be linked to on the forge.
	Exists func(path string) bool
}

// Assemble builds the catalogue. A skill with an error is left out, and the
// others are related only among themselves.
func Assemble(in Input) *Catalogue {
	c := &Catalogue{Cases: slices.Clone(in.Cases)}
	visible := slices.DeleteFunc(slices.Clone(in.Candidates), func(candidate Candidate) bool {
		if candidate.Hidden {
			c.Hidden = append(c.Hidden, candidate)
		}
		return candidate.Hidden
	})
	c.Entries = withoutMirrors(visible)
	assignIDs(c.Entries)
	report := func(e *Entry, found ...diag.Diagnostic) {
		for _, d := range in.Policy.Apply(e.ID, found) {
			d.Skill = e.Folder
			e.diagnostics = append(e.diagnostics, d)
		}
	}
	for _, e := range c.Entries {
		report(e, e.Findings...)
		for _, d := range e.Diagnostics {
			d.Path = path.Join(e.Folder, d.Path)
			report(e, d)
		}
	}
	c.leaveOutErrors()
	for _, check := range []func(reporter){c.checkNames, c.checkDependencies, c.checkOverlaps, c.checkCases} {
		check(report)
	}
	c.leaveOutErrors()

	c.gatherCases()
	c.shelve()
	c.relate(in)
	c.Diagnostics = in.Policy.Apply("", slices.Concat(in.Findings, c.unknownInCases(in.Cases)))
	for _, e := range slices.Concat(c.Entries, c.LeftOut) {
		c.Diagnostics = append(c.Diagnostics, e.diagnostics...)
	}
	diag.Sort(c.Diagnostics)
	return c
}

// reporter records diagnostics against a skill.
type reporter func(e *Entry, found ...diag.Diagnostic)

func (c *Catalogue) leaveOutErrors() {
	c.Entries = slices.DeleteFunc(c.Entries, func(e *Entry) bool {
		failed := diag.Count(e.diagnostics, diag.Error) > 0
		if failed {
			c.LeftOut = append(c.LeftOut, e)
		}
		return failed
	})
	c.byName = make(map[string]*Entry, len(c.Entries))
	for _, key := range []func(*Entry) string{
		func(e *Entry) string { return e.ID }, func(e *Entry) string { return e.Name }, func(e *Entry) string { return e.FolderName },
	} {
		for _, e := range c.Entries {
			c.byName[key(e)] = cmp.Or(c.byName[key(e)], e)
		}
	}
}

// Find returns the published skill with the given id, name or folder name, or nil.
func (c *Catalogue) Find(name string) *Entry { return c.byName[name] }

// IDOf is Find for those who need only the id.
func (c *Catalogue) IDOf(name string) (id string, found bool) {
	if e := c.Find(name); e != nil {
		return e.ID, true
	}
	return "", false
}

// Documents returns the skills as the search index takes them.
func (c *Catalogue) Documents() []search.Document {
	documents := make([]search.Document, len(c.Entries))
	for i, e := range c.Entries {
		documents[i] = search.Document{
			ID: e.ID, Name: e.Name, Page: route.URL(e.Route().Page()), Group: e.Group, Deprecated: e.Deprecated,
			Description: e.Description, Usage: e.Usage, Terms: e.Terms,
		}
		for _, label := range e.Labels {
			documents[i].Tags = append(documents[i].Tags, label.Name)
		}
	}
	return documents
}
