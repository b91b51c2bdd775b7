package changeset

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/skillmanac/skillmanac/build/report"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// WriteText writes the changeset for a terminal, with every diff.
func (c Changeset) WriteText(w io.Writer) error {
	var b strings.Builder
	line := func(format string, values ...any) { b.WriteString(report.Line(fmt.Sprintf(format, values...)) + "\n") }
	for _, s := range c.Skills {
		line("%s: %s (%s)", s.ID, s.Status, s.Folder)
		for _, n := range s.notes() {
			if values, joiner := valuesOf(n); len(values) == 0 {
				line("  %s", n.Label)
			} else {
				line("  %s: %s", n.Label, text.OneLine(strings.Join(values, joiner)))
			}
		}
		for _, f := range s.Files {
			if line("  File %s: %s", f.Path, extent(f)); f.Diff != nil {
				for changed := range strings.Lines(f.Diff.Unified()) {
					line("    | %s", strings.TrimSuffix(changed, "\n"))
				}
			}
		}
		line("")
	}
	if len(c.Routing) > 0 {
		line("Requests with a new winner. %s", trigger.Caveat)
		for _, change := range c.Routing {
			line("  %q: %s → %s%s", text.OneLine(change.Query), cmp.Or(change.Before, "nothing"), cmp.Or(change.After, "nothing"), verdict(change))
		}
		line("")
	}
	line("%s since %s (%.12s).", c.counts(), c.Ref, c.Base)
	_, err := io.WriteString(w, b.String())
	return err
}
