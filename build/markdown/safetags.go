package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// content is what an element may hold.
type content int

const (
	phrases  content = iota // Text and inline elements.
	anything                // Blocks too.
	parts                   // Only elements that name it among their parents.
	nothing
)

// A tagRule says where a tag may stand. A browser mends a misplaced tag by
// closing other elements, the page's among them, so none may be written.
type tagRule struct {
	block   bool
	holds   content
	parents []string // When there are any, its parent must be one of them.
}

// safeTags holds the only tags that may be written as HTML.
var safeTags = map[string]tagRule{
	"a": {}, "abbr": {}, "b": {}, "code": {}, "del": {}, "em": {}, "i": {}, "ins": {}, "kbd": {}, "mark": {},
	"s": {}, "small": {}, "span": {}, "strong": {}, "sub": {}, "sup": {}, "u": {},

	"br": {holds: nothing}, "img": {holds: nothing}, "hr": {block: true, holds: nothing},

	"h1": {block: true}, "h2": {block: true}, "h3": {block: true},
	"h4": {block: true}, "h5": {block: true}, "h6": {block: true}, "pre": {block: true},

	"p":          {block: true, holds: anything},
	"div":        {block: true, holds: anything},
	"blockquote": {block: true, holds: anything},
	"details":    {block: true, holds: anything},
	"summary":    {block: true, parents: []string{"details"}},

	"ul": {block: true, holds: parts},
	"ol": {block: true, holds: parts},
	"li": {block: true, holds: anything, parents: []string{"ul", "ol"}},
	"dl": {block: true, holds: parts},
	"dt": {block: true, holds: anything, parents: []string{"dl"}},
	"dd": {block: true, holds: anything, parents: []string{"dl"}},

	"table": {block: true, holds: parts},
	"thead": {block: true, holds: parts, parents: []string{"table"}},
	"tbody": {block: true, holds: parts, parents: []string{"table"}},
	"tfoot": {block: true, holds: parts, parents: []string{"table"}},
	"tr":    {block: true, holds: parts, parents: []string{"table", "thead", "tbody", "tfoot"}},
	"th":    {block: true, holds: anything, parents: []string{"tr"}},
	"td":    {block: true, holds: anything, parents: []string{"tr"}},
}

// mayPass reports whether e can be written as HTML where it stands. One that has
// no end tag cannot, which keeps placeholders such as <table> visible.
func (e *element) mayPass(blocksAllowed bool) bool {
	rule := safeTags[e.name]
	if e.name == "a" && len(e.attributes) == 0 || e.name == "img" && e.attribute("src") == "" {
		return false
	}
	if !e.complete {
		return e.name == "a" && e.attribute("href") == "" && e.anchorName() != ""
	}
	if rule.parents != nil {
		if parent, ok := e.Parent().(*element); !ok || !parent.passes || !slices.Contains(rule.parents, parent.name) {
			return false
		}
	} else if rule.block && !blocksAllowed {
		return false
	}
	return e.holdsWhatItMay()
}

func (e *element) holdsWhatItMay() bool {
	if holds := safeTags[e.name].holds; holds != parts {
		return holds != phrases || !e.wrapsBlocks
	}
	for n := e.FirstChild(); n != nil; n = n.NextSibling() {
		if isSpace(n) {
			continue
		}
		part, ok := n.(*element)
		if !ok || !part.complete || !slices.Contains(safeTags[part.name].parents, e.name) || !part.holdsWhatItMay() {
			return false
		}
	}
	return true
}

// anchorName returns the fragment that the author gave e, or "".
func (e *element) anchorName() string {
	if id := e.attribute("id"); id != "" || e.name != "a" {
		return id
	}
	return e.attribute("name")
}

// headingLevel returns 1 for h1 and so on, and 0 for other elements.
func (e *element) headingLevel() int {
	if len(e.name) == 2 && e.name[0] == 'h' && e.name != "hr" {
		return int(e.name[1] - '0')
	}
	return 0
}

func isElement(n ast.Node) bool {
	_, ok := n.(*element)
	return ok
}

func wrapsBlocks(n ast.Node) bool {
	e, ok := n.(*element)
	return ok && e.wrapsBlocks
}

// isBlock reports whether n is written as a block.
func isBlock(n ast.Node) bool {
	switch n := n.(type) {
	case *element:
		return n.passes && safeTags[n.name].block
	case *literal:
		return n.alone
	}
	return n.Type() == ast.TypeBlock
}

func isSpace(n ast.Node) bool {
	l, ok := n.(*literal)
	return ok && strings.Trim(l.text, " \t\n") == ""
}
