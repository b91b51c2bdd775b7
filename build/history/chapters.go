package history

import (
	"cmp"
	"slices"
	"time"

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
// first. Each side keeps its own order, and nothing of either is dropped.
func Chapters(entries []Entry, notes []changelog.Entry) []Chapter {
	told := chaptersOf(entries)
	if len(told) > 0 && len(notes) > 1 && isLater(chapterOf(&notes[len(notes)-1]), chapterOf(&notes[0])) {
		notes = slices.Clone(notes)
		slices.Reverse(notes) // The author adds at the end.
	}
	// partner gives the note of each chapter, and paired says which notes have one.
	partner, paired := make([]int, len(told)), make([]bool, len(notes))
	for i := range told {
		partner[i] = -1
		for n := 0; n < len(notes) && partner[i] < 0; n++ {
			if !paired[n] && told[i].isAbout(notes[n]) {
				partner[i], paired[n], told[i].Note = n, true, &notes[n]
			}
		}
	}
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
		merged = append(merged, chapter)
	}
	takeNotes(func() bool { return true })
	return merged
}

func chaptersOf(entries []Entry) (chapters []Chapter) {
	for _, e := range entries {
		next := Chapter{Version: e.Version, Unreleased: e.Commit == ""}
		if !next.Unreleased {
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
