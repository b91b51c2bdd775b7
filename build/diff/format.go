package diff

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
)

const noLineEnd = `\ No newline at end of file`

// looks holds how each Kind of line is written.
var looks = [...]struct{ unified, start, sign, word string }{
	Same:    {" ", "<p", "", ""},
	Added:   {"+", `<p class="add"`, "<b>+</b>", "ins>"},
	Removed: {"-", `<p class="del"`, "<b>−</b>", "del>"},
}

// HTML returns the markup that the package comment describes, or "" if there
// are no hunks. What to say about a diff that is too large is left to the page.
func (d Diff) HTML() template.HTML {
	if len(d.Hunks) == 0 {
		return ""
	}
	out := []byte(`<div class="diff">`)
	for _, hunk := range d.Hunks {
		out = append(out, `<div class="hunk">`...)
		for _, line := range hunk.Lines {
			out = line.appendHTML(out)
		}
		out = append(out, "</div>"...)
	}
	return template.HTML(append(out, "</div>"...))
}

func (l Line) appendHTML(out []byte) []byte {
	look := looks[l.Kind]
	out = append(out, look.start...)
	out = appendNumber(out, ` data-old="`, l.Old)
	out = appendNumber(out, ` data-new="`, l.New)
	out = append(append(out, '>'), look.sign...)
	for _, span := range l.Spans {
		if span.Changed {
			out = append(append(out, '<'), look.word...)
		}
		if out = text.AppendHTML(out, span.Text); span.Changed {
			out = append(append(out, "</"...), look.word...)
		}
	}
	out = append(out, "</p>"...)
	if l.NoLineEnd && l.Kind != Same {
		out = append(out, `<p class="eof">`+noLineEnd+"</p>"...)
	}
	return out
}

func appendNumber(out []byte, attribute string, n int) []byte {
	if n == 0 {
		return out
	}
	return append(strconv.AppendInt(append(out, attribute...), int64(n), 10), '"')
}

// Unified returns the hunks in unified format, with no file names. Control and
// invisible characters are spelled out, so it is safe for a terminal.
func (d Diff) Unified() string {
	var out strings.Builder
	for _, hunk := range d.Hunks {
		var before, after lineRange
		for _, line := range hunk.Lines {
			before.add(line.Old)
			after.add(line.New)
		}
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", before.start, before.count, after.start, after.count)
		for _, line := range hunk.Lines {
			out.WriteString(looks[line.Kind].unified)
			for _, span := range line.Spans {
				out.WriteString(span.Text)
			}
			if out.WriteString("\n"); line.NoLineEnd {
				out.WriteString(noLineEnd + "\n")
			}
		}
	}
	return text.Visible(out.String())
}

type lineRange struct{ start, count int }

func (r *lineRange) add(number int) {
	if number > 0 {
		r.start, r.count = number-r.count, r.count+1
	}
}
