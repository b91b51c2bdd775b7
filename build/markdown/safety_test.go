package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/skillmanac/skillmanac/build/text"
)

type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

var knownAttributes = strings.Fields(`align alt aria-hidden aria-label aria-level checked class colspan data-lang
	disabled height href id loading open rel rowspan src start tabindex title type valign width`)

// checkSafe fails unless page is inert, and a browser builds from it just the
// tree that its tags spell out, inside the elements around it.
func checkSafe(t reporter, source, page string) {
	t.Helper()
	whole := "<html><head></head><body><div><dl><dd><ul><li><div>" + page + "</div></li></ul></dd></dl></div><i></i></body></html>"
	var written, built, fragments []string
	ids := map[string]bool{}
	for tokens := html.NewTokenizer(strings.NewReader(whole)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken || token.Data == "tbody" { // A browser may add a tbody.
			continue
		}
		if token.Type == html.EndTagToken {
			written = append(written, "/")
			continue
		}
		if _, safe := safeTags[token.Data]; !safe && !slices.Contains([]string{"html", "head", "body", "input"}, token.Data) {
			t.Fatalf("HTML(%q) has the tag %s", source, token)
		}
		if written = append(written, token.Data); token.Data == "input" || safeTags[token.Data].holds == nothing {
			written = append(written, "/")
		}
		for _, a := range token.Attr {
			scheme, _, _ := strings.Cut(a.Val, ":")
			local := strings.HasPrefix(a.Val, "/site/")
			switch {
			case a.Key == "href" && strings.HasPrefix(a.Val, "#"):
				fragments = append(fragments, strings.ReplaceAll(a.Val[1:], "%25", "%"))
			case !slices.Contains(knownAttributes, a.Key),
				a.Key == "src" && !local,
				a.Key == "href" && !local && scheme != "http" && scheme != "https" && scheme != "mailto",
				a.Key == "id" && (ids[a.Val] || strings.HasPrefix(a.Val, "sm-")):
				t.Fatalf("HTML(%q) has the attribute %s=%q", source, a.Key, a.Val)
			case a.Key == "id":
				ids[a.Val] = true
			}
		}
	}
	for _, id := range fragments {
		if !ids[id] {
			t.Fatalf("HTML(%q) links to the missing id %q", source, id)
		}
	}
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode && n.Data != "tbody" {
				built = append(built, n.Data)
				walk(n)
				built = append(built, "/")
			} else {
				walk(n)
			}
		}
	}
	root, err := html.Parse(strings.NewReader(whole))
	if err != nil {
		t.Fatalf("HTML(%q) does not parse: %v", source, err)
	}
	if walk(root); !slices.Equal(written, built) {
		t.Fatalf("HTML(%q) = %s\nwritten as %v\n  built as %v", source, page, written, built)
	}
}

// checkDocument checks all that holds for any source, and returns its HTML.
func checkDocument(t reporter, source string) string {
	t.Helper()
	const first = 5
	d := Parse(source, first)
	page := string(d.HTML(Options{Resolve: resolveDocs, Shift: 1}))
	checkSafe(t, source, page)
	for _, id := range d.Anchors() {
		if !strings.Contains(page, ` id="`+html.EscapeString(id)+`"`) && !strings.ContainsAny(id, "'\"") {
			t.Fatalf("HTML(%q) lacks the anchor %q", source, id)
		}
	}
	for _, b := range d.Blocks() {
		if b.Line < first || b.Line > first+strings.Count(source, "\n") {
			t.Fatalf("Blocks(%q) has %+v", source, b)
		}
	}
	for _, s := range d.Sections(func(string) bool { return true }) {
		if !strings.HasPrefix(source[d.lineStart(s.Line):], s.Source) {
			t.Fatalf("Sections(%q) has %+v", source, s)
		}
	}
	return page
}

// pieces are the parts that generated documents are made of. Each W becomes a
// word that no other piece has.
var pieces = strings.Split("W,W,W, , ,\n,\n,\n\n,\n\n,\t,    ,# ,## ,- ,1. ,> ,> [!NOTE]\n,- [ ] ,*,**,_,~~,`,```,|,\n|-|-|\n,\n---\n,\n===\n,\\,"+
	"[,],![,](docs/a),](#a), {#a},](https://a.example 'W'),[^a],[^a]: ,[r],[r]: docs/r ,\n[W]: # (W)\n, https://a.example/W ,"+
	"<W>,</W>,<!--,-->,<?,<![CDATA[,<,>,<script>,<textarea>,<svg>,<plaintext>,<b>,</b>,<b title='W'>,</b W>,<a href='docs/a'>,<a id='a'>,</a>,"+
	"<img src='docs/a' alt='W'>,<br>,<hr>,<p>,</p>,<div>,</div>,<div/>,<pre>,</pre>,<h2 id='sm-a'>,</h2>,<details>,</details>,<summary>,</summary>,"+
	"<ul>,</ul>,<li>,</li>,<ul><li>,</li></ul>,<dd>,</dd>,<table>,</table>,<tr>,</tr>,<td>,</td>,<table x='W'><tr><td>,</td></tr></table>", ",")

func TestAnySourceIsSafeAndWhollyShown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), "")
		words := strings.Count(source, "W")
		for i := range words {
			source = strings.Replace(source, "W", fmt.Sprintf("w%dw", i), 1)
		}
		page := strings.ToLower(checkDocument(t, source))
		for i := range words {
			if word := fmt.Sprintf("w%dw", i); !strings.Contains(page, word) {
				t.Fatalf("HTML(%q) = %s, which lacks %s", source, page, word)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(strings.Join(pieces, ""))
	f.Add(sample)
	f.Add("<h2><b>\n\n# a\n\n<hr></b></h2>")
	f.Add("<table><tr><td>\n\n|a|\n|-|\n|<ul><li>b</li></ul>|\n\n</td></tr></table>")
	f.Add("**注意：**见 www.a.example，a@b.example &#x202E; [a]\n\n[a]: <b> 'c'")
	f.Fuzz(func(t *testing.T, source string) { checkDocument(t, text.Decode([]byte(source))) })
}
