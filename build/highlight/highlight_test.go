package highlight

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"
	"pgregory.net/rapid"

	"github.com/skillmanac/skillmanac/build/text"
)

func anchor(line int) string {
	return fmt.Sprintf(`<a id="L%d" href="#L%d" aria-hidden="true" tabindex="-1"></a>`, line, line)
}

func TestAppendBlock(t *testing.T) {
	for _, c := range []struct{ label, code, want string }{
		{"python", "def f(x): return len('a<') + 1 # c\n",
			"<i class=k>def</i> <i class=f>f</i>(x): <i class=k>return</i> <i class=b>len</i>(<i class=s>'a&lt;'</i>) + <i class=n>1</i> <i class=c># c</i>\n"},
		{"PY", `"a\n"`, `<i class=s>"a\n"</i>`},
		{"sh", "echo $A", "<i class=b>echo</i> <i class=v>$A</i>"},
		{"yml", "a: true\n", "<i class=t>a</i>: <i class=n>true</i>\n"},
		{"diff", "@@ -1 +1 @@\n-a\n+b", "<i class=h>@@ -1 +1 @@\n</i><i class=gd>-a\n</i><i class=gi>+b</i>"},
		{"python", "'a'\u200d", `<i class=s>'a'</i><span class="hidden-char">U+200D</span>`},
		{"python", "'a\rb'", `<i class=s>'a<span class="hidden-char">U+000D</span>b'</i>`},
		{"python", "", ""},
		{"", "if <a> & b", "if &lt;a&gt; &amp; b"},
		{"no-such-language", "if 1", "if 1"},
		{"[", "if 1", "if 1"},
	} {
		if got := string(AppendBlock([]byte("kept"), c.label, c.code)); got != "kept"+c.want {
			t.Errorf("AppendBlock(%q, %q) = %q, want %q", c.label, c.code, got, "kept"+c.want)
		}
	}
}

func TestAppendFile(t *testing.T) {
	for _, c := range []struct{ path, code, want string }{
		{"a.js", "/* a\n\nb */ x\n", anchor(1) + "<i class=c>/* a</i>\n" + anchor(2) + "\n" + anchor(3) + "<i class=c>b */</i> x\n"},
		{"notes", "a\n<b>", anchor(1) + "a\n" + anchor(2) + "&lt;b&gt;"},
		{"notes", "\n\u200d", anchor(1) + "\n" + anchor(2) + `<span class="hidden-char">U+200D</span>`},
		{"a.py", "", ""},
	} {
		if got := string(AppendFile(nil, c.path, c.code)); got != c.want {
			t.Errorf("AppendFile(%q, %q) = %q, want %q", c.path, c.code, got, c.want)
		}
	}
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ path, code, want string }{
		{"scripts/run.py", "", "Python"},
		{"scripts/run.py", "#!/bin/sh\n", "Python"},
		{"README.MD", "", "Markdown"},
		{"a.test.mjs", "", "JavaScript"},
		{"a.jsx", "", "JSX"},
		{"a.php", "", "PHP"},
		{"Dockerfile.dev", "", "Docker"},
		{"CMakeLists.txt", "", "CMake"},
		{"config.yaml.example", "", "YAML"},
		{"notes.txt", "", ""},
		{"skill.oms.sig", "", ""},
		{"LICENSE", "MIT", ""},
		{"", "", ""},
		{"run", "#!/bin/sh", "Bash"},
		{"run", "#! /usr/bin/python3.12 -u\n", "Python"},
		{"run", "#!/usr/bin/env -S A=b node --no-warnings\n", "JavaScript"},
		{"run", "#!/usr/bin/env -S uv run --script\n", "Python"},
		{"run", "#!/usr/bin/env\npython\n", ""},
		{"run", "#!/opt/unheard-of\n", ""},
	} {
		if got := Language(c.path, c.code); got != c.want {
			t.Errorf("Language(%q, %q) = %q, want %q", c.path, c.code, got, c.want)
		}
	}
}

func TestLookUpsEqualStockChroma(t *testing.T) {
	for _, stock := range lexers.GlobalLexerRegistry.Lexers {
		config := stock.Config()
		for _, label := range append([]string{config.Name}, config.Aliases...) {
			if got, want := languages().byLabel(label).stock, lexers.Get(strings.ToLower(label)); got != want {
				t.Errorf("byLabel(%q) = %v, want %v", label, got, want)
			}
		}
		for _, glob := range slices.Concat(config.Filenames, config.AliasFilenames) {
			name := strings.ReplaceAll(glob, "*", "a")
			if want := lexers.Match(name); want != nil && glob != "*.sig" {
				if got := languages().byFileName(name); got == nil || got.stock != want {
					t.Errorf("byFileName(%q) = %v, want %v", name, got, want)
				}
			}
		}
	}
}

func TestCodePastALimitIsPlain(t *testing.T) {
	line := func(length int) string { return "#" + strings.Repeat("a", length-1) }
	for _, c := range []struct {
		name, code  string
		highlighted bool
	}{
		{"longest line", "1\n" + line(MaxLineLength) + "\n1", true},
		{"line too long", "1\n" + line(MaxLineLength+1) + "\n1", false},
		{"last line too long", "1\n" + line(MaxLineLength+1), false},
		{"largest", strings.Repeat("1\n", MaxSize/2), true},
		{"too large", strings.Repeat("1\n", MaxSize/2) + "1", false},
	} {
		if got := string(AppendBlock(nil, "python", c.code)) != c.code; got != c.highlighted {
			t.Errorf("%s: highlighted = %v, want %v", c.name, got, c.highlighted)
		}
	}
}

