package site

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// How much the health page lists. `skillmanac check` and `test` list everything.
const (
	findingsShown = 20
	rankedShown   = 10
)

// healthView is the view of health.html. It is made from published skills alone.
type healthView struct {
	Figures  []field
	Rules    []ruleFindings
	Overlaps capped[overlap]
	Routing  string
	Misses   capped[miss]
	Rankings []ranking
	Unowned  capped[link]
}

type ruleFindings struct {
	Rule, Severity, Count string
	Problems              capped[problem]
}

// problem is a diagnostic in problems.html.
type problem struct {
	Place         link
	Message, Hint string
}

type overlap struct {
	A, B    link
	Phrases []string
}

// miss is a routing case that fails.
type miss struct {
	Query            string
	Expected, Winner link
	Avoid            bool // The case expects anything but the Winner.
}

type ranking struct {
	Title string
	Rows  []rank
}

type rank struct {
	link
	Value string
}

func (p *page) problem(e *catalogue.Entry, d diag.Diagnostic) problem {
	return problem{p.link(fmt.Sprintf("%s:%d", d.Path, d.Line), e.Route().Page()), text.Visible(d.Message), text.Visible(d.Hint)}
}

func (c cataloguePages) health(p *page) (any, error) {
	p.Title, p.Hidden = c.T("Health"), true
	unowned := slices.DeleteFunc(slices.Clone(c.Entries), func(e *catalogue.Entry) bool { return len(e.Maintainers) > 0 })
	troubled := slices.DeleteFunc(slices.Clone(c.Entries), func(e *catalogue.Entry) bool { return len(e.Problems) == 0 })
	view := healthView{
		Rules: c.rules(p), Rankings: c.rankings(p),
		Unowned: limit(unowned, 3*findingsShown, func(e *catalogue.Entry) link { return p.skillLink(e.Ref()) }),
		Overlaps: limit(c.Overlaps, findingsShown, func(o catalogue.Overlap) overlap {
			return overlap{p.skillLink(o.A), p.skillLink(o.B), visible(o.Phrases)}
		}),
	}
	figure := func(label string, n int) field { return field{label, c.T("%d", n)} }
	report := c.Routing()
	view.Figures = []field{
		figure(c.T("Skills published"), len(c.Entries)), figure(c.T("With diagnostics"), len(troubled)),
		figure(c.T("Overlapping pairs"), len(c.Overlaps)), figure(c.T("Routing cases failing"), report.Failed), figure(c.T("With no owner"), len(unowned)),
	}
	if len(report.Outcomes) > 0 {
		view.Routing = c.T("%d of %d cases pass. Top-1 %.1f%%, top-5 %.1f%%, MRR %.2f.", report.Passed, len(report.Outcomes), 100*report.Top1, 100*report.Top5, report.MRR)
	}
	byID := func(id string) link {
		if id == "" {
			return link{}
		}
		return p.link(id, route.Skill(id).Page())
	}
	failed := slices.DeleteFunc(slices.Clone(report.Outcomes), func(o trigger.Outcome) bool { return o.Passed })
	view.Misses = limit(failed, findingsShown, func(o trigger.Outcome) miss {
		return miss{text.Visible(text.Shorten(o.Query, 200)), byID(o.Skill), byID(o.Winner), o.Skill == ""}
	})
	return view, nil
}

func (c cataloguePages) rules(p *page) []ruleFindings {
	type finding struct {
		entry *catalogue.Entry
		diag.Diagnostic
	}
	byRule := map[string][]finding{}
	for _, e := range c.Entries {
		for _, d := range e.Problems {
			byRule[d.Rule] = append(byRule[d.Rule], finding{e, d})
		}
	}
	names := slices.SortedFunc(maps.Keys(byRule), func(a, b string) int { return cmp.Or(len(byRule[b])-len(byRule[a]), cmp.Compare(a, b)) })
	return each(names, func(name string) ruleFindings {
		found := byRule[name]
		severity := c.T("warning")
		if found[0].Severity == diag.Advice {
			severity = c.T("advice")
		}
		return ruleFindings{name, severity, c.T("%d", len(found)), limit(found, findingsShown, func(f finding) problem { return p.problem(f.entry, f.Diagnostic) })}
	})
}

func (c cataloguePages) rankings(p *page) (rankings []ranking) {
	// add ranks the skills that have a score, the highest first.
	add := func(title string, score func(i int) (int64, bool), value func(i int) string) {
		scores := map[int]int64{}
		for i := range c.Entries {
			if n, counts := score(i); counts {
				scores[i] = n
			}
		}
		order := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
		if rows := limit(order, rankedShown, func(i int) rank { return rank{p.skillLink(c.Entries[i].Ref()), value(i)} }).Items; len(rows) > 0 {
			rankings = append(rankings, ranking{title, rows})
		}
	}
	tokens := func(i int) int { return c.Entries[i].Tokens.Body }
	revisions := func(i int) int { return len(c.Timelines[i].Revisions) }
	add(c.T("Heaviest to load"), func(i int) (int64, bool) { return int64(tokens(i)), true },
		func(i int) string { return c.T("about %d tokens", tokens(i)) })
	add(c.T("Longest unchanged"), func(i int) (int64, bool) { return -c.Entries[i].Updated.Unix(), !c.Entries[i].Updated.IsZero() },
		func(i int) string { return day(c.Entries[i].Updated) })
	add(c.T("Most often changed"), func(i int) (int64, bool) { return int64(revisions(i)), revisions(i) > 1 },
		func(i int) string { return c.N(revisions(i), "%d revision", "%d revisions") })
	return rankings
}
