package highlight

import (
	"strconv"
	"strings"

	"github.com/alecthomas/chroma/v2"

	"github.com/skillmanac/skillmanac/build/text"
)

// class returns the CSS class of a kind of token, or "" for bare text.
func class(kind chroma.TokenType) string {
	switch kind {
	case chroma.KeywordConstant, chroma.NameConstant, chroma.NameEntity, chroma.LiteralDate:
		return "n"
	case chroma.KeywordType, chroma.NameBuiltin, chroma.NameBuiltinPseudo, chroma.NameException:
		return "b"
	case chroma.OperatorWord, chroma.CommentPreproc:
		return "k"
	case chroma.CommentPreprocFile:
		return "s"
	case chroma.NameFunction, chroma.NameFunctionMagic, chroma.NameClass, chroma.NameDecorator:
		return "f"
	case chroma.NameTag, chroma.NameAttribute:
		return "t"
	case chroma.GenericHeading, chroma.GenericSubheading:
		return "h"
	case chroma.GenericInserted:
		return "gi"
	case chroma.GenericDeleted:
		return "gd"
	}
	switch {
	case kind.InCategory(chroma.Keyword):
		return "k"
	case kind.InCategory(chroma.Comment):
		return "c"
	case kind.InSubCategory(chroma.LiteralString):
		return "s"
	case kind.InSubCategory(chroma.LiteralNumber):
		return "n"
	case kind.InSubCategory(chroma.NameVariable):
		return "v"
	}
	return ""
}

// appendSpans appends code as HTML. Text after the last span is bare.
func appendSpans(dst []byte, code string, spans []span, numbered bool) []byte {
	page := writer{html: dst, code: code, numbered: numbered}
	current, end := "", 0
	for _, s := range spans {
		if next := class(s.kind); next != current {
			page.write(current, end)
			current = next
		}
		end = s.end
	}
	if current != "" {
		page.write(current, end)
	}
	page.write("", len(code))
	return page.html
}

// A writer marks up code from its start to its end.
type writer struct {
	html     []byte
	code     string
	numbered bool
	done     int // The length of the code written so far.
	line     int
}

// write appends the code up to end in one class. Numbered lines each get their
// own element, so that a line's anchor is never inside one.
func (w *writer) write(class string, end int) {
	for w.done < end {
		piece := w.code[w.done:end]
		if !w.numbered {
			w.element(class, piece)
			return
		}
		if w.done == 0 || w.code[w.done-1] == '\n' {
			w.anchor()
		}
		piece, _, broken := strings.Cut(piece, "\n")
		w.element(class, piece)
		if broken {
			w.html = append(w.html, '\n')
			w.done++
		}
	}
}

func (w *writer) element(class, piece string) {
	w.done += len(piece)
	if class == "" || piece == "" {
		w.html = text.AppendHTML(w.html, piece)
		return
	}
	w.html = append(append(append(w.html, "<i class="...), class...), '>')
	w.html = append(text.AppendHTML(w.html, piece), "</i>"...)
}

func (w *writer) anchor() {
	w.line++
	var digits [20]byte
	number := strconv.AppendInt(digits[:0], int64(w.line), 10)
	w.html = append(append(w.html, `<a id="L`...), number...)
	w.html = append(append(w.html, `" href="#L`...), number...)
	w.html = append(w.html, `" aria-hidden="true" tabindex="-1"></a>`...)
}
