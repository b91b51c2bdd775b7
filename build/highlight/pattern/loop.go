package pattern

import (
	"math"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2/syntax"
)

// unbounded is regexp2's upper count for a loop that has none.
const unbounded = math.MaxInt32

// An appetite says which number of turns a loop tries first.
type appetite int

const (
	greedy     appetite = iota // The most, then fewer.
	lazy                       // The fewest, then more.
	possessive                 // The most, and no other.
)

// characterLoop compiles a loop over one character, which needs no recursion.
func (c *compiler) characterLoop(n *syntax.RegexNode, kind appetite, next step) step {
	if isBackward(n) {
		return c.backwardLoop(n, kind, next)
	}
	members, least, spare := classOf(n), n.M, n.N-n.M
	first := members.first()
	if least == 0 {
		first = union(first, next.first)
	}
	return step{func(m *Matcher, at int) bool {
		if least > 0 {
			var count int
			if at, count = members.skip(m.text, at, least); count < least {
				return false
			}
		}
		if kind == lazy {
			return m.creep(members, at, spare, &next)
		}
		end, count := members.skip(m.text, at, spare)
		if !m.Spend(1 + count) {
			return false
		}
		if kind == possessive {
			return next.run(m, end)
		}
		return m.retreat(at, end, &next)
	}, first}
}

// creep tries next at the offset, then after each of at most limit members.
func (m *Matcher) creep(members *class, at, limit int, next *step) bool {
	for text := m.text; m.Spend(1); limit-- {
		if next.viable(text, at) && next.run(m, at) {
			return true
		}
		size := members.width(text, at)
		if size == 0 || limit == 0 {
			break
		}
		at += size
	}
	return false
}

// retreat tries next at each character from end back to start.
func (m *Matcher) retreat(start, end int, next *step) bool {
	text := m.text
	for at := end; at >= start; at-- {
		if next.viable(text, at) && (at == end || utf8.RuneStart(text[at])) {
			if !m.Spend(1) {
				return false
			}
			if next.run(m, at) {
				return true
			}
		}
	}
	return false
}

// backwardLoop compiles a loop over one character in a look-behind. These are
// too rare to need a fast way of their own.
func (c *compiler) backwardLoop(n *syntax.RegexNode, kind appetite, next step) step {
	body := func(again step) step { return character(n, again) }
	if kind == possessive {
		return committed(c.link(&loop{least: n.M, most: n.N, next: accept()}, body), next)
	}
	return c.link(&loop{least: n.M, most: n.N, lazy: kind == lazy, next: next}, body)
}

func (c *compiler) groupLoop(n *syntax.RegexNode, next step) step {
	l := &loop{least: n.M, most: n.N, lazy: n.T == syntax.NtLazyloop, next: next}
	if n.N == unbounded {
		l.single = c.single(n.Children[0])
	}
	if l.lazy {
		l.single = without(l.single, next.first)
	}
	return c.link(l, func(again step) step { return c.compile(n.Children[0], again) })
}

// A loop repeats any body.
type loop struct {
	id          int
	least, most int
	lazy        bool
	body, next  step
	// single holds the bytes that a turn takes with no choice to come back to,
	// such as most of those in a string literal. A run of them is just skipped.
	single byteSet
}

// A turn is the progress of a loop: the turns begun, and where the last began.
type turn struct{ count, at int }

// link closes a loop around its body, and returns the step that enters it.
func (c *compiler) link(l *loop, body func(again step) step) step {
	l.id = c.loops
	c.loops++
	l.body = body(step{l.proceed, anyByte()})
	first := l.body.first
	if l.least == 0 {
		first = union(first, l.next.first)
	}
	return step{func(m *Matcher, at int) bool {
		outer := m.turns[l.id]
		m.turns[l.id] = turn{at: -1}
		ok := l.proceed(m, at)
		m.turns[l.id] = outer
		return ok
	}, first}
}

// proceed chooses between another turn and what follows the loop.
func (l *loop) proceed(m *Matcher, at int) bool {
	last := m.turns[l.id]
	if last.count < l.least {
		return l.again(m, at)
	}
	if last.count == l.most || last.at == at { // A turn that takes nothing is the last.
		return l.next.run(m, at)
	}
	text, end := m.text, at
	for end < len(text) && l.single.has(text[end]) {
		end++
	}
	if !m.Spend(1 + end - at) {
		return false
	}
	if l.lazy {
		return l.next.viable(text, end) && l.next.run(m, end) || l.again(m, end)
	}
	return l.again(m, end) || m.retreat(at, end, &l.next)
}

func (l *loop) again(m *Matcher, at int) bool {
	if m.depth == maxDepth {
		m.GiveUp()
	}
	if !l.body.viable(m.text, at) || !m.Spend(2) {
		return false
	}
	last := m.turns[l.id]
	m.turns[l.id] = turn{last.count + 1, at}
	m.depth++
	ok := l.body.run(m, at)
	m.depth--
	m.turns[l.id] = last
	return ok
}

// single returns ASCII bytes at which n is sure to match that byte, to have no
// other match and to record nothing. It need not find them all.
func (c *compiler) single(n *syntax.RegexNode) (sure byteSet) {
	if isBackward(n) {
		return sure
	}
	switch n.T {
	case syntax.NtOne, syntax.NtNotone, syntax.NtSet:
		return classOf(n).ascii
	case syntax.NtCapture:
		if !c.captures {
			return c.single(n.Children[0])
		}
	case syntax.NtAtomic:
		return c.single(n.Children[0])
	case syntax.NtAlternate:
		var seen byteSet
		for _, child := range n.Children {
			first := firstOf(child)
			sure = union(without(sure, first), without(c.single(child), seen))
			seen = union(seen, first)
		}
	case syntax.NtConcatenate:
		if guard := n.Children[0]; len(n.Children) == 2 && guard.T == syntax.NtNegLook {
			return without(c.single(n.Children[1]), firstOf(guard.Children[0]))
		}
	}
	return sure
}

// firstOf returns every byte at which n can match.
func firstOf(n *syntax.RegexNode) byteSet {
	return new(compiler).compile(n, accept()).first
}
