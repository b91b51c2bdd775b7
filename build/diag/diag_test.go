package diag

import (
	"encoding/json"
	"slices"
	"testing"
)

func TestSortIgnoresTheOrderOfArrival(t *testing.T) {
	want := []Diagnostic{
		{Path: "z"},
		{Skill: "a", Path: "a/x", Line: 2},
		{Skill: "a", Path: "a/x", Line: 10, Rule: "a", Message: "b"},
		{Skill: "a", Path: "a/x", Line: 10, Rule: "b", Message: "a"},
		{Skill: "a", Path: "a/x", Line: 10, Rule: "b", Message: "b"},
		{Skill: "a", Path: "a/y", Line: 1},
		{Skill: "a-b", Path: "a-b/x"},
	}
	got := slices.Clone(want)
	slices.Reverse(got)
	if Sort(got); !slices.Equal(got, want) {
		t.Errorf("Sort = %+v, want %+v", got, want)
	}
}

func TestCount(t *testing.T) {
	if got := Count([]Diagnostic{{Severity: Error}, {Severity: Advice}, {Severity: Error}}, Error); got != 2 {
		t.Errorf("Count = %d, want 2", got)
	}
}

func TestFormsLeaveOutTheSourceLine(t *testing.T) {
	d := Diagnostic{Rule: "r", Severity: Warning, Path: "p", Line: 3, Message: "m", Hint: "h", Source: "private"}
	const want = `{"rule":"r","severity":"warning","path":"p","line":3,"message":"m","hint":"h"}`
	if got, err := json.Marshal(d); err != nil || string(got) != want {
		t.Errorf("Marshal = %s, %v, want %s", got, err, want)
	}
	if got, want := d.Error(), "p:3: m; h"; got != want {
		t.Errorf("Error = %q, want %q", got, want)
	}
}
