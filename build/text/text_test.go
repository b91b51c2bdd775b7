package text

import (
	"html"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestDecode(t *testing.T) {
	for saved, want := range map[string]string{
		"a\n文\n":                         "a\n文\n",
		"a\r\n文\r\n":                     "a\n文\n",
		"a\rb\r":                         "a\nb\n",
		"a\rb\n":                         "a\rb\n",
		"\uFEFFa\r\n":                    "a\n",
		"\xFF\xFEa\x00\r\x00\n\x00\x87e": "a\n文",
		"\xFE\xFF\x00a\x00\ne\x87":       "a\n文",
		"caf\xE9":                        "caf\uFFFD",
		"\uFEFFcaf\xE9":                  "caf\uFFFD",
		"":                               "",
	} {
		if got := Decode([]byte(saved)); got != want {
			t.Errorf("Decode(%q) = %q, want %q", saved, got, want)
		}
	}
}

func TestIsBinary(t *testing.T) {
	for content, want := range map[string]bool{"text": false, "\x89PNG\x00": true, "\xFF\xFEa\x00": false, strings.Repeat("a", 8000) + "\x00": false} {
		if got := IsBinary([]byte(content)); got != want {
			t.Errorf("IsBinary(%.20q) = %v, want %v", content, got, want)
		}
	}
}

func TestShorten(t *testing.T) {
	for s, want := range map[string]string{"abcd": "abcd", "abcde": "abc…", "ab cde": "ab…", "一二三四": "一二三四", "一二三四五": "一二三…"} {
		if got := Shorten(s, 4); got != want {
			t.Errorf("Shorten(%q, 4) = %q, want %q", s, got, want)
		}
	}
}

func TestQuoteIsOneShortLine(t *testing.T) {
	if got, want := Quote("a\nb"+strings.Repeat("c", 200)), `"a\nb`+strings.Repeat("c", 96)+`…"`; got != want {
		t.Errorf("Quote = %s, want %s", got, want)
	}
}

func TestVisible(t *testing.T) {
	for s, want := range map[string]string{
		"a\tb\n":         "a\tb\n",
		"\x1b[2J\r":      "<U+001B>[2J<U+000D>",
		"\u009b1m":       "<U+009B>1m",
		"a\u202Eb":       "a<U+202E>b",
		"a\u200Bb\uFEFF": "a<U+200B>b<U+FEFF>",
		"a\U000E0041":    "a<U+E0041>",
		"\u3164":         "<U+3164>",
		"文\u200D文":       "文<U+200D>文",
		"😀\uFE01\uFE02":  "😀\uFE01<U+FE02>",
	} {
		if got := Visible(s); got != want {
			t.Errorf("Visible(%q) = %q, want %q", s, got, want)
		}
	}
	for _, spelling := range []string{"👩\u200D💻", "❤\uFE0F\u200D🔥", "1\uFE0F\u20E3", "می\u200Cروم", "全角\u3000空格\u00A0"} {
		if got := Visible(spelling); got != spelling {
			t.Errorf("Visible(%q) = %q, want it unchanged", spelling, got)
		}
	}
}

func TestNearest(t *testing.T) {
	for _, test := range []struct {
		word, want string
		typo       bool
	}{
		{"descripton", "description", true}, {"Licence", "license", true}, {"nam", "name", true}, {"note", "name", false}, {"source", "name", false},
	} {
		if got, typo := Nearest(test.word, []string{"name", "description", "license"}); got != test.want || typo != test.typo {
			t.Errorf("Nearest(%q) = %q, %v, want %q, %v", test.word, got, typo, test.want, test.typo)
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{"<b>&amp;", "\xFF\xFEa", "\uFEFF\xE9\r\n", "\x1b\u202E\u200D\uFE0F", "\u200D"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		s := Decode(saved)
		if !utf8.ValidString(s) || utf8.RuneCountInString(Shorten(s, 5)) > 5 {
			t.Fatalf("Decode(%q) = %q, shortened to %q", saved, s, Shorten(s, 5))
		}
		if visible := Visible(s); strings.ContainsAny(visible, "\x00\x1b\r\u009b\u202E") {
			t.Errorf("Visible(%q) = %q", s, visible)
		}
		markup := strings.NewReplacer(`<span class="hidden-char">`, "&lt;", "</span>", "&gt;").Replace(string(AppendHTML(nil, s)))
		if strings.ContainsAny(markup, "<>") || html.UnescapeString(markup) != Visible(s) {
			t.Errorf("AppendHTML(%q) reads %q, want %q", s, markup, Visible(s))
		}
	})
}
