package markdown

import (
	"cmp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// LinkKind says how a document refers to something.
type LinkKind int

// The kinds of link. A CodeSpan is one outside a link that could be a path: it
// is on one line and has a "/" or a ".".
const (
	Hyperlink LinkKind = iota
	Image
	CodeSpan
)

// A Link is a reference from a document, in Markdown or in HTML.
type Link struct {
	Kind   LinkKind
	Target string // Entities and backslashes are resolved; percent-encoding is not.
	Line   int
}

// IsRelative reports whether the target is a path: it has no scheme or host,
// and is more than a fragment.
func (l Link) IsRelative() bool {
	end := strings.IndexAny(l.Target, ":/?#")
	return l.Target != "" && l.Target[0] != '#' && !strings.HasPrefix(l.Target, "//") && (end < 0 || l.Target[end] != ':')
}

// linkOf returns the link that n makes, and its title.
func (d *Document) linkOf(node ast.Node) (link Link, title string) {
	switch n := node.(type) {
	case *ast.Link:
		link.Target, title = unescape(string(n.Destination)), unescape(string(n.Title))
	case *ast.Image:
		link.Kind, link.Target, title = Image, unescape(string(n.Destination)), unescape(string(n.Title))
	case *ast.AutoLink:
		if link.Target = d.autoLinkText(n); n.AutoLinkType == ast.AutoLinkEmail {
			link.Target = "mailto:" + link.Target
		}
	case *element:
		if link.Target, title = n.attribute("href"), n.attribute("title"); n.name == "img" {
			link.Kind, link.Target = Image, n.attribute("src")
		}
	}
	link.Target, link.Line = strings.TrimSpace(link.Target), d.lineAt(node.Pos())
	return link, title
}

func (d *Document) autoLinkText(n *ast.AutoLink) string {
	return string(n.Label(util.StringToReadOnlyBytes(d.source)))
}

// pathIn returns a code span as a link, if it could be a path.
func (d *Document) pathIn(span *ast.CodeSpan) (Link, bool) {
	if span.ChildCount() != 1 {
		return Link{}, false
	}
	code := d.codeText(span)
	if !strings.ContainsAny(code, "/.") {
		return Link{}, false
	}
	return Link{Kind: CodeSpan, Target: code, Line: d.lineAt(span.Pos())}, true
}

// remoteURL returns target as a URL, if it is on the web or is a mail address.
func remoteURL(target string) (string, bool) {
	if strings.HasPrefix(target, "//") {
		target = "https:" + target
	}
	for _, scheme := range [...]string{"https://", "http://", "mailto:"} {
		if len(target) > len(scheme) && strings.EqualFold(target[:len(scheme)], scheme) {
			return scheme + string(util.URLEscape([]byte(target[len(scheme):]), false)), true
		}
	}
	return "", false
}

// resolve asks the caller where a link leads.
func (r *renderer) resolve(link Link) (href string, ok bool) {
	if r.Resolve == nil || link.Kind != CodeSpan && !link.IsRelative() {
		return "", false
	}
	return r.Resolve(link)
}

// Fragment returns the end of a URL that leads to an id.
func Fragment(id string) string { return "#" + strings.ReplaceAll(id, "%", "%25") }

// fragment returns the href of an id in this document.
func (r *renderer) fragment(id string) string { return Fragment(r.IDPrefix + id) }

// enterLink keeps links out of what is written until leave is called.
func (r *renderer) enterLink() (leave func()) {
	was := r.inLink
	r.inLink = true
	return func() { r.inLink = was }
}

const remoteRel = ` rel="nofollow noopener noreferrer"`

func (r *renderer) hyperlink(n ast.Node) {
	link, title := r.doc.linkOf(n)
	rel := remoteRel
	href, ok := remoteURL(link.Target)
	if fragment, local := strings.CutPrefix(link.Target, "#"); local {
		href, ok = r.doc.Anchor(fragment)
		if href, rel = r.fragment(href), ""; !ok && r.doc.whole != nil && r.Resolve != nil {
			href, ok = r.Resolve(link)
		}
	} else if !ok {
		href, ok = r.resolve(link)
		rel = ""
	}
	end := "</a>"
	if ok && !r.inLink {
		r.write("<a")
		r.attribute("href", href)
		r.write(rel, ">")
		defer r.enterLink()()
	} else {
		r.openSpanFor("dead-link", link)
		end = "</span>"
	}
	if auto, isAuto := n.(*ast.AutoLink); isAuto {
		r.text(r.doc.autoLinkText(auto))
	} else if r.children(n); !n.HasChildren() || isSpace(n.FirstChild()) && n.ChildCount() == 1 {
		r.text(link.Target)
	}
	r.write(end)
	r.span("link-title", title)
}

// openSpanFor starts the span that stands in for a link. Like a link, it gives
// its target to a reader who points at it.
func (r *renderer) openSpanFor(class string, link Link) {
	r.write(`<span class="`, class, `"`)
	r.attribute("title", link.Target)
	r.write(">")
}

func (r *renderer) image(n ast.Node, layout string) {
	link, title := r.doc.linkOf(n)
	alt := r.doc.plainText(n)
	href, remote := remoteURL(link.Target)
	src, local := r.resolve(link)
	label := func() {
		// An alternative text can hold links and comments, which have more to show.
		defer r.enterLink()()
		if alt != "" && n.HasChildren() {
			r.children(n)
		} else {
			r.text(cmp.Or(alt, link.Target))
			r.children(n)
		}
	}
	switch {
	case local:
		r.write("<img")
		r.attribute("src", src)
		if r.inLink { // The link needs a name.
			r.attribute("alt", cmp.Or(alt, link.Target))
		} else {
			r.attribute("alt", alt)
		}
		r.write(layout, ` loading="lazy">`)
		if alt != "" || n.HasChildren() {
			r.write(`<span class="image-alt" aria-hidden="true">`)
			label()
			r.write("</span>")
		}
	case remote && !r.inLink:
		r.write(`<a class="remote-image"`)
		r.attribute("href", href)
		r.write(remoteRel, ">")
		label()
		r.write("</a>")
	default:
		class := "dead-link"
		if remote {
			class = "remote-image"
		}
		r.openSpanFor(class, link)
		label()
		r.write("</span>")
	}
	r.span("link-title", title)
}

func (r *renderer) codeSpan(span *ast.CodeSpan) {
	end := "</code>"
	if link, ok := r.doc.pathIn(span); ok && !r.inLink {
		if href, ok := r.resolve(link); ok {
			r.write(`<a class="code-link"`)
			r.attribute("href", href)
			r.write(">")
			end = "</code></a>"
		}
	}
	r.write("<code>")
	r.text(r.doc.codeText(span))
	r.write(end)
}
