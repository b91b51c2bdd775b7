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

// Looking for "www." means stopping at every full stop, so only the documents
// that hold it get the parser that does.
var (
	usualParser = sync.OnceValue(func() parser.Parser { return newParser(":@") })
	wwwParser   = sync.OnceValue(func() parser.Parser { return newParser(":@.") })
)

// parseTree returns goldmark's tree for text.
func parseTree(text string, work *budget) ast.Node {
	choice := usualParser
	if strings.Contains(text, "www.") {
		choice = wwwParser
	}
	pc := &state{Context: parser.NewContext(), text: text, work: work, footnotes: map[string]*footnote{}}
	return choice().Parse(source.NewReader([]byte(text)), parser.WithContext(pc))
}

// state is goldmark's context for one document, with what our parsers share.
type state struct {
	parser.Context
	text      string
	work      *budget
	footnotes map[string]*footnote // The key is the label in lower case.
}

func stateOf(pc parser.Context) *state { return pc.(*state) }

func newParser(bareLinkTriggers string) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			shallowBlock{parser.NewListParser()},
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			shallowBlock{parser.NewBlockquoteParser()},
			htmlBlockParser{parser.NewHTMLBlockParser()},
			shallowBlock{footnoteParser{extension.NewFootnoteBlockParser()}},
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
			meteredInline{parser.NewLinkParser()},
			parser.NewAutoLinkParser(),
			meteredInline{parser.NewRawHTMLParser()},
			meteredInline{emphasisParser{}},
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
