package catalogue

import (
	"fmt"
	"slices"
	"strings"
)

// dependencies returns the published skills that e declares or, if mentioned
// ones count too, calls.
func (c *Catalogue) dependencies(e *Entry, mentioned bool) []*Entry {
	var found []*Entry
	for _, needed := range e.Needs.Skills {
		if other := c.Find(needed.Name); other != nil && other != e && (needed.Declared || mentioned) && !slices.Contains(found, other) {
			found = append(found, other)
		}
	}
	return found
}

// WithDependencies returns a skill and all that it uses, directly or not,
// nearest first. It returns nil if those are more than limit.
func (c *Catalogue) WithDependencies(e *Entry, limit int) []*Entry {
	all, seen := []*Entry{e}, map[*Entry]bool{e: true}
	for i := 0; i < len(all); i++ {
		for _, other := range c.dependencies(all[i], true) {
			if !seen[other] {
				all, seen[other] = append(all, other), true
			}
		}
		if len(all) > limit {
			return nil
		}
	}
	return all
}

func (c *Catalogue) checkDependencies(report reporter) {
	for _, e := range c.Entries {
		for _, needed := range e.Needs.Skills {
			if needed.Declared && c.Find(needed.Name) == nil {
				report(e, e.atHeader("dependency-missing", needed.Line,
					fmt.Sprintf("the skill requires %q, which this catalogue does not publish", needed.Name),
					"add that skill, or correct or remove the name"))
			}
		}
		if e.ReplacedBy != "" && c.Find(e.ReplacedBy) == nil {
			report(e, e.atHeader("replacement-missing", e.Lines["replaced-by"],
				fmt.Sprintf("the skill is replaced by %q, which this catalogue does not publish", e.ReplacedBy),
				"name a published skill in replaced-by"))
		}
	}
	c.checkCycles(report)
}

// checkCycles reports each declared dependency that closes a circle.
func (c *Catalogue) checkCycles(report reporter) {
	done := map[*Entry]bool{}
	var trail []string
	var visit func(e *Entry)
	visit = func(e *Entry) {
		trail = append(trail, e.ID)
		for _, needed := range e.Needs.Skills {
			other := c.Find(needed.Name)
			if !needed.Declared || other == nil || done[other] {
				continue
			} else if start := slices.Index(trail, other.ID); start >= 0 {
				report(e, e.atHeader("dependency-cycle", needed.Line,
					"these skills require each other in a circle: "+strings.Join(trail[start:], " → ")+" → "+other.ID,
					"move what they share into a skill that both can require"))
			} else {
				visit(other)
			}
		}
		trail, done[e] = trail[:len(trail)-1], true
	}
	for _, e := range c.Entries {
		if !done[e] {
			visit(e)
		}
	}
}
