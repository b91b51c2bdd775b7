// Package needs finds what a skill requires of the machine that runs it:
// packages, environment variables, programs and other skills. It reads
// manifests and scripts as text and runs nothing, so it finds only what is
// written out plainly. Results are sorted and bounded in size.
package needs

import (
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// The limits on a result. What is past them is left out.
const (
	MaxItems      = 200 // In each list.
	MaxNameLength = 200 // In bytes.
)

// Needs is what one skill requires. The tools that it requires or forbids are in skill.Meta.
type Needs struct {
	Packages []Package
	Env      []string // Variables that are declared, or that a script reads with no default.
	Programs []string // Declared ones, the scripts' interpreters, and what the scripts start.
	Skills   []Skill  // Declared ones first, then in order of mention.
}

// IsEmpty reports whether the skill needs nothing.
func (n Needs) IsEmpty() bool { return len(n.Packages)+len(n.Env)+len(n.Programs)+len(n.Skills) == 0 }

// Find returns the needs of a skill whose files all have their Data.
func Find(s *skill.Skill, body *markdown.Document) Needs {
	var n Needs
	for _, requires := range requirementMaps(s.Header) {
		n.Env = append(n.Env, skill.SplitList(requires.Get("env"))...)
		n.Programs = slices.Concat(n.Programs, skill.SplitList(requires.Get("bins")), skill.SplitList(requires.Get("commands")))
	}
	for _, f := range s.Files {
		if !IsWorking(f) {
			continue
		}
		n.Packages = append(n.Packages, manifestPackages(f)...)
		if name := path.Base(f.Path); name == ".env.example" || name == ".env.sample" {
			n.Env = append(n.Env, exampleVariables(text.Decode(f.Data))...)
		}
	}
	scripts := Scripts(s.Files)
	for _, script := range scripts {
		n.Packages = append(n.Packages, inlinePackages(script.Text)...)
		n.Env = append(n.Env, script.variables()...)
		n.Programs = append(n.Programs, script.programs()...)
	}
	n.Env = append(n.Env, credentialsInCode(body)...)
	n.Packages, n.Env, n.Programs = tidyPackages(n.Packages), tidy(n.Env), tidy(n.Programs)
	n.Skills = findSkills(s, body, n)
	return n
}

// requirementMaps returns the maps in which OpenClaw and its kin list programs and variables.
func requirementMaps(header data.Node) []data.Node {
	found := skill.Declared(header, "requires", "prerequisites")
	for _, client := range header.Get("metadata").Fields {
		found = append(found, client.Value.Get("requires"))
	}
	return found
}

// sampleFolders hold files that a skill shows, copies or is tested by, rather than runs.
var sampleFolders = []string{
	"assets", "benchmark", "demo", "eval", "evals", "example", "examples", "fixtures", "reference", "references",
	"samples", "template", "templates", "test", "tests", "__tests__", "示例",
}

// IsWorking reports whether a file takes part in the skill's own work, unlike a
// sample, a template or a test.
func IsWorking(f skill.File) bool {
	folder, name := path.Split(strings.ToLower(f.Path))
	for part := range strings.SplitSeq(folder, "/") {
		if slices.Contains(sampleFolders, part) {
			return false
		}
	}
	return !strings.HasPrefix(name, "test_") && !strings.HasPrefix(name, "test-") &&
		!strings.Contains(name, "_test.") && !strings.Contains(name, ".test.") && name != "conftest.py"
}

func tidy(names []string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" || len(name) > MaxNameLength })
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), MaxItems)]
}

// quoted reads the short string literal at the start of s, after any white space.
func quoted(s string) (value, rest string, ok bool) {
	s = strings.TrimLeft(s, " \t\n")
	if s == "" || s[0] != '"' && s[0] != '\'' {
		return "", s, false
	}
	end := strings.IndexAny(s[1:min(len(s), MaxNameLength)], s[:1]+"\n") + 1
	if end == 0 || s[end] == '\n' {
		return "", s, false
	}
	return s[1:end], s[end+1:], true
}
