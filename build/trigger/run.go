package trigger

import (
	"context"
	"fmt"
	"slices"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/search"
)

// Depth is how far down the results the expected skill is looked for.
const Depth = 10

// maxWords is how many of the winner's words an outcome keeps.
const maxWords = 6

// Report is the outcome of a run.
type Report struct {
	Outcomes []Outcome `json:"cases"` // In the order of the cases.
	Passed   int       `json:"passed"`
	Failed   int       `json:"failed"`  // Those that a baseline excuses included.
	Excused  int       `json:"excused"` // Failures that the baseline records.
	Fixed    int       `json:"fixed"`   // Recorded failures that now pass.
	NotRun   int       `json:"outputs_not_run"`

	// The figures are from 0 to 1, over the Ranked cases that expect a skill.
	Ranked int     `json:"ranked"`
	Top1   float64 `json:"top1"`
	Top5   float64 `json:"top5"`
	MRR    float64 `json:"mrr"` // The mean of 1/rank, where a rank past Depth counts 0.

	// Skills has a tally for each skill that cases are about, by ID.
	Skills map[string]Tally `json:"skills"`
	// Diagnostics names the cases that could not run. The caller may add those from Parse.
	Diagnostics []diag.Diagnostic `json:"diagnostics"`
}

// Outcome is what became of one case. Its Skill and NotSkill are IDs.
type Outcome struct {
	Case
	Passed  bool     `json:"passed"`
	Excused bool     `json:"excused,omitempty"` // It fails, as the baseline records.
	Rank    int      `json:"rank"`              // Of the expected skill, from 1; 0 if past Depth or none is expected.
	Winner  string   `json:"winner"`            // The ID of the first result, or "".
	Words   []string `json:"words"`             // What the winner matched, the weightiest first.
	Weak    bool     `json:"weak,omitempty"`    // Nothing matched well.
}

// Tally counts the cases that expect a skill, or that only exclude it.
type Tally struct {
	Passed int `json:"passed"`
	Failed int `json:"failed"`
}

// OK reports whether every case ran, and passed or was excused.
func (r Report) OK() bool {
	return r.Failed == r.Excused && diag.Count(r.Diagnostics, diag.Error) == 0
}

// Run ranks each case's request. ids finds the ID of a skill that a case names.
func Run(cases []Case, reader *search.Reader, ids func(name string) (id string, ok bool)) Report {
	r := Report{Outcomes: []Outcome{}, Skills: map[string]Tally{}, Diagnostics: []diag.Diagnostic{}}
	var runnable []Case
	for _, c := range cases {
		if resolved, diagnostics := Resolve(c, ids); len(diagnostics) > 0 {
			r.Diagnostics = append(r.Diagnostics, diagnostics...)
		} else {
			runnable = append(runnable, resolved)
		}
	}
	outcomes, _ := parallel.Map(context.Background(), len(runnable), func(i int) (Outcome, error) {
		return judge(runnable[i], reader.Search(runnable[i].Query, search.Filter{Limit: Depth, ExplainFirst: true})), nil
	})
	for _, outcome := range outcomes {
		r.count(outcome)
	}
	if ranked := float64(r.Ranked); ranked > 0 {
		r.Top1, r.Top5, r.MRR = r.Top1/ranked, r.Top5/ranked, r.MRR/ranked
	}
	return r
}

// Resolve returns the case with IDs in place of names, and a diagnostic for
// each name that no skill has. It needs no index.
func Resolve(c Case, ids func(name string) (id string, ok bool)) (Case, []diag.Diagnostic) {
	var diagnostics []diag.Diagnostic
	for _, name := range []*string{&c.Skill, &c.NotSkill} {
		if *name == "" {
			continue
		}
		id, ok := ids(*name)
		if !ok {
			diagnostics = append(diagnostics, diag.Diagnostic{
				Rule: RuleUnknownSkill, Severity: diag.Error, Path: c.Path, Line: c.Line,
				Message: fmt.Sprintf("the case names the skill %q, which the catalogue does not have", *name),
				Hint:    "correct the name, or remove the case if the skill is gone",
			})
		}
		*name = id
	}
	return c, diagnostics
}

func judge(c Case, results search.Results) Outcome {
	o := Outcome{Case: c, Weak: results.Weak, Words: []string{}}
	isClaimed := false // Whether an agent would likely pick the winner.
	if len(results.Hits) > 0 {
		first := results.Hits[0]
		o.Winner, o.Words = first.ID, append(o.Words, first.Words[:min(len(first.Words), maxWords)]...)
		isClaimed = !results.Weak && first.NotFor == ""
	}
	switch {
	case c.Skill != "":
		o.Rank = 1 + slices.IndexFunc(results.Hits, func(hit search.Hit) bool { return hit.ID == c.Skill })
		o.Passed = o.Rank == 1 && c.NotSkill != c.Skill
	case c.NotSkill != "":
		o.Passed = !isClaimed || o.Winner != c.NotSkill
	default:
		o.Passed = !isClaimed
	}
	return o
}

func (r *Report) count(o Outcome) {
	r.Outcomes = append(r.Outcomes, o)
	subject := o.Skill
	if subject == "" {
		subject = o.NotSkill
	}
	tally := r.Skills[subject]
	if o.Passed {
		r.Passed++
		tally.Passed++
	} else {
		r.Failed++
		tally.Failed++
	}
	if subject != "" {
		r.Skills[subject] = tally
	}
	if len(o.Outputs) > 0 {
		r.NotRun++
	}
	if o.Skill != "" {
		r.Ranked++
	}
	if o.Rank == 1 {
		r.Top1++
	}
	if o.Rank > 0 && o.Rank <= 5 {
		r.Top5++
	}
	if o.Rank > 0 {
		r.MRR += 1 / float64(o.Rank)
	}
}
