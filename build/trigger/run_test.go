package trigger

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/usage"
)

// run runs cases against two skills, tides and moon, with any other description for the moon.
func run(t testing.TB, moon string, cases ...Case) Report {
	t.Helper()
	analyser, err := search.NewAnalyser("")
	if err != nil {
		t.Fatal(err)
	}
	descriptions := map[string]string{
		"tides": "Lists high and low water for a harbour. Not for tap water quality.",
		"moon":  cmp.Or(moon, "Gives the phase of the moon over a harbour."),
	}
	var documents []search.Document
	for id, description := range descriptions {
		meta := skill.Meta{Name: id, Description: description}
		u := usage.Read(meta, nil)
		documents = append(documents, search.Document{ID: id, Name: id, Usage: u, Terms: analyser.Analyse(meta, u, nil)})
	}
	cases = slices.Clone(cases)
	for i := range cases {
		cases[i].Path, cases[i].Line = "cases.yaml", i+1
	}
	return Run(cases, analyser.Build(documents).Reader(), func(name string) (string, bool) {
		return strings.ToLower(name), descriptions[strings.ToLower(name)] != ""
	})
}

var (
	first  = Case{Query: "high water", Skill: "tides"}
	second = Case{Query: "low water in the harbour", Skill: "moon"}
	absent = Case{Query: "zebra", Skill: "moon"}
)

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		name   string
		c      Case
		passed bool
	}{
		{"the skill is first", first, true},
		{"by its name and not its ID", Case{Query: "high water", Skill: "Tides", NotSkill: "Moon"}, true},
		{"the skill is second", second, false},
		{"nothing matches", absent, false},
		{"the skill is excluded too", Case{Query: "high water", Skill: "tides", NotSkill: "tides"}, false},
		{"the excluded skill wins", Case{Query: "high water", NotSkill: "tides"}, false},
		{"another skill wins", Case{Query: "high water", NotSkill: "moon"}, true},
		{"the excluded skill wins weakly", Case{Query: "recommend cheap running shoes, socks and a low hat", NotSkill: "tides"}, true},
		{"the excluded skill disowns the request", Case{Query: "tap water quality", NotSkill: "tides"}, true},
		{"no skill should match, and none does", Case{Query: "zebra"}, true},
		{"no skill should match, and one does", Case{Query: "high water"}, false},
	} {
		if got := run(t, "", test.c); got.Outcomes[0].Passed != test.passed || got.OK() != test.passed {
			t.Errorf("%s: %+v, want Passed = %v", test.name, got.Outcomes[0], test.passed)
		}
	}
}

func TestFigures(t *testing.T) {
	r := run(t, "", first, first, second, absent, Case{Query: "phase", NotSkill: "tides"}, Case{Query: "zebra"})
	if r.Ranked != 4 || r.Top1 != 0.5 || r.Top5 != 0.75 || math.Abs(r.MRR-2.5/4) > 1e-9 {
		t.Errorf("ranked %d: top-1 %v, top-5 %v, MRR %v; want 4: 0.5, 0.75, 0.625", r.Ranked, r.Top1, r.Top5, r.MRR)
	}
	if want := (map[string]Tally{"tides": {Passed: 3}, "moon": {Failed: 2}}); !reflect.DeepEqual(r.Skills, want) {
		t.Errorf("Skills = %v, want %v", r.Skills, want)
	}
}

func TestAnUnknownSkillFailsWhateverTheBaseline(t *testing.T) {
	r := run(t, "", first, Case{Query: "high water", Skill: "tides", NotSkill: "sun"})
	if r = r.Against(baselineOf(t, r)); r.OK() || len(r.Outcomes) != 1 || len(r.Diagnostics) != 1 || r.Diagnostics[0].Line != 2 {
		t.Errorf("report = %+v, want one outcome and an error at line 2", r)
	}
}

func TestWriteText(t *testing.T) {
	var got strings.Builder
	r := run(t, "", Case{Query: "high water", Skill: "tides", Outputs: []string{"metres"}}, second, absent,
		Case{Query: "phase\n\x1b[2J", NotSkill: "moon"}, Case{Query: "phase", Skill: "sun"})
	if err := r.WriteText(&got); err != nil {
		t.Fatal(err)
	}
	const want = `cases.yaml:5: error: the case names the skill "sun", which the catalogue does not have [cases-unknown-skill]
  correct the name, or remove the case if the skill is gone
cases.yaml:2: FAIL low water in the harbour
  expected: moon, which is number 2
  winner:   tides, on the words: low, water, harbour
cases.yaml:3: FAIL zebra
  expected: moon, which is not in the first 10
  winner:   none; no skill has any of these words
cases.yaml:4: FAIL phase <U+001B>[2J
  expected: anything but moon
  winner:   moon, on the words: phase

4 cases: 1 passed, 3 failed
top-1 33.3%, top-5 66.7%, MRR 0.500, over 3 cases with an expected skill
Not run: the output checks of 1 case, which need an agent.
This is a lexical estimate: it compares words, and an agent may choose differently.
`
	if got.String() != want {
		t.Errorf("WriteText wrote\n%s\nwant\n%s", &got, want)
	}
}

func TestWriteJSONHasEmptyListsAndNoNulls(t *testing.T) {
	for _, r := range []Report{run(t, ""), run(t, "", absent)} {
		var out bytes.Buffer
		var got struct {
			Note  string
			OK    bool
			Cases []Outcome
		}
		if err := errors.Join(r.WriteJSON(&out), json.Unmarshal(out.Bytes(), &got)); err != nil {
			t.Fatal(err)
		}
		if got.Note != Caveat || got.OK != r.OK() || !reflect.DeepEqual(got.Cases, r.Outcomes) || strings.Contains(out.String(), "null") {
			t.Errorf("WriteJSON wrote %s", &out)
		}
	}
}

func TestChanged(t *testing.T) {
	cases := []Case{first, second, second, absent}
	got := Changed(run(t, "", cases...), run(t, "Low water in the harbour.", cases...))
	if len(got) != 1 || got[0].Query != second.Query || got[0].Before != "tides" || got[0].After != "moon" || got[0].WasPassed || !got[0].Passed {
		t.Errorf("Changed = %+v, want one case that the moon now wins", got)
	}
}
