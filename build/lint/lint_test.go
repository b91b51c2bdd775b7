package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/usage"
)

// skillFile returns a SKILL.md whose further keys start on line 4. With at most one, its body starts on line 6.
func skillFile(keys, body string) string {
	return "---\nname: tidy\ndescription: Merges notes.\n" + keys + "\n---\n" + body
}

// read makes a skill of a SKILL.md and of further files, given as path and content in turn.
func read(main string, others ...string) *skill.Skill {
	var files []skill.File
	for pair := range slices.Chunk(append(others, skill.MainFile, main), 2) {
		files = append(files, skill.File{Path: pair[0], Data: []byte(pair[1]), Size: int64(len(pair[1]))})
	}
	return skill.Read("tidy", skill.Sorted(files))
}

func input(s *skill.Skill) lint.Input {
	body := markdown.Parse(s.Body, s.BodyLine)
	return lint.Input{Skill: s, Body: body, Usage: usage.Read(s.Meta, body)}
}

func TestWarnings(t *testing.T) {
	keys := func(lines string) *skill.Skill { return read(skillFile(lines, "")) }
	body := func(text string, others ...string) *skill.Skill { return read(skillFile("", text), others...) }
	shell := func(line string, others ...string) *skill.Skill { return body("```sh\n"+line+"\n```", others...) }
	for name, test := range map[string]struct {
		skill      *skill.Skill
		want, says string // Each "rule:line", and a part of the first one's words.
	}{
		"clients' keys":     {skill: keys("argument-hint: x\nhomepage: y\nversion: 1\nrisk: low\nagents: [a]\nallowed-tools: [Read]")},
		"near miss":         {keys("user-invokable: true"), "key-misspelt:4", `did you mean "user-invocable"`},
		"wide indent":       {keys("metadata:\n\u3000version: 1"), "key-misspelt:5", "U+3000"},
		"wide colon":        {keys("version：1"), "yaml-invalid:4", "ASCII colon"},
		"nested wide colon": {keys("metadata:\n  a: b\n  version：1"), "yaml-invalid:4", `not "："`},
		"only wide colon":   {keys("metadata:\n  version：1"), "value-type:4", "ASCII colon"},
		"strict YAML only":  {keys("license: \"a\nb\""), "yaml-invalid:5", "npx skills drops"},
		"internal":          {skill: keys("metadata:\n  internal: true")},
		"blank after ---":   {read("--- \nname: tidy\ndescription: D\n---\n"), "npx-drops:1", "remove the spaces"},
		"CRLF":              {read(strings.ReplaceAll(skillFile("", "\n[a](gone.md)"), "\n", "\r\n")), "link-broken:7", ""},

		"sound links":     {skill: body("[a](a%20b.md#标题) [b](https://a.example/x) [c](docs/) `gone.md`\n\n    [d](gone.md)", "a b.md", "# 标题", "docs/c", "")},
		"moved file":      {body("[a](guide.md) [a](guide.md)", "docs/guide.md", ""), "link-broken:6", `"docs/guide.md"`},
		"another skill":   {body("[a](skills/sort/SKILL.md)"), "link-broken:6", "add the file"},
		"link in a file":  {body("", "docs/a.md", "\n<img src=\"gone.png\">"), "link-broken:2", "docs/a.md"},
		"part of heading": {body("[a](#order)\n\n## Order of notes"), "anchor-missing:6", "#order-of-notes"},
		"own anchors":     {skill: body("[a](#x) [b](#y) [c](a.md#L2)\n\n## Order {#x}\n\n<a id=\"y\"></a>", "a.md", "")},
		"many outside":    {body("[a](../sort/SKILL.md)\n[b](../b.md)\n[c](/c.md)"), "link-outside:6", "first of 3"},
		"dependency":      {skill: read(skillFile("requires: sort", "[a](../sort/SKILL.md)"))},
		"mention's case":  {body("Run `scripts/Merge.py`.", "scripts/merge.py", ""), "link-case:6", ""},

		"missing script":    {shell("python scripts/merge.py\npython scripts/merge.py"), "script-missing:7", ""},
		"Chinese call":      {body("运行 `scripts/merge.py`", "scripts/a.py", ""), "script-missing:6", ""},
		"the user's script": {skill: shell("./scripts/deploy.sh\npython scripts/ci/test.py\npython scripts/your_script.py")},
		"after a clone":     {skill: shell("git clone https://a.example/b\npython scripts/merge.py")},
		"direct call":       {shell("scripts/merge.py --all", "scripts/merge.py", ""), "script-not-executable:7", ""},
		"interpreted":       {skill: shell("uv run scripts/merge.py", "scripts/merge.py", "")},

		"clashing folders": {body("", "Docs/a", "", "docs/a", ""), "file-name-clash:1", ""},
		"Unicode forms":    {body("", "caf\u00e9", "", "cafe\u0301", ""), "file-name-clash:1", ""},
		"device":           {body("", "aux.md", "", "auxiliary.md", ""), "file-name-illegal:1", "device AUX"},
		"hidden in a name": {body("", "a\u202Edm.exe", ""), "hidden-character:1", "<U+202E>"},
		"hidden in script": {body("👩\u200D💻", "a.py", "\n#\u200B\u200B"), "hidden-character:2", "first of 2"},
		"GBK":              {body("\n\xd6\xd0\xce\xc4"), "not-utf8:7", ""},
	} {
		found := lint.Check(input(test.skill)).Diagnostics
		var got []string
		for _, d := range found {
			got = append(got, fmt.Sprintf("%s:%d", d.Rule, d.Line))
		}
		if strings.Join(got, " ") != test.want || len(found) > 0 && !strings.Contains(found[0].Error(), test.says) {
			t.Errorf("%s: got %s %v, want %q saying %q", name, got, found, test.want, test.says)
		}
	}
}

