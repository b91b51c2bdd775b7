package catalogue

import (
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// Destination is where a link that leaves its skill leads: to a Route in the
// site, or else to a URL on the forge.
type Destination struct {
	Route string
	URL   string
}

// relate fills in what each published skill has to do with the others.
func (c *Catalogue) relate(in Input) {
	isGone := func(ref Ref) bool { id, _ := c.IDOf(ref.ID); return id != ref.ID }
	c.Overlaps = slices.DeleteFunc(c.Overlaps, func(o Overlap) bool { return isGone(o.A) || isGone(o.B) })
	links := newLinker(c, in)
	for _, e := range c.Entries {
		e.Similar = slices.DeleteFunc(e.Similar, isGone)
		for _, other := range c.dependencies(e, true) {
			e.Uses, other.UsedBy = append(e.Uses, other.Ref()), append(other.UsedBy, e.Ref())
		}
		if replacement := c.Find(e.ReplacedBy); replacement != nil {
			e.Replacement = new(replacement.Ref())
		}
		for _, owner := range e.Owners {
			e.Maintainers = append(e.Maintainers, history.WithoutAddresses(owner))
		}
		if len(e.Maintainers) == 0 {
			e.Maintainers = in.Owners.of(path.Join(e.Folder, e.Authored))
		}
		e.Links = links.resolveAll(e)
	}
	c.publishProblems(in)
	c.assignRequests()
}

// publishProblems picks the diagnostics that pages may show.
func (c *Catalogue) publishProblems(in Input) {
	unpublished := map[string]bool{}
	for _, name := range c.UnpublishedNames(in.Excluded) {
		unpublished[name] = true
	}
	for _, e := range c.LeftOut {
		unpublished[e.Folder], unpublished[e.Name] = true, c.Find(e.Name) == nil
	}
	for _, e := range c.Entries {
		diag.Sort(e.diagnostics)
		e.Problems = slices.DeleteFunc(slices.Clone(e.diagnostics), func(d diag.Diagnostic) bool {
			// The name of the catalogue's own folder differs between checkouts.
			return e.Folder == source.Root && d.Rule == "name-folder" || len(unpublished) > 0 && mentions(d.Message+" "+d.Hint, unpublished)
		})
	}
}

func mentions(message string, names map[string]bool) bool {
	for word := range strings.FieldsFuncSeq(message, func(r rune) bool { return strings.ContainsRune(" \"`,;:()", r) }) {
		if names[word] || slices.ContainsFunc(strings.Split(word, "/"), func(part string) bool { return names[part] }) {
			return true
		}
	}
	return false
}

// UnpublishedNames returns the names of drafts and excluded skills, but for
// those that a published skill also has.
func (c *Catalogue) UnpublishedNames(excluded []string) []string {
	var names []string
	for _, hidden := range c.Hidden {
		names = append(names, hidden.Name, hidden.FolderName)
	}
	for _, folder := range excluded {
		names = append(names, path.Base(folder))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == source.Root || c.Find(name) != nil })
}

type linker struct {
	Input
	// skills has every skill's folder, with nil for one that is not published.
	skills map[string]*Entry
	paths  map[*Entry]map[string]route.File
}

func newLinker(c *Catalogue, in Input) linker {
	l := linker{Input: in, skills: map[string]*Entry{}, paths: map[*Entry]map[string]route.File{}}
	for _, candidate := range in.Candidates {
		l.skills[candidate.Folder] = nil
	}
	for _, folder := range in.Excluded {
		l.skills[folder] = nil
	}
	for _, e := range c.Entries {
		for _, folder := range append([]string{e.Folder}, e.Mirrors...) {
			l.skills[folder] = e
		}
	}
	return l
}

func (l linker) resolveAll(e *Entry) map[string]Destination {
	var links map[string]Destination
	for _, link := range e.Outside {
		if destination := l.resolve(l.locate(e.Folder, link.Target)); destination != (Destination{}) {
			if links == nil {
				links = map[string]Destination{}
			}
			links[link.Target] = destination
		}
	}
	return links
}

// locate returns a link's target relative to the catalogue's folder. The link may
// start at the repository's root, or leave the folder and come back in.
func (l linker) locate(folder, target string) string {
	fromRoot := path.Join(l.Prefix, folder, target)
	if path.IsAbs(target) {
		fromRoot = path.Join(source.Root, target)
	}
	if inside, is := strings.CutPrefix(fromRoot+"/", l.Prefix); is {
		return path.Clean(inside)
	}
	return path.Join(strings.Repeat("../", strings.Count(l.Prefix, "/")), fromRoot)
}

func (l linker) resolve(target string) Destination {
	for folder := target; !strings.HasPrefix(folder+"/", "../"); folder = path.Dir(folder) {
		if owner, isSkill := l.skills[folder]; owner != nil {
			name, _ := source.Within(folder, target)
			return Destination{Route: l.pageOf(owner, name)}
		} else if folder == source.Root {
			break
		} else if isSkill {
			return Destination{}
		}
	}
	if address := l.Forge.Source(target); address != "" && l.Exists(target) {
		return Destination{URL: address}
	}
	return Destination{}
}

func (l linker) pageOf(e *Entry, name string) string {
	if name == source.Root || name == skill.MainFile || name == e.Authored {
		return e.Route().Page()
	} else if e.Files.HasFolder(name) {
		return e.Route().Files()
	}
	if l.paths[e] == nil {
		l.paths[e] = e.Route().Paths(e.Files)
	}
	return l.paths[e][name].Page
}
