package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/testenv"
)

// form is one way in which people write a skill, and what must come of it. An
// empty name or description stands for that of kettleHeader.
type form struct {
	files                      testenv.Files // Relative to the skill's folder, "kettle".
	name, description, version string
	tags, triggers, notFor     []string
	diagnostic, says           string // The only "rule:line", and a part of its words.
	leftOut                    bool
}

const (
	kettleDescription = "Descales a kettle."
	kettleHeader      = "name: kettle\ndescription: " + kettleDescription + "\n"
	kettleFile        = "---\n" + kettleHeader + "---\n\nBoil the vinegar.\n"
)

func mainFile(content string) testenv.Files { return testenv.Files{"SKILL.md": content} }

func headed(header string) testenv.Files { return mainFile("---\n" + header + "---\n") }

func described(description string) testenv.Files {
	return headed("name: kettle\ndescription: " + description + "\n")
}

// buildForms builds a folder that may have errors, and returns its site and its diagnostics.
func buildForms(t *testing.T, dir string) (published, []diag.Diagnostic) {
	t.Helper()
	var report struct{ Diagnostics []diag.Diagnostic }
	if err := json.Unmarshal([]byte(finish(t, command(t, dir, "check", "--format=json")).stdout), &report); err != nil {
		t.Fatal(err)
	}
	return openSite(t, buildSite(t, dir, "--keep-going")), report.Diagnostics
}

func (f form) run(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	testenv.Write(t, filepath.Join(dir, "kettle"), f.files)
	testenv.Write(t, dir, testenv.Files{"other/SKILL.md": testenv.Skill("other", "", "")})
	site, diagnostics := buildForms(t, dir)
	var places []string
	for _, d := range diagnostics {
		places = append(places, fmt.Sprintf("%s:%d", d.Rule, d.Line))
	}
	if strings.Join(places, " ") != f.diagnostic || !strings.Contains(fmt.Sprint(diagnostics), f.says) {
		t.Errorf("the diagnostics are %s %v, want %q saying %q", places, diagnostics, f.diagnostic, f.says)
	}
	if f.leftOut {
		if !slices.Equal(site.ids(), []string{"other"}) {
			t.Errorf("the site has %q, want only the other skill", site.ids())
		}
		return
	}
	got := site.skill("kettle")
	have := fmt.Sprintf("%q", []any{got.Name, got.Description, got.Version, got.Tags, got.Triggers, got.NotFor})
	if want := fmt.Sprintf("%q", []any{cmp.Or(f.name, "kettle"), cmp.Or(f.description, kettleDescription), f.version, f.tags, f.triggers, f.notFor}); have != want {
		t.Errorf("the skill is %s, want %s", have, want)
	}
	archived := unzip(t, site.get(got.Zip.URL))
	for name, content := range f.files {
		if archived[strings.Replace(name, "skill.md", "SKILL.md", 1)] != content {
			t.Errorf("the archive lacks the author's bytes of %s", name)
		}
	}
	for _, file := range got.Files {
		if site.get(file.Raw) != archived[file.Path] || path.Ext(file.Raw) == ".html" {
			t.Errorf("%s is not an inert copy of %s", file.Raw, file.Path)
		}
	}
}

func TestFormsOfAHeader(t *testing.T) {
	long, wide := strings.Repeat("水", 1025), strings.Repeat("水", 1024)
	for name, f := range map[string]form{
		"colon":    {files: described("Descales in one step: soak it."), description: "Descales in one step: soak it.", diagnostic: "yaml-invalid:3", says: "quotes"},
		"backtick": {files: described("`soak` descales."), description: "`soak` descales.", diagnostic: "yaml-invalid:3", says: "`"},
		"hash":     {files: described("Descales kettle #2 first."), description: "Descales kettle", diagnostic: "description-cut:3", says: "#2 first."},
		"folded": {
			files:       described(">\n  Descales a kettle. Use when\n  it is furred. Do not use for irons."),
			description: "Descales a kettle. Use when it is furred. Do not use for irons.",
			triggers:    []string{"Use when it is furred."}, notFor: []string{"Do not use for irons."},
		},
		"literal, in Chinese": {
			files:       described("|\n  清除水壶里的水垢。\n  触发词：“除垢”、“洗水壶”。\n  不适用于：熨斗。"),
			description: "清除水壶里的水垢。\n触发词：“除垢”、“洗水壶”。\n不适用于：熨斗。",
			triggers:    []string{"除垢", "洗水壶"}, notFor: []string{"不适用于：熨斗。"},
		},
		"too long":           {files: described(long), description: long, diagnostic: "description-too-long:3", says: "1025"},
		"long only in bytes": {files: described(wide), description: wide},
		"version as number":  {files: headed(kettleHeader + "version: 2.50\n"), version: "2.50"},
		"metadata as JSON":   {files: headed(kettleHeader + `metadata: {"needs": {"acids": ["citric"]}, "version": "3.1"}` + "\n"), version: "3.1"},
		"tags in one string": {files: headed(kettleHeader + "tags: \"[kitchen, hard water]\"\n"), tags: []string{"kitchen", "hard water"}},
		"unknown keys":       {files: headed(kettleHeader + "tested: 2024-02-01\nrisk: low\n")},
		"title as name":      {files: headed("name: Kettle / Urn\ndescription: " + kettleDescription + "\n"), name: "Kettle / Urn", diagnostic: "name-invalid:2"},
		"no name":            {files: headed("description: " + kettleDescription + "\n"), diagnostic: "name-missing:1"},

		"none":             {files: mainFile("# Kettle\n\n---\n\nSoak it.\n\n---\n"), leftOut: true, diagnostic: "header-missing:1", says: "---\nname: kettle\n"},
		"never closed":     {files: mainFile("---\n" + kettleHeader + "\n# Kettle\n"), leftOut: true, diagnostic: "header-unclosed:1", says: "closing"},
		"null description": {files: headed("description:\nname: kettle\n"), leftOut: true, diagnostic: "description-missing:2"},
	} {
		t.Run(name, f.run)
	}
}

