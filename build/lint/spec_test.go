package lint_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/testenv"
)

// The verdicts are those of skills-ref 0.1.0, the specification's reference
// validator, except where that departs from the specification.
func TestSpecProfile(t *testing.T) {
	named := func(name string) testenv.Files {
		return testenv.Files{name + "/SKILL.md": "---\nname: " + name + "\ndescription: D\n---\n"}
	}
	file := func(content string) testenv.Files { return testenv.Files{"tidy/SKILL.md": content} }
	keys := func(lines string) testenv.Files { return file(skillFile(lines, "")) }
	described := func(description string) testenv.Files {
		return file("---\nname: tidy\ndescription: " + description + "\n---\n")
	}
	for name, test := range map[string]struct {
		files testenv.Files
		error string // The rule broken; "" for a valid skill.
	}{
		"minimal":              {named("tidy"), ""},
		"license and metadata": {keys("license: MIT\nmetadata:\n  author: Kim"), ""},
		"allowed-tools":        {keys("allowed-tools: Bash(jq:*) Read"), ""},
		"compatibility":        {keys("compatibility: " + strings.Repeat("文", 500)), ""},
		"longest description":  {described(strings.Repeat("😀", 1024)), ""},
		"longest name":         {named(strings.Repeat("a", 64)), ""},
		"Chinese name":         {named("技能"), ""},
		"Russian name":         {named("навык"), ""},
		"with a hyphen":        {named("мой-навык"), ""},
		"decomposed name":      {testenv.Files{"caf\u00e9/SKILL.md": "---\nname: cafe\u0301\ndescription: D\n---\n"}, ""},
		"skill.md":             {testenv.Files{"tidy/skill.md": skillFile("", "")}, ""},
		"broken link":          {file(skillFile("", "[a](gone.md)")), ""},

		"no SKILL.md":        {testenv.Files{"tidy/README.md": "Tidy"}, "no-skills"},
		"no header":          {file("# Tidy"), "header-missing"},
		"unclosed header":    {file("---\nname: tidy\n"), "header-unclosed"},
		"header is a list":   {file("---\n- tidy\n---\n"), "description-missing"},
		"late header":        {file("\n" + skillFile("", "")), "header-not-first"},
		"invalid YAML":       {described("Use when: asked"), "yaml-invalid"},
		"repeated key":       {keys("name: tidy"), "key-repeated"},
		"no name":            {file("---\ndescription: D\n---\n"), "name-missing"},
		"blank description":  {described(`" "`), "description-missing"},
		"capitals":           {named("MySkill"), "name-invalid"},
		"Russian capitals":   {named("НАВЫК"), "name-invalid"},
		"long name":          {named(strings.Repeat("a", 70)), "name-invalid"},
		"leading hyphen":     {named("-my-skill"), "name-invalid"},
		"trailing hyphen":    {named("my-skill-"), "name-invalid"},
		"doubled hyphen":     {named("my--skill"), "name-invalid"},
		"underscore":         {named("my_skill"), "name-invalid"},
		"other folder":       {testenv.Files{"other/SKILL.md": skillFile("", "")}, "name-folder"},
		"unknown key":        {keys("risk: low"), "key-not-in-spec"},
		"a client's key":     {keys("argument-hint: folder"), "key-not-in-spec"},
		"long description":   {described(strings.Repeat("a", 1100)), "description-too-long"},
		"long compatibility": {keys("compatibility: " + strings.Repeat("a", 550)), "compatibility-length"},

		// skills-ref wrongly rejects these.
		"flow YAML":        {keys(`metadata: {"k": "v"}`), ""},
		"byte order mark":  {file("\uFEFF" + skillFile("", "")), ""},
		"combining marks":  {named("हिन्दी"), ""},
		"dashes in quotes": {described(`"a --- b"`), ""},

		// It wrongly accepts these.
		"nested metadata":     {keys("metadata:\n  a:\n    b: c"), "value-not-flat"},
		"scalar metadata":     {keys("metadata: text"), "value-type"},
		"empty compatibility": {keys("compatibility:"), "compatibility-length"},
		"list of tools":       {keys("allowed-tools:\n  - Read"), "value-not-flat"},
		"number as a name":    {named("123"), "name-invalid"},
		"key after dashes":    {described("a --- b\nrisk: low"), "key-not-in-spec"},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, test.files)
		var errors []string
		for _, d := range checkFolder(t, build.Options{Dir: dir, Profile: lint.SpecProfile}) {
			if d.Severity == diag.Error {
				errors = append(errors, d.Rule)
			}
		}
		if got := strings.Join(errors, " "); got != test.error {
			t.Errorf("%s: errors %q, want %q", name, got, test.error)
		}
	}
}

func TestSpecProfileNeedsAFolder(t *testing.T) {
	dir := t.TempDir()
	testenv.Write(t, dir, testenv.Files{"file.txt": "Text"})
	for _, name := range []string{"absent", "file.txt"} {
		if _, err := build.Open(t.Context(), build.Options{Dir: filepath.Join(dir, name), Profile: lint.SpecProfile}); err == nil {
			t.Errorf("Open(%s) succeeds, want an error", name)
		}
	}
}
