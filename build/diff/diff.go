// Package diff compares two texts for a reviewer: by line, and in prose by word
// too. Applying a diff to the old text always gives the new one, and the cost
// grows in step with the input.
//
// # CSS classes
//
//	div.diff          a whole diff
//	div.hunk          a run of lines, each of them a p that needs white-space: pre-wrap
//	p.add, p.del      an added or removed line; a line of context has no class
//	p.eof             says that the line above has no line end
//	span.hidden-char  the code point of an invisible character
//
// A line's numbers are in data-old and data-new, where it has them. An added or
// removed line starts with <b>+</b> or <b>−</b>, so colour is not the only sign,
// and a line of context leaves that column to the style sheet. Changed words are
// in ins and del.
package diff

import (
	"slices"
	"strings"
)

const (
	// MaxBytes is the size of the largest text that is compared.
	MaxBytes = 4 << 20
	// MaxLines is the most lines that a diff shows, context included.
	MaxLines = 4000
	// MaxShownBytes is the most text that a diff shows.
	MaxShownBytes = 512 << 10
	// MaxWordBytes is the size of the longest line, or text, that is compared by word.
	MaxWordBytes = 16 << 10

	contextLines = 3
)

// Kind says which of the two texts something is in.
type Kind int

// The kinds of line and piece.
const (
	Same Kind = iota
	Added
	Removed
)

// A Diff is the difference between two texts. It is plain data.
type Diff struct {
	Hunks          []Hunk
	Added, Removed int // Counts of lines. Both are 0 past MaxBytes.
	// TooLarge says that the texts differ, but a limit leaves the diff no hunks.
	TooLarge bool
}

// A Hunk is a run of changed lines with three lines of context on each side.
type Hunk struct{ Lines []Line }

// A Line is one line of either text.
type Line struct {
	Kind      Kind
	Old, New  int    // Its numbers from 1, or 0 in the text that lacks it.
	Spans     []Span // Together they are the line, without its end.
	NoLineEnd bool   // It is a text's last line, and no "\n" follows it.
}

// A Span is a part of a line.
type Span struct {
	Text    string
	Changed bool // The other text lacks these words here.
}

// Compare returns the difference between two decoded texts. In prose, changed
// lines that are much alike also have their changed words marked, even where a
// paragraph was wrapped anew.
func Compare(before, after string, prose bool) Diff {
	if before == after {
		return Diff{}
	}
	if max(len(before), len(after)) > MaxBytes {
		return Diff{TooLarge: true}
	}
	a, b := splitLines(before), splitLines(after)
	edits := align(a, b)
	var d Diff
	for _, e := range edits {
		d.Removed += e.oldEnd - e.oldStart
		d.Added += e.newEnd - e.newStart
	}
	groups := group(edits)
	if !fits(groups, a, b) {
		d.TooLarge = true
		return d
	}
	for _, g := range groups {
		d.Hunks = append(d.Hunks, newHunk(g, a, b, prose))
	}
	return d
}

func splitLines(s string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(s, "\n")+1), strings.Lines(s))
}

// group puts together the edits whose context would touch.
func group(edits []edit) [][]edit {
	var groups [][]edit
	first := 0
	for i, e := range edits {
		if i+1 == len(edits) || edits[i+1].oldStart-e.oldEnd > 2*contextLines {
			groups, first = append(groups, edits[first:i+1]), i+1
		}
	}
	return groups
}

// reach returns the old lines that a group shows, of total.
func reach(group []edit, total int) (start, end int) {
	return max(group[0].oldStart-contextLines, 0), min(group[len(group)-1].oldEnd+contextLines, total)
}

// fits reports whether the groups are within the limits on what is shown.
func fits(groups [][]edit, a, b []string) bool {
	lines, bytes := 0, 0
	count := func(shown []string) {
		for _, line := range shown {
			lines, bytes = lines+1, bytes+len(line)
		}
	}
	for _, g := range groups {
		start, end := reach(g, len(a))
		count(a[start:end])
		for _, e := range g {
			count(b[e.newStart:e.newEnd])
		}
	}
	return lines <= MaxLines && bytes <= MaxShownBytes
}

func newHunk(group []edit, a, b []string, prose bool) Hunk {
	i, end := reach(group, len(a))
	j := group[0].newStart - (group[0].oldStart - i)
	size := end - i
	for _, e := range group {
		size += e.newEnd - e.newStart
	}
	lines, spans := make([]Line, 0, size), make([]Span, size)
	add := func(kind Kind, oldNumber, newNumber int, line string) {
		n := len(lines)
		content, ends := strings.CutSuffix(line, "\n")
		spans[n].Text = content
		lines = append(lines, Line{Kind: kind, Old: oldNumber, New: newNumber, Spans: spans[n : n+1 : n+1], NoLineEnd: !ends})
	}
	contextUpTo := func(stop int) {
		for ; i < stop; i, j = i+1, j+1 {
			add(Same, i+1, j+1, a[i])
		}
	}
	for _, e := range group {
		contextUpTo(e.oldStart)
		removed := len(lines)
		for ; i < e.oldEnd; i++ {
			add(Removed, i+1, 0, a[i])
		}
		added := len(lines)
		for ; j < e.newEnd; j++ {
			add(Added, 0, j+1, b[j])
		}
		if prose {
			markWords(lines[removed:added], lines[added:])
		}
	}
	contextUpTo(end)
	return Hunk{lines}
}
