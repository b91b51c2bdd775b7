package lint_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/lint"
)

// fixes maps a header to its repaired form, or to "" if it must be left alone.
var fixes = map[string]string{
	"name: tidy\ndescription:  Use when: \"asked\"  \n# Note": "name: tidy\ndescription:  \"Use when: \\\"asked\\\"\"  \n# Note",
	"name: tidy\ndescription: `a` b\n  c\n\nlicense: MIT":     "name: tidy\ndescription: \"`a` b c\"\n\nlicense: MIT",
	"name: tidy\ndescription: D\nargument-hint: [a] [b]":      "name: tidy\ndescription: D\nargument-hint: \"[a] [b]\"",
	"name：tidy\ndescription：合并笔记。":                            "name: \"tidy\"\ndescription: \"合并笔记。\"",
	"description: a: b":     "name: tidy\ndescription: \"a: b\"",
	"description: D\nname:": "description: D\nname: tidy",

	"name: tidy\ndescription: D":                       "",
	"name: Other Name\ndescription: Posts to #general": "",
	"name: tidy\ndescription: \"a\" or \"b\"":          "",
	"name: tidy\ndescription: \"never closed":          "",
	"name: tidy\ndescription: D\ntags: [a, b":          "",
	"name: tidy\ndescription: D\nmetadata:\n  a: b: c": "",
	"name: tidy\ndescription: a: b\n# Note\n  c":       "",
	"{description: D}":                                 "",
	"  description: D":                                 "",
	"stray\ndescription: D":                            "",
	"name: tidy":                                       "",
}

func TestFix(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		file := func(header string) string {
			return strings.ReplaceAll("---\n"+header+"\n---\nUse when: x \n", "\n", ending)
		}
		for header, want := range fixes {
			if want != "" {
				want = file(want)
			}
			if got, repairs := lint.Fix(read(file(header))); string(got) != want || (len(repairs) == 0) != (want == "") {
				t.Errorf("Fix(%q) = %q, %q, want %q", file(header), got, repairs, want)
			}
		}
	}
	sound := skillFile("", "caf\xE9")
	if got, _ := lint.Fix(read("\uFEFF" + sound)); string(got) != sound {
		t.Errorf("Fix with a byte order mark = %q, want %q", got, sound)
	}
	if got, _ := lint.Fix(read("\xFF\xFE" + strings.Join(strings.Split("---\ndescription: D\n---\n", ""), "\x00") + "\x00")); got != nil {
		t.Errorf("Fix(UTF-16) = %q, want it left alone", got)
	}
}

// checkFix fails unless Fix keeps the meaning, and every line but the ones that it repairs, and has nothing more to do.
func checkFix(t rapid.TB, content string) {
	before := read(content)
	fixed, _ := lint.Fix(before)
	if fixed == nil {
		return
	}
	after := read(string(fixed))
	if after.Fault != nil || after.Description != before.Description || after.Body != before.Body || after.Hidden != before.Hidden {
		t.Fatalf("Fix(%q) = %q, which means something else", content, fixed)
	}
	if again, _ := lint.Fix(after); again != nil {
		t.Fatalf("Fix(%q) = %q, and then %q", content, fixed, again)
	}
	kept := strings.SplitAfter(strings.TrimPrefix(content, "\uFEFF"), "\n")
	for _, repair := range before.Repairs {
		clear(kept[repair.Line-1 : repair.LastLine])
	}
	rest := strings.SplitAfter(string(fixed), "\n")
	for _, line := range kept {
		if line == "" || strings.TrimSpace(line) == "name:" {
			continue
		}
		i := slices.Index(rest, line)
		if i < 0 {
			t.Fatalf("Fix(%q) = %q, which lacks the line %q", content, fixed, line)
		}
		rest = rest[i+1:]
	}
}

func TestFixIsSafeAndFinal(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	joined := func(most int, parts ...string) *rapid.Generator[string] {
		return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(parts), 1, most), func(s []string) string { return strings.Join(s, "") })
	}
	value := joined(6, "word", "笔记", " ", ": ", "：", "`", `"`, "'", `\`, "[", "]", " #", "\n  ", "@", "{")
	rapid.Check(t, func(t *rapid.T) {
		header := ""
		for _, key := range []string{"name", "description", "license"} {
			if key == "description" || rapid.Bool().Draw(t, "present") {
				header += key + joined(1, ": ", ": ", "：").Draw(t, "colon") + value.Draw(t, key) + joined(1, "\n", " \n", "\n\n# Note\n").Draw(t, "end")
			}
		}
		content := joined(1, "", "\uFEFF").Draw(t, "mark") + "---\n" + header + "---\nUse when: x \n"
		checkFix(t, strings.ReplaceAll(content, "\n", joined(1, "\n", "\r\n").Draw(t, "ending")))
	})
}

func TestFixedSkillsInstall(t *testing.T) {
	for _, header := range fixes {
		if verdict := clients.Find(clients.Judge(read("---\n"+header+"\n---\n"), "tidy"), clients.NPXSkills); header != "" && !verdict.OK {
			t.Errorf("%q is still dropped: %v", header, verdict.Reasons)
		}
	}
}

func FuzzFix(f *testing.F) {
	for header := range fixes {
		f.Add("---\n" + header + "\n---\nBody")
	}
	f.Fuzz(func(t *testing.T, content string) { checkFix(t, content) })
}
