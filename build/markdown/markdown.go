// Package markdown reads GitHub Flavored Markdown and renders it as HTML that
// is safe to put in a page.
//
// The HTML is balanced, runs nothing, loads nothing from another host, has no
// style attribute and no id that starts with "sm-". It shows what a model would
// read and other renderers drop: made-up tags, comments, titles and invisible
// characters. Cost is linear in the source; see [Document.Plain].
//
// # CSS classes
//
//	a.anchor            empty self link that ends a heading; draw it with ::after
//	div.alert           with alert-note, -tip, -important, -warning or -caution
//	p.alert-title       the first child of an alert
//	div.table-scroll    around each table; cells may have an align attribute
//	li.task             an item that starts with a disabled check box
//	sup.footnote-ref    a reference to a footnote
//	div.footnote        a footnote, where its author put it
//	.footnote-label     its first child: a link back, or a span if nothing refers to it
//	span.dead-link      the text of a link or image that leads nowhere
//	a.code-link         around a code span that names a file
//	.remote-image       a link, or a span inside one, for an image on another host
//	span.image-alt      an image's alternative text, after the image
//	span.link-title     the title of a link or image, after it
//	div.fence-info      a fence's whole info line, before its pre, if it holds more than a language
//	.raw-tag            a tag shown as text: a span, or a div if it has a line to itself
//	.raw-comment        a comment, likewise; needs white-space: pre-wrap
//	span.raw-attribute  an attribute that was not let through
//	div.raw-definition  a link reference definition that nothing uses; needs pre-wrap
//	span.hidden-char    the code point of an invisible character
//	pre.plain           a whole document that is past a limit; should wrap
//
// Code is <pre tabindex="0" data-lang="…"><code>, holding the classes of package
// highlight. Authors may also use details, summary, dl, kbd, mark, sub, sup and
// the like, which carry no class.
package markdown

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
)

// A Document is parsed Markdown. It never changes, so it is safe for concurrent
// use; callers must not change the slices that its methods return.
type Document struct {
	source     string
	firstLine  int
	lineStarts []int
	root       ast.Node  // It is nil when the document is plain.
	whole      *Document // Set in an excerpt.
	index
	blocks       func() []Block
	looseAnchors func() map[string]string
}

// Parse reads source, which is decoded text without its YAML header. Every line
// number that the document reports counts from firstLine.
func Parse(source string, firstLine int) *Document { return parse(source, firstLine, nil) }

// Excerpt reads a part of the document's source that is shown apart from it. The
// part may use the document's link definitions, and a fragment that it lacks is
// given to Options.Resolve.
func (d *Document) Excerpt(source string) *Document { return parse(source, 1, d) }

func parse(source string, firstLine int, whole *Document) *Document {
	d := &Document{source: source, whole: whole, firstLine: firstLine, lineStarts: make([]int, 0, strings.Count(source, "\n")+1)}
	offset := 0
	for line := range strings.Lines(source) {
		d.lineStarts = append(d.lineStarts, offset)
		offset += len(line)
	}
	d.blocks, d.looseAnchors = sync.OnceValue(d.outline), sync.OnceValue(d.byLooseKey)
	withinLimits(source, func(work *budget) {
		root := parseTree(source, work, whole)
		d.index = buildIndex(d, root, work)
		d.root = root
	})
	return d
}

// Plain reports whether the source is past [MaxNesting] or [MaxWork]. Such a
// document renders as preformatted text, and its outline is one Code block.
func (d *Document) Plain() bool { return d.root == nil }

// A Heading is a Markdown or HTML heading that has some text.
type Heading struct {
	Level int
	Text  string
	ID    string // It is unique in the document, and lacks Options.IDPrefix.
	Line  int
}

// Headings returns the headings in order.
func (d *Document) Headings() []Heading { return d.headings }

// Links returns every link, image and possible path in order, whether it is
// relative or not.
func (d *Document) Links() []Link { return d.links }

// lineAt returns the number of the line that holds the byte at offset.
func (d *Document) lineAt(offset int) int {
	return d.firstLine + max(sort.SearchInts(d.lineStarts, offset+1)-1, 0)
}

// lineStart returns the offset at which a line starts, or the source's length
// for a line past its end.
func (d *Document) lineStart(line int) int {
	if i := line - d.firstLine; i < len(d.lineStarts) {
		return d.lineStarts[i]
	}
	return len(d.source)
}
