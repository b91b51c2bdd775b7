package markdown

import (
	"regexp"
	"strings"
	"testing"
)

// resolveDocs knows the files under docs/.
func resolveDocs(l Link) (string, bool) {
	return "/site/" + l.Target, strings.HasPrefix(l.Target, "docs/")
}

// brief drops the line ends and the attributes that every link of a kind has.
var brief = strings.NewReplacer("\n", "", remoteRel, " REL", ` aria-hidden="true" tabindex="-1"`, "", `"`, "'")

type renderCase struct{ source, want string }

func checkRendering(t *testing.T, cases []renderCase) {
	t.Helper()
	for _, c := range cases {
		page := string(Parse(c.source, 1).HTML(Options{Resolve: resolveDocs}))
		if got := brief.Replace(page); got != c.want {
			t.Errorf("HTML(%q)\n got %s\nwant %s", c.source, got, c.want)
		}
		checkSafe(t, c.source, page)
	}
}

func TestGFM(t *testing.T) {
	checkRendering(t, []renderCase{
		{"*a* **b** ~~c~~ ~d~ ~~~e~~~ snake_case_name", "<p><em>a</em> <strong>b</strong> <del>c</del> ~d~ ~~~e~~~ snake_case_name</p>"},
		{`"a" -- $1 and $2... {{ x }}`, "<p>'a' -- $1 and $2... {{ x }}</p>"},
		{`\*a &amp; &copy; &#65; &notit; &#x; \&amp;`, "<p>*a &amp; © A &amp;notit; &amp;#x; &amp;amp;</p>"},
		{"a  \nb\n\n---", "<p>a<br>b</p><hr>"},
		{"3. a\n4. b", "<ol start='3'><li>a</li><li>b</li></ol>"},
		{"- [x] *Done*\n- [ ] Open", "<ul><li class='task'><input type='checkbox' disabled checked aria-label='Done'> <em>Done</em></li>" +
			"<li class='task'><input type='checkbox' disabled aria-label='Open'> Open</li></ul>"},
		{"| | b |\n|:-|-:|\n| `x\\|y` | 2 |", "<div class='table-scroll' tabindex='0'><table><thead><tr><td align='left'></td><th align='right'>b</th></tr></thead>" +
			"<tbody><tr><td align='left'><code>x|y</code></td><td align='right'>2</td></tr></tbody></table></div>"},
		{"> [!TIP]\n> Rest.", "<div class='alert alert-tip'><p class='alert-title'>Tip</p><p>Rest.</p></div>"},
		{"> [!note]\n>\n> [!TIP]", "<div class='alert alert-note'><p class='alert-title'>Note</p><p>[!TIP]</p></div>"},
		{"> [!ODD]\n> a", "<blockquote><p>[!ODD]a</p></blockquote>"},
		{"```nolang\n<b>\n```", "<pre tabindex='0' data-lang='nolang'><code>&lt;b&gt;</code></pre>"},
		{"Go![^a] [^b]\n\n[^A]: Now.", "<p>Go!<sup class='footnote-ref' id='fnref-a'><a href='#fn-a'>[A]</a></sup> [^b]</p>" +
			"<div class='footnote' id='fn-a'><a class='footnote-label' href='#fnref-a'>[A]</a><p>Now.</p></div>"},
	})
}

func TestChinese(t *testing.T) {
	checkRendering(t, []renderCase{
		{"**注意：**早晚凉", "<p><strong>注意：</strong>早晚凉</p>"},
		{"见**“手册”**和**(附录)**吧", "<p>见<strong>“手册”</strong>和<strong>(附录)</strong>吧</p>"},
		{"5~8度，15~18度，~~旧。~~新", "<p>5~8度，15~18度，<del>旧。</del>新</p>"},
		{"见https://a.example/b，再说", "<p>见<a href='https://a.example/b' REL>https://a.example/b</a>，再说</p>"},
		{"见 https://a.example/b即可", "<p>见 <a href='https://a.example/b' REL>https://a.example/b</a>即可</p>"},
		{"https://a.example/茶。", "<p><a href='https://a.example/%E8%8C%B6' REL>https://a.example/茶</a>。</p>"},
		{"## 用法\n[看](#%E7%94%A8%E6%B3%95)", "<h2 id='用法' aria-level='1'>用法<a class='anchor' href='#用法'></a></h2><p><a href='#用法'>看</a></p>"},
	})
}

