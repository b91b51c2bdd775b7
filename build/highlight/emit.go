package highlight

import (
	"github.com/alecthomas/chroma/v2"

	"github.com/skillmanac/skillmanac/build/highlight/pattern"
)

// lookupSteps is what finding a language by a label in the code is charged.
const lookupSteps = 256

// whole makes the match one token.
func whole(kind chroma.TokenType) emitter {
	return func(s *scanner, p piece, groups []pattern.Range) {
		s.add(kind, p.offset+groups[0].Start, p.offset+groups[0].End)
	}
}

// byGroups gives each group to its own emitter.
func byGroups(emitters []emitter) emitter {
	return func(s *scanner, p piece, groups []pattern.Range) {
		if len(groups) != 1+len(emitters) {
			whole(chroma.Error)(s, p, groups)
			return
		}
		for i, emit := range emitters {
			emit(s, p, groups[1+i:2+i])
		}
	}
}

// inline gives the match to another lexer, as a fragment.
func inline(lex lexer) emitter {
	return func(s *scanner, p piece, groups []pattern.Range) {
		p.inline = true
		s.nest(lex, p.slice(groups[0].Start, groups[0].End))
	}
}

// using is inline for the language of that name.
func (x *index) using(name string) emitter {
	l := x.byLabel(name)
	if l == nil {
		return whole(chroma.Text)
	}
	return inline(func(s *scanner, p piece) { l.lexer()(s, p) })
}

// labelled is byGroups, except that the group at code is in the language that
// the group at label names, if there is one.
func (x *index) labelled(label, code int, emitters []emitter) emitter {
	return func(s *scanner, p piece, groups []pattern.Range) {
		s.matcher.Spend(lookupSteps)
		l := x.byLabel(p.text[groups[label].Start:groups[label].End])
		p.inline = false
		for i, emit := range emitters[:min(len(emitters), len(groups)-1)] {
			if group := groups[1+i]; 1+i == code && l != nil {
				s.nest(l.lexer(), p.slice(group.Start, group.End))
			} else {
				emit(s, p, groups[1+i:2+i])
			}
		}
	}
}

// standIn replaces an emitter written in Go. Most of those would call chroma's
// own driver, time-out and all.
func (g *grammar) standIn(stock chroma.Emitter) emitter {
	switch g.config.Name {
	case "Go": // A raw string, which may hold a template.
		return inline(remapped(g.index.labels["go-text-template"].lexer(), func(t chroma.Token) []chroma.Token {
			if t.Type == chroma.Other {
				t.Type = chroma.LiteralString
			}
			return []chroma.Token{t}
		}))
	case "reStructuredText": // A code directive, whose code runs from its eighth group to its end.
		directive := g.index.labelled(6, 8, []emitter{
			whole(chroma.Punctuation), whole(chroma.Text), whole(chroma.OperatorWord), whole(chroma.Punctuation),
			whole(chroma.Text), whole(chroma.Keyword), whole(chroma.Text), whole(chroma.LiteralString),
		})
		return func(s *scanner, p piece, groups []pattern.Range) {
			groups[8].End = groups[0].End
			directive(s, p, groups)
		}
	case "HTTP": // These only name the parts of the match, so they are safe to call.
		return func(s *scanner, p piece, groups []pattern.Range) {
			texts := make([]string, len(groups))
			for i, group := range groups {
				texts[i] = p.text[group.Start:group.End]
			}
			s.addStock(stock.Emit(texts, nil).Tokens(), p.offset+groups[0].Start)
		}
	}
	return whole(chroma.Text)
}

// addStock adds chroma's tokens, the first of which is at the offset.
func (s *scanner) addStock(tokens []chroma.Token, at int) {
	for _, t := range tokens {
		s.add(t.Type, at, at+len(t.Value))
		at += len(t.Value)
	}
}
