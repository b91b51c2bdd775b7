package skill

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillmanac/skillmanac/build/data"
)

func read(name, content string) *Skill {
	return Read("folder", Tree{{Path: name, Data: []byte(content)}})
}

func withHeader(lines string) *Skill { return read(MainFile, "---\n"+lines+"\n---\nBody.\n") }

func TestHeaderForms(t *testing.T) {
	const d = "description: D\n"
	type list = []string
	for _, test := range []struct {
		header  string
		want    Meta // The name defaults to "folder" and the description to "D".
		repairs int
	}{
		{header: d},
		{header: d + "name: CSV / TSV (Beta)", want: Meta{Name: "CSV / TSV (Beta)"}},
		{header: d + "name: 007", want: Meta{Name: "007"}},
		{header: d + "name: a\nname: b", want: Meta{Name: "b"}},
		{header: "description: Sorts. Use when: asked.\nversion: 2", want: Meta{Description: "Sorts. Use when: asked.", Version: "2"}, repairs: 1},
		{header: "description: `tidy` merges.", want: Meta{Description: "`tidy` merges."}, repairs: 1},
		{header: `description: "Say "hi" now"`, want: Meta{Description: `Say "hi" now`}, repairs: 1},
		{header: "description: One: two\n  three\nhttps://a.example", want: Meta{Description: "One: two three https://a.example"}, repairs: 1},
		{header: d + "argument-hint: [a] [b]", repairs: 1},
		{header: "name：整理\ndescription：合并笔记。", want: Meta{Name: "整理", Description: "合并笔记。"}, repairs: 2},
		{header: "name: a\ndescription：合并。用法: 直接说", want: Meta{Name: "a", Description: "合并。用法: 直接说"}, repairs: 1},
		{header: "name:a\ndescription:D", want: Meta{Name: "a"}, repairs: 2},
		{header: "description: Posts to #general", want: Meta{Description: "Posts to"}},
		{header: "description: >\n  One\n  two\n", want: Meta{Description: "One two"}},
		{header: "description: |\n  One\n  ---\n  two\n", want: Meta{Description: "One\n---\ntwo"}},
		{header: "description: a --- b", want: Meta{Description: "a --- b"}},
		{header: "description: [Sorts, merges]", want: Meta{Description: "Sorts, merges"}},
		{header: d + "version: 1.10", want: Meta{Version: "1.10"}},
		{header: d + `metadata: {"version": "0.4.2", "openclaw": {"os": ["linux"]}}`, want: Meta{Version: "0.4.2"}},
		{header: d + "version: 2\nmetadata:\n  version: 1", want: Meta{Version: "2"}},
		{header: d + "tags: [a, b]\nmetadata:\n  tags: b，c、d", want: Meta{Tags: list{"a", "b", "c", "d"}}},
		{header: d + `tags: "[plants, 'plant care']"`, want: Meta{Tags: list{"plants", "plant care"}}},
		{header: d + "allowed-tools: Read Bash(git log:*), Write", want: Meta{AllowedTools: list{"Read", "Bash(git log:*)", "Write"}}},
		{header: d + "allowed-tools:\n  - Read\ndisallowed-tools: Edit", want: Meta{AllowedTools: list{"Read"}, ForbiddenTools: list{"Edit"}}},
		{header: d + "triggers: [a b, c]\nwhen_to_use: Often.", want: Meta{Triggers: list{"a b", "c"}, WhenToUse: "Often."}},
		{header: d + "author: {name: Kim}", want: Meta{Owners: list{"Kim"}}},
		{header: d + "author: Kim\nmaintainers: [Lu]", want: Meta{Owners: list{"Lu"}}},
		{header: d + "deprecated: Too slow.", want: Meta{Deprecated: true, DeprecationNote: "Too slow."}},
		{header: d + "deprecated: false\ndraft: no"},
		{header: d + "metadata:\n  replaced-by: b", want: Meta{Deprecated: true, ReplacedBy: "b"}},
	} {
		s := withHeader(test.header)
		test.want.Name, test.want.Description = cmp.Or(test.want.Name, "folder"), cmp.Or(test.want.Description, "D")
		if got, want := fmt.Sprintf("%+v", s.Meta), fmt.Sprintf("%+v", test.want); got != want || s.Fault != nil || len(s.Repairs) != test.repairs {
			t.Errorf("Read(%q) = %s, fault %v, repairs %+v\nwant %s with %d repairs", test.header, got, s.Fault, s.Repairs, want, test.repairs)
		}
		if s.Body != "Body.\n" || s.BodyLine != 4+strings.Count(test.header, "\n") {
			t.Errorf("Read(%q) has the body %q on line %d", test.header, s.Body, s.BodyLine)
		}
	}
}

