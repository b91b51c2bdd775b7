package highlight

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// maxStates bounds the stack of states, which a rule can grow without taking text.
const maxStates = 10_000

// A state is a list of rules, of which the first that matches applies.
type state struct {
	grammar *grammar
	names   []string // The states of chroma's table that it combines.

	once sync.Once
	next *[256]choice // By the next byte of the text.
}

// A choice is what a state can do at one byte.
type choice struct {
	rules []*rule
	// sure is the rule that will take just this byte and stay in the state, if
	// that is certain. Runs of such bytes need no matching.
	sure *rule
}

func (st *state) compile() {
	rules := st.grammar.rulesOf(st.names)
	st.next = new([256]choice)
	for b := range st.next {
		c := &st.next[b]
		for _, r := range rules {
			if r.pattern.CanStartWith(byte(b)) {
				c.rules = append(c.rules, r)
			}
		}
		if len(c.rules) == 0 {
			continue
		}
		if r := c.rules[0]; r.emit == nil && r.moves == nil && r.pattern.MatchesJust(byte(b)) {
			c.sure = r
		}
	}
}

// lex is the lexer that starts in this state.
func (st *state) lex(s *scanner, p piece) {
	end := len(p.text)
	if st.grammar.config.EnsureNL && !p.inline && !strings.HasSuffix(p.text, "\n") {
		p.text += "\n"
	}
	floor := len(s.states)
	s.states = append(s.states, st)
	at := 0
	for at < end && len(s.states) > floor && !s.matcher.Exhausted() {
		current := s.states[len(s.states)-1]
		current.once.Do(current.compile)
		r, to := current.match(s, p.text, at)
		switch {
		case r != nil:
			s.apply(r, p, at, to)
			s.move(r.moves, floor)
			at = to
		case p.text[at] == '\n' && current != st:
			// Starting afresh at a line end limits the harm of, say, an unclosed string.
			s.states = append(s.states[:floor], st)
		default:
			_, size := utf8.DecodeRuneInString(p.text[at:])
			s.add(chroma.Error, p.offset+at, p.offset+at+size)
			at += size
		}
	}
	s.add(chroma.Error, p.offset+at, p.offset+end)
	s.states = s.states[:floor]
}

// match returns the first rule that matches at the offset, and where it ends.
func (st *state) match(s *scanner, text string, at int) (r *rule, end int) {
	c := &st.next[text[at]]
	if c.sure != nil {
		end = at + 1
		for end < len(text) && st.next[text[end]].sure == c.sure {
			end++
		}
		return c.sure, end
	}
	for _, r := range c.rules {
		if end, ok := s.matcher.Match(r.pattern, text, at); ok {
			return r, end
		}
	}
	return nil, at
}

// apply adds the tokens of the match that r has just made.
func (s *scanner) apply(r *rule, p piece, start, end int) {
	if r.emit == nil {
		s.add(r.kind, p.offset+start, p.offset+end)
		return
	}
	floor := len(s.groups)
	s.groups = s.matcher.AppendGroups(s.groups, r.pattern)
	r.emit(s, p, s.groups[floor:])
	s.groups = s.groups[:floor]
}

// move changes the part of the stack of states that lies above floor.
func (s *scanner) move(moves []move, floor int) {
	if len(moves) == 0 {
		return
	}
	current := s.states[len(s.states)-1]
	for _, m := range moves {
		switch {
		case m.pop > 0:
			s.states = s.states[:max(floor, len(s.states)-m.pop)]
		case m.push != nil:
			s.states = append(s.states, m.push)
		default:
			s.states = append(s.states, current)
		}
	}
	if len(s.states) > maxStates {
		s.matcher.GiveUp()
	}
}
