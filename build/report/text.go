package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// The limits of the text format. The other formats list everything in full.
const (
	MaxRepeats      = 10  // Diagnostics of one rule in one skill; errors are never folded.
	MaxSourceLength = 120 // In characters.
	MaxTextLength   = 400 // Of a message, or a line of a hint.
)

// Text writes diagnostics as a compiler would, each with its source line and
// its hint, under a heading for each skill. It writes no total, and nothing at
// all if there are no diagnostics.
func Text(w io.Writer, diagnostics []diag.Diagnostic, color bool) error {
	sorted := slices.Clone(diagnostics)
	diag.Sort(sorted)
	p := printer{color: color}
	for len(sorted) > 0 {
		end := 1
		for end < len(sorted) && sorted[end].Skill == sorted[0].Skill {
			end++
		}
		p.skill(sorted[:end])
		sorted = sorted[end:]
	}
	return write(w, p.String())
}

type printer struct {
	strings.Builder
	color bool
}

// The terminal's styles.
const (
	bold    = "1"
	faint   = "2"
	heading = "1;4"
)

var severityStyles = map[diag.Severity]string{diag.Error: "1;31", diag.Warning: "1;33", diag.Advice: "1;36"}

func (p *printer) paint(style, s string) string {
	if !p.color {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func (p *printer) skill(diagnostics []diag.Diagnostic) {
	if folder := diagnostics[0].Skill; folder != "" && folder != "." {
		fmt.Fprintln(p, p.paint(heading, Line(folder)))
	}
	counts := map[string]int{}
	var folded []string
	for _, d := range diagnostics {
		if d.Severity != diag.Error {
			counts[d.Rule]++
		}
		if d.Severity == diag.Error || counts[d.Rule] <= MaxRepeats {
			p.diagnostic(d)
		} else if counts[d.Rule] == MaxRepeats+1 {
			folded = append(folded, d.Rule)
		}
	}
	for _, rule := range folded {
		fmt.Fprintf(p, "… and %d more of [%s]; --format json lists them all\n", counts[rule]-MaxRepeats, rule)
	}
	fmt.Fprintln(p)
}

func (p *printer) diagnostic(d diag.Diagnostic) {
	line := strconv.Itoa(max(d.Line, 1))
	fmt.Fprintf(p, "%s %s %s %s\n", p.paint(bold, Line(d.Path+":"+line+":")), p.paint(severityStyles[d.Severity], string(d.Severity)+":"),
		inert(text.Shorten(d.Message, MaxTextLength)), p.paint(faint, "["+d.Rule+"]"))
	if source := strings.TrimSpace(d.Source); source != "" {
		fmt.Fprintf(p, "%s %s\n", p.paint(faint, fmt.Sprintf("%6s |", line)), inert(text.Shorten(source, MaxSourceLength)))
	}
	label := "  hint: "
	for hint := range strings.Lines(d.Hint) {
		fmt.Fprintf(p, "%s%s\n", p.paint(faint, label), Line(text.Shorten(strings.TrimSuffix(hint, "\n"), MaxTextLength)))
		label = strings.Repeat(" ", len(label))
	}
}
