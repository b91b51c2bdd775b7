package markdown

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

const sample = `# Tea *notes*

Read [the guide](docs/a%20b.md\#x) or
` + "`run.py`, `ls` and [`a/b`](https://a.example)" + ` in <folder>.

## 1. 🚀 When to use:
- Making **green**
  tea
  - <img src="cup.png" alt="A cup">

### When to use
| Tea | Heat |
| --- | ---- |
| Green | 80 |

Examples
--------
` + "```python extra\n# Not a heading\n```" + `
<!-- aside -->
<ul><li>Raw</li></ul>
`

func TestStructure(t *testing.T) {
	d := Parse(sample, 10)
	check := func(name string, got, want any) {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", name, got, want)
		}
	}
	headings := []Heading{
		{1, "Tea notes", "tea-notes", 10}, {2, "1. 🚀 When to use:", "1--when-to-use", 15},
		{3, "When to use", "when-to-use", 20}, {2, "Examples", "examples", 25},
	}
	check("Headings", d.Headings(), headings)
	check("Links", d.Links(), []Link{
		{Hyperlink, "docs/a%20b.md#x", 12}, {CodeSpan, "run.py", 13}, {Hyperlink, "https://a.example", 13}, {Image, "cup.png", 18},
	})
	check("Blocks", d.Blocks(), []Block{
		{HeadingBlock, 1, "Tea notes", "", 10},
		{Paragraph, 0, "Read the guide or run.py, ls and a/b in <folder>.", "", 12},
		{HeadingBlock, 2, "1. 🚀 When to use:", "", 15},
		{Item, 0, "Making green tea", "", 16},
		{Item, 0, "A cup", "", 18},
		{HeadingBlock, 3, "When to use", "", 20},
		{Row, 0, "Tea | Heat", "", 21},
		{Row, 0, "Green | 80", "", 23},
		{HeadingBlock, 2, "Examples", "", 25},
		{Code, 0, "# Not a heading\n", "python", 28},
		{Item, 0, "Raw", "", 31},
	})
	_, examples, _ := strings.Cut(sample, "Examples\n--------\n")
	check("Sections", d.Sections(func(title string) bool { return title == "when to use" || title == "examples" }), []Section{
		{headings[1], sample[strings.Index(sample, "- Making"):strings.Index(sample, "Examples")], 16},
		{headings[3], examples, 27},
	})
}

func TestAnEmptyRowKeepsItsLine(t *testing.T) {
	if blocks := Parse("a|b\n-|-\n|\n", 1).Blocks(); len(blocks) != 2 || blocks[1].Line != 3 {
		t.Errorf("Blocks() = %+v, want a second row on line 3", blocks)
	}
}

func TestAnchors(t *testing.T) {
	d := Parse("<a id='a'></a><a name='Own'></a>\n# A\n# A\n# A-1\n# ⚠️ C++ & Go_1\n# 使用 场景！\n# 🚀\n# SM main\n#\n", 1)
	want := []string{"a", "a-1", "a-1-1", "-c--go_1", "使用-场景", "section", "user-sm-main", "Own"}
	if got := d.Anchors(); !slices.Equal(got, want) {
		t.Errorf("Anchors() = %q, want %q", got, want)
	}
	for fragment, want := range map[string]string{
		"a-1": "a-1", "own": "Own", "%EF%B8%8F-c--go_1": "-c--go_1", "C-Go_1": "-c--go_1", "使用%20场景": "使用-场景",
		"sm-main": "user-sm-main", "b": "", "": "", "%": "",
	} {
		if got, ok := d.Anchor(fragment); got != want || ok != (want != "") {
			t.Errorf("Anchor(%q) = %q, %v, want %q", fragment, got, ok, want)
		}
	}
}

func TestTitle(t *testing.T) {
	for heading, want := range map[string]string{
		"When to Use": "when to use", "2. 🚀 When  to Use：": "when to use", "⚠️ 3.1 Limits!": "limits", "1️⃣ Start": "start",
		"IV. Notes": "notes", "三、使用场景": "使用场景", "（二）触发条件？": "触发条件", "【更新日志】": "更新日志", "①示例": "示例",
		"What’s New": "what's new", "Examples (short):": "examples (short)", "一键安装": "一键安装", "3D models": "3d models",
		"I need help": "i need help", "1.2.0": "1.2.0", "C#": "c#", "": "",
	} {
		if got := Title(heading); got != want {
			t.Errorf("Title(%q) = %q, want %q", heading, got, want)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	source := strings.Repeat(sample, 50)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		Parse(source, 1)
	}
}

func BenchmarkHTML(b *testing.B) {
	d := Parse(strings.Repeat(sample, 50), 1)
	b.SetBytes(int64(len(d.source)))
	for b.Loop() {
		d.HTML(Options{Resolve: resolveDocs})
	}
}
