package clients

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/text"
)

var specKeys = []string{"name", "description", "license", "compatibility", "metadata", "allowed-tools"}

// Keys returns the top-level keys that some client reads, the specification's first.
func Keys() []string {
	return slices.Concat(specKeys, []string{
		// Claude Code. Copilot and Cursor read some of these.
		"when_to_use", "argument-hint", "arguments", "disable-model-invocation", "user-invocable",
		"disallowed-tools", "model", "effort", "context", "agent", "background", "hooks", "paths", "shell",
		// OpenClaw.
		"homepage", "command-dispatch", "command-tool", "command-arg-mode",
	})
}

// ExtraKeys returns the entries of a header that the specification does not define.
func ExtraKeys(header data.Node) []data.Field {
	return slices.DeleteFunc(slices.Clone(header.Fields), func(f data.Field) bool { return slices.Contains(specKeys, f.Key) })
}

// ListKeys names the first few of the entries, for a message.
func ListKeys(fields []data.Field) string {
	const most = 6
	var names []string
	for _, field := range fields[:min(len(fields), most)] {
		names = append(names, text.Shorten(text.OneLine(field.Key), 40))
	}
	if len(fields) > most {
		names = append(names, "…")
	}
	return strings.Join(names, ", ")
}
