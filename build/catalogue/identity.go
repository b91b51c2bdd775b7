package catalogue

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

func shorterPath(a, b Candidate) int {
	return cmp.Or(cmp.Compare(len(a.Folder), len(b.Folder)), cmp.Compare(a.Folder, b.Folder))
}

// withoutMirrors makes one entry of each set of identical folders, from the shortest path.
func withoutMirrors(candidates []Candidate) []*Entry {
	slices.SortFunc(candidates, shorterPath)
	var entries []*Entry
	originals := map[string]*Entry{}
	for _, candidate := range candidates {
		content := candidate.Gathered.Digest() + candidate.Name
		if original := originals[content]; original != nil {
			original.Mirrors = append(original.Mirrors, candidate.Folder)
			original.Seniority = min(original.Seniority, candidate.Seniority)
			continue
		}
		originals[content] = &Entry{Candidate: candidate}
		entries = append(entries, originals[content])
	}
	return entries
}

// assignIDs names the entries and sorts them by that name. Of two that want one
// id, the one that git has known longer keeps it, so that adding a skill never
// moves another's URL. Skills with errors hold their ids too, for the same reason.
func assignIDs(entries []*Entry) {
	slices.SortFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.Seniority, b.Seniority), shorterPath(a.Candidate, b.Candidate))
	})
	taken := map[string]bool{}
	claim := func(e *Entry, id string) {
		if e.ID == "" && !taken[id] {
			e.ID, taken[id] = id, true
		}
	}
	for _, e := range entries {
		if e.Loadable {
			claim(e, skill.ID(e.Name, e.FolderName))
		}
	}
	for _, e := range entries {
		wanted := skill.ID(e.Name, e.FolderName)
		claim(e, wanted)
		claim(e, skill.Slug(qualifier(e.Folder)+"-"+wanted))
		for salt := ""; e.ID == ""; salt += "+" {
			hash := skill.ShortHash(e.Folder + salt)
			claim(e, skill.Slug(wanted[:min(len(wanted), skill.MaxNameLength-len(hash)-1)]+"-"+hash))
		}
	}
	slices.SortFunc(entries, func(a, b *Entry) int { return cmp.Compare(a.ID, b.ID) })
}

// qualifier returns the name of the nearest folder above a skill that says
// something about it, which "skills" does not.
func qualifier(folder string) string {
	for folder = path.Dir(folder); folder != source.Root; folder = path.Dir(folder) {
		if name := strings.TrimPrefix(path.Base(folder), "."); !strings.EqualFold(name, "skills") {
			return name
		}
	}
	return ""
}

// checkNames warns each skill that had to yield its name to another.
func (c *Catalogue) checkNames(report reporter) {
	for _, e := range c.Entries {
		holder := c.Find(skill.ID(e.Name, e.FolderName))
		if holder == e {
			holder = c.Find(e.Name)
		}
		if holder != nil && holder != e {
			report(e, e.atHeader("duplicate-name", e.Lines["name"],
				fmt.Sprintf("%s and %s are different skills with the name %q; this one is published as %q", e.Folder, holder.Folder, e.Name, e.ID),
				"rename one, or exclude one in skillmanac.yaml; an agent can hold only one skill of a name"))
		}
	}
}

// atHeader returns a diagnostic about a line of the skill's main file.
func (c Candidate) atHeader(rule string, line int, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{Rule: rule, Path: path.Join(c.Folder, c.Authored), Line: max(line, 1), Message: message, Hint: hint}
}