func TestFormsOfASavedFile(t *testing.T) {
	const yaml = kettleHeader + "version: 1.10\nsteps:\n  - action: Soak\n    method: Overnight\n"
	utf16 := func(s string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	ends := func(s, end string) string { return strings.ReplaceAll(s, "\n", end) }
	asYAML := func(content string) testenv.Files { return testenv.Files{"skill.yaml": content} }
	for name, f := range map[string]form{
		"CRLF":              {files: mainFile(ends(kettleFile, "\r\n"))},
		"byte order mark":   {files: mainFile("\uFEFF" + kettleFile), diagnostic: "byte-order-mark:1"},
		"UTF-16":            {files: mainFile(utf16(ends(kettleFile, "\r\n"))), diagnostic: "not-utf8:1", says: "UTF-16"},
		"trailing blanks":   {files: mainFile(ends(kettleFile, "  \n")), diagnostic: "npx-drops:1", says: "remove the spaces"},
		"full-width colon":  {files: headed("name: kettle\ndescription：" + kettleDescription + "\n"), diagnostic: "yaml-invalid:3", says: "ASCII colon"},
		"tabs":              {files: headed(kettleHeader + "metadata:\n\trisk: low\n"), diagnostic: "yaml-invalid:4", says: "with a tab"},
		"CR":                {files: mainFile(ends(kettleFile, "\r")), leftOut: true, diagnostic: "header-missing:1", says: "carriage return"},
		"lower-case name":   {files: testenv.Files{"skill.md": kettleFile, "templates/urn-guide.md": kettleFile}, diagnostic: "main-file-case:1"},
		"YAML":              {files: asYAML(yaml), version: "1.10"},
		"YAML from Windows": {files: asYAML(utf16(ends(yaml, " \r\n"))), version: "1.10"},
		"YAML with a mark":  {files: asYAML("\uFEFF" + yaml), version: "1.10"},
		"YAML with tabs":    {files: asYAML(strings.ReplaceAll(yaml, "  ", "\t")), leftOut: true, diagnostic: "skill-yaml-invalid:5", says: "with a tab"},
		"YAML in a fence":   {files: asYAML("```yaml\n" + yaml + "```\n"), leftOut: true, diagnostic: "skill-yaml-invalid:1", says: "code fence"},
		"skill.yml":         {files: testenv.Files{"skill.yml": yaml}, leftOut: true, diagnostic: "main-file-case:1", says: "rename it"},
	} {
		t.Run(name, f.run)
	}
}

func TestFormsOfBundledFiles(t *testing.T) {
	for name, f := range map[string]form{
		"odd names":   {files: testenv.Files{"SKILL.md": kettleFile + "[a](50%25%20acid%20(mild).md) [b](除垢.md)", "50% acid (mild).md": "a", "除垢.md": "b", "F# tone.txt": "c", "_x/.y": "d"}},
		"a web page":  {files: testenv.Files{"SKILL.md": kettleFile, "index.html": "<script>boil()</script>"}},
		"inner skill": {files: testenv.Files{"SKILL.md": kettleFile, "references/urn/SKILL.md": "No header."}},
		"links": {
			files:      testenv.Files{"SKILL.md": kettleFile + "[a](./acids.md#citric)\n[b](gone.md)\n[c](../../house.md)\n", "acids.md": "# Citric\n"},
			diagnostic: "link-broken:8 link-outside:9",
		},
	} {
		t.Run(name, f.run)
	}
}

func TestFormsOfALayout(t *testing.T) {
	dir := t.TempDir()
	urn := testenv.Skill("urn", "", "")
	testenv.Write(t, dir, testenv.Files{
		"SKILL.md":                   testenv.Skill("kitchen", "", "See [the urn](skills/urn/SKILL.md)."),
		".staff/pan/SKILL.md":        testenv.Skill("frying-pan", "", ""),
		"skills/urn/SKILL.md":        urn,
		"packs/tea/urn/SKILL.md":     urn,
		"home/kettle/SKILL.md":       kettleFile,
		"caravan/kettle/SKILL.md":    testenv.Skill("kettle", "", ""),
		"home/kettle/tests/SKILL.md": urn,
	})
	if err := os.Symlink("urn", filepath.Join(dir, "skills/samovar")); err != nil {
		t.Fatal(err)
	}
	site, diagnostics := buildForms(t, dir)
	var got []string
	for _, s := range site.Skills {
		got = append(got, s.Page+" from "+s.Path)
	}
	for _, d := range diagnostics {
		got = append(got, d.Rule+" "+d.Path)
	}
	want := []string{
		"skills/caravan-kettle/ from caravan/kettle", "skills/frying-pan/ from .staff/pan", "skills/kettle/ from home/kettle",
		"skills/kitchen/ from .", "skills/urn/ from skills/urn",
		"name-folder SKILL.md", "link-outside SKILL.md", "name-folder .staff/pan/SKILL.md", "duplicate-name caravan/kettle/SKILL.md",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the skills and diagnostics are\n%q, want\n%q", got, want)
	}
	if both := "caravan/kettle and home/kettle"; !strings.Contains(fmt.Sprint(diagnostics), both) {
		t.Errorf("no diagnostic names %s: %v", both, diagnostics)
	}
}