func TestCostlyCodeEndsPlain(t *testing.T) {
	for _, c := range []struct{ name, label, start, repeated string }{
		{"exponential", "dts", "a = <1>;\n", "a" + strings.Repeat(" ", 40) + "?\n"},
		{"quadratic", "markdown", "# a\n", "[a\n"},
		{"long loop", "json", "[1, \"", "éééééééééééééééééééééééééééééé\n"},
		{"deep stack", "json", "[1, ", "[[[[[[[[\n"},
	} {
		code := c.start + strings.Repeat(c.repeated, 2000)
		var s scanner
		if s.scan(languages().byLabel(c.label), code); !s.matcher.Exhausted() {
			t.Errorf("%s: the budget did not run out", c.name)
		}
		got := string(AppendBlock(nil, c.label, code))
		if !strings.Contains(got, "<i ") || !strings.HasSuffix(got, c.repeated) {
			t.Errorf("%s: want a highlighted start and a plain end, got %.60q…", c.name, got)
		}
		checkMarkup(t, c.label, code)
	}
}

func TestConcurrentCallsAgree(t *testing.T) {
	all := samples(t)
	render := func() (out []byte) {
		for _, s := range all {
			out = AppendBlock(AppendFile(out, s.path, s.code), s.label, s.code)
		}
		return out
	}
	var results [4][]byte
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() { results[i] = render() })
	}
	group.Wait()
	for _, got := range results {
		if !slices.Equal(got, render()) {
			t.Error("a concurrent call gave different HTML")
		}
	}
}

var (
	tokenElement = regexp.MustCompile(`<i class=(?:[kscnfbtvh]|g[id])>((?:[^<]|<span[^<]*</span>)+)</i>`)
	lineAnchor   = regexp.MustCompile(`(?m)^<a id="L\d+" href="#L\d+" aria-hidden="true" tabindex="-1"></a>`)
)

// checkMarkup checks that taking our markup away leaves just the escaped code.
func checkMarkup(t interface{ Errorf(string, ...any) }, label, code string) {
	want := string(text.AppendHTML(nil, code))
	if got := tokenElement.ReplaceAllString(string(AppendBlock(nil, label, code)), "$1"); got != want {
		t.Errorf("text of AppendBlock(%q, %.200q) = %.200q", label, code, html.UnescapeString(got))
	}
	file := tokenElement.ReplaceAllString(string(AppendFile(nil, "a."+label, code)), "$1")
	if got := lineAnchor.ReplaceAllString(file, ""); got != want {
		t.Errorf("text of AppendFile(%q, %.200q) = %.200q", "a."+label, code, html.UnescapeString(got))
	}
	if got, want := len(lineAnchor.FindAllString(file, -1)), len(slices.Collect(strings.Lines(code))); got != want {
		t.Errorf("AppendFile(%q, %.200q) has %d anchors, want %d", "a."+label, code, got, want)
	}
}

func TestTextSurvivesEveryLanguage(t *testing.T) {
	all := samples(t)
	for _, name := range lexers.Names(false) {
		for _, s := range all[1:] {
			checkMarkup(t, name, s.code)
		}
	}
}

func TestTextSurvivesSplicing(t *testing.T) {
	all := rapid.SampledFrom(samples(t)[1:])
	rapid.Check(t, func(t *rapid.T) {
		a, b := all.Draw(t, "a"), all.Draw(t, "b")
		cut := rapid.IntRange(0, len(a.code)).Draw(t, "cut")
		code := a.code[:cut] + rapid.String().Draw(t, "middle") + b.code + a.code[cut:]
		checkMarkup(t, a.label, code)
	})
}

func FuzzAppend(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.label, s.code)
	}
	f.Add("python", "'\xff\xe4\xb8'\u200d\x80")
	f.Add("markdown", "---\n---\n```md\n```sh\n")
	f.Add("http", "GET / HTTP/1.1\nContent-Type: a+b/\n\nbody")
	f.Fuzz(func(t *testing.T, label, code string) { checkMarkup(t, label, code) })
}

// BenchmarkLongLines should give about the same MB/s at both sizes.
func BenchmarkLongLines(b *testing.B) {
	for _, c := range []struct{ label, repeated string }{
		{"python", "a "}, {"bash", "<<A "}, {"json", `"`}, {"yaml", "/*"}, {"typescript", "中"}, {"css", "{a:"}, {"java", "a "},
	} {
		line := strings.Repeat(c.repeated, MaxLineLength/len(c.repeated)) + "\n"
		for _, lines := range []int{3, 30} {
			b.Run(fmt.Sprintf("%s/%d", c.label, lines), func(b *testing.B) {
				code := strings.Repeat(line, lines)
				html := AppendBlock(nil, c.label, code)
				b.SetBytes(int64(len(code)))
				for b.Loop() {
					html = AppendBlock(html[:0], c.label, code)
				}
			})
		}
	}
}
