// Package report writes diagnostics for people, programs and CI. Whatever an
// author wrote stays inert in every format: it cannot move a terminal's cursor,
// forge a line of the report, or start a CI workflow command.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// JSON writes {"diagnostics": [...]}, in the order given.
func JSON(w io.Writer, diagnostics []diag.Diagnostic) error {
	return writeJSON(w, map[string]any{"diagnostics": append([]diag.Diagnostic{}, diagnostics...)})
}

func writeJSON(w io.Writer, value any) error {
	encoded, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return fmt.Errorf("encode the report: %w", err)
	}
	return write(w, commandOpenings(`#\u0023[`, `##vso\u005b`).Replace(escapeHidden(string(encoded)))+"\n")
}

// escapeHidden writes as escapes the characters that JSON allows and a terminal obeys.
func escapeHidden(encoded string) string {
	var out strings.Builder
	for _, r := range encoded {
		if !text.IsHidden(0, r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

func write(w io.Writer, report string) error {
	if _, err := io.WriteString(w, report); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	return nil
}
