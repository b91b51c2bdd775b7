package catalogue

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Overlap is two skills that claim the same requests.
type Overlap struct {
	A, B    Ref
	Phrases []string
}

func (c *Catalogue) checkOverlaps(report reporter) {
	overlap := search.Overlaps(c.Documents())
	for _, e := range c.Entries {
		for _, id := range overlap.Similar[e.ID] {
			e.Similar = append(e.Similar, c.Find(id).Ref())
		}
	}
	for _, pair := range overlap.Conflicts {
		a, b := c.Find(pair.First), c.Find(pair.Second)
		// Twins are reported as such, and a deprecated skill should yield to its successor.
		if a.Name == b.Name || c.Find(a.ReplacedBy) == b || c.Find(b.ReplacedBy) == a {
			continue
		}
		if b.Seniority < a.Seniority {
			a, b = b, a
		}
		c.Overlaps = append(c.Overlaps, Overlap{a.Ref(), b.Ref(), pair.Phrases})
		quoted := make([]string, len(pair.Phrases))
		for i, phrase := range pair.Phrases {
			quoted[i] = strconv.Quote(phrase)
		}
		report(b, b.atHeader("trigger-overlap", b.Lines["description"],
			fmt.Sprintf("%s and %s claim the same requests: %s", b.ID, a.ID, cmp.Or(strings.Join(quoted, ", "), "their descriptions say the same")),
			"say in each description what sets it apart and when to use the other, or merge the two"))
	}
}

// ownCases returns a skill's cases with paths from the catalogue's folder. A
// case that names the skill means this one, even if another has the same name.
func (e *Entry) ownCases() []trigger.Case {
	cases := slices.Clone(e.Cases)
	for i := range cases {
		cases[i].Path = path.Join(e.Folder, cases[i].Path)
		for _, name := range []*string{&cases[i].Skill, &cases[i].NotSkill} {
			if *name == e.Name {
				*name = e.ID
			}
		}
	}
	return cases
}

func (c *Catalogue) gatherCases() {
	for _, e := range c.Entries {
		c.Cases = append(c.Cases, e.ownCases()...)
	}
}

func (c *Catalogue) checkCases(report reporter) {
	for _, e := range c.Entries {
		report(e, c.unknownInCases(e.ownCases())...)
	}
}

func (c *Catalogue) unknownInCases(cases []trigger.Case) (unknown []diag.Diagnostic) {
	// A skill that is left out has errors of its own, and a case that names it is not wrong.
	exists := func(name string) (string, bool) {
		return name, c.Find(name) != nil || slices.ContainsFunc(c.LeftOut, func(e *Entry) bool { return e.ID == name || e.Name == name })
	}
	for _, routingCase := range cases {
		_, found := trigger.Resolve(routingCase, exists)
		unknown = append(unknown, found...)
	}
	return unknown
}

// assignRequests gives each skill the cases that expect it, wherever they are written.
func (c *Catalogue) assignRequests() {
	for _, routingCase := range c.Cases {
		if e := c.Find(routingCase.Skill); e != nil {
			e.Requests = append(e.Requests, trigger.Case{Query: routingCase.Query, Outputs: routingCase.Outputs})
		}
	}
}
