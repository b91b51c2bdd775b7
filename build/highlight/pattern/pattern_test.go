package pattern

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
	"pgregory.net/rapid"
)

// compare holds a pattern to regexp2 at every offset of a text.
func compare(t interface{ Errorf(string, ...any) }, expression, text string) {
	reference, err := regexp2.Compile(`\G(?:` + expression + `)`)
	if err != nil {
		t.Errorf("regexp2.Compile(%q): %v", expression, err)
		return
	}
	for _, wantGroups := range []bool{true, false} {
		p, err := Compile(expression, wantGroups)
		if err != nil {
			t.Errorf("Compile(%q): %v", expression, err)
			return
		}
		for at := range text {
			var m Matcher
			m.Allow(1 << 22)
			var got, want []string
			end, ok := m.Match(p, text, at)
			if m.steps < 1<<22-m.share {
				return // It would take regexp2 as long.
			}
			if ok {
				for _, group := range m.AppendGroups(nil, p) {
					got = append(got, text[group.Start:group.End])
				}
			}
			if match, _ := reference.FindRunesMatchStartingAt([]rune(text), utf8.RuneCountInString(text[:at])); match != nil {
				for _, group := range match.Groups() {
					want = append(want, group.String())
				}
			}
			if !wantGroups {
				got, want = got[:min(1, len(got))], want[:min(1, len(want))]
			}
			if !slices.Equal(got, want) {
				t.Errorf("Match(%q, %q, %d) = %q, want %q", expression, text, at, got, want)
			}
			if ok && !p.CanStartWith(text[at]) || p.MatchesJust(text[at]) && (!ok || end != at+1) {
				t.Errorf("what %q promises for %q is wrong at %d", expression, text, at)
			}
		}
	}
}

var expressions = []string{
	`"(\\\\|\\"|[^"])*"`, `(?:(?!//)[^"\n])*?:`, `(?:.|\n)*?b`, `(a|ab)(c|bcd)?(d*)`, `(a*)*b`, `(a|)+?c`,
	`(?:(a)|b)+`, `(ab?){2,3}`, `(ab?){1,2}?c`, `\w{2,3}?é`, `(?>a+)a|(?>(a))c|a`, `(['"]).*?\1`, `(?i)(a)\1É`,
	`(?m)^\s*$`, `\Aa|b\Z|c\z`, `\bé\B`, `(?<![.é])\w+`, `(?<=(a+)b\s*?)\S`, `(?<=ab|c{2})\w`, `(?=(a))b|(?!(b))\w`, `\G.`, `a(?!)`,
}

const sampleText = "aAé \"a\\\"b\\\\\" 'x' // k: abab abcd aac.ccé 中文a\n\nb\n"

func FuzzMatch(f *testing.F) {
	for i := range expressions {
		f.Add(uint8(i), sampleText)
	}
	f.Fuzz(func(t *testing.T, i uint8, text string) {
		compare(t, expressions[int(i)%len(expressions)], strings.ToValidUTF8(text[:min(len(text), 200)], "?"))
	})
}

func expression(t *rapid.T, depth int) string {
	if depth == 0 {
		return rapid.SampledFrom([]string{"a", "b", "é", "ab", ".", `\w`, `\s`, "[^a]", "[ab]"}).Draw(t, "leaf")
	}
	shape := rapid.SampledFrom([]string{
		"X", "XX", "XXX", "(X|X)", "(?:X|X|X)", "(X)", "(?:X)*X", "(X)+", "(?:X)+?X", "(X)*?X", "X(X)?", "(?:X){2,3}",
		"(?>X)", "(?=X)X", "(?!X)X", "(?<=X)X", "X(?<!X)", `X\b`, "(?m:^X)", "(?m:X$)",
	}).Draw(t, "shape")
	for strings.Contains(shape, "X") {
		shape = strings.Replace(shape, "X", expression(t, depth-1), 1)
	}
	return shape
}

func TestRandomPatternsMatchAsInRegexp2(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOfN(rapid.RuneFrom([]rune("aaabbé \n")), 1, 10, -1).Draw(t, "text")
		compare(t, expression(t, rapid.IntRange(1, 3).Draw(t, "depth")), text)
	})
}

func TestCompileRefuses(t *testing.T) {
	for _, expression := range []string{`(`, `(a)?(?(1)b|c)`} {
		if _, err := Compile(expression, true); err == nil {
			t.Errorf("Compile(%q) succeeded, want an error", expression)
		}
	}
}

func TestRunawayMatchesFailAndThenExhaustTheBudget(t *testing.T) {
	runaway, _ := Compile(`(a|aa)+b|a`, true)
	simple, _ := Compile(`a`, false)
	text := strings.Repeat("a", 100)
	var m Matcher
	m.Allow(100_000)
	for i := range runaways {
		if _, ok := m.Match(simple, text, 0); !ok {
			t.Fatalf("a simple match failed after %d runaways", i)
		}
		if _, ok := m.Match(runaway, text, 0); ok {
			t.Fatal("a runaway match succeeded")
		}
	}
	if _, ok := m.Match(simple, text, 0); ok || !m.Exhausted() {
		t.Errorf("after %d runaways: matched = %v, exhausted = %v", runaways, ok, m.Exhausted())
	}
}
