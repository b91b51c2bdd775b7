package search

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillmanac/skillmanac/build/text"
)

// split returns the words of s in lower case: runs of letters and digits, with
// the sign of "c++" or "c#". Han, kana and Hangul give each pair of neighbouring
// characters. assets/search/split.js does the same in the browser.
func split(s string) []string {
	return slices.Collect(words(s))
}

// words is split for bulk text.
func words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		s := fold(s)
		for start := 0; start < len(s); {
			kind, size := classify(s, start)
			end := start + size
			switch kind {
			case letter:
				end = endOfWord(s, end)
				if !yield(s[start:end]) {
					return
				}
			case ideograph:
				first := end
				for next, size := classify(s, end); next == ideograph; next, size = classify(s, end) {
					if !yield(s[start : end+size]) {
						return
					}
					start, end = end, end+size
				}
				if end == first && !yield(s[start:end]) {
					return
				}
			}
			start = end
		}
	}
}

// fold removes differences of case and width. A final sigma is an ordinary one,
// because only browsers choose between the two when they lower a capital.
func fold(s string) string {
	s = norm.NFKC.String(s)
	var folded strings.Builder
	done := 0
	for at, r := range s {
		if r < 'A' || (r > 'Z' && r < utf8.RuneSelf) {
			continue
		}
		lower := unicode.ToLower(r)
		if r == 'ς' {
			lower = 'σ'
		}
		if lower != r {
			if done == 0 {
				folded.Grow(len(s))
			}
			folded.WriteString(s[done:at])
			folded.WriteRune(lower)
			done = at + utf8.RuneLen(r)
		}
	}
	if done == 0 {
		return s
	}
	folded.WriteString(s[done:])
	return folded.String()
}

type class uint8

const (
	separator class = iota
	letter          // Digits and combining marks too.
	ideograph
)

// classify returns the class and size of the character at s[at], if there is one.
func classify(s string, at int) (class, int) {
	if at < len(s) && isPlainLetter(s[at]) {
		return letter, 1
	}
	if at >= len(s) || s[at] < utf8.RuneSelf {
		return separator, 1
	}
	r, size := utf8.DecodeRuneInString(s[at:])
	switch {
	case unicode.IsLetter(r) && text.IsCJK(r), r == 'ー':
		return ideograph, size
	case unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.Is(unicode.Variation_Selector, r):
		return letter, size
	}
	return separator, size
}

func isPlainLetter(c byte) bool {
	return c-'a' < 26 || c-'0' < 10
}

func endOfWord(s string, end int) int {
	for {
		for end < len(s) && isPlainLetter(s[end]) {
			end++
		}
		kind, size := classify(s, end)
		if kind != letter {
			break
		}
		end += size
	}
	if last := s[end-1]; (last == 'c' || last == 'f') && (end == 1 || !isPlainLetter(s[end-2])) {
		for _, sign := range [...]string{"++", "#"} {
			if strings.HasPrefix(s[end:], sign) {
				return end + len(sign)
			}
		}
	}
	return end
}

// isIdeographic reports whether a word is made of Han, kana or Hangul.
func isIdeographic(word string) bool {
	kind, _ := classify(word, 0)
	return kind == ideograph
}

// characters returns the two characters of an ideographic pair, and nothing for any other word.
func characters(word string) (first, second string) {
	if len(word) < 6 || word[0] < utf8.RuneSelf {
		return "", ""
	}
	if kind, size := classify(word, 0); kind == ideograph {
		return word[:size], word[size:]
	}
	return "", ""
}
