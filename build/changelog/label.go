package changelog

import (
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// maxLabel is how many bytes of a line are searched for a version and a date.
const maxLabel = 240

type patternSet struct{ version, unreleased, date, timeOfDay, dateCaption, listMarker, versionParts *regexp.Regexp }

var patterns = sync.OnceValue(func() patternSet {
	return patternSet{
		version: regexp.MustCompile(`((?i:(?:\bversion|\bver\.?|\brelease|版本号?)[ :]*v?|\bv\.?))?` +
			`(\d+(?:\.(?:\d+|x\b))*(?:(?:-[a-z]+|[-.]?(?i:alpha|beta|rc))(?:\.?\d+)*|[ab]\d+)?(?:\+[\w.]*\w)?)`),
		unreleased:   regexp.MustCompile(`(?i)\b(?:unreleased|upcoming|next release|not yet released)\b|[未待]发布|[未待]發[布佈]`),
		date:         regexp.MustCompile(datePattern),
		timeOfDay:    regexp.MustCompile(`^(?i)(?:,? +|t)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? *(?:[ap]m)? *(?:z|utc|gmt)? *(?:[+-]\d\d(?::?\d\d)?)?$`),
		dateCaption:  regexp.MustCompile(`(?i)^\PL*(?:date|released?(?: date| on)?|(?:发布|更新)?(?:日期|时间)|发布于)?\PL*$`),
		listMarker:   regexp.MustCompile(`^[ \t]*(?:(?:[-*+]|\d{1,3}[.)])[ \t]+)?`),
		versionParts: regexp.MustCompile(`^(\d+(?:\.\d+)*)(?:-([0-9a-z.-]+)|[._ ]?((?:alpha|beta|rc|pre|dev|post|a|b)\.?\d*))?(?:\+([\w.-]+))?$`),
	}
})

// A label is the version, date or "Unreleased" that a title holds.
type label struct {
	version, date string
	unreleased    bool
	leads         bool // No word comes before it.
	certain       bool // It cannot be a section number or a quantity, as "2.1" can.
	length        int  // How many bytes of the text it takes up, when it leads.
}

func (l label) entry(title string, line int) Entry {
	return Entry{Title: title, Version: l.version, Date: l.date, Unreleased: l.unreleased, Line: line}
}

// readLabel finds the release that s names.
func readLabel(s string) (l label, ok bool) {
	s = s[:min(len(s), maxLabel)]
	folded := fold(s)
	rest := []byte(folded) // What has been understood is blanked out of it.
	var taken [][]int
	take := func(span []int) {
		copy(rest[span[0]:], strings.Repeat(" ", span[1]-span[0]))
		taken = append(taken, span)
	}
	// The target of a link is no part of the label.
	if from := strings.Index(folded, "]("); from >= 0 {
		take([]int{from, from + max(strings.IndexByte(folded[from:], ')'), 0)})
		taken = nil
	}
	if span, day := findDate(string(rest)); span != nil {
		if take(span); !day.IsZero() {
			l.date = day.Format(time.DateOnly)
		}
		l.certain = true
	}
	for _, m := range patterns().version.FindAllSubmatchIndex(rest, -1) {
		number, marked := string(rest[m[4]:m[5]]), m[2] >= 0
		certain := marked || strings.Count(number, ".") > 1
		glued := m[1] < len(rest) && (rest[m[1]] == '%' || rest[m[1]] < utf8.RuneSelf && unicode.IsLetter(rune(rest[m[1]])))
		if !glued && (certain || strings.Contains(number, ".") && !hasWord(rest[:m[0]])) {
			take(m)
			l.version, l.certain = number, l.certain || certain
			break
		}
	}
	if span := patterns().unreleased.FindIndex(rest); span != nil && !hasWord(rest[:span[0]]) {
		take(span)
		l.unreleased, l.certain = true, true
	}
	for _, span := range taken {
		if !hasWord(rest[:span[0]]) {
			l.leads, l.length = true, max(l.length, span[1])
		}
	}
	l.length = unfoldedLength(s, folded[:l.length])
	return l, len(taken) > 0
}

// dateLine returns the date of a body that starts with a line such as
// "Released: 2025-03-09", or "".
func dateLine(body string) string {
	line, _, _ := strings.Cut(body[:min(len(body), maxLabel)], "\n")
	line = fold(line)
	span, day := findDate(line)
	if day.IsZero() || !patterns().dateCaption.MatchString(line[:span[0]]) || hasWord([]byte(line[span[1]:])) {
		return ""
	}
	return day.Format(time.DateOnly)
}

func hasWord(s []byte) bool {
	return strings.ContainsFunc(string(s), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// fold replaces full-width characters and odd spaces with ASCII, one for one.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Pd, r):
			return '-'
		case r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianFullwidth:
			return width.LookupRune(r).Narrow()
		}
		return r
	}, s)
}

// unfoldedLength returns how many bytes of s were folded into prefix.
func unfoldedLength(s, prefix string) int {
	left := utf8.RuneCountInString(prefix)
	for i := range s {
		if left--; left < 0 {
			return i
		}
	}
	return len(s)
}
