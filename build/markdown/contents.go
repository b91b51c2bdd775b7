package markdown

import (
	"html/template"
	"slices"
)

// Contents returns an ol of links to the headings, in which an li of the second
// or third rank has the class "sub" or "subsub". A long document keeps fewer
// ranks, and one with hardly any headings gives "".
func (d *Document) Contents() template.HTML {
	const fewest, comfortable, most = 3, 40, 200
	headings := d.Headings()
	isTitle := func(h Heading) bool { return h.Level <= headings[0].Level }
	if len(headings) > 0 && !slices.ContainsFunc(headings[1:], isTitle) {
		headings = headings[1:] // One heading over all the others is the document's title.
	}
	var counts [7]int // By rank.
	ranks := make([]int, len(headings))
	var open []int
	for i, h := range headings {
		for len(open) > 0 && open[len(open)-1] >= h.Level {
			open = open[:len(open)-1]
		}
		ranks[i], open = len(open), append(open, h.Level)
		counts[ranks[i]]++
	}
	classes := []string{"", ` class="sub"`, ` class="subsub"`}
	deepest, shown := 0, counts[0]
	for deepest+1 < len(classes) && (shown < fewest || shown+counts[deepest+1] <= comfortable) {
		deepest++
		shown += counts[deepest]
	}
	if shown < fewest {
		return ""
	}
	r, room := renderer{doc: d, out: []byte("<ol>")}, most
	for i, h := range headings {
		if ranks[i] <= deepest && room > 0 {
			room--
			r.write("<li", classes[ranks[i]], "><a")
			r.attribute("href", r.fragment(h.ID))
			r.write(">")
			r.text(h.Text)
			r.write("</a></li>")
		}
	}
	return template.HTML(append(r.out, "</ol>"...))
}
