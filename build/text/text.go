// Package text turns authors' bytes into text, and keeps that text inert and
// wholly visible wherever it is shown: in a page or on a terminal.
package text

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as valid UTF-8 with "\n" line ends. A byte order mark
// decides the encoding and is dropped; without one the data is UTF-8. The result
// may share data's memory, so the caller must never change data.
func Decode(data []byte) string {
	if !IsPlainUTF8(data) {
		// These decoders replace what they cannot read, so they never fail.
		data, _, _ = transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
		data = bytes.ToValidUTF8(data, []byte("\uFFFD")) // What follows a UTF-8 mark is passed on unchecked.
	}
	decoded := unsafe.String(unsafe.SliceData(data), len(data))
	if HasCREnds(data) {
		return strings.ReplaceAll(decoded, "\r", "\n")
	}
	return strings.ReplaceAll(decoded, "\r\n", "\n")
}

// HasCREnds reports whether all the lines of data end in a lone carriage return.
// In any other text that character is a hidden one, not a line end.
func HasCREnds(data []byte) bool {
	return bytes.IndexByte(data, '\n') < 0 && bytes.IndexByte(data, '\r') >= 0
}

// IsPlainUTF8 reports whether data is valid UTF-8 with no byte order mark.
func IsPlainUTF8(data []byte) bool {
	return !HasBOM(data) && utf8.Valid(data)
}

// HasBOM reports whether data starts with a UTF-8 byte order mark.
func HasBOM(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\uFEFF"))
}

// IsUTF16 reports whether data starts with a UTF-16 byte order mark.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte{0xFF, 0xFE}) || bytes.HasPrefix(data, []byte{0xFE, 0xFF})
}

// IsBinary applies git's test, a zero byte near the start, except to UTF-16.
func IsBinary(data []byte) bool {
	return !IsUTF16(data) && bytes.IndexByte(data[:min(len(data), 8000)], 0) >= 0
}

// IsCJK reports whether r belongs to a script that is written without spaces
// between words: Han, kana or Hangul.
func IsCJK(r rune) bool {
	return r >= 0x1100 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// Shorten cuts s to at most limit characters, the closing ellipsis included. It
// costs no more for a long text than for a short one.
func Shorten(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	count, last := 0, 0
	for i := range s {
		if count++; count > limit {
			return strings.TrimSpace(s[:last]) + "…"
		}
		last = i
	}
	return s
}

// Quote returns the start of an author's text in double quotes and on one line, for a message.
func Quote(s string) string {
	return `"` + strings.ReplaceAll(Shorten(s, 100), "\n", `\n`) + `"`
}

// ContainsAny reports whether any of the parts is within s.
func ContainsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// IsWordByte reports whether c is an ASCII letter, a digit or an underscore.
func IsWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// LeadingWord returns the start of s that is made of word bytes and the given others.
func LeadingWord(s string, others ...byte) string {
	end := 0
	for end < len(s) && (IsWordByte(s[end]) || slices.Contains(others, s[end])) {
		end++
	}
	return s[:end]
}

// OneLine replaces each run of white space in s with one space.
func OneLine(s string) string {
	return strings.Join(strings.Fields(s), " ")
}
