package data

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

type parser func(source string, firstLine int) (Node, *SyntaxError)

func mustParse(t *testing.T, parse parser, source string) Node {
	t.Helper()
	node, err := parse(source, 1)
	if err != nil {
		t.Fatalf("parse(%q): %v", source, err)
	}
	return node
}

func TestScalarsStayAsTyped(t *testing.T) {
	for _, test := range []struct {
		source string
		kind   Kind
		text   string
	}{
		{"1.10", Number, "1.10"}, {"007", Number, "007"}, {`"1.10"`, String, "1.10"}, {"2025-03-09", String, "2025-03-09"},
		{"True", Bool, "True"}, {"yes", String, "yes"}, {"~", Null, ""}, {"", Null, ""},
		{">\n  a\n  b\n", String, "a b\n"}, {"|-\n  a\n  b\n", String, "a\nb"},
	} {
		if got := mustParse(t, ParseYAML, "key: "+test.source).Get("key"); got.Kind != test.kind || got.Text != test.text {
			t.Errorf("ParseYAML(%q) = kind %d, %q, want kind %d, %q", test.source, got.Kind, got.Text, test.kind, test.text)
		}
	}
}

func TestBothReadersKeepOrderLinesAndRepeats(t *testing.T) {
	const source = "{\n\"b\": 1.10,\n\"a\": [true,\nnull, \"x\"],\n\"b\": {\"c\": 1, \"c\": 2}}"
	for name, parse := range map[string]parser{"YAML": ParseYAML, "JSON": ParseJSON} {
		node := mustParse(t, parse, source)
		if got, want := node.String(), "{b: 1.10, a: [true, , x], b: {c: 1, c: 2}}"; got != want {
			t.Errorf("%s: String = %q, want %q", name, got, want)
		}
		if last, item := node.Get("b", "c"), node.Get("a").Items[2]; last.Text != "2" || last.Line != 5 || item.Line != 4 {
			t.Errorf("%s: b.c = %+v and a[2] = %+v, want 2 on line 5 and x on line 4", name, last, item)
		}
		if got, want := node.Get("a").Strings(), []string{"true", "x"}; !slices.Equal(got, want) {
			t.Errorf("%s: Strings = %q, want %q", name, got, want)
		}
		if got := node.Repeated(); len(got) != 2 || got[0].Key != "b" || got[1].Key != "c" {
			t.Errorf("%s: Repeated = %+v, want b and c", name, got)
		}
	}
}

func TestLinesAreAnEditors(t *testing.T) {
	if got := mustParse(t, ParseYAML, "a: \"x\u2028 y\u0085 z\r w\"\r\nb: 1\n").Get("b").Line; got != 2 {
		t.Errorf("b is on line %d, want 2", got)
	}
}

func TestComment(t *testing.T) {
	for source, want := range map[string]string{"a: post to #general": "#general", "a: post\n  to #general\nb: 1": "#general", `a: "x" # note`: "", "a: C#": ""} {
		if got := mustParse(t, ParseYAML, source).Get("a").Comment; got != want {
			t.Errorf("ParseYAML(%q) has the comment %q, want %q", source, got, want)
		}
	}
}

func TestErrorsNameTheLineAtFault(t *testing.T) {
	for _, test := range []struct {
		parse  parser
		source string
		line   int
	}{
		{ParseYAML, "a: b: c\nd: 1\n", 10},
		{ParseYAML, "a: 1\nb: `x`\nc: 1\n", 11},
		{ParseYAML, "a:\n  - b: 1\n    c: 2\n   d: 3\ne: 1\n", 13},
		{ParseYAML, "a: 1\nb: \"open\nc: 1\nd: 1\n", 11},
		{ParseYAML, "a: 1\nb: *unknown\nc: 1\n", 11},
		{ParseYAML, "a:\n\tb: 1\n", 11},
		{ParseJSON, "[\n1,\n]", 12},
		{ParseJSON, "", 10},
	} {
		if _, err := test.parse(test.source, 10); err == nil || err.Line != test.line || err.Limit || strings.Contains(err.Cause, "line ") {
			t.Errorf("parse(%q) = %v, want a syntax error on line %d", test.source, err, test.line)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + "1" + strings.Repeat("]", depth) }
	var doubling strings.Builder
	doubling.WriteString("a0: &a0 x\n")
	for i := range 25 {
		fmt.Fprintf(&doubling, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, parse := range map[string]parser{"YAML": ParseYAML, "JSON": ParseJSON} {
		mustParse(t, parse, nested(MaxDepth))
		for _, depth := range []int{MaxDepth + 1, 20_000} {
			if _, err := parse(nested(depth), 1); err == nil || !err.Limit {
				t.Errorf("%s nested %d deep: error %v, want a limit", name, depth, err)
			}
		}
	}
	for _, source := range []string{doubling.String(), "a: &a [*a]"} {
		if _, err := ParseYAML(source, 1); err == nil || !err.Limit {
			t.Errorf("ParseYAML(%.20q): error %v, want a limit", source, err)
		}
	}
	if got := mustParse(t, ParseYAML, "a: &a [x]\nb: *a").Get("b").String(); got != "[x]" {
		t.Errorf("an alias reads %q, want [x]", got)
	}
}

func TestTruth(t *testing.T) {
	for text, want := range map[string][2]bool{"TRUE": {true, true}, "yes": {true, true}, "是": {true, true}, "off": {false, true}, "soon": {}} {
		if value, ok := (Node{Text: text}).Truth(); [2]bool{value, ok} != want {
			t.Errorf("Truth(%q) = %v, %v, want %v", text, value, ok, want)
		}
	}
}

// checkLines fails if a node lies outside a source of so many lines.
func checkLines(t *testing.T, node Node, lines int) {
	if node.Line > lines || node.Line < 1 && node.Kind != Null {
		t.Fatalf("%+v is not within %d lines", node, lines)
	}
	for _, item := range node.Items {
		checkLines(t, item, lines)
	}
	for _, field := range node.Fields {
		checkLines(t, field.Value, lines)
	}
}

func FuzzParseYAML(f *testing.F) {
	for _, seed := range []string{"a: &x [1, {b: c}]\nd: *x", "? [a]\n: |\n x", "a: 'b\n", "a:\r b\u2028c: 1", "\xFF\xFEa\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		node, err := ParseYAML(source, 1)
		if err != nil {
			node = Node{Kind: String, Line: err.Line}
		}
		checkLines(t, node, 1+strings.Count(source, "\n"))
		if utf8.ValidString(source) {
			if got := mustParse(t, ParseYAML, "a: "+Quote(source)).Get("a").Text; got != source {
				t.Errorf("Quote(%q) reads back as %q", source, got)
			}
		}
	})
}

func FuzzParseJSON(f *testing.F) {
	for _, seed := range []string{`{"a": [1e400, null, {"": "\ud800"}]}`, "[\n", `"x" 1`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		node, err := ParseJSON(source, 1)
		if err != nil && err.Limit {
			return
		}
		if (err == nil) != json.Valid([]byte(source)) {
			t.Fatalf("ParseJSON(%q): error %v, but json.Valid disagrees", source, err)
		}
		checkLines(t, node, 1+strings.Count(source, "\n"))
	})
}
