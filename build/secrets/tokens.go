package secrets

import (
	"bytes"
	"iter"
	"strings"
)

const (
	// minToken is the length below which nothing is taken for a token.
	minToken = 16
	// MaxSecret is the most bytes that are read for one secret. An 8192-bit RSA
	// key takes less than half of it.
	MaxSecret = 16 << 10
	// reach is how far a token may extend to either side of a keyword within it.
	reach = 256
)

// inWord holds the bytes that tokens and webhook URLs are made of.
var inWord = func() (set [256]bool) {
	for b := range set {
		set[b] = isAlnum(byte(b)) || strings.IndexByte(`_-+/=.~:@`, byte(b)) >= 0
	}
	return set
}()

// tokens returns every secret that is a single word. Three sieves keep the
// patterns off bulk text: a word must be long, must hold a keyword, and is then
// read only from that keyword.
func (s *ruleSet) tokens(data []byte) []secret {
	scan := tokenScan{data: data, resume: map[*rule]int{}}
	for start, end := range longWords(data) {
		for at := start; at < end-1; at++ {
			for _, k := range s.keywords[slotOf(data[at], data[at+1])] {
				switch {
				case !k.standsAt(data[at:end]) || at < scan.resume[k.rule]:
				case !k.opens():
					scan.around(k.rule, start, at, end)
				case end-at >= minToken && (!k.needsBreak || at == start || !isAlnum(data[at-1])):
					scan.from(k, at, end)
				}
			}
		}
	}
	return scan.found
}

// longWords yields the bounds of each word of at least minToken bytes. It looks
// backward from where such a word would end, and so skips most of any prose.
func longWords(data []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := 0; start+minToken <= len(data); {
			end := start + minToken
			i := end - 1
			for i >= start && inWord[data[i]] {
				i--
			}
			if i >= start {
				start = i + 1
				continue
			}
			for end < len(data) && inWord[data[end]] {
				end++
			}
			if !yield(start+escapeLength(data, start), end) {
				return
			}
			start = end + 1
		}
	}
}

// escapeLength returns how many bytes of the word at start belong to an escape
// that began just before it, such as \n, \u0022 or %20.
func escapeLength(data []byte, start int) int {
	switch {
	case start == 0:
		return 0
	case data[start-1] == '\\' && strings.IndexByte("nrt", data[start]) >= 0:
		return len("n")
	case data[start-1] == '\\' && bytes.HasPrefix(data[start:], []byte("u00")):
		return len("u0022")
	case data[start-1] == '%' && '0' <= data[start] && data[start] <= '7':
		return len("20")
	default:
		return 0
	}
}

// tokenScan is the state of one pass over a file.
type tokenScan struct {
	data  []byte
	found []secret
	// resume is the offset up to which a rule has had its turn. It keeps a word
	// that is full of keywords from being read once for each.
	resume map[*rule]int
}

// from tries the token that k opens at the given offset of a word.
func (t *tokenScan) from(k *keyword, at, end int) {
	if match := k.rule.anchored().FindSubmatchIndex(t.data[at:min(end, at+MaxSecret)]); match != nil {
		t.resume[k.rule] = at + match[1]
		t.judge(k.rule, at, match, len(k.text))
	}
}

// around tries a rule on both sides of a keyword that lies within its token.
func (t *tokenScan) around(r *rule, start, at, end int) {
	t.resume[r] = min(end, at+reach)
	start, end = max(start, at-reach), min(end, at+2*reach)
	for _, match := range r.floating().FindAllSubmatchIndex(t.data[start:end], -1) {
		t.judge(r, start, match, 0)
	}
}

// judge records a match, whose indices count from offset, unless it is
// harmless. The first prefix bytes are the same in every token of its kind.
func (t *tokenScan) judge(r *rule, offset int, match []int, prefix int) {
	var start, end int
	if len(match) > 2 && match[3]-match[2] >= minToken {
		start, end = offset+match[2], offset+match[3]
	} else {
		// With no group for the token, the match may include the mark after it.
		start = offset + match[0]
		end = start + len(bytes.TrimRight(t.data[start:offset+match[1]], `.:@`))
	}
	value := string(t.data[start:end])
	if len(value) >= minToken && !isPlaceholder(value[prefix:]) && !isSampleJWT(value) && r.accepts(value) {
		t.found = append(t.found, secret{rule: r.id, value: value, start: start, end: end})
	}
}

func isAlnum(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9'
}
