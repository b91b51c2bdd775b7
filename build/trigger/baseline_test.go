package trigger

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/diag"
)

func baselineOf(t *testing.T, r Report) Baseline {
	t.Helper()
	b, err := ParseBaseline(r.Baseline())
	if err != nil {
		t.Fatal(err)
	}
	return b
}

const recorded = `{
  "format": 1,
  "failing": [
    {
      "skill": "moon",
      "query": "low water in the harbour"
    },
    {
      "skill": "moon",
      "query": "zebra"
    }
  ]
}
`

func TestBaselineIsSortedAndHoldsOnlyFailures(t *testing.T) {
	if got := string(run(t, "", absent, first, second, absent).Baseline()); got != recorded {
		t.Errorf("Baseline = %s, want %s", got, recorded)
	}
}

func TestOnlyRegressionsFail(t *testing.T) {
	b := baselineOf(t, run(t, "", first, second, absent))
	rewrapped := Case{Query: "low water\n in the harbour", Skill: "moon"}
	for _, test := range []struct {
		name           string
		report         Report
		ok             bool
		excused, fixed int
	}{
		{"moved and rewrapped", run(t, "", absent, rewrapped, first), true, 2, 0},
		{"one mended", run(t, "Counts each zebra.", first, second, absent), true, 1, 1},
		{"one that used to pass", run(t, "High water, high water.", first, second, absent), false, 2, 0},
		{"a new one", run(t, "", absent, Case{Query: "zebra", Skill: "tides"}), false, 1, 0},
	} {
		if got := test.report.Against(b); got.OK() != test.ok || got.Excused != test.excused || got.Fixed != test.fixed {
			t.Errorf("%s: OK = %v, %d excused, %d fixed; want %v, %d, %d", test.name, got.OK(), got.Excused, got.Fixed, test.ok, test.excused, test.fixed)
		}
	}
}

func TestParseBaselineHoweverItIsSaved(t *testing.T) {
	want := baselineOf(t, run(t, "", second, absent))
	for saving, save := range savings {
		if got, err := ParseBaseline([]byte(save(recorded))); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: ParseBaseline = %v, %v, want %v", saving, got, err, want)
		}
	}
}

func TestParseBaselineNamesTheLine(t *testing.T) {
	for _, test := range []struct {
		old, new string
		line     int
		want     string
	}{
		{"    },\n", "<<<<<<< HEAD\n", 7, "not valid JSON"},
		{": 1", ": 2", 2, "format"},
		{"failing", "cases", 1, `"failing"`},
		{`"query": "zebra"`, `"input": "zebra"`, 8, `no "query"`},
	} {
		_, err := ParseBaseline([]byte(strings.Replace(recorded, test.old, test.new, 1)))
		if d, _ := errors.AsType[diag.Diagnostic](err); d.Line != test.line || !strings.Contains(d.Message, test.want) {
			t.Errorf("with %q: ParseBaseline = %v, want %q at line %d", test.new, err, test.want, test.line)
		}
	}
}

func FuzzParseBaseline(f *testing.F) {
	f.Add([]byte(recorded), "a \"b\"\n\u2028<")
	f.Fuzz(func(t *testing.T, content []byte, query string) {
		if _, err := ParseBaseline(content); err != nil {
			if d, _ := errors.AsType[diag.Diagnostic](err); d.Line < 1 {
				t.Errorf("ParseBaseline(%q) = %v, want a diagnostic with a line", content, err)
			}
		}
		if query = strings.ToValidUTF8(query, ""); strings.TrimSpace(query) != "" {
			r := Report{Failed: 1, Outcomes: []Outcome{{Case: Case{Query: query, Skill: "x"}}}}
			if !r.Against(baselineOf(t, r)).OK() {
				t.Errorf("the baseline does not excuse %q", query)
			}
		}
	})
}
