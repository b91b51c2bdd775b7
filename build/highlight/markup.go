package highlight

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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

// A writer marks up code from its start to its end.
type writer struct {
	html     []byte
	code     string
	numbered bool
	done     int // The length of the code written so far.
	line     int
}

// writeAll appends all of the code. Text that no token covers is bare, and text
// that two cover belongs to the first.
func (w *writer) writeAll(tokens []token) []byte {
	current, end := "", 0
	for _, t := range tokens {
		next := class(t.kind)
		if next == "" || t.end <= end {
			continue
		}
		if next != current || t.start > end {
			w.write(current, end)
			w.write("", min(t.start, len(w.code)))
			current = next
		}
		end = min(t.end, len(w.code))
	}
	w.write(current, end)
	w.write("", len(w.code))
	return w.html
}

// write appends the code up to end in one class. Numbered lines each get their
// own element, so that a line's anchor is never inside one.
func (w *writer) write(class string, end int) {
	for w.done < end {
		if !w.numbered {
			w.element(class, end-w.done)
			return
		}
		if w.done == 0 || w.code[w.done-1] == '\n' {
			w.anchor()
		}
		line, _, broken := strings.Cut(w.code[w.done:end], "\n")
		w.element(class, len(line))
		if broken {
			w.html = append(w.html, '\n')
			w.done++
		}
	}
}

// element appends the next size bytes of the code in one class.
func (w *writer) element(class string, size int) {
	switch {
	case size == 0:
	case class == "":
		w.escape(size)
	default:
		w.html = append(append(append(w.html, "<i class="...), class...), '>')
		w.escape(size)
		w.html = append(w.html, "</i>"...)
	}
}

func (w *writer) escape(size int) {
	start := w.done
	w.done += size
	if w.code[start] < utf8.RuneSelf {
		w.html = text.AppendHTML(w.html, w.code[start:w.done])
		return
	}
	// Whether a joiner counts as hidden depends on the character before it, so
	// that character is escaped with the rest and then cut off again.
	_, before := utf8.DecodeLastRuneInString(w.code[:start])
	at := len(w.html)
	cut := len(text.AppendHTML(w.html, w.code[start-before:start]))
	w.html = slices.Delete(text.AppendHTML(w.html, w.code[start-before:w.done]), at, cut)
}

func (w *writer) anchor() {
	w.line++
	var digits [20]byte
	number := strconv.AppendInt(digits[:0], int64(w.line), 10)
	w.html = append(append(w.html, `<a id="L`...), number...)
	w.html = append(append(w.html, `" href="#L`...), number...)
	w.html = append(w.html, `" aria-hidden="true" tabindex="-1"></a>`...)
}
