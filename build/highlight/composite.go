package highlight

import (
	"fmt"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// adapt returns our lexer for one of chroma's: a rule table, or one of the few
// wrappers that chroma puts around tables.
func (x *index) adapt(stock chroma.Lexer) lexer {
	part := func(name string) lexer { return x.adapt(field[chroma.Lexer](stock, name)) }
	switch fmt.Sprintf("%T", stock) {
	case "*chroma.delegatingLexer":
		return delegating(part("language"), part("root"))
	case "*chroma.remappingLexer":
		return remapped(part("lexer"), field[func(chroma.Token) []chroma.Token](stock, "mapper"))
	case "*lexers.markdownLexer":
		return x.withHeader(part("Lexer"))
	case "*lexers.httpBodyContentTyper":
		return x.withBody(part("Lexer"))
	}
	// Raku's table rewrites itself as it runs, so only chroma's driver can follow it.
	if name := stock.Config().Name; name == "plaintext" || name == "Raku" {
		return func(s *scanner, p piece) { s.add(chroma.Text, p.offset, p.offset+len(p.text)) }
	}
	return newGrammar(x, stock.(*chroma.RegexLexer)).state("root").lex
}

// textOf returns the text of a token in p, less any line end that a lexer added.
func (p piece) textOf(t token) string {
	return p.text[min(t.start-p.offset, len(p.text)):min(t.end-p.offset, len(p.text))]
}

// delegating lexes a template language, and then all that it leaves as Other,
// joined up, in the language around it.
func delegating(template, around lexer) lexer {
	return func(s *scanner, p piece) {
		tokens := s.apart(template, p)
		var rest strings.Builder
		for _, t := range tokens {
			if t.kind == chroma.Other {
				rest.WriteString(p.textOf(t))
			}
		}
		fillers := s.apart(around, piece{text: rest.String(), inline: p.inline})
		from := 0 // Where the next gap starts in rest.
		for _, t := range tokens {
			if t.kind != chroma.Other {
				s.add(t.kind, t.start, t.end)
				continue
			}
			to, shift := from+len(p.textOf(t)), t.start-from
			for len(fillers) > 0 && fillers[0].start < to {
				filler := fillers[0]
				s.add(filler.kind, max(filler.start, from)+shift, min(filler.end, to)+shift)
				if filler.end > to {
					break
				}
				fillers = fillers[1:]
			}
			from = to
		}
	}
}

// remapped passes each token of a lexer through remap.
func remapped(lex lexer, remap func(chroma.Token) []chroma.Token) lexer {
	return func(s *scanner, p piece) {
		for _, t := range s.apart(lex, p) {
			s.addStock(remap(chroma.Token{Type: t.kind, Value: p.textOf(t)}), t.start)
		}
	}
}

// withHeader lexes a YAML header, if there is one, and then the Markdown.
func (x *index) withHeader(markdown lexer) lexer {
	const opening, closing = "---\n", "\n---\n"
	return func(s *scanner, p piece) {
		if strings.HasPrefix(p.text, opening) {
			if at := strings.Index(p.text, closing); at >= 0 {
				end := at + len(closing)
				x.labels["yaml"].lexer()(s, p.slice(0, end))
				p = p.slice(end, len(p.text))
			}
		}
		markdown(s, p)
	}
}

// withBody lexes an HTTP message, with its body in the language of its content type.
func (x *index) withBody(message lexer) lexer {
	return func(s *scanner, p piece) {
		var header, contentType string
		for _, t := range s.apart(message, p) {
			switch text := p.textOf(t); {
			case t.kind == chroma.Name:
				header = text
			case t.kind == chroma.Literal && strings.EqualFold(header, "content-type"):
				header, contentType = "", text
			case t.kind == chroma.Generic && contentType != "":
				s.nest(x.byMediaType(contentType).lexer(), piece{text: text, offset: t.start})
				continue
			}
			s.add(t.kind, t.start, t.end)
		}
	}
}

// byMediaType takes "application/atom+xml" for "application/xml" when it knows
// no better, and anything unknown for plain text.
func (x *index) byMediaType(contentType string) *language {
	mediaType, _, _ := strings.Cut(contentType, ";")
	mediaType = strings.TrimSpace(mediaType)
	general := mediaType[:strings.Index(mediaType, "/")+1] + mediaType[strings.LastIndex(mediaType, "+")+1:]
	for _, name := range []string{mediaType, general} {
		if stock := lexers.MatchMimeType(name); stock != nil {
			return x.byLabel(stock.Config().Name)
		}
	}
	return x.labels["plaintext"]
}
