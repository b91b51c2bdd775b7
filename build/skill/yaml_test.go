package skill

import (
	"slices"
	"strings"
	"testing"
)

const weeklyYAML = `skill_name: weekly
version: 1.10
description: Writes a report. Use when: a week ends.
trigger:
  intent: ["write my report", "sum up, briefly"]
  context_required: [notes]
steps:
  - step: 1
    action: Read the notes
    method: cat
  - Write
output_format: One page.
tool_dependencies:
  required: [git]
  forbidden: [curl, wget]
`

// Archives hold this text and clients pin their digests, so it is a format.
const weeklyMarkdown = `---
name: "weekly"
description: "Writes a report. Use when: a week ends."
metadata:
  version: "1.10"
  trigger: "write my report\nsum up, briefly\n"
  required-tools: "git"
  forbidden-tools: "curl, wget"
---

# weekly

Writes a report. Use when: a week ends.

## When to use

- write my report
- sum up, briefly

## Context required

- notes

## Steps

1. Read the notes
   - method: cat
2. Write

## Output format

One page.

## Required tools

- git

## Forbidden tools

- curl
- wget
`

func TestSkillYAMLBecomesASkill(t *testing.T) {
	s := read(YAMLFile, weeklyYAML)
	if main, _ := s.Files.Find(MainFile); s.Fault != nil || string(main.Data) != weeklyMarkdown || len(s.Files) != 2 {
		t.Fatalf("fault %v, SKILL.md:\n%s\nwant:\n%s", s.Fault, main.Data, weeklyMarkdown)
	}
	if s.Version != "1.10" || !slices.Equal(s.Triggers, []string{"write my report", "sum up, briefly"}) ||
		!slices.Equal(s.RequiredTools, []string{"git"}) || !slices.Equal(s.ForbiddenTools, []string{"curl", "wget"}) {
		t.Errorf("Meta = %+v", s.Meta)
	}
	generated := 1 + slices.Index(strings.Split(s.Text, "\n"), "   - method: cat")
	if path, line := s.Place(MainFile, generated); path != YAMLFile || line != 10 {
		t.Errorf("Place(%d) = %s:%d, want skill.yaml:10", generated, path, line)
	}
}

func TestSkillYAMLForms(t *testing.T) {
	for source, want := range map[string]string{
		"name: a\ndescription: 写周报\nsteps: [读笔记]":                      "## 步骤\n\n1. 读笔记\n",
		"---\nname: a\ndescription: D\nsteps: Just do it.":             "## Steps\n\nJust do it.\n",
		"name: a\ndescription: D\ntrigger: go, stop":                   `trigger: "go\nstop\n"`,
		"name: a\ndescription: D\nsteps: [{step: Read, action: all}]":  "1. Read: all\n",
		"name: a\ndescription: D\noutput_format: {sections: [x, y]}":   "- sections:\n  - x\n  - y\n",
		"name: a\ndescription: D\nversion: 1\nversion: 2":              "metadata:\n  version: \"2\"\n---",
		"{name: a, description: first, description: second}":           "name: \"a\"\ndescription: \"second\"\n---",
		"name: a\ndescription: \"x\\n---\\ny\"\nallowed-tools: [A, B]": "allowed-tools: \"A B\"\n---",
	} {
		if s := read(YAMLFile, source); s.Fault != nil || !strings.Contains(s.Text, want) {
			t.Errorf("Read(%q): fault %v, text %q, want it to hold %q", source, s.Fault, s.Text, want)
		}
	}
}

func TestSkillYAMLFaults(t *testing.T) {
	for _, test := range []struct {
		source, rule string
		line         int
	}{
		{"name: a\ndescription: D\nsteps:\n  - action: Read\n   method: cat\n", "skill-yaml-invalid", 5},
		{"skill_name: a\nversion: 1\ndescription:\n", "description-missing", 3},
		{"skill_name: a\nb: &b [*b]\n", "header-too-large", 2},
	} {
		if fault := read(YAMLFile, test.source).Fault; fault == nil || fault.Rule != test.rule || fault.Path != YAMLFile || fault.Line != test.line {
			t.Errorf("Read(%q) has the fault %v, want %s on line %d", test.source, fault, test.rule, test.line)
		}
	}
}

func TestIsSkillYAML(t *testing.T) {
	for source, want := range map[string]bool{
		"name: a\ndescription: D": true, "skill_name: a": true, "name: a\ndescription: b: c": true, "name: a\nimage: b": false, "- a": false, "": false,
	} {
		if got := IsSkillYAML([]byte(source)); got != want {
			t.Errorf("IsSkillYAML(%q) = %v, want %v", source, got, want)
		}
	}
}

func FuzzSkillYAML(f *testing.F) {
	f.Add(weeklyYAML)
	f.Add("name: [a]\ndescription: {b: c}\nmetadata: {\"x y\": 1, 1: 2}\nsteps: {a: [b]}")
	f.Fuzz(func(t *testing.T, source string) {
		s := read(YAMLFile, source)
		if s.Fault == nil && (len(s.Repairs) > 0 || len(s.Header.Repeated()) > 0) {
			t.Errorf("Read(%q) made an invalid header:\n%s", source, s.Text)
		}
	})
}
