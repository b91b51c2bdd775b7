package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// Authors' HTML never reaches a page as they typed it. It is cut into literals
// and elements, which join the tree and are written out like any other node.

// A literal is text that holds no Markdown.
type literal struct {
	ownNode
	text  string
	class string // It is rawTag, rawComment, or empty for the text between tags.
	alone bool   // It is a whole block.
}

const (
	rawTag     = "raw-tag"
	rawComment = "raw-comment"
)

// An element is one of safeTags. Once paired, it has what lay between its tags
// as children.
type element struct {
	ownNode
	name        string
	attributes  []html.Attribute
	start, end  string // The tags as typed. One that was not typed is empty.
	endPos      int
	complete    bool // It needs no end tag, or has found it.
	wrapsBlocks bool // There are Markdown blocks between its tags.
	passes      bool // It is written as HTML and not shown as text.
}

// attribute returns the value of an attribute, or "".
func (e *element) attribute(key string) string {
	if i := slices.IndexFunc(e.attributes, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return e.attributes[i].Val
	}
	return ""
}

// tagName returns, in lower case, the name of the tag that s starts with, or "".
func tagName(s string) (name string, closing bool) {
	s, opens := strings.CutPrefix(s, "<")
	s, closing = strings.CutPrefix(s, "/")
	rest := strings.TrimLeftFunc(s, isTagNameRune)
	if !opens || rest != "" && rest[0] != '>' && rest[0] != '/' && !util.IsSpace(rest[0]) {
		return "", false
	}
	return strings.ToLower(s[:len(s)-len(rest)]), closing
}

// isTagNameRune allows more than HTML does, for the sake of made-up tags.
func isTagNameRune(r rune) bool { return isWord(r) || r == '-' || r == '_' }

// markupNode returns the node for one tag, comment or declaration.
func markupNode(markup string) ast.Node {
	name, closing := tagName(markup)
	rule, safe := safeTags[name]
	switch {
	case strings.HasPrefix(markup, "<!--"):
		return &literal{text: markup, class: rawComment}
	case !safe || !strings.HasSuffix(markup, ">"):
		return &literal{text: markup, class: rawTag}
	}
	e := &element{name: name, start: markup, complete: rule.holds == nothing || strings.HasSuffix(markup, "/>")}
	_, inside, _ := strings.Cut(strings.ToLower(markup), name)
	bare := strings.Trim(inside, "/> \t\n") == ""
	switch {
	case closing && bare:
		return &element{name: name, end: markup}
	case bare:
		return e
	case closing:
		return &literal{text: markup, class: rawTag}
	}
	tokens := html.NewTokenizer(strings.NewReader(markup))
	tokens.Next()
	e.attributes = tokens.Token().Attr

	// The tokenizer drops an attribute that is repeated, and its value with it.
	values := strings.Count(markup, "=")
	for _, a := range e.attributes {
		values -= strings.Count(a.Val, "=")
	}
	if values > len(e.attributes) {
		return &literal{text: markup, class: rawTag}
	}
	return e
}

// blockNodes cuts an HTML block into nodes.
func (d *Document) blockNodes(block *ast.HTMLBlock) []ast.Node {
	lines := block.Lines()
	if block.HasClosure() {
		lines.Append(block.ClosureLine)
	}
	rest := strings.TrimSpace(joinLines(d.source, lines))
	if block.HTMLBlockType == tagLine {
		return standAlone([]ast.Node{at(markupNode(rest), block.Pos())})
	}
	var nodes []ast.Node
	tokens := html.NewTokenizer(strings.NewReader(rest))
	for line := 0; rest != ""; {
		kind := tokens.Next()
		tokens.NextIsNotRawText()
		raw := rest
		if kind != html.ErrorToken {
			raw = rest[:len(tokens.Raw())]
		}
		var node ast.Node
		switch kind {
		case html.TextToken:
			node = &literal{text: html.UnescapeString(raw)}
		case html.ErrorToken:
			node = &literal{text: raw}
		default:
			node = markupNode(raw)
		}
		nodes = append(nodes, at(node, lines.At(min(line, lines.Len()-1)).Start))
		line += strings.Count(raw, "\n")
		rest = rest[len(raw):]
	}
	return standAlone(nodes)
}

// standAlone marks a literal that is all of its block, and otherwise keeps the
// block's text apart from the next one's.
func standAlone(nodes []ast.Node) []ast.Node {
	if only, ok := nodes[0].(*literal); ok && len(nodes) == 1 && only.class != "" {
		only.alone = true
		return nodes
	}
	return append(nodes, at(&literal{text: "\n"}, nodes[len(nodes)-1].Pos()))
}

func at(n ast.Node, pos int) ast.Node {
	n.SetPos(pos)
	return n
}

// adoptHTML replaces the raw HTML among parent's children with literals and
// elements. Tags pair only with their siblings, so no element can straddle the
// edge of a Markdown one.
func (d *Document) adoptHTML(parent ast.Node) {
	found := false
	for n := parent.FirstChild(); n != nil; {
		var nodes []ast.Node
		switch raw := n.(type) {
		case *element:
			found = true
		case *ast.HTMLBlock:
			nodes = d.blockNodes(raw)
		case *ast.RawHTML:
			nodes = []ast.Node{at(markupNode(joinLines(d.source, raw.Segments)), raw.Pos())}
		}
		next := n.NextSibling()
		if nodes != nil {
			for _, node := range nodes {
				parent.InsertBefore(parent, n, node)
			}
			parent.RemoveChild(parent, n)
			found = true
		}
		n = next
	}
	if found {
		pairTags(parent)
	}
}

// pairTags moves what lies between a start tag and its end tag into the element.
func pairTags(parent ast.Node) {
	var open []*element
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		e, ok := n.(*element)
		if !ok || e.complete {
			continue
		}
		if e.start != "" {
			if len(open) == MaxNesting {
				open = open[1:]
			}
			open = append(open, e)
			continue
		}
		for i, start := range slices.Backward(open) {
			if start.name != e.name {
				continue
			}
			for child := start.NextSibling(); child != n; child = start.NextSibling() {
				start.AppendChild(start, child)
				start.wrapsBlocks = start.wrapsBlocks || isBlock(child) || wrapsBlocks(child)
			}
			parent.RemoveChild(parent, e)
			start.end, start.endPos, start.complete = e.end, e.Pos(), true
			open, n = open[:i], start
			break
		}
	}
}
