package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/skillmanac/skillmanac/build/text"
)

// BlockKind says what part of a document a Block is.
type BlockKind int

// The kinds of block. An Item is the first paragraph of a list item, at any
// depth. A Row is a table's row, the header included, with " | " between cells.
const (
	HeadingBlock BlockKind = iota
	Paragraph
	Item
	Row
	Code
)

// A Block is one entry in a document's flat outline.
type Block struct {
	Kind  BlockKind
	Level int    // The level of a heading.
	Text  string // One line with no markup, or the source of a Code block.
	Label string // The language of a fence.
	Line  int    // The line on which Text starts.
}

// Blocks returns the outline in order. It leaves out comments, link definitions
// and tags that have a line to themselves, but keeps a <placeholder> in a sentence.
func (d *Document) Blocks() []Block { return d.blocks() }

func (d *Document) outline() []Block {
	if d.Plain() {
		return []Block{{Kind: Code, Text: d.source, Line: d.firstLine}}
	}
	o := outliner{doc: d}
	o.container(d.root, Paragraph)
	return o.blocks
}

type outliner struct {
	doc     *Document
	blocks  []Block
	scratch []byte
}

// container adds the blocks in parent. The first stretch of text has the given kind.
func (o *outliner) container(parent ast.Node, kind BlockKind) {
	for n := parent.FirstChild(); n != nil; {
		if isBlock(n) || wrapsBlocks(n) {
			o.block(n, kind)
			n, kind = n.NextSibling(), Paragraph
			continue
		}
		first := n
		for ; n != nil && !isBlock(n) && !wrapsBlocks(n); n = n.NextSibling() {
			o.scratch = o.doc.appendText(o.scratch, n)
		}
		if o.flush(Block{Kind: kind}, first) {
			kind = Paragraph
		}
	}
}

func (o *outliner) block(node ast.Node, kind BlockKind) {
	level, name := 0, ""
	switch n := node.(type) {
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		if lines := n.Lines(); lines.Len() > 0 {
			_, label := o.doc.fenceInfo(n)
			o.blocks = append(o.blocks, Block{
				Kind: Code, Text: joinLines(o.doc.source, lines), Label: label, Line: o.doc.lineAt(lines.At(0).Start),
			})
		}
		return
	case *ast.Heading:
		level = n.Level
	case *element:
		if n.passes {
			level, name = n.headingLevel(), n.name
		}
	}
	switch {
	case level > 0:
		o.scratch = o.doc.appendText(o.scratch, node)
		o.flush(Block{Kind: HeadingBlock, Level: level}, node)
	case name == "tr" || node.Kind() == gfm.KindTableRow || node.Kind() == gfm.KindTableHeader:
		o.row(node)
	case name == "li" || node.Kind() == ast.KindListItem:
		o.container(node, Item)
	case ast.IsParagraph(node) || node.Kind() == ast.KindTextBlock:
		o.container(node, kind)
	default:
		o.container(node, Paragraph)
	}
}

func (o *outliner) row(row ast.Node) {
	var first ast.Node
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		if isSpace(cell) {
			continue
		}
		if first == nil {
			first = cell
		} else {
			o.scratch = append(o.scratch, " | "...)
		}
		o.scratch = o.doc.appendText(o.scratch, cell)
	}
	if first == nil || first.Pos() < 0 { // The cells that pad a short row have no place.
		first = row
	}
	o.flush(Block{Kind: Row}, first)
}

// flush adds the text gathered since start as a block, and reports whether there was any.
func (o *outliner) flush(b Block, start ast.Node) bool {
	b.Text, o.scratch = oneLine(string(o.scratch)), o.scratch[:0]
	if b.Text == "" {
		return false
	}
	b.Line = o.doc.lineAt(start.Pos())
	o.blocks = append(o.blocks, b)
	return true
}

// plainText returns the words of n on one line.
func (d *Document) plainText(n ast.Node) string { return oneLine(d.rawText(n)) }

// rawText returns the words of n with the spaces that the author typed.
func (d *Document) rawText(n ast.Node) string { return string(d.appendText(nil, n)) }

// oneLine is text.OneLine, which most text has no need of.
func oneLine(s string) string {
	if s = strings.TrimSpace(s); strings.Contains(s, "  ") || strings.IndexByte(s, '\n') >= 0 || strings.IndexByte(s, '\t') >= 0 {
		return text.OneLine(s)
	}
	return s
}

func (d *Document) appendText(dst []byte, node ast.Node) []byte {
	end := ""
	switch n := node.(type) {
	case *ast.Text:
		dst = append(dst, unescape(d.source[n.Segment.Start:n.Segment.Stop])...)
		if n.SoftLineBreak() || n.HardLineBreak() {
			dst = append(dst, ' ')
		}
		return dst
	case *ast.CodeSpan:
		return append(dst, d.codeText(n)...)
	case *ast.AutoLink:
		return append(dst, d.autoLinkText(n)...)
	case *literal:
		if n.class != rawComment {
			dst = append(dst, n.text...)
		}
	case *element:
		switch {
		case !n.passes:
			dst, end = append(dst, n.start...), n.end
		case n.name == "img":
			end = n.attribute("alt")
		case n.name == "br" || isBlock(n):
			end = " "
		}
	case *ast.Paragraph, *ast.TextBlock:
		end = " "
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		dst = d.appendText(dst, child)
	}
	return append(dst, end...)
}
