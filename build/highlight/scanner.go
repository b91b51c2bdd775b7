package highlight

import (
	"github.com/alecthomas/chroma/v2"

	"github.com/skillmanac/skillmanac/build/highlight/pattern"
)

// maxNesting is how deep languages may lie within each other.
const maxNesting = 16

// A token is a range of the code. As in chroma, a faulty rule can leave a gap
// between tokens or make them overlap, and the last may end past the code.
type token struct {
	start, end int
	kind       chroma.TokenType
}

// A piece is a part of the code, which a lexer sees as if it were the whole.
type piece struct {
	text   string
	offset int  // Where the text starts in the code.
	inline bool // Whether it is a fragment, which gets no final line end added.
}

func (p piece) slice(start, end int) piece {
	return piece{p.text[start:end], p.offset + start, p.inline}
}

// A lexer adds the tokens of a piece to a scanner.
type lexer func(s *scanner, p piece)

// A scanner collects the tokens of some code. All the lexers that take part
// share its matcher, and so one budget.
type scanner struct {
	matcher pattern.Matcher
	tokens  []token
	nesting int
	// These two are stacks, of which each nested lexer uses the top.
	states []*state
	groups []pattern.Range
}

// scan returns the tokens of code, as far as the budget reaches. They are valid
// until the next scan.
func (s *scanner) scan(l *language, code string) []token {
	s.tokens = s.tokens[:0]
	s.matcher.Allow(StepsPerByte * (len(code) + spareBytes))
	l.lexer()(s, piece{text: code})
	return s.tokens
}

// add appends a token, or lengthens the last if it is a neighbour of that kind.
func (s *scanner) add(kind chroma.TokenType, start, end int) {
	if start >= end || kind == chroma.Ignore {
		return
	}
	if n := len(s.tokens); n > 0 {
		if last := &s.tokens[n-1]; last.kind == kind && last.end == start {
			last.end = end
			return
		}
	}
	s.tokens = append(s.tokens, token{start, end, kind})
}

// nest runs a lexer within another.
func (s *scanner) nest(lex lexer, p piece) {
	if s.nesting == maxNesting {
		s.add(chroma.Text, p.offset, p.offset+len(p.text))
		return
	}
	s.nesting++
	lex(s, p)
	s.nesting--
}

// apart runs a lexer and returns its tokens, without adding them.
func (s *scanner) apart(lex lexer, p piece) []token {
	outer := s.tokens
	s.tokens = nil
	lex(s, p)
	inner := s.tokens
	s.tokens = outer
	return inner
}
