package site

import (
	"time"
	"unicode"

	"github.com/skillmanac/skillmanac/build/text"
)

// link is a label and where it leads. One with no Href is only its text.
type link struct{ Text, Href string }

// folded is a list whose first few are shown, and the Rest on request.
type folded[T any] struct{ First, Rest []T }

// fold never hides a single item, since saying so would take as much room.
func fold[T any](items []T, shown int) folded[T] {
	if len(items) <= shown+1 {
		return folded[T]{First: items}
	}
	return folded[T]{items[:shown], items[shown:]}
}

// capped is the start of a list that may grow with the catalogue.
type capped[T any] struct {
	Items []T
	More  int // How many are not shown.
}

func firstOf[T any](items []T, most int) capped[T] {
	shown := min(len(items), most)
	return capped[T]{items[:shown], len(items) - shown}
}

// limit makes a view of only the items that are shown.
func limit[S, T any](items []S, most int, view func(S) T) capped[T] {
	shown := firstOf(items, most)
	return capped[T]{each(shown.Items, view), shown.More}
}

func each[S, T any](items []S, view func(S) T) []T {
	views := make([]T, len(items))
	for i, item := range items {
		views[i] = view(item)
	}
	return views
}

func visible(texts []string) []string { return each(texts, text.Visible) }

// day returns a date in the zone where it was committed, or "" for none.
func day(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.Format(time.DateOnly)
}

// languageOf returns the lang attribute for an author's text.
func (s *Site) languageOf(prose string) string {
	const sample = 4 << 10
	var han, kana, hangul, letters int
	for _, r := range prose[:min(len(prose), sample)] {
		switch {
		case r < 0x1100:
			if unicode.IsLetter(r) {
				letters++
			}
		case unicode.Is(unicode.Han, r):
			han++
		case unicode.Is(unicode.Hangul, r):
			hangul++
		case text.IsCJK(r):
			kana++
		}
	}
	// A character says as much as several letters, and Chinese prose is full of English terms.
	switch {
	case 5*(han+kana+hangul) <= letters:
		return s.otherLanguage
	case hangul > han+kana:
		return "ko"
	case 5*kana > han:
		return "ja"
	}
	return "zh"
}
