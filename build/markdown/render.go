package markdown

import (
	"cmp"
	"html"
	"html/template"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/skillmanac/skillmanac/build/highlight"
	"github.com/skillmanac/skillmanac/build/text"
)

// Options fit a document into a page.
type Options struct {
	// Resolve is called for every relative link and image, and every CodeSpan.
	// If it is nil or says no, a link becomes plain text, an image its
	// alternative text, and a code span stays code. The href is trusted, and
	// for an image may be a data: URI.
	Resolve func(Link) (href string, ok bool)
	// Shift is added to heading levels, which stop at 6.
	Shift int
	// IDPrefix starts every id, for pages that show several documents.
	IDPrefix string
	// AlertTitles translates titles, by "note", "tip", "important", "warning"
	// and "caution".
	AlertTitles map[string]string
}

// buffers lets documents share the room in which their HTML grows.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// HTML renders the document.
func (d *Document) HTML(o Options) template.HTML {
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	r := renderer{Options: o, doc: d, out: slices.Grow((*buffer)[:0], 2*len(d.source))}
	if d.Plain() {
		r.write(`<pre class="plain" tabindex="0"><code>`)
		r.text(d.source)
		r.write("</code></pre>\n")
	} else {
		r.children(d.root)
	}
	*buffer = r.out
	return template.HTML(r.out)
}

// A renderer writes one document once.
type renderer struct {
	Options
	doc      *Document
	out      []byte
	inLink   bool
	sections []int    // The levels of the headings that are still in force.
	refused  []string // Attributes that wait for a place where text may stand.
}

const tableScroll = `<div class="table-scroll" tabindex="0">`

func (r *renderer) write(markup ...string) {
	for _, s := range markup {
		r.out = append(r.out, s...)
	}
}

func (r *renderer) text(s string) { r.out = text.AppendHTML(r.out, s) }

func (r *renderer) attribute(key, value string) {
	if strings.ContainsFunc(value, func(c rune) bool { return c < ' ' || c > '~' }) {
		value = text.Visible(value)
	}
	r.write(" ", key, `="`, html.EscapeString(value), `"`)
}

// id writes the id attribute of owner, if it has one.
func (r *renderer) id(owner any) {
	if id := r.doc.ids[owner]; id != "" {
		r.attribute("id", r.IDPrefix+id)
	}
}

// span writes s, unless it is empty, in a span of the given class.
func (r *renderer) span(class, s string) { r.classed("span", class, s) }

func (r *renderer) classed(name, class, s string) {
	if s != "" {
		r.write("<", name, ` class="`, class, `">`)
		r.text(s)
		r.write("</", name, ">")
	}
}

func (r *renderer) children(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		r.node(child)
	}
}

func (r *renderer) wrap(start string, n ast.Node, end string) {
	r.write(start)
	r.children(n)
	r.write(end)
}

func (r *renderer) node(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		r.text(unescape(r.doc.source[n.Segment.Start:n.Segment.Stop]))
		if n.HardLineBreak() {
			r.write("<br>\n")
		} else if n.SoftLineBreak() {
			r.write("\n")
		}
	case *ast.CodeSpan:
		r.codeSpan(n)
	case *ast.Emphasis:
		if n.Level == 2 {
			r.wrap("<strong>", n, "</strong>")
		} else {
			r.wrap("<em>", n, "</em>")
		}
	case *gfm.Strikethrough:
		r.wrap("<del>", n, "</del>")
	case *ast.Link, *ast.AutoLink:
		r.hyperlink(n)
	case *ast.Image:
		r.image(n, "")
	case *gfm.TaskCheckBox:
		r.checkBox(n)
	case *footnoteRef:
		r.footnoteRef(n)
	case *literal:
		r.literal(n)
	case *element:
		r.element(n)
	default:
		r.block(n)
	}
}

func (r *renderer) block(node ast.Node) {
	switch n := node.(type) {
	case *ast.Paragraph:
		r.wrap("<p>", n, "</p>\n")
	case *ast.TextBlock:
		if r.children(n); n.NextSibling() != nil {
			r.write("\n")
		}
	case *ast.Heading:
		r.heading(n, n.Level, "")
	case *ast.List:
		r.list(n)
	case *ast.Blockquote:
		r.quote(n)
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		r.code(n)
	case *gfm.Table:
		r.table(n)
	case *ast.ThematicBreak:
		r.write("<hr>\n")
	case *footnote:
		r.footnote(n)
	case *ast.LinkReferenceDefinition:
		if !r.doc.usedDefinitions[n] {
			r.classed("div", "raw-definition", joinLines(r.doc.source, n.Lines()))
		}
	}
}

