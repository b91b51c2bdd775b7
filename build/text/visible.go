package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsHidden reports whether r, coming after previous, is a character that a
// model reads but a person does not see, or one that reorders the text around
// it. Joiners and variation selectors are ordinary spelling after an emoji or
// a letter of a script that needs them.
func IsHidden(previous, r rune) bool {
	if previous == utf8.RuneError { // What the decoders give at the start of a text.
		previous = 0
	}
	switch {
	case r < 0xA0:
		return r >= 0x7F || r < ' ' && r != '\n' && r != '\t'
	case r == 0x200C || r == 0x200D:
		return previous < 0x600 || previous == 0x200C || previous == 0x200D || IsCJK(previous)
	case r >= 0xFE00 && r <= 0xFE0F || r >= 0xE0100 && r <= 0xE01EF:
		return unicode.Is(unicode.Variation_Selector, previous) || previous < 0x80 && r != 0xFE0F
	case r >= 0x3165 && r < 0xFE00 || r >= 0x202F && r < 0x2060 || r >= 0x2070 && r < 0x3164:
		return false
	}
	return r == 0x2028 || r == 0x2029 ||
		unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) &&
			!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// Visible returns s with each hidden character spelled out, as in "<U+202E>".
// The result cannot move a terminal's cursor or change its colours.
func Visible(s string) string {
	s = strings.ToValidUTF8(s, "\uFFFD")
	var out []byte
	var previous rune
	start := 0
	for i, r := range s {
		if IsHidden(previous, r) {
			out, start = fmt.Appendf(append(out, s[start:i]...), "<%U>", r), i+utf8.RuneLen(r)
		}
		previous = r
	}
	if out == nil {
		return s
	}
	return string(out) + s[start:]
}

// plainBytes marks the bytes that stand for themselves in HTML text.
var plainBytes = func() (plain [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		plain[c] = !IsHidden(0, c) && !strings.ContainsRune("&<>", c)
	}
	return plain
}()

// AppendHTML appends s as the text of an HTML element (not of an attribute).
// Each hidden character becomes `<span class="hidden-char">U+202E</span>`.
func AppendHTML(dst []byte, s string) []byte {
	start := 0
	for i := 0; i < len(s); {
		if plainBytes[s[i]] {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		if replacement := escape(s[:i], r, size); replacement != "" {
			dst = append(append(dst, s[start:i]...), replacement...)
			start = i + size
		}
		i += size
	}
	return append(dst, s[start:]...)
}

// escape returns the markup for r, or "" when r stands for itself.
func escape(before string, r rune, size int) string {
	switch {
	case r == '&':
		return "&amp;"
	case r == '<':
		return "&lt;"
	case r == '>':
		return "&gt;"
	case r == utf8.RuneError && size == 1:
		return "\uFFFD"
	}
	if previous, _ := utf8.DecodeLastRuneInString(before); IsHidden(previous, r) {
		return fmt.Sprintf(`<span class="hidden-char">%U</span>`, r)
	}
	return ""
}