func TestLinksIntoNestedSkillsLeaveTheSkill(t *testing.T) {
	in := input(read(skillFile("", "[a](skills/sort/SKILL.md) [b](skills/) `skills/sort/a.md`\n[c](skills/sorted/SKILL.md)\n\n`python {baseDir}/skills/sort/a.py`")))
	in.Nested = []string{"skills/sort"}
	report := lint.Check(in)
	var got []string
	for _, d := range report.Diagnostics {
		got = append(got, fmt.Sprintf("%s:%d", d.Rule, d.Line))
	}
	for _, link := range report.Outside {
		got = append(got, link.Target)
	}
	want := []string{"link-outside:6", "link-broken:7", "link-outside:9", "skills/sort/SKILL.md", "skills", "skills/sort/a.md"}
	if !slices.Equal(got, want) {
		t.Errorf("the diagnostics and outside targets are %q, want %q", got, want)
	}
}

func TestDiagnosticsPointIntoSkillYAML(t *testing.T) {
	s := skill.Read("tidy", skill.Tree{{Path: skill.YAMLFile, Data: []byte("name: tidy\ndescription: D\nsteps:\n  - Read [it](gone.md)\n")}})
	if found := lint.Check(input(s)).Diagnostics; len(found) != 1 || found[0].Path != skill.YAMLFile || found[0].Line != 4 || found[0].Source != "  - Read [it](gone.md)" {
		t.Errorf("Check = %#v, want one diagnostic on line 4 of skill.yaml", found)
	}
}

func TestNoReportRepeatsASecret(t *testing.T) {
	for _, main := range []string{skillFile("", "[a]("+token+")"), "token: " + token, "---\ndescription: a: " + token + "\n---\n"} {
		in := input(read(main))
		report := lint.Check(in)
		i := slices.IndexFunc(report.Diagnostics, func(d diag.Diagnostic) bool { return d.Rule == "secret" })
		if all := fmt.Sprintf("%#v", report); i < 0 || strings.Contains(all, token[4:14]) {
			t.Fatalf("Check(%q) = %s", main, all)
		}
		in.AllowedSecrets = []string{strings.Split(report.Diagnostics[i].Hint, `"`)[1]}
		if slices.ContainsFunc(lint.Check(in).Diagnostics, func(d diag.Diagnostic) bool { return d.Rule == "secret" }) {
			t.Errorf("the hint's fingerprint does not allow the secret in %q", main)
		}
	}
}

