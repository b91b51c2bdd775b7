package pattern

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2/syntax"
)

// A step matches one node of a pattern and then all that follows it, so that
// backtracking is just returning false. A step that fails leaves the matcher's
// marks as it found them.
type step struct {
	run func(m *Matcher, at int) bool
	// first holds every byte at which run can succeed.
	first byteSet
}

// viable reports whether the step is worth running at the offset.
func (s *step) viable(text string, at int) bool {
	return at == len(text) || s.first.has(text[at])
}

// accept is the last step of a pattern, or of a part that is matched on its own.
func accept() step {
	return step{func(m *Matcher, at int) bool { m.end = at; return true }, anyByte()}
}

// A compiler turns regexp2's syntax tree into steps, from the last to the first.
type compiler struct {
	captures bool // Whether groups are recorded.
	loops    int
	err      error
}

func (c *compiler) compile(n *syntax.RegexNode, next step) step {
	switch n.T {
	case syntax.NtEmpty, syntax.NtUpdateBumpalong:
		return next
	case syntax.NtOne, syntax.NtNotone, syntax.NtSet:
		return character(n, next)
	case syntax.NtMulti:
		return literal(string(n.Str), isBackward(n), next)
	case syntax.NtConcatenate:
		for _, child := range slices.Backward(n.Children) {
			next = c.compile(child, next)
		}
		return next
	case syntax.NtAlternate:
		return c.alternatives(n, next)
	case syntax.NtOneloop, syntax.NtNotoneloop, syntax.NtSetloop:
		return c.characterLoop(n, greedy, next)
	case syntax.NtOnelazy, syntax.NtNotonelazy, syntax.NtSetlazy:
		return c.characterLoop(n, lazy, next)
	case syntax.NtOneloopatomic, syntax.NtNotoneloopatomic, syntax.NtSetloopatomic:
		return c.characterLoop(n, possessive, next)
	case syntax.NtLoop, syntax.NtLazyloop:
		return c.groupLoop(n, next)
	case syntax.NtCapture:
		if !c.captures {
			return c.compile(n.Children[0], next)
		}
		return record(n.M, false, c.compile(n.Children[0], record(n.M, true, next)))
	case syntax.NtRef:
		return backreference(n, next)
	case syntax.NtAtomic:
		return committed(c.compile(n.Children[0], accept()), next)
	case syntax.NtPosLook, syntax.NtNegLook:
		return lookaround(c.compile(n.Children[0], accept()), n.T == syntax.NtPosLook, next)
	}
	return c.anchor(n, next)
}

// isBackward reports whether n is in a look-behind, and so reads to the left.
func isBackward(n *syntax.RegexNode) bool { return n.Options&syntax.RightToLeft != 0 }

func hasBackreference(n *syntax.RegexNode) bool {
	return n.T == syntax.NtRef || slices.ContainsFunc(n.Children, hasBackreference)
}

func (c *compiler) anchor(n *syntax.RegexNode, next step) step {
	var run func(m *Matcher, at int) bool
	first, then := next.first, next.run
	switch n.T {
	case syntax.NtStart:
		run = func(m *Matcher, at int) bool { return at == m.start && then(m, at) }
	case syntax.NtBeginning:
		run = func(m *Matcher, at int) bool { return at == 0 && then(m, at) }
	case syntax.NtBol:
		run = func(m *Matcher, at int) bool { return (at == 0 || m.text[at-1] == '\n') && then(m, at) }
	case syntax.NtEol:
		run = func(m *Matcher, at int) bool { return (at == len(m.text) || m.text[at] == '\n') && then(m, at) }
		first = intersection(first, oneByte('\n'))
	case syntax.NtEndZ:
		run = func(m *Matcher, at int) bool { return (at == len(m.text) || m.text[at:] == "\n") && then(m, at) }
	case syntax.NtEnd:
		run = func(m *Matcher, at int) bool { return at == len(m.text) && then(m, at) }
	case syntax.NtBoundary, syntax.NtNonboundary:
		want := n.T == syntax.NtBoundary
		run = func(m *Matcher, at int) bool { return atBoundary(m.text, at) == want && then(m, at) }
	case syntax.NtNothing:
		run = func(*Matcher, int) bool { return false }
	default:
		c.err = fmt.Errorf("%s is not supported", n.Description())
	}
	return step{run, first}
}

