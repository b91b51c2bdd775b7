// Package changelog reads the release notes that authors write by hand: Keep a
// Changelog, and the looser headings, lists and tables that people also use.
//
// Entries keep the file's order, a date is never guessed, and text that is not
// understood stays in the introduction or in a body. It emits no HTML.
package changelog

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
)

// A Log is a parsed changelog.
type Log struct {
	// Intro is the Markdown before the first entry, less a title that says no
	// more than "Changelog".
	Intro   string
	Entries []Entry
}

// An Entry is what an author wrote about one version or one day.
type Entry struct {
	Title      string // The whole heading, or the label of an item or row, as plain text.
	Version    string // It has no leading "v", and may be empty.
	Date       string // It is YYYY-MM-DD, or empty when absent or ambiguous.
	Unreleased bool
	Body       string // Markdown.
	Line       int    // The line of the title.
}

// A start is where an entry begins.
type start struct {
	Entry        // Its Body is the part that shares a line with the title.
	from, to int // It replaces these lines, which count from 0.
	indent   int // The lines after it are indented by this much.
}

// A reader holds one changelog, with its lines counted from 0.
type reader struct {
	doc   *markdown.Document
	lines []string
}

// Parse reads the decoded text of a changelog file, or the source of a section,
// whose first line has the given number. Entries are headings if any heading names
// a release, and otherwise the items, lines and table rows that start with one.
func Parse(source string, firstLine int) Log {
	r := reader{markdown.Parse(source, 0), strings.Split(source, "\n")}
	starts := r.headingStarts()
	if len(starts) == 0 {
		starts = r.lineStarts()
	}
	end := func(next int) int {
		if next < len(starts) {
			return starts[next].from
		}
		return len(r.lines)
	}
	log := Log{Intro: r.intro(end(0))}
	for i, s := range starts {
		body := []string{s.Body}
		for _, line := range r.lines[s.to:max(s.to, end(i+1))] {
			body = append(body, line[min(s.indent, indentOf(line)):])
		}
		s.Body, s.Line = join(body), s.Line+firstLine
		if s.Date == "" && !s.Unreleased {
			s.Date = dateLine(s.Body)
		}
		log.Entries = append(log.Entries, s.Entry)
	}
	return log
}

func (r reader) intro(end int) string {
	from := 0
	if headings := r.doc.Headings(); len(headings) > 0 {
		title := headings[0]
		if title.Line < end && join(r.lines[:title.Line]) == "" && r.isOnlyHeading(title) &&
			slices.Contains(sectionTitles, markdown.Title(title.Text)) {
			from = min(r.after(title), end)
		}
	}
	return join(r.lines[from:end])
}

// isOnlyHeading reports whether h is Markdown with a line to itself, so that the
// line can be replaced by h's text. An HTML heading may share its line.
func (r reader) isOnlyHeading(h markdown.Heading) bool {
	line := strings.TrimSpace(r.lines[h.Line])
	return strings.HasPrefix(line, "#") || !strings.HasPrefix(line, "<") && r.after(h) > h.Line+1
}

// after returns the line that follows a heading and its underline.
func (r reader) after(h markdown.Heading) int {
	next := h.Line + 1
	if next < len(r.lines) && !strings.HasPrefix(strings.TrimSpace(r.lines[h.Line]), "#") {
		if under := strings.TrimSpace(r.lines[next]); under != "" && strings.Trim(under, "=-") == "" {
			return next + 1
		}
	}
	return next
}

// headingStarts returns the headings that name a release.
func (r reader) headingStarts() []start {
	var starts []start
	level, titled := 0, false
	for i, h := range r.doc.Headings() {
		l, ok := readLabel(h.Text)
		if !ok || !r.isOnlyHeading(h) {
			continue
		}
		if deeper := len(starts) > 0 && h.Level > level; deeper && titled {
			// The first heading was the file's title, as in "Tool v2.0 changes".
			starts = starts[:0]
		} else if deeper && (!l.leads || !l.certain) {
			continue
		}
		level, titled = h.Level, i == 0 && !l.leads
		starts = append(starts, start{Entry: l.entry(h.Text, h.Line), from: h.Line, to: r.after(h)})
	}
	return starts
}

// join puts lines together, without blank ones at either end or a closing rule.
func join(lines []string) string {
	isBlank := func(i int) bool { return strings.TrimSpace(lines[i]) == "" }
	for len(lines) > 0 && isBlank(0) {
		lines = lines[1:]
	}
	for last, line := range slices.Backward(lines) {
		isRule := strings.TrimSpace(line) == "---" && (last == 0 || isBlank(last-1))
		if !isBlank(last) && !isRule {
			break
		}
		lines = lines[:last]
	}
	return strings.TrimRight(strings.Join(lines, "\n"), " \t")
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
