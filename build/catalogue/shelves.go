package catalogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
)

// MaxLabel is the length, in characters, at which a tag or a group's name is cut.
const MaxLabel = 60

// shelve sorts the skills into groups, by category or else by parent folder, and by tag.
func (c *Catalogue) shelve() {
	groups, tags := shelves{}, shelves{}
	for _, e := range c.Entries {
		e.Group = groups.add(cmp.Or(e.Category, qualifier(e.Folder)), e)
		for _, tag := range e.Tags {
			if name := tags.add(tag, e); name != "" {
				e.Labels = append(e.Labels, Label{Name: name})
			}
		}
	}
	for _, e := range c.Entries {
		if len(groups) < 2 {
			e.Group = "" // One group tells no skills apart.
		}
		for i, label := range e.Labels {
			e.Labels[i].Shared = len(tags[strings.ToLower(label.Name)].Entries) > 1
		}
	}
	if len(groups) >= 2 {
		c.Groups = groups.sorted()
	}
	c.Tags = slices.DeleteFunc(tags.sorted(), func(tag Shelf) bool { return len(tag.Entries) < 2 })
	slices.SortStableFunc(c.Tags, func(a, b Shelf) int { return cmp.Compare(len(b.Entries), len(a.Entries)) })
}

// shelves is keyed by name in lower case.
type shelves map[string]*Shelf

// add puts a skill on a shelf and returns the shelf's name, or "" if there was nothing to add.
func (s shelves) add(name string, e *Entry) string {
	name = text.Shorten(text.OneLine(name), MaxLabel)
	shelf := cmp.Or(s[strings.ToLower(name)], &Shelf{Name: name})
	if name == "" || len(shelf.Entries) > 0 && shelf.Entries[len(shelf.Entries)-1] == e {
		return ""
	}
	s[strings.ToLower(name)], shelf.Entries = shelf, append(shelf.Entries, e)
	return shelf.Name
}

func (s shelves) sorted() []Shelf {
	var sorted []Shelf
	for _, shelf := range s {
		sorted = append(sorted, *shelf)
	}
	slices.SortFunc(sorted, func(a, b Shelf) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return sorted
}
