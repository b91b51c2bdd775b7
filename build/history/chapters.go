package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/skillmanac/skillmanac/build/changelog"
)

// Chapter is a stretch of a skill's past: a version, the changes not yet
// released or, where there are no versions, a day. It has a Note, Entries or both.
type Chapter struct {
	Version, Date string // Either may be "". Date is YYYY-MM-DD.
	Unreleased    bool
	Note          *changelog.Entry // What the author wrote about it.
	Entries       []Entry          // Newest first.
}

// Chapters merges revisions with an author's notes into one timeline, newest
// first. Nothing of either is dropped, and each keeps its own order, except that
// a note about a revision goes with it. Notes that run from old to new are read
// from the end, if there are revisions to fit them to.
func Chapters(entries []Entry, notes []changelog.Entry) []Chapter {
	told := chaptersOf(entries)
	if len(told) > 0 && runsOldToNew(notes) {
		notes = slices.Clone(notes)
		slices.Reverse(notes)
	}
	partner, paired := pairNotes(told, notes)
	var merged []Chapter
	next := 0
	takeNotes := func(while func() bool) {
		for ; next < len(notes) && while(); next++ {
			if !paired[next] {
				merged = append(merged, chapterOf(&notes[next]))
			}
		}
	}
	for i, chapter := range told {
		takeNotes(func() bool {
			if partner[i] >= 0 {
				return next <= partner[i]
			}
			return !paired[next] && !isLater(chapter, chapterOf(&notes[next]))
		})
		if partner[i] >= 0 {
			chapter.Note = &notes[partner[i]]
		}
		merged = append(merged, chapter)
	}
	takeNotes(func() bool { return true })
	return merged
}

func runsOldToNew(notes []changelog.Entry) bool {
	rises := 0
	for i := 1; i < len(notes); i++ {
		if above, below := chapterOf(&notes[i-1]), chapterOf(&notes[i]); isLater(below, above) {
			rises++
		} else if isLater(above, below) {
			rises--
		}
	}
	return rises > 0
}

// pairNotes returns the note of each chapter, or -1, and which notes are taken.
// A version is surer evidence than a day, so versions go first.
func pairNotes(told []Chapter, notes []changelog.Entry) (partner []int, paired []bool) {
	partner, paired = slices.Repeat([]int{-1}, len(told)), make([]bool, len(notes))
	// A key only narrows the search, since comparing every two versions is slow.
	for _, key := range []func(Chapter) string{Chapter.versionKey, func(c Chapter) string { return c.Date }} {
		alike := map[string][]int{}
		for n := range notes {
			if k := key(chapterOf(&notes[n])); k != "" {
				alike[k] = append(alike[k], n)
			}
		}
		for i, chapter := range told {
			for _, n := range alike[key(chapter)] {
				if partner[i] < 0 && !paired[n] && chapter.isAbout(notes[n]) {
					partner[i], paired[n] = n, true
				}
			}
		}
	}
	return partner, paired
}

// versionKey is what two spellings of a version share: the digits, but for zeros.
func (c Chapter) versionKey() string {
	if c.Unreleased {
		return "unreleased"
	} else if c.Version == "" {
		return ""
	}
	return "v" + strings.Join(strings.FieldsFunc(width.Fold.String(c.Version), func(r rune) bool { return r < '1' || r > '9' }), "")
}

func chaptersOf(entries []Entry) (chapters []Chapter) {
	for _, e := range entries {
		next := Chapter{Version: e.Version, Unreleased: e.Commit == ""}
		if !e.Date.IsZero() {
			next.Date = e.Date.Format(time.DateOnly)
		}
		if last := len(chapters) - 1; last < 0 || chapters[last].Unreleased ||
			cmp.Or(chapters[last].Version, chapters[last].Date) != cmp.Or(next.Version, next.Date) {
			chapters = append(chapters, next)
		}
		last := &chapters[len(chapters)-1]
		last.Entries = append(last.Entries, e)
	}
	return chapters
}

func chapterOf(note *changelog.Entry) Chapter {
	return Chapter{Version: note.Version, Date: note.Date, Unreleased: note.Unreleased, Note: note}
}

func (c Chapter) isAbout(note changelog.Entry) bool {
	switch {
	case c.Unreleased || note.Unreleased:
		return c.Unreleased == note.Unreleased
	case c.Version != "" && note.Version != "":
		return changelog.SameVersion(c.Version, note.Version)
	}
	return c.Date == note.Date
}

// isLater reports whether a is known to come after b.
func isLater(a, b Chapter) bool {
	if a.Unreleased || b.Unreleased {
		return !b.Unreleased
	} else if order, ordered := changelog.CompareVersions(a.Version, b.Version); ordered {
		return order > 0
	}
	return b.Date != "" && a.Date > b.Date
}
