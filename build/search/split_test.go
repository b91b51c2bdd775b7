package search

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplit(t *testing.T) {
	for input, want := range map[string]string{
		"":                      "",
		"Merge my_PDFs, v2.1!":  "merge my pdfs v2 1",
		"C++, C#, F# and abc++": "c++ c# f# and abc",
		"ＰＤＦ　ﬁle":               "pdf file",
		"İstanbul ΟΔΟΣ οδος":    "istanbul οδοσ οδοσ",
		"e\u0301te\u0301":       "été",
		"写周报":                   "写周 周报",
		"茶，水":                   "茶 水",
		"把PDF转成word":            "把 pdf 转成 word",
		"ｻｰﾊﾞｰ":                 "サー ーバ バー",
		"한국어":                   "한국 국어",
		"✅\uFE0F done":          "done",
		"a\xffb\r\nc":           "a b c",
	} {
		if got := strings.Join(split(input), " "); got != want {
			t.Errorf("split(%q) = %q, want %q", input, got, want)
		}
	}
}

func FuzzSplit(f *testing.F) {
	f.Add("C++ 写周报 İ ｻｰﾊﾞｰ e\u0301 \xff")
	f.Fuzz(func(t *testing.T, s string) {
		for _, word := range split(s) {
			// Shards hold words unescaped, and beside keys that start with a mark.
			if word == "" || !utf8.ValidString(word) || string(marshal(word)) != `"`+word+`"` ||
				strings.ContainsAny(word, " "+forwardMark+backwardMark+groupMark+nameMark+tagMark) {
				t.Errorf("split(%q) has the word %q", s, word)
			}
		}
	})
}
