// Package text turns authors' bytes into text, and keeps that text inert and
// wholly visible wherever it is shown: in a page or on a terminal.
package text

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as valid UTF-8 with "\n" line ends. A byte order mark
// decides the encoding and is dropped; without one the data is UTF-8.
func Decode(data []byte) string {
	if !IsPlainUTF8(data) {
		// These decoders replace what they cannot read, so they never fail.
		data, _, _ = transform.Bytes(encoding.BOMOverride(encoding.UTF8.NewDecoder()), data)
	}
	return strings.ReplaceAll(strings.ToValidUTF8(string(data), "\uFFFD"), "\r\n", "\n")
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

// Shorten cuts s to at most limit characters, the closing ellipsis included.
func Shorten(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	return strings.TrimSpace(string([]rune(s)[:limit-1])) + "…"
}

// OneLine replaces each run of white space in s with one space.
func OneLine(s string) string {
	return strings.Join(strings.Fields(s), " ")
}
