package report

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

var sample = []diag.Diagnostic{
	{Rule: "shallow-clone", Severity: diag.Warning, Path: ".", Message: "history is cut", Hint: "fetch it"},
	{Rule: "header-missing", Severity: diag.Error, Skill: "a", Path: "a/SKILL.md", Line: 1, Message: "no header", Hint: "add:\n---", Source: "  # 标题"},
	{Rule: "steps-missing", Severity: diag.Advice, Skill: "b, c", Path: "b, c/100%#.md", Line: 12, Message: "see [a](1) {0}", Hint: "50%"},
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func asText(t *testing.T, found []diag.Diagnostic) string {
	return written(t, func(w io.Writer) error { return Text(w, found, false) })
}

func asGitHub(t *testing.T, found []diag.Diagnostic) string {
	return written(t, func(w io.Writer) error { return GitHub(w, found, "skills") })
}

func asJSON(t *testing.T, found []diag.Diagnostic) string {
	return written(t, func(w io.Writer) error { return JSON(w, found) })
}

func asSARIF(t *testing.T, found []diag.Diagnostic) string {
	return written(t, func(w io.Writer) error { return SARIF(w, found, Options{Prefix: "skills", Version: "1.0.0"}) })
}

func TestText(t *testing.T) {
	const want = `.:1: warning: history is cut [shallow-clone]
  hint: fetch it

a
a/SKILL.md:1: error: no header [header-missing]
     1 | # 标题
  hint: add:
        ---

b, c
b, c/100%#.md:12: advice: see [a](1) {0} [steps-missing]
  hint: 50%

`
	if got := asText(t, sample); got != want {
		t.Errorf("Text =\n%s\nwant\n%s", got, want)
	}
	if got := asText(t, nil); got != "" {
		t.Errorf("Text(nil) = %q, want nothing", got)
	}
	if got := written(t, func(w io.Writer) error { return Text(w, sample, true) }); !strings.Contains(got, "\x1b[1;31merror:\x1b[0m") {
		t.Errorf("Text in colour = %q, want a red error", got)
	}
}

func TestTextFoldsRepeatsButNeverErrors(t *testing.T) {
	got := asText(t, slices.Repeat(sample[:2], MaxRepeats+3))
	if strings.Count(got, "warning:") != MaxRepeats || strings.Count(got, "error:") != MaxRepeats+3 || !strings.Contains(got, "3 more of [shallow-clone]") {
		t.Errorf("Text =\n%s", got)
	}
}

func TestGitHub(t *testing.T) {
	const want = `::warning file=skills,line=1,title=shallow-clone::history is cut%0Ahint: fetch it
::error file=skills/a/SKILL.md,line=1,title=header-missing::no header%0Ahint: add:%0A---
::notice file=skills/b%2C c/100%25#.md,line=12,title=steps-missing::see [a](1) {0}%0Ahint: 50%25
`
	if got := asGitHub(t, sample); got != want {
		t.Errorf("GitHub =\n%s\nwant\n%s", got, want)
	}
}

func TestJSONHasAListEvenIfEmpty(t *testing.T) {
	if got, want := asJSON(t, nil), "{\n  \"diagnostics\": []\n}\n"; got != want {
		t.Errorf("JSON(nil) = %q, want %q", got, want)
	}
}

const awkward = "::error::a\n  ::warning::b\r\x1b[2J\u009b1m\u202E\U000E0041##[error]##vso[task.complete]\x7f:%0A"

func everywhere(s string) []diag.Diagnostic {
	return []diag.Diagnostic{{Rule: "link-broken", Severity: diag.Warning, Skill: s, Path: s, Line: 1, Message: s, Hint: s, Source: s}}
}

func TestSARIFFollowsItsSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	validate := func(log string) error {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(log))
		if err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	for _, found := range [][]diag.Diagnostic{nil, slices.Repeat(sample, 2), everywhere(awkward), everywhere("资料/\xFF")} {
		if err := validate(asSARIF(t, found)); err != nil {
			t.Errorf("SARIF(%+v): %v", found, err)
		}
	}
	log := asSARIF(t, sample)
	if validate(strings.ReplaceAll(log, `"note"`, `"advice"`)) == nil {
		t.Error("the schema accepts an unknown level, so it checks nothing")
	}
	for _, want := range []string{`"uri": "skills/b,%20c/100%25%23.md"`, `see \\[a\\](1) {{0}}`, `"ruleIndex": 2`, "The body has no steps."} {
		if !strings.Contains(log, want) {
			t.Errorf("SARIF lacks %s:\n%s", want, log)
		}
	}
}

func FuzzAuthorsTextIsInert(f *testing.F) {
	for _, seed := range []string{awkward, "\n::a", " \u3000::a", "###[[", "\xFF\x9b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		found := everywhere(s)
		for name, out := range map[string]string{"text": asText(t, found), "github": asGitHub(t, found), "json": asJSON(t, found), "sarif": asSARIF(t, found)} {
			if !utf8.ValidString(out) || text.ContainsAny(out, "\x1b", "\r", "\x7f", "\u009b", "\u202E", "\U000E0041", "##[", "##vso[") {
				t.Errorf("%s is not inert: %q", name, out)
			}
			commands := 0
			for line := range strings.Lines(out) {
				if strings.HasPrefix(strings.TrimSpace(line), "::") {
					commands++
				}
			}
			if want := map[string]int{"github": 1}[name]; commands != want {
				t.Errorf("%s has %d workflow commands, want %d: %q", name, commands, want, out)
			}
		}
		var decoded struct{ Diagnostics []diag.Diagnostic }
		if err := json.Unmarshal([]byte(asJSON(t, found)), &decoded); err != nil || utf8.ValidString(s) && decoded.Diagnostics[0].Message != s {
			t.Errorf("JSON reads back as %+v, %v, want the message %q", decoded, err, s)
		}
	})
}
