package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"
)

// maxFootnoteLabel bounds the search for the end of a reference, in bytes.
const maxFootnoteLabel = 200

// A footnote stays where its author put it and keeps its label, so that one
// that nothing refers to is on the page too.
type footnote struct {
	gfm.Footnote
	firstRef *footnoteRef
}

// A footnoteRef is a "[^label]" that has a footnote.
type footnoteRef struct {
	ownNode
	note *footnote
}

// footnoteParser is goldmark's parser of footnotes, less the step that moves them.
type footnoteParser struct{ parser.BlockParser }

func (p footnoteParser) Open(parent ast.Node, reader source.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, next := p.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return nil, next
	}
	note := &footnote{Footnote: *node.(*gfm.Footnote)}
	notes, key := stateOf(pc).footnotes, strings.ToLower(string(note.Ref))
	if notes[key] == nil {
		notes[key] = note
	}
	return note, next
}

func (footnoteParser) Close(ast.Node, source.Reader, parser.Context) {}

type footnoteRefParser struct{}

func (footnoteRefParser) Trigger() []byte { return []byte("![") }

func (footnoteRefParser) Parse(_ ast.Node, block source.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	rest, exclaims := bytes.CutPrefix(line[:min(len(line), maxFootnoteLabel)], []byte("!"))
	if !bytes.HasPrefix(rest, []byte("[^")) {
		return nil
	}
	label, _, closed := bytes.Cut(rest[2:], []byte("]"))
	note := stateOf(pc).footnotes[strings.ToLower(string(label))]
	if !closed || note == nil {
		return nil
	}
	if exclaims { // Left alone, "![" would start an image.
		block.Advance(1)
		return ast.NewTextSegment(segment.WithStop(segment.Start + 1))
	}
	block.Advance(len("[^]") + len(label))
	return &footnoteRef{note: note}
}

func (r *renderer) footnoteRef(ref *footnoteRef) {
	r.write(`<sup class="footnote-ref"`)
	r.id(ref)
	r.write(">")
	r.footnoteLabel(ref.note, "", r.doc.ids[ref.note])
	r.write("</sup>")
}

func (r *renderer) footnote(note *footnote) {
	r.write(`<div class="footnote"`)
	r.id(note)
	r.write(">")
	r.footnoteLabel(note, ` class="footnote-label"`, r.doc.ids[note.firstRef])
	r.wrap("", note, "</div>\n")
}

// footnoteLabel writes a footnote's label, as a link to id where it can be one.
func (r *renderer) footnoteLabel(note *footnote, class, id string) {
	name := "span"
	if id != "" && !r.inLink {
		name = "a"
	}
	r.write("<", name, class)
	if name == "a" {
		r.attribute("href", r.fragment(id))
	}
	r.write(">[")
	r.text(string(note.Ref))
	r.write("]</", name, ">")
}