func TestBareLinks(t *testing.T) {
	href := regexp.MustCompile(`href="([^"]*)"`)
	for source, want := range map[string]string{
		"See https://a.example/x_y_.":         "https://a.example/x_y",
		"(https://a.example/f(x))":            "https://a.example/f(x)",
		"**https://a.example/?q=1&r=2**":      "https://a.example/?q=1&amp;r=2",
		"http://localhost:8080/a, and":        "http://localhost:8080/a",
		"at www.example.org.":                 "http://www.example.org",
		"ask first_last@example.org.":         "mailto:first_last@example.org",
		"<https://a.example>":                 "https://a.example",
		"tool@1.2.3 git@example.org:a/b":      "",
		"https://<host>/a xhttp://a.example":  "",
		"`https://a.example` ftp://a.example": "",
	} {
		got := ""
		if m := href.FindStringSubmatch(string(Parse(source, 1).HTML(Options{}))); m != nil {
			got = m[1]
		}
		if got != want {
			t.Errorf("link in %q = %q, want %q", source, got, want)
		}
	}
}

func TestLinksAndImages(t *testing.T) {
	checkRendering(t, []renderCase{
		{"[a](docs/a.md#x) [b](b.md)", "<p><a href='/site/docs/a.md#x'>a</a> <span class='dead-link' title='b.md'>b</span></p>"},
		{"[a](JavaScript&colon;go())", "<p><span class='dead-link' title='JavaScript:go()'>a</span></p>"},
		{"[a](#gone)", "<p><span class='dead-link' title='#gone'>a</span></p>"},
		{"[](//a.example)", "<p><a href='https://a.example' REL>//a.example</a></p>"},
		{"`docs/a.md` `b.md` [`docs/c`](docs/d)", "<p><a class='code-link' href='/site/docs/a.md'><code>docs/a.md</code></a> <code>b.md</code> <a href='/site/docs/d'><code>docs/c</code></a></p>"},
		{"![A map](docs/m.png)", "<p><img src='/site/docs/m.png' alt='A map' loading='lazy'><span class='image-alt' aria-hidden='true'>A map</span></p>"},
		{"![A map](m.png)", "<p><span class='dead-link' title='m.png'>A map</span></p>"},
		{"![](https://a.example/m.png)", "<p><a class='remote-image' href='https://a.example/m.png' REL>https://a.example/m.png</a></p>"},
		{"[![CI](https://a.example/b.svg)](docs/ci)", "<p><a href='/site/docs/ci'><span class='remote-image' title='https://a.example/b.svg'>CI</span></a></p>"},
		{`<a href="docs/a"><img src="docs/m.png" width="40"></a>`, "<p><a href='/site/docs/a'><img src='/site/docs/m.png' alt='docs/m.png' width='40' loading='lazy'></a></p>"},
	})
}

