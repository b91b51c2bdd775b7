package changelog

import (
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
)

// lineStarts returns the list items, lines and table rows that start with a release.
func (r reader) lineStarts() []start {
	var (
		starts []start
		header = -1 // The line of the latest table's header.
		names  []string
	)
	blocks := r.doc.Blocks()
	for i, b := range blocks {
		end := len(r.lines)
		if i+1 < len(blocks) {
			end = blocks[i+1].Line
		}
		switch b.Kind {
		case markdown.Row:
			if end <= b.Line || strings.HasPrefix(strings.TrimSpace(r.lines[b.Line]), "<") {
				continue // It is HTML.
			}
			if b.Line+1 < end && isDelimiterRow(r.lines[b.Line+1]) {
				header, names = b.Line, cells(r.lines[b.Line])
			} else if s, ok := r.rowStart(b.Line, names); ok {
				if header >= 0 && header == b.Line-2 {
					s.from = header
				}
				starts = append(starts, s)
			}
		case markdown.Item, markdown.Paragraph:
			for n := b.Line; n < end && strings.TrimSpace(r.lines[n]) != ""; n++ {
				// What is indented under an entry belongs to it.
				if len(starts) > 0 && indentOf(r.lines[n]) > indentOf(r.lines[starts[len(starts)-1].Line]) {
					break
				}
				if s, ok := r.itemStart(n); ok {
					starts = append(starts, s)
				}
			}
		}
	}
	return starts
}

// itemStart reads a line such as "- **1.2.0** (2025-03-09): what changed".
func (r reader) itemStart(n int) (start, bool) {
	marker := patterns().listMarker.FindString(r.lines[n])
	line := strings.TrimSpace(r.lines[n][len(marker):])
	l, ok := readLabel(line)
	if !ok || !l.leads {
		return start{}, false
	}
	title, rest := cutLabel(line, l.length)
	// With nothing to set it off, "1.5 times faster" is only a sentence.
	if !l.certain && rest != "" && title+" "+rest == line {
		return start{}, false
	}
	// A date that comes later in the sentence need not be the release's.
	l, ok = readLabel(title)
	s := start{Entry: l.entry(plain(title), n), from: n, to: n + 1, indent: len(marker)}
	s.Body = rest
	return s, ok
}

// cutLabel cuts line after a label of the given length, and after the emphasis
// and brackets that the label is inside.
func cutLabel(line string, length int) (label, rest string) {
	for _, pair := range [...][2]string{
		{"[", "]"}, {"(", ")"}, {"（", "）"}, {"【", "】"}, {"`", "`"}, {"**", "**"}, {"__", "__"}, {"*", "*"}, {"_", "_"},
	} {
		opened := strings.Count(line[:length], pair[0])
		inside := opened > strings.Count(line[:length], pair[1]) || pair[0] == pair[1] && opened%2 == 1
		if i := strings.Index(line[length:], pair[1]); inside && i >= 0 {
			length += i + len(pair[1])
			if pair[0] == "[" && strings.HasPrefix(line[length:], "(") {
				length++ // The next pair takes in the link's target.
			}
		}
	}
	return line[:length], strings.TrimLeft(line[length:], " \t:：-–—－,，")
}

// rowStart reads a table row that has a release in one of its first two cells.
func (r reader) rowStart(n int, names []string) (start, bool) {
	var title, notes, named []string
	for i, cell := range cells(r.lines[n]) {
		_, isDate := ParseDate(strings.Trim(cell, "*_`"))
		l, ok := readLabel(cell)
		isLabel := ok && l.leads && i < 2 && (len(title) == 0 || l.length+len("**") >= len(fold(cell)))
		switch {
		case isLabel || isDate && len(title) == 1:
			title = append(title, plain(cell))
		case cell == "":
		case i < len(names) && names[i] != "" && len(names[i]) <= maxLabel:
			notes, named = append(notes, cell), append(named, "- "+names[i]+": "+cell)
		default:
			notes, named = append(notes, cell), append(named, "- "+cell)
		}
	}
	l, ok := readLabel(strings.Join(title, " "))
	s := start{Entry: l.entry(strings.Join(title, " "), n), from: n, to: n + 1}
	if len(notes) > 1 {
		notes = named
	}
	s.Body = strings.Join(notes, "\n")
	return s, ok
}

// cells splits a table row at its unescaped bars.
func cells(row string) []string {
	row = strings.TrimPrefix(strings.TrimSpace(row), "|")
	var out []string
	from := 0
	for i := range len(row) {
		if row[i] == '|' && (i == 0 || row[i-1] != '\\') {
			out, from = append(out, strings.TrimSpace(row[from:i])), i+1
		}
	}
	return append(out, strings.TrimSpace(row[from:]))
}

func isDelimiterRow(line string) bool {
	return strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
}

// plain returns a label without its Markdown.
func plain(label string) string {
	if headings := markdown.Parse("# "+label, 0).Headings(); len(headings) > 0 {
		label = headings[0].Text
	}
	return strings.TrimRight(label, " :：")
}
