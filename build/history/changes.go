package history

import (
	"cmp"
	"slices"

	"github.com/skillmanac/skillmanac/build/skill"
)

// Departure is a skill that was removed, as it last stood.
type Departure struct {
	ID, Name, Folder string // Folder is the last part of its path.
	Hidden           bool
	commit           int
}

// Departures returns the skills that were removed and that an agent could load
// until then, the hidden ones among them.
func (l *Log) Departures(rootName string) ([]Departure, error) {
	if l == nil {
		return nil, nil
	}
	var departures []Departure
	steps, ends := make([]Step, len(l.removed)), map[Step]int{}
	for i, lineage := range l.removed {
		steps[i], ends[lineage.Last()] = lineage.Last(), lineage.End
	}
	err := l.visitStates(steps, rootName, func(step Step, s *state) {
		if s != nil && (s.Fault == nil || s.Hidden) {
			name := clean(s.Name)
			departures = append(departures, Departure{skill.ID(name, s.Folder), name, s.Folder, s.Hidden, ends[step]})
		}
	})
	return departures, err
}

// Change is one commit's effect on the whole catalogue.
type Change struct {
	Stamp
	Skills  []Touched // In the order that the timelines were given.
	Removed []string  // Names only: a removed skill keeps none of its content.
}

// Touched is a published skill and its revision in a Change.
type Touched struct {
	ID, Name string
	Revision Revision
}

// Named is the timeline of a published skill.
type Named struct {
	ID, Name string
	Timeline Timeline
}

// Changes merges timelines into one entry for each commit, newest first. A
// departure is not a removal while isPresent knows its id: that was a copy, or a
// move made in two commits.
func (t *Teller) Changes(timelines []Named, departures []Departure, isPresent func(id string) bool) []Change {
	if t == nil {
		return nil
	}
	byCommit := map[string]*Change{}
	at := func(commit string) *Change {
		byCommit[commit] = cmp.Or(byCommit[commit], &Change{})
		return byCommit[commit]
	}
	for _, named := range timelines {
		for _, revision := range named.Timeline.Revisions {
			change := at(revision.Commit)
			change.Skills = append(change.Skills, Touched{named.ID, named.Name, revision})
		}
	}
	listed := map[[2]string]bool{}
	for _, gone := range departures {
		commit := t.log.commits[gone.commit]
		if key := [2]string{commit.Hash, gone.Name}; !listed[key] && !gone.Hidden && !isPresent(gone.ID) && t.tells(commit) {
			change := at(commit.Hash)
			change.Removed, listed[key] = append(change.Removed, gone.Name), true
		}
	}
	var changes []Change
	for _, commit := range slices.Backward(t.log.commits) {
		if change := byCommit[commit.Hash]; change != nil {
			change.Stamp = t.stamp(commit)
			changes = append(changes, *change)
		}
	}
	return changes
}