func TestDraftsStayHiddenHoweverBrokenTheHeader(t *testing.T) {
	for _, mark := range []string{
		"draft: true", `draft: "yes"`, "status: Draft", "status: 草稿", "metadata:\n  internal: true", "draft：true",
		"metadata:\n  draft：是", "metadata:\n  a: b: c\n  status: internal", "metadata:\n\u3000draft: true", "metadata:\n\tdraft: true",
	} {
		if !withHeader("description: D\n" + mark).Hidden {
			t.Errorf("%q does not hide the skill", mark)
		}
	}
	if !read(MainFile, "---\ndraft: true\n").Hidden {
		t.Error("a draft with an unclosed header is not hidden")
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)
			return encoded
		}
	}
	forms := map[string]func(string) string{
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":             func(s string) string { return "\uFEFF" + s },
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"trailing blanks": strings.NewReplacer("\n", " \t\n").Replace,
		"no final break":  strings.TrimSpace,
		"blank lines":     func(s string) string { return "\n\n" + s },
		"full-width":      strings.NewReplacer("name: ", "name：", "description: ", "description：", "version: ", "version：", ", ", "，").Replace,
	}
	const keys = "name: tidy\ndescription: 合并笔记。\nversion: 1.10\ntags: a, b\n"
	for name, clean := range map[string]string{MainFile: "---\n" + keys + "---\n", YAMLFile: keys + "steps:\n  - Read\n"} {
		want := read(name, clean).Meta
		for form, save := range forms {
			if got := read(name, save(clean)); got.Fault != nil || !reflect.DeepEqual(got.Meta, want) {
				t.Errorf("%s with %s = %+v, fault %v, want %+v", name, form, got.Meta, got.Fault, want)
			}
		}
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	var aliases strings.Builder // Each key is within the limit on its own.
	for i := range 40 {
		fmt.Fprintf(&aliases, "k%d: [&a %s%s]\n", i, strings.Repeat("x", 1000), strings.Repeat(", *a", 100))
	}
	for _, test := range []struct {
		content, rule string
		line          int
		says          string
	}{
		{"", "header-missing", 1, "name: folder"},
		{"# Title\n\n---\n\nText\n\n---\n", "header-missing", 1, "no header"},
		{"-\x00-\x00-\x00\n\x00", "header-missing", 1, "UTF-16"},
		{"---\rname: a\rdescription: D\r---\r", "header-missing", 1, "carriage return"},
		{"－－－\ndescription: D\n－－－\n", "header-missing", 1, "ASCII hyphens"},
		{"----\ndescription: D\n----\n", "header-missing", 1, "ASCII hyphens"},
		{"\n---\ndescription: D\n", "header-unclosed", 2, "closing"},
		{"# Title\n---\ndescription: D\n---\n", "header-misplaced", 2, "before the header"},
		{"```yaml\n---\nname: a\n---\n```\n", "header-misplaced", 2, "code fence"},
		{"---\n---\n", "description-missing", 1, "description:"},
		{"---\nname: a\ndescription:\nlicense: MIT\n---\n", "description-missing", 3, "description:"},
		{"---\ndescription: \" \"\n---\n", "description-missing", 2, "description:"},
		{"---\nname: a\ndescripton: D\n---\n", "description-missing", 3, `"descripton"`},
		{"---\nname: a\n描述: D\n---\n", "description-missing", 3, `"描述"`},
		{"---\ndescription: " + strings.Repeat("x", MaxHeaderBytes) + "\n---\n", "header-too-large", 2, "128 KiB"},
		{"---\na: 1\nb: " + strings.Repeat("[", data.MaxDepth+1) + strings.Repeat("]", data.MaxDepth+1) + "\n---\n", "header-too-large", 3, "64 deep"},
		{"---\na: &a [*a]\n---\n", "header-too-large", 2, "64 deep"},
		{"---\ndescription: a: b\n" + aliases.String() + "---\n", "header-too-large", 13, "aliases"},
		{strings.Repeat("x", MaxMainBytes+1), "skill-too-large", 1, "8 MiB"},
	} {
		fault := read(MainFile, test.content).Fault
		if fault == nil || fault.Rule != test.rule || fault.Line != test.line || !strings.Contains(fault.Error(), test.says) {
			t.Errorf("Read(%.50q) has the fault %v, want %s on line %d, saying %q", test.content, fault, test.rule, test.line, test.says)
		}
	}
}

func TestMainFile(t *testing.T) {
	content := []byte("---\ndescription: D\n---\n")
	files := Sorted([]File{{Path: "a.md"}, {Path: "skill.md", Data: content}, {Path: YAMLFile}, {Path: "x-skill.md"}})
	s := Read("folder", files)
	if s.Authored != "skill.md" || s.Files[0].Path != MainFile || len(s.Files) != 4 || files[1].Path != "skill.md" {
		t.Errorf("Read gives %q and %+v from %+v, want skill.md renamed in a copy", s.Authored, s.Files, files)
	}
	if path, line := s.Place(MainFile, 0); path != "skill.md" || line != 1 {
		t.Errorf("Place = %s:%d, want skill.md:1", path, line)
	}
}

func TestID(t *testing.T) {
	for _, test := range [][3]string{
		{"tidy", "other", "tidy"}, {"../Tidy", "My_Notes (2)", "my-notes-2"}, {"整理", "整理", "skill-" + ShortHash("整理")},
		{"a--b", strings.Repeat("a", 63) + " b", strings.Repeat("a", 63)},
	} {
		if got := ID(test[0], test[1]); got != test[2] {
			t.Errorf("ID(%q, %q) = %q, want %q", test[0], test[1], got, test[2])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"---\nname: a\ndescription: b: c\n  d\ntags: \"[a\"\n---\nx", "\uFEFF---\r\ndescription：[\r\n---", "---\ndescription: {}\n? a\n---"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		s := read(MainFile, content)
		lines := 1 + strings.Count(s.Text, "\n")
		if s.Fault != nil && (s.Fault.Line < 1 || s.Fault.Line > lines || s.Fault.Hint == "") {
			t.Errorf("Read(%q) has the fault %v", content, s.Fault)
		}
		if s.Fault == nil && (s.Description == "" || !strings.HasSuffix(s.Text, s.Body)) || !IsPortableName(ID(s.Name, content)) {
			t.Errorf("Read(%q) = %+v", content, s)
		}
		for _, repair := range s.Repairs {
			if repair.Line <= s.Opening || repair.LastLine < repair.Line || repair.LastLine > lines {
				t.Errorf("Read(%q) has the repair %+v", content, repair)
			}
		}
	})
}
