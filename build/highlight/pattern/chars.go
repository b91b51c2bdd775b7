package pattern

import (
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2/syntax"
)

// A byteSet has one bit for each byte.
type byteSet [4]uint64

func anyByte() byteSet { return byteSet{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)} }

func oneByte(b byte) (s byteSet) {
	s.add(b)
	return s
}

func (s *byteSet) add(b byte)      { s[b>>6] |= 1 << (b & 63) }
func (s *byteSet) has(b byte) bool { return s[b>>6]&(1<<(b&63)) != 0 }

func union(a, b byteSet) byteSet {
	return byteSet{a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]}
}

func without(a, b byteSet) byteSet {
	return byteSet{a[0] &^ b[0], a[1] &^ b[1], a[2] &^ b[2], a[3] &^ b[3]}
}

func intersection(a, b byteSet) byteSet { return without(a, without(a, b)) }

// A class is a set of characters, with a table for those in ASCII.
type class struct {
	ascii byteSet
	has   func(rune) bool
}

// classOf returns the characters that a node of one character, or a loop over
// one character, accepts.
func classOf(n *syntax.RegexNode) *class {
	c, char := new(class), n.Ch
	switch {
	case n.IsSetFamily():
		c.has = n.Set.CharIn
	case n.IsNotoneFamily():
		c.has = func(r rune) bool { return r != char }
	default:
		c.has = func(r rune) bool { return r == char }
	}
	for b := range byte(utf8.RuneSelf) {
		if c.has(rune(b)) {
			c.ascii.add(b)
		}
	}
	if n.IsSetFamily() {
		c.has = remembered(c.has)
	}
	return c
}

// remembered returns has with a memory of its answers. Regexp2 takes some fifty
// times longer over a Unicode category than a step should.
func remembered(has func(rune) bool) func(rune) bool {
	const (
		pageSize    = 4096 // A text draws on few pages of this many characters.
		known, isIn = 1, 2 // The two bits kept for each character.
	)
	type page [pageSize / 16]atomic.Uint32
	table := sync.OnceValue(func() []atomic.Pointer[page] { return make([]atomic.Pointer[page], utf8.MaxRune/pageSize+1) })
	return func(r rune) bool {
		if r < utf8.RuneSelf {
			return has(r)
		}
		slot := &table()[r/pageSize]
		if slot.Load() == nil {
			slot.CompareAndSwap(nil, new(page))
		}
		cell, shift := &slot.Load()[r%pageSize/16], r%16*2
		bits := cell.Load() >> shift
		if bits&known == 0 {
			if bits = known; has(r) {
				bits |= isIn
			}
			cell.Or(bits << shift)
		}
		return bits&isIn != 0
	}
}

// first returns the bytes that a member may start with.
func (c *class) first() byteSet {
	return union(c.ascii, byteSet{2: ^uint64(0), 3: ^uint64(0)})
}

// width returns the size of the character at the offset if it is a member, else 0.
func (c *class) width(text string, at int) int {
	switch {
	case at == len(text):
		return 0
	case c.ascii.has(text[at]):
		return 1
	case text[at] < utf8.RuneSelf:
		return 0
	}
	if r, size := utf8.DecodeRuneInString(text[at:]); c.has(r) {
		return size
	}
	return 0
}

// skip passes at most limit members, and returns where it stopped and how many it passed.
func (c *class) skip(text string, at, limit int) (end, count int) {
	for count < limit && at < len(text) {
		if b := text[at]; c.ascii.has(b) {
			at++
		} else if b < utf8.RuneSelf {
			break
		} else if size := c.width(text, at); size > 0 {
			at += size
		} else {
			break
		}
		count++
	}
	return at, count
}

// atBoundary reports whether a word starts or ends at the offset.
func atBoundary(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return isWord(before) != isWord(after)
}

func isWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '_'
	}
	return isUnicodeWord(r)
}

var isUnicodeWord = remembered(syntax.IsWordChar)