func character(n *syntax.RegexNode, next step) step {
	if n.IsOneFamily() {
		return literal(string(n.Ch), isBackward(n), next)
	}
	members, then := classOf(n), next.run
	if isBackward(n) {
		return step{func(m *Matcher, at int) bool {
			r, size := utf8.DecodeLastRuneInString(m.text[:at])
			return size > 0 && members.has(r) && then(m, at-size)
		}, anyByte()}
	}
	return step{func(m *Matcher, at int) bool {
		size := members.width(m.text, at)
		return size > 0 && then(m, at+size)
	}, members.first()}
}

func literal(s string, backward bool, next step) step {
	then, b := next.run, s[0]
	switch {
	case backward:
		return step{func(m *Matcher, at int) bool {
			return strings.HasSuffix(m.text[:at], s) && then(m, at-len(s))
		}, anyByte()}
	case len(s) == 1:
		return step{func(m *Matcher, at int) bool {
			return at < len(m.text) && m.text[at] == b && then(m, at+1)
		}, oneByte(b)}
	}
	return step{func(m *Matcher, at int) bool {
		return strings.HasPrefix(m.text[at:], s) && then(m, at+len(s))
	}, oneByte(b)}
}

func (c *compiler) alternatives(n *syntax.RegexNode, next step) step {
	var first byteSet
	branches := make([]step, len(n.Children))
	for i, child := range n.Children {
		branches[i] = c.compile(child, next)
		first = union(first, branches[i].first)
	}
	cost := 1 + len(branches)/8
	return step{func(m *Matcher, at int) bool {
		if !m.Spend(cost) {
			return false
		}
		text := m.text
		for i := range branches {
			if branch := &branches[i]; branch.viable(text, at) && branch.run(m, at) {
				return true
			}
		}
		return false
	}, first}
}

// record marks the place where a group opens or closes.
func record(group int, closes bool, next step) step {
	return step{func(m *Matcher, at int) bool {
		if !next.viable(m.text, at) {
			return false
		}
		kept := len(m.marks)
		m.marks = append(m.marks, mark{group, at, closes})
		return next.run(m, at) || m.undo(kept)
	}, next.first}
}

// undo drops all but the first marks, and fails.
func (m *Matcher) undo(kept int) bool {
	m.marks = m.marks[:kept]
	return false
}

// bytesPerStep is how much text is compared in the time of one step.
const bytesPerStep = 16

func backreference(n *syntax.RegexNode, next step) step {
	group, fold, backward := n.M, n.Options&syntax.IgnoreCase != 0, isBackward(n)
	return step{func(m *Matcher, at int) bool {
		want, ok := m.captured(group)
		to := at + len(want)
		if backward {
			to = at - len(want)
		}
		if !ok || to < 0 || to > len(m.text) || !m.Spend(len(want)/bytesPerStep) {
			return false
		}
		got := m.text[min(at, to):max(at, to)]
		return (got == want || fold && strings.EqualFold(got, want)) && next.run(m, to)
	}, anyByte()}
}

// committed keeps the first match of inner, and never tries another.
func committed(inner, next step) step {
	return step{func(m *Matcher, at int) bool {
		kept := len(m.marks)
		return inner.run(m, at) && next.run(m, m.end) || m.undo(kept)
	}, inner.first}
}

func lookaround(inner step, want bool, next step) step {
	first := next.first
	if want {
		first = intersection(first, inner.first)
	}
	return step{func(m *Matcher, at int) bool {
		kept := len(m.marks)
		return inner.run(m, at) == want && next.run(m, at) || m.undo(kept)
	}, first}
}
