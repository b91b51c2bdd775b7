package report

import (
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

var (
	annotationLevels = map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Advice: "notice"}
	escapeData       = strings.NewReplacer("%", "%25", "\n", "%0A")
	escapeProperty   = strings.NewReplacer("%", "%25", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes one GitHub Actions annotation for each diagnostic. The prefix
// is the catalogue's folder within the repository, or "".
func GitHub(w io.Writer, diagnostics []diag.Diagnostic, prefix string) error {
	var out strings.Builder
	for _, d := range diagnostics {
		file := brokenOpenings.Replace(text.Visible(path.Join(prefix, d.Path)))
		message := brokenOpenings.Replace(text.Visible(withHint(d)))
		fmt.Fprintf(&out, "::%s file=%s,line=%d,title=%s::%s\n", annotationLevels[d.Severity],
			escapeProperty.Replace(file), max(d.Line, 1), escapeProperty.Replace(d.Rule), escapeData.Replace(message))
	}
	return write(w, out.String())
}

func withHint(d diag.Diagnostic) string {
	if d.Hint == "" {
		return d.Message
	}
	return d.Message + "\nhint: " + d.Hint
}
