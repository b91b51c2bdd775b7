package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// A Section is a heading and what it governs.
type Section struct {
	Heading Heading
	Source  string // The Markdown up to the next heading of the same level or above.
	Line    int    // The line on which Source starts.
}

// Sections returns the outermost sections whose heading matches. The title that
// match is given is the [Title] of the heading's text.
func (d *Document) Sections(match func(title string) bool) []Section {
	var sections []Section
	for i := 0; i < len(d.headings); {
		heading, line := d.headings[i], d.headingEnds[i]+1
		if i++; !match(Title(heading.Text)) {
			continue
		}
		for i < len(d.headings) && d.headings[i].Level > heading.Level {
			i++
		}
		start, end := d.lineStart(line), len(d.source)
		if i < len(d.headings) {
			end = max(start, d.lineStart(d.headings[i].Line))
		}
		sections = append(sections, Section{Heading: heading, Source: d.source[start:end], Line: line})
	}
	return sections
}

// Title returns a heading's text in the form that is compared: in lower case,
// with straight apostrophes, and without emoji, numbering or the punctuation at
// its ends. "2. 🚀 When to Use：" gives "when to use".
func Title(heading string) string {
	title := text.OneLine(strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case r >= 0x2000 && (unicode.In(r, unicode.So, unicode.Sk, unicode.Me, unicode.Variation_Selector) || r == 'ℹ'),
			r == '\u200d':
			return -1
		}
		return unicode.ToLower(r)
	}, heading))
	title = strings.TrimLeftFunc(withoutNumber(title), isEdge)
	for {
		last, size := utf8.DecodeLastRuneInString(title)
		// A bracket stays while the one that it closes does.
		if size == 0 || !isEdge(last) || unicode.Is(unicode.Pe, last) && strings.ContainsFunc(title, isOpeningBracket) {
			return title
		}
		title = title[:len(title)-size]
	}
}

func isEdge(r rune) bool           { return r == ' ' || unicode.IsPunct(r) && r != '#' }
func isOpeningBracket(r rune) bool { return unicode.Is(unicode.Ps, r) }

// withoutNumber removes numbering such as "1.", "2.3", "(4)", "iv." and "五、".
func withoutNumber(title string) string {
	const separators = ".):、．）：】]"
	start := strings.TrimLeft(title, "(（[【 ")
	for _, digits := range [...]string{"0123456789０１２３４５６７８９①②③④⑤⑥⑦⑧⑨⑩.", "一二三四五六七八九十", "ivx"} {
		rest := strings.TrimLeft(start, digits)
		number := start[:len(start)-len(rest)]
		after, _ := utf8.DecodeRuneInString(rest)
		ends := strings.HasSuffix(number, ".") || strings.ContainsAny(number, "①②③④⑤⑥⑦⑧⑨⑩") ||
			strings.ContainsRune(separators, after) || after == ' ' && digits != "ivx"
		if number != "" && ends && strings.ContainsFunc(rest, unicode.IsLetter) {
			return rest
		}
	}
	return title
}
