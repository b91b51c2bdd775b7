package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// bareLinkSigns holds, for each form of bare link, some text that a document
// with one must have, and the character at which the parser stops to look.
var bareLinkSigns = [...]struct {
	text    string
	trigger byte
}{{"://", ':'}, {"@", '@'}, {"www.", '.'}}

// parsers has a parser for each subset of bareLinkSigns, by its bit mask, since
// stopping at every colon and full stop is a waste in most documents.
var parsers = sync.OnceValue(func() (all [1 << len(bareLinkSigns)]parser.Parser) {
	for subset := range all {
		var triggers []byte
		for i, sign := range bareLinkSigns {
			if subset&(1<<i) != 0 {
				triggers = append(triggers, sign.trigger)
			}
		}
		all[subset] = newParser(triggers)
	}
	return all
})

// parseTree returns goldmark's tree for text, which is a part of whole if that is not nil.
func parseTree(text string, work *budget, whole *Document) ast.Node {
	subset := 0
	for i, sign := range bareLinkSigns {
		if strings.Contains(text, sign.text) {
			subset |= 1 << i
		}
	}
	pc := &state{Context: parser.NewContext(), text: text, work: work, whole: whole, footnotes: map[string]*footnote{}}
	return parsers()[subset].Parse(source.NewReader([]byte(text)), parser.WithContext(pc))
}

// state is goldmark's context for one document, with what our parsers share.
type state struct {
	parser.Context
	text      string
	work      *budget
	whole     *Document
	footnotes map[string]*footnote // The key is the label in lower case.
}

// Reference returns the definition of a link's label.
func (s *state) Reference(label string) (parser.Reference, bool) {
	if s.whole != nil && s.whole.references[label] != nil {
		definition := s.whole.references[label]
		return parser.NewReference(definition.Label, definition.Destination, definition.Title), true
	}
	return s.Context.Reference(label)
}

func stateOf(pc parser.Context) *state { return pc.(*state) }

func newParser(bareLinkTriggers []byte) parser.Parser {
	links := parser.NewLinkParser()
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			meteredContainer{parser.NewListParser()},
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			meteredContainer{parser.NewBlockquoteParser()},
			htmlBlockParser{parser.NewHTMLBlockParser()},
			meteredContainer{footnoteParser{extension.NewFootnoteBlockParser()}},
			parser.NewParagraphParser(),
		)...),
		parser.WithParagraphTransformers(inOrder(
			alertTransformer{},
			definitionTransformer{},
			tableTransformer{},
		)...),
		parser.WithInlineParsers(inOrder(
			extension.NewTaskCheckBoxParser(),
			footnoteRefParser{},
			meteredInline{parser.NewCodeSpanParser()},
			meteredLinks{meteredInline{links}, links.(parser.CloseBlocker)},
			bareTagParser{},
			parser.NewAutoLinkParser(),
			meteredInline{parser.NewRawHTMLParser()},
			emphasisParser{},
			bareLinkParser{bareLinkTriggers},
		)...),
	)
}

// inOrder gives goldmark's parts the priority of their place in the list.
func inOrder(parts ...any) []util.PrioritizedValue {
	values := make([]util.PrioritizedValue, len(parts))
	for i, part := range parts {
		values[i] = util.Prioritized(part, i)
	}
	return values
}

// ownNode is the base of the inline nodes that this package adds to the tree.
// They are told apart by their Go type.
type ownNode struct{ ast.BaseInline }

func (*ownNode) Kind() ast.NodeKind { return ast.KindString }
func (*ownNode) Dump([]byte, int)   {}

// joinLines returns the text of lines, without copying it if it lies in one piece.
func joinLines(text string, lines *source.Segments) string {
	if lines.Len() == 0 {
		return ""
	}
	segments := lines.Sliced(0, lines.Len())
	end, whole := segments[0].Start, true
	for _, s := range segments {
		whole = whole && s.Start == end && s.Padding == 0
		end = s.Stop
	}
	if whole {
		return text[segments[0].Start:end]
	}
	var out strings.Builder
	for _, s := range segments {
		out.WriteString(strings.Repeat(" ", s.Padding))
		out.WriteString(text[s.Start:s.Stop])
	}
	return out.String()
}
