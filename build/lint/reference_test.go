package lint_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/testenv"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md from the table of rules")

const introduction = `# Rules

<!-- Generated from the table in build/lint by: go test ./build/lint -run TestReference -update -->

| Severity | Meaning | Shown by |
| --- | --- | --- |
| error | The skill cannot be published. No setting lowers these rules. | ´build´ and ´check´, which exit 1 |
| warning | It breaks the specification or will fail somewhere. ´--strict´ makes it an error. | ´check´ |
| advice | A matter of craft. It never fails a run. | ´check --advice´ |

´check --profile spec´ makes errors of the rules marked *spec*. ´check --fix´ repairs the plain cases of those marked *fix*.
[Writing skills](writing-skills.md#tuning-rules) shows how to raise, lower or silence a rule.

The examples are run as tests. What cannot be printed stands between guillemets, as in «1100 letters».
`

func TestReferenceMatchesTheTable(t *testing.T) {
	const file = "../../docs/rules.md"
	want := reference()
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		t.Errorf("docs/rules.md is out of date (%v); run: go test ./build/lint -run TestReference -update", err)
	}
}

func reference() string {
	var index, entries strings.Builder
	index.WriteString(strings.ReplaceAll(introduction, "´", "`") + "\n| Rule | Default | Finds |\n| --- | --- | --- |\n")
	topic := ""
	for _, rule := range lint.Rules() {
		if rule.Topic != topic {
			topic = rule.Topic
			fmt.Fprintf(&entries, "\n## %s\n", topic)
		}
		marks := string(rule.Severity)
		if rule.Spec {
			marks += ", *spec*"
		}
		if rule.Fixable {
			marks += ", *fix*"
		}
		fmt.Fprintf(&index, "| [%s](#%[1]s) | %s | %s |\n", rule.Name, marks, rule.Summary)
		fmt.Fprintf(&entries, "\n### %s\n\n%s %s\n", rule.Name, rule.Summary, rule.Why)
		if rule.Fails != nil {
			fmt.Fprintf(&entries, "\nFails:\n\n%s\nPasses:\n\n%s", listing(rule.Fails), listing(rule.Passes))
		}
	}
	return index.String() + entries.String()
}

// listing shows an example in one fence, with a marked line for each step.
func listing(example lint.Example) string {
	var out strings.Builder
	for _, step := range example {
		switch step.Action {
		case lint.WriteFile:
			fmt.Fprintf(&out, "▸ %s\n%s", step.Path, step.Text)
		case lint.WriteExecutable:
			fmt.Fprintf(&out, "▸ %s, executable\n%s", step.Path, step.Text)
		case lint.WriteMany:
			fmt.Fprintf(&out, "▸ %s/, with %s small files\n", step.Path, step.Text)
		case lint.MakeLink:
			fmt.Fprintf(&out, "▸ %s, a symbolic link to %s\n", step.Path, step.Text)
		case lint.Commit:
			out.WriteString("▸ git commit\n")
		case lint.AddSubmodule:
			fmt.Fprintf(&out, "▸ %s, a submodule\n", step.Path)
		case lint.CloneShallow:
			out.WriteString("▸ git clone --depth 1\n")
		}
	}
	return "```text\n" + out.String() + "```\n"
}

func TestTableIsComplete(t *testing.T) {
	var names []string
	for _, rule := range lint.Rules() {
		if slices.Contains(names, rule.Name) || rule.Summary == "" || rule.Why == "" {
			t.Errorf("%s is repeated or lacks a text", rule.Name)
		}
		names = append(names, rule.Name)
	}
}

func TestTheManualsSamplesAreClean(t *testing.T) {
	manual, err := os.ReadFile("../../docs/writing-skills.md")
	if err != nil {
		t.Fatal(err)
	}
	samples := slices.DeleteFunc(slices.Clone(markdown.Parse(string(manual), 1).Blocks()), func(b markdown.Block) bool {
		return b.Label != "markdown" && b.Label != "yaml"
	})
	if len(samples) != 3 {
		t.Fatalf("found %d samples, want a SKILL.md, a skill.yaml and the settings", len(samples))
	}
	for i, name := range []string{"SKILL.md", "skill.yaml"} {
		dir := t.TempDir()
		testenv.Write(t, dir, testenv.Files{"merge-notes/" + name: samples[i].Text, "skillmanac.yaml": samples[2].Text})
		if found := checkFolder(t, build.Options{Dir: dir}); len(found) > 0 {
			t.Errorf("the sample %s gives %v", name, found)
		}
	}
}
