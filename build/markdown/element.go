package markdown

import (
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
)

// layoutPolicy lists the attributes that are copied from an author's tag.
var layoutPolicy = sync.OnceValue(func() *bluemonday.Policy {
	policy := bluemonday.NewPolicy()
	policy.AllowAttrs("align").Matching(bluemonday.CellAlign).
		OnElements("p", "div", "th", "td", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
	policy.AllowAttrs("valign").Matching(bluemonday.CellVerticalAlign).OnElements("th", "td", "tr")
	policy.AllowAttrs("colspan", "rowspan").Matching(regexp.MustCompile(`^[1-9][0-9]?$`)).OnElements("th", "td")
	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AllowAttrs("width", "height").Matching(regexp.MustCompile(`^[0-9]{1,4}(%|px)?$`)).OnElements("img", "th", "td")
	return policy
})

// layout returns the attributes of e to copy, as markup, and queues the others
// to be shown as text. Those that the renderer reads itself are in neither.
func (r *renderer) layout(e *element) string {
	var kept strings.Builder
	for _, a := range e.attributes {
		switch e.name + " " + a.Key {
		case "a href", "a title", "img src", "img alt", "img title":
			continue
		case "details open":
			if a.Val == "" {
				continue
			}
		}
		if (a.Key == "id" || a.Key == "name") && a.Val == e.anchorName() {
			continue
		}
		tag := html.Token{Type: html.StartTagToken, Data: e.name, Attr: []html.Attribute{a}}.String()
		if layoutPolicy().Sanitize(tag) == tag {
			kept.WriteString(tag[len("<")+len(e.name) : len(tag)-len(">")])
		} else {
			r.refused = append(r.refused, a.Key+`="`+a.Val+`"`)
		}
	}
	return kept.String()
}

// element writes an author's element, as HTML if it passes and else as text.
func (r *renderer) element(e *element) {
	if !e.passes {
		r.span(rawTag, e.start)
		r.children(e)
		r.span(rawTag, e.end)
		return
	}
	layout := r.layout(e)
	switch {
	case e.headingLevel() > 0:
		r.heading(e, e.headingLevel(), layout)
	case e.name == "img":
		r.ownAnchor(e)
		r.image(e, layout)
	case e.name == "a":
		r.ownAnchor(e)
		if e.attribute("href") != "" {
			r.hyperlink(e)
		} else {
			r.children(e)
			r.span("link-title", e.attribute("title"))
		}
	default:
		r.ordinaryElement(e, layout)
	}
	if parent, ok := e.Parent().(*element); !ok || !parent.passes || safeTags[parent.name].holds != parts {
		r.showRefused()
	}
}

func (r *renderer) ordinaryElement(e *element, layout string) {
	name, holds := e.name, safeTags[e.name].holds
	switch name {
	case "p":
		for n := e.FirstChild(); n != nil; n = n.NextSibling() {
			if isBlock(n) || isElement(n) && !n.(*element).passes {
				name = "div" // A block inside a p would close it.
			}
		}
	case "details":
		layout += " open"
	case "pre":
		layout += ` tabindex="0"`
	case "table":
		r.write(tableScroll)
		defer r.write("</div>")
	case "summary": // It is a button, which may not hold links.
		defer r.enterLink()()
	}
	r.write("<", name, layout)
	r.id(ownAnchor{e})
	r.write(">")
	if holds == nothing {
		return
	}
	if holds != parts {
		r.showRefused()
	}
	r.children(e)
	r.write("</", name, ">")
}

// ownAnchor writes the id that the author gave a node that cannot carry it.
func (r *renderer) ownAnchor(n ast.Node) {
	if r.doc.ids[ownAnchor{n}] != "" {
		r.write("<span")
		r.id(ownAnchor{n})
		r.write("></span>")
	}
}

func (r *renderer) showRefused() {
	for _, attribute := range r.refused {
		r.span("raw-attribute", attribute)
	}
	r.refused = r.refused[:0]
}
