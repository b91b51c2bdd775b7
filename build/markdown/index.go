package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"
)

// An index is what one walk over a tree finds.
type index struct {
	headings    []Heading
	headingEnds []int // The last line of each heading.
	links       []Link
	anchors
	usedDefinitions map[*ast.LinkReferenceDefinition]bool
	references      map[string]*ast.LinkReferenceDefinition // The used ones, by label.
}

// An indexer finishes goldmark's tree and builds its index.
type indexer struct {
	index
	doc         *Document
	work        *budget
	named       []namedNode
	notes       []*footnote
	definitions []*ast.LinkReferenceDefinition
	usedLabels  map[string]bool
}

// A namedNode is one that its author gave an id.
type namedNode struct {
	node ast.Node
	name string
}

// A place is what a node's ancestors allow it.
type place struct{ blocksAllowed, inLink bool }

func buildIndex(d *Document, root ast.Node, work *budget) index {
	x := indexer{doc: d, work: work, usedLabels: map[string]bool{}}
	x.anchors = newAnchors()
	x.visit(root, place{})

	// Headings have had first choice of ids, so theirs are the same as on GitHub.
	for _, own := range x.named {
		x.addOwn(own.node, own.name)
	}
	for _, note := range x.notes {
		if note.firstRef != nil {
			x.add(note, "fn-"+slug(string(note.Ref)))
			x.add(note.firstRef, "fnref-"+slug(string(note.Ref)))
		}
	}
	x.usedDefinitions, x.references = map[*ast.LinkReferenceDefinition]bool{}, map[string]*ast.LinkReferenceDefinition{}
	for _, definition := range x.definitions {
		label := util.ToLinkReference(definition.Label)
		if x.usedLabels[label] {
			x.references[label] = definition
		}
		x.usedDefinitions[definition] = x.usedLabels[label] || d.whole != nil && d.whole.references[label] != nil
		delete(x.usedLabels, label) // Only a label's first definition counts.
	}
	return x.index
}

func (x *indexer) visit(node ast.Node, here place) {
	level := 0
	switch n := node.(type) {
	case *ast.Text, *literal:
		return
	case *ast.CodeSpan:
		if link, ok := x.doc.pathIn(n); ok && !here.inLink {
			x.links = append(x.links, link)
		}
		return
	case *ast.Link:
		x.addLink(n, n.Reference)
		here = place{inLink: true}
	case *ast.Image:
		x.addLink(n, n.Reference)
		here = place{inLink: true}
	case *ast.AutoLink:
		x.addLink(n, nil)
	case *ast.LinkReferenceDefinition:
		x.definitions = append(x.definitions, n)
	case *footnoteRef:
		if n.note.firstRef == nil && !here.inLink {
			n.note.firstRef = n
		}
	case *footnote:
		x.notes = append(x.notes, n)
		here.blocksAllowed = true
	case *ast.Document, *ast.Blockquote, *ast.ListItem, *gfm.TableCell:
		here.blocksAllowed = true
	case *ast.Heading:
		level, here.blocksAllowed = n.Level, false
	case *element:
		if n.passes = n.mayPass(here.blocksAllowed); n.passes {
			level, here = n.headingLevel(), x.enter(n, here)
		}
	default:
		here.blocksAllowed = false
	}
	if !isElement(node) {
		x.doc.adoptHTML(node)
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		x.visit(child, here)
	}
	if level > 0 {
		x.addHeading(node, level)
	}
}

// enter records an element that passes, and returns the place inside it.
func (x *indexer) enter(e *element, here place) place {
	if name := e.anchorName(); name != "" {
		x.named = append(x.named, namedNode{e, name})
	}
	isLink := e.name == "img" || e.name == "a" && e.attribute("href") != ""
	if isLink {
		x.addLink(e, nil)
	}
	return place{blocksAllowed: safeTags[e.name].holds == anything, inLink: here.inLink || isLink}
}

func (x *indexer) addLink(n ast.Node, reference *ast.ReferenceLink) {
	link, title := x.doc.linkOf(n)
	x.links = append(x.links, link)
	if reference != nil {
		x.work.spend(len(link.Target)+len(title), targetByteWork)
		// A label of several words could say anything, so if the link does not
		// show it, its definition has to.
		if reference.Type != ast.ReferenceLinkFull || !bytes.ContainsAny(reference.Value, " \t\n") {
			x.usedLabels[util.ToLinkReference(reference.Value)] = true
		}
	}
}

func (x *indexer) addHeading(n ast.Node, level int) {
	title := strings.TrimSpace(x.doc.rawText(n))
	if title == "" {
		return
	}
	if name := declaredID(title); name != "" {
		x.named = append(x.named, namedNode{n, name})
	}
	line := x.doc.lineAt(n.Pos())
	end := line
	if e, ok := n.(*element); ok {
		end = max(line, x.doc.lineAt(e.endPos))
	} else if first := n.Lines().At(0); first.Start == n.Pos() { // Only an underlined heading starts with its text.
		end += n.Lines().Len()
	}
	x.headings = append(x.headings, Heading{Level: level, Text: oneLine(title), ID: x.add(n, slug(title)), Line: line})
	x.headingEnds = append(x.headingEnds, end)
}
