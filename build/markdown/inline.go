package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skillmanac/skillmanac/build/text"
)

// emphasisParser reads runs of *, _ and ~. It departs from GFM twice: only two
// tildes strike, and punctuation next to CJK text does not stop a run from
// opening or closing, since that text has no spaces to put around it.
type emphasisParser struct{}

func (emphasisParser) Trigger() []byte { return []byte("*_~") }

func (emphasisParser) Parse(parent ast.Node, block source.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	mark, length := line[0], 1
	for length < len(line) && line[length] == mark {
		length++
	}
	before, after := block.PrecendingCharacter(), ' '
	if length < len(line) {
		after, _ = utf8.DecodeRune(line[length:])
	}
	if length == 1 && (mark == '~' || mark == '_' && isWord(before) && isWord(after)) {
		return nil
	}
	segment = segment.WithStop(segment.Start + length)
	block.Advance(length)
	if mark == '~' && length != 2 {
		return ast.NewTextSegment(segment)
	}
	chargeMark(parent, pc)
	run := parser.ScanDelimiter(line, before, 1, emphasisKind(mark))
	if mark != '_' && (isWide(before) || isWide(after)) {
		run.CanOpen, run.CanClose = !unicode.IsSpace(after), !unicode.IsSpace(before)
	}
	run.Segment = segment
	pc.PushDelimiter(run)
	return run
}

// bareTagParser reads a tag that has no attributes, as nearly all have, so that
// goldmark's slow pattern is run only on the rest.
type bareTagParser struct{}

func (bareTagParser) Trigger() []byte { return []byte("<") }

func (bareTagParser) Parse(_ ast.Node, block source.Reader, pc parser.Context) ast.Node {
	_, segment := block.PeekLine()
	line := stateOf(pc).text[segment.Start:segment.Stop]
	name := strings.TrimPrefix(line[1:], "/")
	rest := strings.TrimLeftFunc(name, isTagNameRune)
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) || !strings.HasPrefix(rest, ">") {
		return nil
	}
	length := len(line) - len(rest) + len(">")
	block.Advance(length)
	return markupNode(line[:length])
}

// emphasisKind tells goldmark what a pair of runs of one mark makes.
type emphasisKind byte

func (k emphasisKind) IsDelimiter(b byte) bool { return b == byte(k) }

func (emphasisKind) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (k emphasisKind) OnMatch(length int) ast.Node {
	if k == '~' {
		return gfm.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isWide reports whether r is CJK text or its punctuation.
func isWide(r rune) bool {
	return r >= 0x3000 && r <= 0x303F || r >= 0xFF00 && r <= 0xFFEF || text.IsCJK(r)
}

// unescape resolves Markdown's backslash escapes and character references.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '&') < 0 {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && util.IsPunct(s[i+1]) {
			i++
		} else if value, length := characterReference(s[i:]); length > 0 {
			out.WriteString(value)
			i += length - 1
			continue
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

// characterReference reads the "&name;" or "&#1;" that s starts with, if any.
func characterReference(s string) (value string, length int) {
	const longest = len("&CounterClockwiseContourIntegral;")
	if s[0] != '&' {
		return "", 0
	}
	name, _, closed := strings.Cut(s[1:min(len(s), longest)], ";")
	if !closed {
		return "", 0
	}
	length = len(name) + len("&;")
	if entity, ok := util.LookUpHTML5EntityByName(name); ok {
		return string(entity.Characters), length
	}
	if strings.HasPrefix(name, "#") && strings.Trim(name, "#xX") != "" && len(name) <= len("#x10FFFF") {
		if value = html.UnescapeString(s[:length]); utf8.RuneCountInString(value) == 1 {
			return value, length
		}
	}
	return "", 0
}

// codeText returns what a code span says, on one line.
func (d *Document) codeText(span *ast.CodeSpan) string {
	var code string
	if only, ok := span.FirstChild().(*ast.Text); ok && only.NextSibling() == nil {
		code = d.source[only.Segment.Start:only.Segment.Stop]
	} else {
		var lines source.Segments
		for n := span.FirstChild(); n != nil; n = n.NextSibling() {
			lines.Append(n.(*ast.Text).Segment)
		}
		code = joinLines(d.source, &lines)
	}
	if strings.Contains(code, `\|`) && inTableCell(span) {
		code = strings.ReplaceAll(code, `\|`, "|")
	}
	return strings.ReplaceAll(code, "\n", " ")
}

func inTableCell(n ast.Node) bool {
	for n.Type() == ast.TypeInline {
		n = n.Parent()
	}
	return n.Kind() == gfm.KindTableCell
}
