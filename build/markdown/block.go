package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
)

// htmlBlockParser narrows CommonMark's HTML blocks to comments and safe block
// tags. Any other tag that has a line to itself is a block of that one line, so
// that what it wraps is still Markdown.
type htmlBlockParser struct{ parser.BlockParser }

// tagLine is the type of an HTML block of one line, which goldmark has no name for.
const tagLine ast.HTMLBlockType = 0

func (p htmlBlockParser) Open(parent ast.Node, reader source.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, segment := reader.PeekLine()
	line := strings.TrimSpace(stateOf(pc).text[segment.Start:segment.Stop])
	name, closing := tagName(line)
	rule, safe := safeTags[name]
	alone := name != "" && strings.IndexByte(line, '>') == len(line)-1 && strings.Count(line, "<") == 1
	switch {
	// A lone <summary> is more often made up than it is HTML.
	case alone && (!safe || rule.block && (closing || name == "summary")):
		node := ast.NewHTMLBlock(tagLine)
		node.Lines().Append(segment)
		reader.AdvanceToEOL()
		return node, parser.NoChildren
	case rule.block || strings.HasPrefix(line, "<!--"):
		return p.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

func (p htmlBlockParser) Continue(node ast.Node, reader source.Reader, pc parser.Context) parser.State {
	if node.(*ast.HTMLBlock).HTMLBlockType == tagLine {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// alertTitles holds the English title of each kind of alert.
var alertTitles = map[string]string{
	"note": "Note", "tip": "Tip", "important": "Important", "warning": "Warning", "caution": "Caution",
}

// alertAttribute names the attribute that holds the kind of a quote that is an alert.
const alertAttribute = "alert"

// alertTransformer moves a first line such as "[!NOTE]" into its quote's attributes.
type alertTransformer struct{}

func (alertTransformer) Transform(node *ast.Paragraph, _ source.Reader, pc parser.Context) {
	quote, lines := node.Parent(), node.Lines()
	if quote.Kind() != ast.KindBlockquote || node.PreviousSibling() != nil || quote.Attributes() != nil || lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	marker, opens := strings.CutPrefix(strings.TrimSpace(stateOf(pc).text[first.Start:first.Stop]), "[!")
	kind, closes := strings.CutSuffix(marker, "]")
	if kind = strings.ToLower(kind); !opens || !closes || alertTitles[kind] == "" {
		return
	}
	quote.SetAttributeString(alertAttribute, kind)
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, node)
	}
}

// definitionTransformer is goldmark's reader of link reference definitions,
// which goes over a paragraph's lines once for each of them.
type definitionTransformer struct{}

func (definitionTransformer) Transform(node *ast.Paragraph, reader source.Reader, pc parser.Context) {
	s, lines := stateOf(pc), node.Lines()
	if lines.Len() == 0 || !strings.HasPrefix(strings.TrimSpace(s.text[lines.At(0).Start:lines.At(0).Stop]), "[") {
		return
	}
	s.work.spend(lines.Len(), 4*lines.Len())
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, pc)
}
