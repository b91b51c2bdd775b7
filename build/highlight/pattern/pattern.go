// Package pattern matches the regular expressions of chroma's lexers directly
// on UTF-8 text. It parses them with regexp2 and finds the same matches, but it
// counts steps where regexp2 watches the clock, so results never depend on load.
package pattern

import (
	"fmt"
	"math"
	"slices"

	"github.com/dlclark/regexp2/v2/syntax"
)

// maxDepth bounds how many turns of a loop may await backtracking, and with
// that the goroutine's stack.
const maxDepth = 50_000

// runaways is how many matches that get out of hand use up a whole budget.
const runaways = 8

// A Pattern is a compiled expression. It is safe for concurrent use.
type Pattern struct {
	start  step
	single byteSet
	groups int
	loops  int
}

// Compile compiles an expression in regexp2's syntax. Matching is faster when
// the caller promises, with wantGroups false, not to ask for its groups.
func Compile(expression string, wantGroups bool) (*Pattern, error) {
	tree, err := syntax.Parse(expression, syntax.ParseOptions{})
	if err != nil {
		return nil, fmt.Errorf("parse pattern: %w", err)
	}
	root := tree.Root.Children[0]
	c := compiler{captures: wantGroups || hasBackreference(root)}
	start := c.compile(root, accept())
	if c.err != nil {
		return nil, fmt.Errorf("compile pattern %q: %w", expression, c.err)
	}
	return &Pattern{start: start, single: c.single(root), groups: tree.Captop, loops: c.loops}, nil
}

// CanStartWith reports false only if p matches no text that starts with b.
func (p *Pattern) CanStartWith(b byte) bool { return p.start.first.has(b) }

// MatchesJust reports true only if, wherever b comes next, p matches b alone.
func (p *Pattern) MatchesJust(b byte) bool { return p.single.has(b) }

// A Range is the part of a text from byte Start up to byte End.
type Range struct{ Start, End int }

// A Matcher runs patterns within one budget of steps. It is for one goroutine.
type Matcher struct {
	steps int // What is left of the budget or, during a match, of its share.
	share int
	text  string
	start int
	end   int // Where the latest pattern or sub-pattern stopped.
	depth int
	marks []mark
	turns []turn // One for each loop of the pattern.
}

// A mark records that a group opened or closed on the path being tried.
type mark struct {
	group, at int
	closes    bool
}

// Allow sets the budget. A step is about the work of reading one character.
func (m *Matcher) Allow(steps int) { m.steps, m.share = steps, steps/runaways }

// Spend takes steps from the budget, and reports whether it covered them.
func (m *Matcher) Spend(steps int) bool {
	m.steps -= steps
	return m.steps >= 0
}

// GiveUp spends all that is left of the budget.
func (m *Matcher) GiveUp() { m.steps = math.MinInt / 2 }

// Exhausted reports whether the budget has run out. After that nothing matches.
func (m *Matcher) Exhausted() bool { return m.steps < 0 }

// Match matches p at byte offset at of text, and returns where the match ends.
// A match that needs more than its share of the budget fails, so that one
// exponential pattern does not starve the others.
func (m *Matcher) Match(p *Pattern, text string, at int) (end int, ok bool) {
	m.text, m.start, m.marks = text, at, m.marks[:0]
	if len(m.turns) < p.loops {
		m.turns = make([]turn, p.loops)
	}
	reserve := max(0, m.steps-m.share)
	m.steps -= reserve
	ok = m.Spend(1) && p.start.run(m, at) && !m.Exhausted()
	m.steps += reserve
	return m.end, ok
}

// AppendGroups appends the groups of the match of p just made, from group 0,
// the whole match. A group that took no part is empty.
func (m *Matcher) AppendGroups(dst []Range, p *Pattern) []Range {
	first := len(dst)
	dst = append(dst, make([]Range, p.groups)...)
	groups := dst[first:]
	groups[0] = Range{m.start, m.end}
	for _, mark := range m.marks {
		if group := &groups[mark.group]; mark.closes {
			*group = between(group.Start, mark.at)
		} else {
			group.Start = mark.at
		}
	}
	return dst
}

// captured returns the latest text of a group on the path being tried.
func (m *Matcher) captured(group int) (text string, ok bool) {
	const marksPerStep = 4
	end := -1
	for i, mark := range slices.Backward(m.marks) {
		switch {
		case mark.group != group:
		case mark.closes:
			end = mark.at
		case end >= 0:
			found := between(mark.at, end)
			return m.text[found.Start:found.End], m.Spend((len(m.marks) - i) / marksPerStep)
		}
	}
	m.Spend(len(m.marks) / marksPerStep)
	return "", false
}

// between orders two offsets, since a group in a look-behind opens at its end.
func between(a, b int) Range { return Range{min(a, b), max(a, b)} }
