// Package changeset is the review of a pull request: which skills it adds,
// removes and changes, and which requests then go to another skill. Authors'
// text stays text in each of its forms.
package changeset

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Changeset is the difference between two states of a catalogue.
type Changeset struct {
	Ref     string                 `json:"ref"`
	Base    string                 `json:"base"` // The merge base.
	Skills  []Skill                `json:"skills"`
	Routing []trigger.WinnerChange `json:"routing"`
}

// Skill is the change to one skill. A removed one has no Review.
type Skill struct {
	ID        string        `json:"id"`
	Folder    string        `json:"path"`
	MovedFrom string        `json:"moved_from,omitempty"`
	Status    review.Status `json:"status"`
	// HasErrors says that the skill would be left out, and so has no Review.
	HasErrors bool `json:"has_errors,omitempty"`
	// HadErrors says that it was left out before, and is reviewed as if new.
	HadErrors bool `json:"had_errors,omitempty"`
	review.Review
}

// WriteJSON writes the changeset as one object.
func (c Changeset) WriteJSON(w io.Writer) error {
	c.Skills, c.Routing = append([]Skill{}, c.Skills...), append([]trigger.WinnerChange{}, c.Routing...)
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c)
}

func (c Changeset) counts() string {
	if len(c.Skills) == 0 {
		return "No skill changed"
	}
	count := map[review.Status]int{}
	for _, s := range c.Skills {
		count[s.Status]++
	}
	return fmt.Sprintf("Skills: %d added, %d changed, %d removed", count[review.Added], count[review.Changed], count[review.Removed])
}

// notes lists what a reviewer must know of a skill, the weightiest first.
func (s Skill) notes() (notes []review.Note) {
	if s.HasErrors {
		notes = append(notes, review.Note{Label: "It has errors and would be left out; skillmanac check lists them"})
	}
	if s.HadErrors {
		notes = append(notes, review.Note{Label: "It had errors before, so it is shown as new"})
	}
	if s.MovedFrom != "" {
		notes = append(notes, review.Note{Label: "Moved", Change: &review.Change{Before: s.MovedFrom, After: s.Folder}})
	}
	return append(notes, s.Notes()...)
}

// valuesOf returns what a note quotes, and what goes between two values.
func valuesOf(n review.Note) (values []string, joiner string) {
	if n.Change != nil {
		return []string{n.Change.Before, n.Change.After}, " → "
	}
	return n.Values, ", "
}

// extent says how much of a file changed.
func extent(f review.File) string {
	switch {
	case f.Status == review.Renamed:
		return "renamed"
	case f.Diff != nil && f.Diff.Added+f.Diff.Removed > 0:
		return fmt.Sprintf("%s, +%d −%d", f.Status, f.Diff.Added, f.Diff.Removed)
	case f.Status == review.Changed && f.SizeBefore != f.SizeAfter:
		return fmt.Sprintf("changed, %d → %d bytes", f.SizeBefore, f.SizeAfter)
	case f.ModeChanged:
		return "mode changed"
	}
	return string(f.Status)
}

func verdict(change trigger.WinnerChange) string {
	switch {
	case change.Passed == change.WasPassed:
		return ""
	case change.Passed:
		return " (now passes)"
	}
	return " (now fails)"
}