func TestTokens(t *testing.T) {
	s := read(skillFile("", "12345678合并笔记é"), "a.md", strings.Repeat("word", 101), "b.png", "\x00\x00\x00\x00")
	if got, want := lint.Check(input(s)).Tokens, (lint.Tokens{Description: 5, Body: 7, Rest: 101}); got != want {
		t.Errorf("Tokens = %+v, want %+v", got, want)
	}
}

func TestPolicy(t *testing.T) {
	type levels = map[string]string
	found := []diag.Diagnostic{{Rule: "secret"}, {Rule: "name-folder"}, {Rule: "key-not-in-spec"}, {Rule: "steps-missing"}}
	for _, test := range []struct {
		policy      lint.Policy
		want        string
		needsAdvice bool
	}{
		{lint.Policy{}, "[error warning]", false},
		{lint.Policy{Strict: true, Advice: true}, "[error error advice advice]", true},
		{lint.Policy{Profile: lint.SpecProfile}, "[error error error]", false},
		{lint.Policy{Rules: levels{"secret": "off", "name-folder": "off", "steps-missing": "off"}}, "[error]", false},
		{lint.Policy{Rules: levels{"name-folder": "advice", "steps-missing": "error"}}, "[error error]", true},
		{lint.Policy{Rules: levels{"name-folder": "error"}, Skills: map[string]levels{"tidy": {"name-folder": "off"}}}, "[error]", false},
		{lint.Policy{Skills: map[string]levels{"other": {"steps-missing": "warning"}}}, "[error warning]", true},
	} {
		var got []diag.Severity
		for _, d := range test.policy.Apply("tidy", found) {
			got = append(got, d.Severity)
		}
		if fmt.Sprint(got) != test.want || test.policy.NeedsAdvice() != test.needsAdvice {
			t.Errorf("%+v gives %v and needs advice: %v; want %s, %v", test.policy, got, test.policy.NeedsAdvice(), test.want, test.needsAdvice)
		}
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(skillFile("requires: a\nmetadata: [", "Run `./a.sh -x`, [a](a.md#b).\n```\npython {baseDir}/b.py \\\n```\n1. Delete files"), "a", "import a, b\nopen('a.md')\n")
	f.Add("---\ndescription: 当用户需要帮助时使用\n---\n`\n`", "A.md/ ", "cat <<EOF\nread -p\n} from ''\n/home/\n[a]: <#b>")
	f.Fuzz(func(t *testing.T, main, name, content string) {
		s := read(main, "a.md", content, "a.py", content, "a.js", content, "a.sh", content, "z"+name, "")
		in := input(s)
		in.Advice = true
		for _, d := range lint.Check(in).Diagnostics {
			_, isFile := s.Files.Find(d.Path)
			if _, isRule := lint.Find(d.Rule); !isRule || !isFile || d.Line < 1 || d.Message == "" || d.Hint == "" {
				t.Errorf("Check gives %#v", d)
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	page := strings.Repeat("## Step\n\nRead the [guide](guide.md#step), then use the `sort` skill.\n\n```sh\npython scripts/a.py --all\n```\n\n", 50)
	s := read(skillFile("", page), "guide.md", page, "scripts/a.py", strings.Repeat("import os\nprint(os.environ['HOST'])\n", 200))
	b.SetBytes(s.Files.Size())
	for b.Loop() {
		lint.Check(lint.Input{Skill: s, Body: markdown.Parse(s.Body, s.BodyLine)})
	}
}
