// Package report writes diagnostics for people, programs and CI. Whatever an
// author wrote stays inert in every format: it cannot move a terminal's cursor,
// forge a line of the report, or start a CI workflow command.
package report

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/skillmanac/skillmanac/build/diag"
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
	return write(w, commandOpenings(`#\u0023[`, `##vso\u005b`).Replace(string(encoded))+"\n")
}

func write(w io.Writer, report string) error {
	if _, err := io.WriteString(w, report); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	return nil
}
