package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skillmanac/skillmanac/build/text"
)

// bareLinkParser links URLs and e-mail addresses in running text. goldmark's
// own tries a match at every space, and needs one before a link, which CJK text
// does not have. This one waits for the ":", "." or "@" and looks back.
type bareLinkParser struct{ triggers []byte }

func (p bareLinkParser) Trigger() []byte { return p.triggers }

func (bareLinkParser) Parse(parent ast.Node, block source.Reader, pc parser.Context) ast.Node {
	_, segment := block.PeekLine()
	last, ok := parent.LastChild().(*ast.Text)
	if !ok || last.Segment.Stop != segment.Start || pc.IsInLinkLabel() {
		return nil
	}
	s := stateOf(pc)
	before, rest := s.text[last.Segment.Start:segment.Start], s.text[segment.Start:segment.Stop]
	back, ahead, scheme := findBareLink(before, rest)
	if ahead == 0 {
		return nil
	}
	start := segment.Start - back
	last.Segment.Stop = start
	block.Advance(ahead)

	link, label := ast.NewLink(), source.NewSegment(start, segment.Start+ahead)
	link.Destination = []byte(scheme + s.text[label.Start:label.Stop])
	link.AppendChild(link, ast.NewTextSegment(label))
	link.SetPos(start)
	return link
}

// findBareLink returns how far a link reaches back into before and ahead into
// rest, and the scheme that its text lacks. Without a link, ahead is 0.
func findBareLink(before, rest string) (back, ahead int, scheme string) {
	if rest[0] == '@' {
		user := before[len(strings.TrimRightFunc(before, isUserRune)):]
		host := hostAt(rest[1:])
		after := rest[1+len(host):]
		// What is left out here is "package@1.2.3" and "git@host.org:path".
		domain := host[strings.LastIndexByte(host, '.')+1:]
		if user == "" || domain == host || len(domain) < 2 || strings.ContainsAny(domain, "0123456789-_") ||
			len(after) > 1 && (after[0] == ':' || after[0] == '/') && !util.IsSpace(after[1]) {
			return 0, 0, ""
		}
		return len(user), 1 + len(host), "mailto:"
	}
	for _, form := range [...]struct{ word, mark, scheme string }{
		{"https", "://", ""}, {"http", "://", ""}, {"www", ".", "http://"},
	} {
		lead, found := strings.CutSuffix(before, form.word)
		if !found || !strings.HasPrefix(rest, form.mark) || lead != "" && isUserRune(rune(lead[len(lead)-1])) {
			continue
		}
		address := rest[len(form.mark):]
		if host := hostAt(address); host == "localhost" || strings.Contains(host, ".") {
			return len(form.word), len(form.mark) + len(host) + pathLength(address[len(host):]), form.scheme
		}
	}
	return 0, 0, ""
}

func isHostRune(r rune) bool {
	return r < utf8.RuneSelf && (util.IsAlphaNumeric(byte(r)) || r == '.' || r == '-' || r == '_')
}

func isUserRune(r rune) bool { return isHostRune(r) || r == '+' }

// hostAt returns the host name that s starts with.
func hostAt(s string) string {
	return strings.TrimRight(s[:len(s)-len(strings.TrimLeftFunc(s, isHostRune))], ".-_")
}

// pathLength returns how much of s, which follows a host, belongs to the URL.
// Punctuation that ends a sentence does not, nor a bracket opened before it.
func pathLength(s string) int {
	if s == "" || !strings.ContainsRune("/?#:", rune(s[0])) {
		return 0
	}
	length, depth, previous := 0, 0, rune(0)
	for i, r := range s {
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r >= utf8.RuneSelf:
			// CJK text is part of a path only where a segment or a value starts with it.
			if !isWord(r) || text.IsHidden(previous, r) || text.IsCJK(r) && previous < utf8.RuneSelf && !strings.ContainsRune("/=#-_", previous) {
				return length
			}
		case unicode.IsControl(r) || strings.ContainsRune(" <>\"`\\", r):
			return length
		}
		if depth < 0 {
			break
		}
		if !strings.ContainsRune("?!.,:;*_~'([", r) {
			length = i + utf8.RuneLen(r)
		}
		previous = r
	}
	return length
}
