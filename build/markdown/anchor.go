package markdown

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"github.com/skillmanac/skillmanac/build/text"
)

// pagePrefix starts the ids of the page around a document. An author's id that
// starts with it gets authorPrefix in front.
const (
	pagePrefix   = "sm-"
	authorPrefix = "user-"
)

// anchors holds a document's ids.
type anchors struct {
	names   []string
	ids     map[any]string // The key is a node or an ownAnchor.
	repeats map[string]int // How often each id was asked for again.
}

// ownAnchor stands for the id that an author gave a node, which for a
// heading comes on top of the one that its text gives it.
type ownAnchor struct{ node ast.Node }

func newAnchors() anchors {
	return anchors{ids: map[any]string{}, repeats: map[string]int{}}
}

// Anchors returns every id in the document, without Options.IDPrefix: those of
// headings, then the author's own, then those of footnotes.
func (d *Document) Anchors() []string { return d.names }

// Anchor returns the id that a link's fragment names. It forgives differences
// of case, percent-encoding and punctuation. A "top" that nothing else claims
// leads to the first heading, much as it does in a browser.
func (d *Document) Anchor(fragment string) (id string, ok bool) {
	if decoded, err := url.PathUnescape(fragment); err == nil && !d.has(fragment) {
		fragment = decoded
	}
	if id = authorID(fragment); d.has(id) {
		return id, true
	}
	if id, ok = d.looseAnchors()[looseKey(id)]; !ok && len(d.headings) > 0 && strings.EqualFold(fragment, "top") {
		return d.headings[0].ID, true
	}
	return id, ok
}

func (a *anchors) has(id string) bool {
	_, taken := a.repeats[id]
	return taken
}

// add gives owner the id, or the first of id-1, id-2 and so on that is free.
func (a *anchors) add(owner any, id string) string {
	base := authorID(cmp.Or(id, "section"))
	for id = base; a.has(id); id = authorID(base + "-" + strconv.Itoa(a.repeats[base])) {
		a.repeats[base]++
	}
	a.repeats[id], a.ids[owner], a.names = 0, id, append(a.names, id)
	return id
}

// addOwn gives n the id that its author chose, unless something else has it.
func (a *anchors) addOwn(n ast.Node, name string) {
	id := strings.Join(strings.Fields(text.Visible(name)), "-")
	if id != "" && !a.has(authorID(id)) && a.ids[ownAnchor{n}] == "" {
		a.add(ownAnchor{n}, id)
	}
}

// declaredID returns the id that a heading such as "Set-up {#start}" ends with, or "".
func declaredID(heading string) string {
	rest, closes := strings.CutSuffix(heading, "}")
	if at := strings.LastIndex(rest, "{#"); closes && at >= 0 && !strings.ContainsAny(rest[at:], " }") {
		return rest[at+len("{#"):]
	}
	return ""
}

func authorID(id string) string {
	if strings.HasPrefix(id, pagePrefix) {
		return authorPrefix + id
	}
	return id
}

// slug returns GitHub's anchor for a heading, less any invisible characters.
func slug(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ' || r == '-':
			return '-'
		case r < 0x80 && (r == '_' || isWord(r)),
			r >= 0x80 && unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc) &&
				!unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// byLooseKey maps each looseKey to the first id that has it.
func (d *Document) byLooseKey() map[string]string {
	ids := make(map[string]string, len(d.names))
	for _, id := range d.names {
		if key := looseKey(id); key != "" && ids[key] == "" {
			ids[key] = id
		}
	}
	return ids
}

// looseKey is the same for the fragments that people write for one heading.
func looseKey(id string) string {
	return strings.ReplaceAll(strings.Trim(slug(id), "-"), "--", "-")
}
