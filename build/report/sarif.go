package report

import (
	"io"
	"net/url"
	"path"
	"strings"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/text"
)

// Options say where a SARIF log comes from.
type Options struct {
	Prefix  string // The catalogue's folder within the repository, or "".
	Version string // skillmanac's own.
}

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

var (
	sarifLevels = map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Advice: "note"}
	// In a SARIF message, square brackets make a link and braces a placeholder.
	escapeMessage = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
)

// object is a JSON object. Its keys are written in sorted order.
type object = map[string]any

// SARIF writes a SARIF 2.1.0 log of one run, which describes the rules that it uses.
func SARIF(w io.Writer, diagnostics []diag.Diagnostic, options Options) error {
	rules, results := []object{}, []object{}
	indexes := map[string]int{}
	for _, d := range diagnostics {
		if _, described := indexes[d.Rule]; !described {
			indexes[d.Rule], rules = len(rules), append(rules, sarifRule(d.Rule))
		}
		results = append(results, object{
			"ruleId": d.Rule, "ruleIndex": indexes[d.Rule], "level": sarifLevels[d.Severity],
			"message": object{"text": escapeMessage.Replace(text.Visible(withHint(d)))},
			"locations": []object{{"physicalLocation": object{
				"artifactLocation": object{"uri": (&url.URL{Path: path.Join(options.Prefix, d.Path)}).String()},
				"region":           object{"startLine": max(d.Line, 1)},
			}}},
		})
	}
	driver := object{"name": "skillmanac", "rules": rules}
	if options.Version != "" {
		driver["version"] = options.Version
	}
	run := object{"tool": object{"driver": driver}, "results": results}
	return writeJSON(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{run}})
}

func sarifRule(name string) object {
	rule, found := lint.Find(name)
	if !found {
		return object{"id": name}
	}
	return object{
		"id":                   name,
		"shortDescription":     object{"text": rule.Summary},
		"fullDescription":      object{"text": rule.Summary + " " + rule.Why},
		"help":                 object{"text": rule.Why, "markdown": rule.Why},
		"defaultConfiguration": object{"level": sarifLevels[rule.Severity]},
	}
}
