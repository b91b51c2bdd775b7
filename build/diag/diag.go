// Package diag holds authors' mistakes as data, each with a place and a way out.
package diag

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says what a diagnostic costs the author.
type Severity string

// The severities, from worst to mildest.
const (
	Error   Severity = "error"   // The skill cannot be published.
	Warning Severity = "warning" // It breaks the specification or will fail somewhere.
	Advice  Severity = "advice"  // A matter of craft, shown only on request.
)

// Diagnostic is one finding. Message and Hint may quote authors' text, so
// whatever shows them must escape them.
type Diagnostic struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Path has forward slashes. It is relative to the skill's folder while a
	// skill is checked alone, and to the catalogue's folder from then on.
	Path    string `json:"path"`
	Line    int    `json:"line"` // Counted from 1; a finding about a whole file has 1.
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Skill is the folder of the skill concerned, or "" for the whole catalogue.
	Skill string `json:"skill,omitempty"`
	// Source is the line concerned. It is empty wherever it may hold a secret.
	Source string `json:"-"`
}

// Error lets a diagnostic that stops a whole command travel as an error.
func (d Diagnostic) Error() string {
	return fmt.Sprintf("%s:%d: %s; %s", d.Path, d.Line, d.Message, d.Hint)
}

// Sort orders diagnostics by skill and then by place, the same on every run.
func Sort(diagnostics []Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Skill, b.Skill), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}

// Count returns how many of the diagnostics have the given severity.
func Count(diagnostics []Diagnostic, severity Severity) int {
	count := 0
	for _, d := range diagnostics {
		if d.Severity == severity {
			count++
		}
	}
	return count
}
