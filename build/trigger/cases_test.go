package trigger

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillmanac/skillmanac/build/text"
)

// brief writes a case as its line, its request, +skill, -excluded skill and outputs.
func brief(cases []Case) (all []string) {
	for _, c := range cases {
		s := fmt.Sprint(c.Line, " ", c.Query)
		if c.Skill != "" {
			s += " +" + c.Skill
		}
		if c.NotSkill != "" {
			s += " -" + c.NotSkill
		}
		if c.Outputs != nil {
			s += fmt.Sprint(" ", c.Outputs)
		}
		all = append(all, s)
	}
	return all
}

var shapes = []struct {
	name, file, owner, content string
	want                       []string
}{
	{"an eval set", "eval_set.yaml", "", `test_cases:
  - input: 这两周的工作，总结一下：要简短
    expect_skill: weekly
    expect_not_skill: daily
    expect_output_contains: [下周计划]
  - input: 1.10
    expect_not_skill: daily
`, []string{"2 这两周的工作，总结一下：要简短 +weekly -daily [下周计划]", "6 1.10 -daily"}},
	{"an eval set in a skill", "eval_set.yml", "own", `test_cases:
  - input: mine
  - input: mine too
    expected_not_skill: other
  - input: not mine
    expect_not_skill: own
`, []string{"2 mine +own", "3 mine too +own -other", "5 not mine -own"}},
	{
		"several excluded skills", "eval_set.yaml", "", "- {input: q, expect_skill: a, expect_not_skill: [b, c], expect_output_contains: x}\n",
		[]string{"1 q +a -b [x]", "1 q -c"},
	},
	{"a trigger set", "eval_queries.json", "own", `[
  {"query": "yes", "should_trigger": true},
  {"query": "no", "should_trigger": false},
  {"query": "theirs", "should_trigger": "False", "expected_skill": "other"}
]`, []string{"2 yes +own", "3 no -own", "4 theirs +other -own"}},
	{
		"JSON Lines", "queries.jsonl", "", "{\"query\": \"a\", \"skill\": \"x\"}\n\n{\"query\": \"b\", \"skill\": null}\n",
		[]string{"1 a +x", "3 b"},
	},
	{"JSON Lines by another name", "cases.txt", "", "{\"query\": \"a\", \"skill\": \"x\"}\n{\"query\": \"b\", \"skill\": \"y\"}", []string{"1 a +x", "2 b +y"}},
	{
		"skill-creator's evals", "evals/evals.json", "",
		`{"skill_name": "x", "evals": [{"id": 1, "prompt": "a", "expected_output": "b", "assertions": [{"text": "c"}]}]}`, []string{"1 a +x"},
	},
	{"NVIDIA's evals", "evals/evals.json", "own", `[
  {"id": "a", "question": "yes", "expected_skill": "own", "expected_script": null, "expected_behavior": ["x"]},
  {"id": "b", "question": "no", "expected_skill": null}
]`, []string{"2 yes +own", "3 no -own"}},
	{"NVIDIA's cases", "benchmark/evals.json", "", `{"skill": "x", "cases": [{"question": "a"}]}`, []string{"1 a +x"}},
	{"a folder for one case", "evals/first/case.yaml", "own", "name: first\nprompt: |\n  two\n  lines\n", []string{"1 two\nlines +own"}},
	{"a request that looks like a key", "eval_set.yaml", "own", "- input: |\n    skill：\u3000周报\n", []string{"1 skill：\u3000周报 +own"}},
	{"an empty file", "eval_set.yaml", "own", "\n", nil},
	{"no cases yet", "eval_set.yaml", "own", "# Later.\ntest_cases:\n", nil},
	{"other data", "evals/config.json", "own", `{"model": "large"}`, nil},
	{"broken other data", "evals/results.jsonl", "own", `{"score": `, nil},
	{"tasks of no skill", "evals/tasks.jsonl", "", `{"prompt": "Sort a list"}`, nil},
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(s string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return encoded
	}
}

// savings are the ways in which editors save a file.
var savings = map[string]func(string) string{
	"clean":           func(s string) string { return s },
	"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"byte order mark": func(s string) string { return "\uFEFF" + s },
	"UTF-16LE":        inUTF16(unicode.LittleEndian),
	"UTF-16BE":        inUTF16(unicode.BigEndian),
	"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"trailing blanks": func(s string) string {
		if strings.Contains(s, "|\n") {
			return s // In a block of text they are text.
		}
		return strings.ReplaceAll(s, "\n", "  \n") + " \n\n"
	},
}

func TestParseReadsEveryShapeHoweverItIsSaved(t *testing.T) {
	for _, test := range shapes {
		for saving, save := range savings {
			cases, faults := Parse(test.file, []byte(save(test.content)), test.owner)
			if got := brief(cases); !slices.Equal(got, test.want) || faults != nil {
				t.Errorf("%s, %s: Parse = %q, %v, want %q", test.name, saving, got, faults, test.want)
			}
		}
	}
}

