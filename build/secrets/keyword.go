package secrets

import (
	"bytes"
	"regexp/syntax"
	"strings"
	"sync"
)

// keyword is lower-case text whose presence makes a rule worth running.
type keyword struct {
	text []byte
	rule *rule
	// opens reports whether the keyword is the start of the rule's token.
	opens func() bool
	// needsBreak is set if that token cannot directly follow a letter or digit.
	needsBreak bool
}

func newKeyword(text string, r *rule) *keyword {
	return &keyword{
		text: []byte(text),
		rule: r,
		opens: sync.OnceValue(func() bool {
			re, err := syntax.Parse(r.pattern, syntax.Perl)
			return err == nil && opensWith(re, text)
		}),
		// Two or three letters turn up by chance inside any encoded data.
		needsBreak: len(text) < 4 || strings.HasPrefix(strings.TrimPrefix(r.pattern, "(?i)"), `\b`),
	}
}

// standsAt reports whether data starts with the keyword, in any case.
func (k *keyword) standsAt(data []byte) bool {
	last := len(k.text) - 1
	// Nearly every call fails, and one byte is much cheaper to compare.
	return last < len(data) && data[last]&31 == k.text[last]&31 && bytes.EqualFold(data[:last+1], k.text)
}

// keywordIndex files keywords under their first two bytes.
type keywordIndex [1 << 10][]*keyword

func (x *keywordIndex) add(k *keyword) {
	slot := &x[slotOf(k.text[0], k.text[1])]
	*slot = append(*slot, k)
}

// slotOf keeps five bits of each byte, which are the same in either case.
func slotOf(a, b byte) int {
	return int(a&31)<<5 | int(b&31)
}
