// Package highlight turns source code into compact HTML. The text of that HTML
// is always the code itself, the same code always gives the same HTML, and the
// cost is at most linear in the code's size.
//
// Chroma's rule tables describe the languages. This package runs them itself,
// to the same tokens, because chroma's own driver is slow and lets a time-out
// decide whether a rule matches.
//
// A token is an <i> element with one of these classes:
//
//	k  keyword             f  function, class or decorator   h   heading or diff hunk
//	s  string              b  builtin or type                gi  inserted
//	c  comment             t  tag, key or attribute          gd  deleted
//	n  number or constant  v  variable
package highlight

import (
	"strings"
	"sync"
)

const (
	// MaxSize is the most bytes of code that are highlighted. More is plain text.
	MaxSize = 512 << 10

	// MaxLineLength is the most bytes in a line of highlighted code. Code with a
	// longer line was written by a machine, and is plain text.
	MaxLineLength = 16 << 10

	// StepsPerByte bounds the work of matching. Where code has used up this many
	// steps for each of its bytes, the rest of it is plain text. A rule that needs
	// over an eighth of them for one match does not apply there.
	StepsPerByte = 256

	// spareBytes pads short code's budget, which is too small to average out.
	spareBytes = 256
)

// AppendBlock appends the inner HTML of a <pre><code> element for a fenced
// block. The label is the fence's language word, and may be unknown or empty.
// The code is decoded text with "\n" line ends.
func AppendBlock(dst []byte, label, code string) []byte {
	return appendCode(writer{html: dst, code: code}, languages().byLabel(label))
}

// AppendFile appends the inner HTML of a <pre><code> element for a whole file,
// in the language that [Language] names. Each line starts with an empty link to
// itself, such as "#L12", outside any token.
func AppendFile(dst []byte, path, code string) []byte {
	return appendCode(writer{html: dst, code: code, numbered: true}, languages().ofFile(path, code))
}

// Language returns the display name of a file's language, such as "Python", or
// "" for plain text. The name in its slash-separated path decides, else its shebang.
func Language(path, code string) string {
	if language := languages().ofFile(path, code); language != nil {
		return language.name
	}
	return ""
}

// scanners lets calls reuse the room for tokens, which is larger than the code.
var scanners = sync.Pool{New: func() any { return new(scanner) }}

func appendCode(w writer, language *language) []byte {
	if language == nil || !withinLimits(w.code) {
		return w.writeAll(nil)
	}
	s := scanners.Get().(*scanner)
	defer scanners.Put(s)
	return w.writeAll(s.scan(language, w.code))
}

func withinLimits(code string) bool {
	if len(code) > MaxSize {
		return false
	}
	for len(code) > MaxLineLength {
		lineEnd := strings.LastIndexByte(code[:MaxLineLength+1], '\n')
		if lineEnd < 0 {
			return false
		}
		code = code[lineEnd+1:]
	}
	return true
}