var mistakes = []struct {
	file, content string
	line          int
	want          string // Part of the message or the hint.
}{
	{"eval_set.yaml", "test_cases:\n  - input: a\n   expect_skill: x\n", 3, "not valid YAML"},
	{"evals/evals.json", "[\n{\"query\": \"a\", \"skill\": \"x\"},\n]", 3, "not valid JSON"},
	{"evals/mine.json", "[\n{\"query\": \"a\" \"expect_skill\": \"x\"}]", 2, "not valid JSON"},
	{"evals/mine.jsonl", "{\"query\": \"a\", \"should_trigger\": tru}", 1, "not valid JSON"},
	{"q.jsonl", "{\"query\": \"a\", \"skill\": \"x\"}\n{\"query\": \n", 2, "not valid JSON"},
	{"eval_set.yaml", "tests:\n  - input: a\n", 1, `under "test_cases:"`},
	{"eval_set.yaml", "- input: a\n  expect_skill: x\n- expect_skill: x\n", 3, "no request"},
	{"eval_set.yaml", "- input: a\n", 1, "names no skill"},
	{"eval_set.yaml", "- input: a\n  expect_skill: [x, y]\n", 2, "not one name"},
	{"eval_set.yaml", "- input: a\n  skill: x\n  should_trigger: maybe\n", 3, "true or false"},
	{"eval_set.yaml", "- input: a\n  expect_skil: x\n", 2, `write "expect_skill"`},
	{"eval_set.yaml", "- input: a\n  expcet_skill: x\n", 2, `write "expect_skill"`},
	{"eval_set.yaml", "- input: a\n  Should-Trigger: no\n", 2, `write "should_trigger"`},
	{"eval_set.yaml", "test_cases：\n  - input: a\n    expect_skill: x\n", 1, "U+FF1A"},
	{"eval_set.yaml", "test_cases:\n  - input：写周报\n    expect_skill: x\n", 2, "U+FF1A"},
	{"eval_set.yaml", "test_cases:\n  - input: 写周报\n    expect_skill：x\n", 3, "U+FF1A"},
	{"eval_set.yaml", "test_cases:\n  - input: a\n    skill: x\n\u3000\u3000expect_not_skill: y\n", 4, "U+3000"},
	{"eval_set.yaml", "test_cases:\n\u00A0\u00A0- input: a\n", 2, "U+00A0"},
	{"q.jsonl", `{"query"："a", "skill": "x"}`, 1, "U+FF1A"},
	{"q.jsonl", `{"query": "a"，"skill": "x"}`, 1, "U+FF0C"},
	{"q.jsonl", `{"query": “a”, "skill": "x"}`, 1, "U+201C"},
	{"evals/evals.json", "[\n{“query”: “a”}]", 2, "U+201C"},
}

func TestParseNamesEachMistakeAndItsLine(t *testing.T) {
	for _, test := range mistakes {
		for _, saving := range []string{"clean", "CRLF", "UTF-16LE"} {
			_, faults := Parse(test.file, []byte(savings[saving](test.content)), "")
			if len(faults) != 1 || faults[0].Line != test.line || !strings.Contains(faults[0].Message+faults[0].Hint, test.want) {
				t.Errorf("Parse(%q), %s = %#v, want %q at line %d", test.content, saving, faults, test.want, test.line)
			}
		}
	}
}

func TestParseNamesAnEncodingThatItCannotRead(t *testing.T) {
	for name, content := range map[string]string{
		"GBK":                 "- input: \xd0\xb4\xd6\xdc\xb1\xa8\n",
		"UTF-16 with no mark": savings["UTF-16LE"]("- input: a\n")[2:],
	} {
		cases, faults := Parse("eval_set.yaml", []byte(content), "own")
		if cases != nil || len(faults) != 1 || !strings.Contains(faults[0].Hint, "UTF-8") {
			t.Errorf("%s: Parse = %v, %v, want a hint to save it as UTF-8", name, cases, faults)
		}
	}
}

func TestParseRefusesAHugeFile(t *testing.T) {
	if _, faults := Parse("eval_set.yaml", make([]byte, MaxFileBytes+1), "own"); len(faults) != 1 || !strings.Contains(faults[0].Message, "16 MiB") {
		t.Errorf("Parse = %v, want the limit", faults)
	}
}

func TestIsCaseFile(t *testing.T) {
	for file, want := range map[string]bool{
		"eval_set.yaml": true, "eval-set.yml": true, "eval_queries.json": true, "tests/trigger_evals.json": true,
		"evals/evals.json": true, "evals/any.jsonl": true, "eval/any.json": true, "benchmark/evals.json": true, "evals/one/case.yaml": true,
		"package.json": false, "evals.md": false, "tests/data.json": false, "evals/config.yaml": false,
		"evals/files/input.json": false, "references/eval_set.yaml": false, "case.yaml": false,
	} {
		if got := IsCaseFile(file); got != want {
			t.Errorf("IsCaseFile(%q) = %v, want %v", file, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, test := range shapes {
		f.Add(test.file, []byte(test.content), test.owner)
	}
	for _, test := range mistakes {
		f.Add(test.file, []byte(test.content), "")
	}
	f.Fuzz(func(t *testing.T, file string, content []byte, owner string) {
		cases, faults := Parse(file, content, owner)
		source := text.Decode(content)
		isLine := func(line int) bool { return line >= 1 && line <= 1+strings.Count(source, "\n") }
		for _, c := range cases {
			if strings.TrimSpace(c.Query) == "" || c.Path != file || !isLine(c.Line) {
				t.Errorf("Parse(%q) has the case %+v", content, c)
			}
		}
		for _, d := range faults {
			if d.Message == "" || d.Hint == "" || d.Path != file || !isLine(d.Line) {
				t.Errorf("Parse(%q) has the diagnostic %#v", content, d)
			}
		}
		// A zero byte is taken for UTF-16 with no byte order mark, and refused as that.
		if source == string(content) && !strings.ContainsAny(source, "\r\x00") {
			if again, _ := Parse(file, []byte(savings["UTF-16LE"](source)), owner); !reflect.DeepEqual(again, cases) {
				t.Errorf("Parse(%q) = %+v, but %+v in UTF-16", content, cases, again)
			}
		}
	})
}