func TestNothingIsHidden(t *testing.T) {
	checkRendering(t, []renderCase{
		{"<GATE>\n- **Ask**\n</GATE>", "<div class='raw-tag'>&lt;GATE&gt;</div><ul><li><strong>Ask</strong></li></ul><div class='raw-tag'>&lt;/GATE&gt;</div>"},
		{"<my_rule>\n# A\n</my_rule>", "<div class='raw-tag'>&lt;my_rule&gt;</div><h1 id='a'>A<a class='anchor' href='#a'></a></h1><div class='raw-tag'>&lt;/my_rule&gt;</div>"},
		{"<title> of <table>", "<p><span class='raw-tag'>&lt;title&gt;</span> of <span class='raw-tag'>&lt;table&gt;</span></p>"},
		{"<summary>\n*a*\n</summary>", "<span class='raw-tag'>&lt;summary&gt;</span><p><em>a</em></p><span class='raw-tag'>&lt;/summary&gt;</span>"},
		{"<!-- a\n\nb -->\nc <!--d-->", "<div class='raw-comment'>&lt;!-- ab --&gt;</div><p>c <span class='raw-comment'>&lt;!--d--&gt;</span></p>"},
		{"[//]: # (aside)", "<div class='raw-definition'>[//]: # (aside)</div>"},
		{"[a]\n\n[a]: docs/a 'One'\n[a]: two", "<p><a href='/site/docs/a'>a</a><span class='link-title'>One</span></p><div class='raw-definition'>[a]: two</div>"},
		{"[a][b c]\n\n[b c]: docs/a", "<p><a href='/site/docs/a'>a</a></p><div class='raw-definition'>[b c]: docs/a</div>"},
		{"<my_dir>/<文件>", "<p><span class='raw-tag'>&lt;my_dir&gt;</span>/<span class='raw-tag'>&lt;文件&gt;</span></p>"},
		{"[^x]: Unused.", "<div class='footnote'><span class='footnote-label'>[x]</span><p>Unused.</p></div>"},
		{"|a|\n|-|\n|1|2|3|", "<div class='table-scroll' tabindex='0'><table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1|2|3</td></tr></tbody></table></div>"},
		{"a|b\n-|-\n`1|2` | ``3`|4``\\|5|", "<div class='table-scroll' tabindex='0'><table><thead><tr><th>a</th><th>b</th></tr></thead>" +
			"<tbody><tr><td><code>1|2</code></td><td><code>3`|4</code>|5</td></tr></tbody></table></div>"},
		{"# A {#b}\n[c](#b) [d](#top)", "<span id='b'></span><h1 id='a-b'>A {#b}<a class='anchor' href='#a-b'></a></h1><p><a href='#b'>c</a> <a href='#a-b'>d</a></p>"},
		{"```nolang and more\n```", "<div class='fence-info'>nolang and more</div><pre tabindex='0' data-lang='nolang'><code></code></pre>"},
		{"a\u200bb&#x202E;", "<p>a<span class='hidden-char'>U+200B</span>b<span class='hidden-char'>U+202E</span></p>"},
		{`<p align="left" align="aside">a</p>`, "<span class='raw-tag'>&lt;p align='left' align='aside'&gt;</span>a<span class='raw-tag'>&lt;/p&gt;</span>"},
	})
}

func TestAuthorsHTML(t *testing.T) {
	checkRendering(t, []renderCase{
		{"<kbd>A</kbd><BR/>b", "<p><kbd>A</kbd><br>b</p>"},
		{"<details>\n<summary>More</summary>\n\n*a*\n\n</details>", "<details open><summary>More</summary><p><em>a</em></p></details>"},
		{`<p align="center" style="x" onclick="y">a &lt; b</p>`, "<p align='center'><span class='raw-attribute'>style='x'</span><span class='raw-attribute'>onclick='y'</span>a &lt; b</p>"},
		{"<table class=t>\n<tr><td colspan=2>\n\n*a*\n\n</td></tr>\n</table>", "<div class='table-scroll' tabindex='0'><table><tr><td colspan='2'><span class='raw-attribute'>class='t'</span><p><em>a</em></p></td></tr></table></div>"},
		{"</div>\n\n<script>go()</script>", "<span class='raw-tag'>&lt;/div&gt;</span><p><span class='raw-tag'>&lt;script&gt;</span>go()<span class='raw-tag'>&lt;/script&gt;</span></p>"},
		{"*<b>a*</b>", "<p><em><span class='raw-tag'>&lt;b&gt;</span>a</em><span class='raw-tag'>&lt;/b&gt;</span></p>"},
		{"<div><li>a</li></div>", "<div><span class='raw-tag'>&lt;li&gt;</span>a<span class='raw-tag'>&lt;/li&gt;</span></div>"},
		{`<a name="sm-main"></a>[a](#sm-main)`, "<p><span id='user-sm-main'></span><a href='#user-sm-main'>a</a></p>"},
		{`<h1 id="top">A</h1>`, "<span id='top'></span><h1 id='a'>A<a class='anchor' href='#a'></a></h1>"},
	})
}

func TestOptions(t *testing.T) {
	options := Options{Shift: 2, IDPrefix: "v1-", AlertTitles: map[string]string{"note": "备注"}}
	got := brief.Replace(string(Parse("# A\n##### B\n> [!NOTE]\n> [a](#A) `x.md`", 1).HTML(options)))
	want := "<h3 id='v1-a'>A<a class='anchor' href='#v1-a'></a></h3><h6 id='v1-b' aria-level='4'>B<a class='anchor' href='#v1-b'></a></h6>" +
		"<div class='alert alert-note'><p class='alert-title'>备注</p><p><a href='#v1-a'>a</a> <code>x.md</code></p></div>"
	if got != want {
		t.Errorf("HTML\n got %s\nwant %s", got, want)
	}
}