func (r *renderer) literal(n *literal) {
	switch {
	case n.alone:
		r.classed("div", n.class, n.text)
		r.write("\n")
	case n.class != "":
		r.span(n.class, n.text)
	default:
		r.text(n.text)
	}
}

func (r *renderer) heading(n ast.Node, level int, layout string) {
	r.ownAnchor(n)
	id := r.doc.ids[n]
	if id == "" { // A heading with no text would be a blank line to a screen reader.
		r.wrap("<p>", n, "</p>\n")
		return
	}
	for len(r.sections) > 0 && r.sections[len(r.sections)-1] >= level {
		r.sections = r.sections[:len(r.sections)-1]
	}
	r.sections = append(r.sections, level)
	shifted := func(level int) string { return strconv.Itoa(max(1, min(level+r.Shift, 6))) }

	r.write("<h", shifted(level), layout)
	r.id(n)
	// Where the author skips a level, screen readers are told the true depth.
	if depth := shifted(len(r.sections)); depth != shifted(level) {
		r.attribute("aria-level", depth)
	}
	r.wrap(">", n, `<a class="anchor"`)
	r.attribute("href", r.fragment(id))
	r.write(` aria-hidden="true" tabindex="-1"></a></h`, shifted(level), ">\n")
}

func (r *renderer) list(list *ast.List) {
	name := "ul"
	if list.IsOrdered() {
		name = "ol"
	}
	r.write("<", name)
	if list.IsOrdered() && list.Start != 1 {
		r.attribute("start", strconv.Itoa(list.Start))
	}
	r.write(">\n")
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		start := "<li>"
		if first := item.FirstChild(); first != nil && first.HasChildren() && first.FirstChild().Kind() == gfm.KindTaskCheckBox {
			start = `<li class="task">`
		}
		r.wrap(start, item, "</li>\n")
	}
	r.write("</", name, ">\n")
}

func (r *renderer) checkBox(box *gfm.TaskCheckBox) {
	const labelLength = 60
	r.write(`<input type="checkbox" disabled`)
	if box.IsChecked {
		r.write(" checked")
	}
	r.attribute("aria-label", cmp.Or(text.Shorten(r.doc.plainText(box.Parent()), labelLength), "…"))
	r.write("> ")
}

func (r *renderer) quote(quote *ast.Blockquote) {
	value, isAlert := quote.AttributeString(alertAttribute)
	if !isAlert {
		r.wrap("<blockquote>\n", quote, "</blockquote>\n")
		return
	}
	kind := value.(string)
	r.write(`<div class="alert alert-`, kind, `">`)
	r.classed("p", "alert-title", cmp.Or(r.AlertTitles[kind], alertTitles[kind]))
	r.wrap("\n", quote, "</div>\n")
}

// fenceInfo returns the info line of a code block, and the language in it.
func (d *Document) fenceInfo(n ast.Node) (info, label string) {
	fence, ok := n.(*ast.FencedCodeBlock)
	if !ok || fence.Info == nil {
		return "", ""
	}
	info = unescape(d.source[fence.Info.Segment.Start:fence.Info.Segment.Stop])
	// A longer word is no language's name, and must not hide in an attribute.
	const longest = 24
	label = info[:len(info)-len(strings.TrimLeftFunc(info, func(r rune) bool { return isUserRune(r) || r == '#' }))]
	if len(label) > longest {
		return info, ""
	}
	return info, label
}

func (r *renderer) code(n ast.Node) {
	info, label := r.doc.fenceInfo(n)
	if info != label {
		r.classed("div", "fence-info", info)
	}
	r.write(`<pre tabindex="0"`)
	if label != "" {
		r.attribute("data-lang", label)
	}
	r.write("><code>")
	r.out = highlight.AppendBlock(r.out, label, joinLines(r.doc.source, n.Lines()))
	r.write("</code></pre>\n")
}

func (r *renderer) table(table *gfm.Table) {
	header := table.FirstChild()
	r.write(tableScroll, "<table>\n<thead>")
	r.row(header)
	r.write("</thead>")
	if header.NextSibling() != nil {
		r.write("<tbody>")
		for row := header.NextSibling(); row != nil; row = row.NextSibling() {
			r.row(row)
		}
		r.write("</tbody>")
	}
	r.write("</table></div>\n")
}

func (r *renderer) row(row ast.Node) {
	r.write("<tr>")
	for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
		name := "td"
		if row.Kind() == gfm.KindTableHeader && r.doc.plainText(cell) != "" {
			name = "th"
		}
		r.write("<", name)
		if align := cell.(*gfm.TableCell).Alignment; align != gfm.AlignNone {
			r.write(` align="`, align.String(), `"`)
		}
		r.wrap(">", cell, "</")
		r.write(name, ">")
	}
	r.write("</tr>\n")
}
