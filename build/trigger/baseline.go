package trigger

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// BaselineFile is where a catalogue records the failures that it accepts.
const BaselineFile = "skillmanac-baseline.json"

const baselineFormat = "1"

// identity is what makes a case the same case after it has moved to another line or file.
type identity struct {
	Skill    string `json:"skill,omitempty"`
	NotSkill string `json:"not_skill,omitempty"`
	Query    string `json:"query"`
}

func (c Case) identity() identity {
	return identity{c.Skill, c.NotSkill, text.OneLine(c.Query)}
}

// Baseline is a set of failing cases that a team has accepted. The zero value accepts none.
type Baseline struct {
	failing map[identity]bool
}

// Baseline returns the content of a BaselineFile that accepts the report's
// failures. It is sorted and holds no score or line, so it changes only when they do.
func (r Report) Baseline() []byte {
	failing := []identity{}
	for _, o := range r.Outcomes {
		if !o.Passed {
			failing = append(failing, o.identity())
		}
	}
	slices.SortFunc(failing, func(a, b identity) int {
		return cmp.Or(strings.Compare(a.Skill, b.Skill), strings.Compare(a.NotSkill, b.NotSkill), strings.Compare(a.Query, b.Query))
	})
	var content bytes.Buffer
	// A buffer takes every write, and strings always encode.
	_ = writeJSON(&content, struct {
		Format  int        `json:"format"`
		Failing []identity `json:"failing"`
	}{1, slices.Compact(failing)})
	return content.Bytes()
}

// ParseBaseline reads a BaselineFile. Its error is a diag.Diagnostic.
func ParseBaseline(content []byte) (Baseline, error) {
	fail := func(line int, message string) (Baseline, error) {
		return Baseline{}, diag.Diagnostic{
			Rule: RuleUnreadable, Severity: diag.Error, Path: BaselineFile, Line: max(line, 1), Message: message,
			Hint: `write it again with "skillmanac test --update-baseline"`,
		}
	}
	root, err := data.ParseJSON(text.Decode(content), 1)
	if err != nil {
		return fail(err.Line, "the baseline is not valid JSON: "+err.Cause)
	}
	if format := root.Get("format"); format.Text != baselineFormat {
		return fail(format.Line, fmt.Sprintf("the baseline has the format %q, and this version reads %s", format.Text, baselineFormat))
	}
	list := root.Get("failing")
	if list.Kind != data.List {
		return fail(list.Line, `the baseline has no list named "failing"`)
	}
	b := Baseline{failing: map[identity]bool{}}
	for _, item := range list.Items {
		c := Case{Skill: item.Get("skill").Text, NotSkill: item.Get("not_skill").Text, Query: item.Get("query").Text}
		if c.Query == "" {
			return fail(item.Line, `an entry of the baseline has no "query"`)
		}
		b.failing[c.identity()] = true
	}
	return b, nil
}

// Against returns the report with the baseline's failures excused, so that OK
// is false only for a case that is new or used to pass.
func (r Report) Against(b Baseline) Report {
	r.Outcomes, r.Excused, r.Fixed = slices.Clone(r.Outcomes), 0, 0
	for i, o := range r.Outcomes {
		isRecorded := b.failing[o.identity()]
		r.Outcomes[i].Excused = isRecorded && !o.Passed
		if isRecorded && o.Passed {
			r.Fixed++
		} else if isRecorded {
			r.Excused++
		}
	}
	return r
}

// WinnerChange is a request that goes to another skill than it did.
type WinnerChange struct {
	Query     string   `json:"query"`
	Skill     string   `json:"skill,omitempty"` // The ID of the expected skill.
	Before    string   `json:"before"`          // The winners' IDs; "" if nothing matched.
	After     string   `json:"after"`
	Words     []string `json:"words"` // What the new winner matched.
	WasPassed bool     `json:"was_passed"`
	Passed    bool     `json:"passed"`
}

// Changed returns the cases of both reports whose winner differs, in the order of after.
func Changed(before, after Report) (changes []WinnerChange) {
	earlier := map[identity]Outcome{}
	for _, o := range before.Outcomes {
		earlier[o.identity()] = o
	}
	for _, o := range after.Outcomes {
		if old, found := earlier[o.identity()]; found && old.Winner != o.Winner {
			changes = append(changes, WinnerChange{o.Query, o.Skill, old.Winner, o.Winner, o.Words, old.Passed, o.Passed})
			delete(earlier, o.identity())
		}
	}
	return changes
}
