package markdown

import (
	"fmt"
	"strings"
	"testing"
)

// numberedRepeat joins format, with each number in turn, up to size bytes.
func numberedRepeat(format string, size int) string {
	var out strings.Builder
	for i := 0; out.Len() < size; i++ {
		out.WriteString(strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	}
	return out.String()
}

// A hardCase is a source on which a careless reader takes quadratic time.
type hardCase struct {
	name   string
	plain  bool
	source string
}

func hardCases(size int) []hardCase {
	fill := func(format string) string { return numberedRepeat(format, size) }
	return []hardCase{
		{"quotes", true, fill("> ")},
		{"lists", true, fill("- ") + "a"},
		{"nested footnotes", true, fill("[^a]: ")},
		{"brackets", true, fill("[") + fill("]")},
		{"open links", true, fill("[a](")},
		{"bracket lines", true, "a\n" + fill("[a]\n")},
		{"emphasis", true, fill("*a_ ")},
		{"backticks", true, fill("`a``b```")},
		{"open tags", true, fill("a<b c='")},
		{"autolinks", true, fill("<ab:c")},
		{"definitions", true, fill("[%d]: a\n")},
		{"short rows", true, fill("|a") + "\n" + fill("|-") + "\n" + fill("b\n")},
		{"deep blank lines", true, strings.Repeat("- ", MaxNesting/2) + "a" + fill("\n")},
		{"repeated target", true, "[a]: " + fill("b") + "\n\n" + fill("[a]\n\n")},

		{"long line", false, fill("word ")},
		{"long run", false, "a" + fill("*")},
		{"long table", false, "|a|b|\n|-|-|\n" + fill("|`a\\|b`|*c*|\n")},
		{"surplus cells", false, "|a|b|\n|-|-|\n" + fill("|`a|b`|c|\n") + fill("|d")},
		{"long list", false, fill("- [ ] *a*\n")},
		{"long paragraph", false, fill("snake_case ~5 wow!\n")},
		{"rules in a paragraph", false, fill("a|b\n:-\n")},
		{"same headings", false, fill("# a\n")},
		{"footnotes", false, fill("[^%d]\n\n[^%d]: a\n\n")},
		{"bare links", false, fill("www.a.b http://a.b/(((")},
		{"bare link in a run", false, fill("(http://a.b/.")},
		{"no links", false, fill("a.www.@:")},
		{"addresses", false, fill("a@b.cd")},
		{"entities", false, fill("&#&a")},
		{"nested tags", false, fill("<div>") + fill("</div>")},
		{"nested links", false, "<div>" + fill("<img src=a><b>") + fill("</b>")},
		{"stray end tags", false, fill("<div>") + fill("</p>")},
		{"attributes", false, "<div " + fill("a%d=b ") + "></div>"},
		{"open images", false, fill("![a ")},
		{"long word", false, fill("a_") + "a"},
		{"tag lines", false, fill("<a%d>\n")},
		{"cells", false, "<table><tr>" + fill("<td>a</td>") + "</tr></table>"},
	}
}

func TestLimits(t *testing.T) {
	for _, c := range hardCases(100 << 10) {
		d := Parse(c.source, 1)
		if d.Plain() != c.plain {
			t.Errorf("%s: Plain() = %v, want %v", c.name, d.Plain(), c.plain)
		}
		if size := len(d.HTML(Options{})); size > 50*len(c.source) {
			t.Errorf("%s: %d bytes of HTML from %d", c.name, size, len(c.source))
		}
	}
}

func TestPlainDocument(t *testing.T) {
	if Parse(strings.Repeat(">", MaxNesting)+"a", 1).Plain() {
		t.Errorf("%d quotes make a plain document", MaxNesting)
	}
	source := "# <b>\n" + strings.Repeat(">", MaxNesting+1)
	d := Parse(source, 3)
	want := "<pre class=\"plain\" tabindex=\"0\"><code># &lt;b&gt;\n" + strings.Repeat("&gt;", MaxNesting+1) + "</code></pre>\n"
	if got := string(d.HTML(Options{})); got != want {
		t.Errorf("HTML = %s, want %s", got, want)
	}
	if got := d.Blocks(); len(got) != 1 || got[0] != (Block{Kind: Code, Text: source, Line: 3}) || d.Headings() != nil {
		t.Errorf("Blocks() = %+v and Headings() = %+v, want one Code block alone", got, d.Headings())
	}
}

// BenchmarkHardCases should give about the same MB/s at both sizes.
func BenchmarkHardCases(b *testing.B) {
	for _, size := range []int{100 << 10, 1000 << 10} {
		for _, c := range hardCases(size) {
			b.Run(fmt.Sprintf("%s/%dK", c.name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(c.source)))
				for b.Loop() {
					d := Parse(c.source, 1)
					d.HTML(Options{})
					d.Blocks()
				}
			})
		}
	}
}
