package trigger

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
)

// Caveat goes with every report.
const Caveat = "This is a lexical estimate: it compares words, and an agent may choose differently."

// maxShownQuery is how many characters of a request the text report shows.
const maxShownQuery = 160

// WriteText writes the diagnostics, the failures that no baseline excuses and
// the figures. Authors' text cannot control the terminal.
func (r Report) WriteText(w io.Writer) error {
	var out strings.Builder
	line := func(format string, values ...any) {
		out.WriteString(text.Visible(strings.ReplaceAll(fmt.Sprintf(format, values...), "\n", " ")) + "\n")
	}
	for _, d := range r.Diagnostics {
		line("%s:%d: %s: %s [%s]", d.Path, d.Line, d.Severity, d.Message, d.Rule)
		line("  %s", d.Hint)
	}
	for _, o := range r.Outcomes {
		if !o.Passed && !o.Excused {
			line("%s:%d: FAIL %s", o.Path, o.Line, text.Shorten(text.OneLine(o.Query), maxShownQuery))
			line("  expected: %s", o.expectation())
			line("  winner:   %s", o.result())
		}
	}
	if out.Len() > 0 {
		line("")
	}
	line("%s: %d passed, %d failed", count(len(r.Outcomes), "case"), r.Passed, r.Failed)
	if r.Ranked > 0 {
		line("top-1 %.1f%%, top-5 %.1f%%, MRR %.3f, over %s with an expected skill", 100*r.Top1, 100*r.Top5, r.MRR, count(r.Ranked, "case"))
	}
	if r.Excused > 0 {
		line("The baseline excuses %s, which leaves %s.", count(r.Excused, "failure"), count(r.Failed-r.Excused, "regression"))
	}
	if r.Fixed > 0 {
		line("Now passing: %s in the baseline. Run with --update-baseline to keep it so.", count(r.Fixed, "case"))
	}
	if r.NotRun > 0 {
		line("Not run: the output checks of %s, which need an agent.", count(r.NotRun, "case"))
	}
	line("%s", Caveat)
	_, err := io.WriteString(w, out.String())
	return err
}

func (o Outcome) expectation() string {
	switch {
	case o.Skill != "" && o.Skill == o.NotSkill:
		return o.Skill + ", which the case also excludes"
	case o.Rank > 0:
		return fmt.Sprintf("%s, which is number %d", o.Skill, o.Rank)
	case o.Skill != "":
		return fmt.Sprintf("%s, which is not in the first %d", o.Skill, Depth)
	case o.NotSkill != "":
		return "anything but " + o.NotSkill
	}
	return "no good match"
}

func (o Outcome) result() string {
	switch {
	case o.Winner == "":
		return "none; no skill has any of these words"
	case len(o.Words) == 0:
		return o.Winner
	}
	return o.Winner + ", on the words: " + strings.Join(o.Words, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// WriteJSON writes the whole report as one object.
func (r Report) WriteJSON(w io.Writer) error {
	return writeJSON(w, struct {
		Note string `json:"note"`
		OK   bool   `json:"ok"`
		Report
	}{Caveat, r.OK(), r})
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
