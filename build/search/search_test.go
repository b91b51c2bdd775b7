package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// firstHits holds queries for office, with the skill that each must find.
var firstHits = []struct{ name, query, want string }{
	{"a sentence", "Please help me get the tables out of this PDF", "pdf"},
	{"an exact name, though another skill has the word more", "PDF", "pdf"},
	{"a name with other joints", "pdf_forms", "pdf-forms"},
	{"a name with no joints", "wordfiles", "word-files"},
	{"a quoted trigger", "write a memo", "word-files"},
	{"a declared trigger", "roll back", "cluster"},
	{"a word of the body", "letterhead", "word-files"},
	{"a word of code", "kubectl", "cluster"},
	{"a tag", "text", "word-files"},
	{"a stem", "deploy", "cluster"},
	{"a form that no skill uses", "deploying it", "cluster"},
	{"a prefix", "kube", "cluster"},
	{"a prefix that is a stop word", "the", "themes"},
	{"a prefix after other words", "I would like to get the letterh", "word-files"},
	{"C++", "c++", "native"},
	{"C#", "C#", "managed"},
	{"no accents", "resume", "careers"},
	{"a decomposed accent", "re\u0301sume\u0301", "careers"},
	{"a dotted capital I", "istanbul", "careers"},
	{"a final sigma", "οδος", "careers"},
	{"full-width letters", "Ｋｕｂｅｒｎｅｔｅｓ？", "cluster"},
	{"Chinese", "帮我总结一下这周的工作", "weekly"},
	{"one Chinese character", "茶", "tea"},
	{"characters in other pairs", "茶叶", "tea"},
	{"a character beyond U+FFFF", "𠮷野", "tea"},
	{"mixed scripts", "把服务放到Kubernetes上", "cluster"},
	{"Chinese for an English skill", "部署容器", "cluster"},
	{"English for a Chinese skill", "summary", "weekly"},
	{"Japanese", "議事録を作って", "minutes"},
	{"Korean", "문서 번역", "hangul"},
}

func TestFirstHit(t *testing.T) {
	r := readerOf(t, office()...)
	for _, test := range firstHits {
		if got := ids(r.Search(test.query, Filter{Limit: 1})); !slices.Equal(got, []string{test.want}) {
			t.Errorf("%s: Search(%q) = %q, want %s", test.name, test.query, got, test.want)
		}
	}
}

func TestOneTypoAnywhereIsRepaired(t *testing.T) {
	r := readerOf(t, office()...)
	const word = "kubernetes"
	for at := range len(word) {
		typos := []string{word[:at] + word[at+1:], word[:at] + "x" + word[at:], word[:at] + "x" + word[at+1:]}
		if at > 0 {
			typos = append(typos, word[:at-1]+word[at:at+1]+word[at-1:at]+word[at+1:])
		}
		for _, typo := range typos {
			for _, query := range []string{typo, typo + " please"} {
				if got := ids(r.Search(query, Filter{})); !slices.Equal(got, []string{"cluster"}) {
					t.Errorf("Search(%q) = %q, want cluster", query, got)
				}
			}
		}
	}
}

func TestNoHits(t *testing.T) {
	r := readerOf(t, office()...)
	for query, reason := range map[string]string{
		"":             "it is empty",
		"?! …":         "it has no word",
		"zebra":        "no skill has the word",
		"kxbernxtes":   "it has two typos",
		"Google Docs":  "only a clause of the description excludes it",
		"watercolours": `only a "When not to use" section has it`,
		"预算":           "only a Chinese clause excludes it",
	} {
		if got := r.Search(query, Filter{}); len(got.Hits) > 0 || got.Total > 0 || !got.Weak {
			t.Errorf("Search(%q) = %+v, want nothing, because %s", query, got, reason)
		}
	}
}

func TestAnExcludedSubjectGoesToAnotherSkill(t *testing.T) {
	const remark = "Widths in percent break in Google Docs."
	r := readerOf(t,
		described("a-word", "Edits Word files. Do NOT use for PDFs, spreadsheets or Google Docs.").withBody(remark),
		described("b-drafts", "Guides the writing of drafts.").withBody(remark))
	got := r.Search("Google Docs", Filter{})
	if !slices.Equal(ids(got), []string{"b-drafts", "a-word"}) {
		t.Fatalf("Search = %+v, want the skill that excludes it last", got)
	}
	if want := "Do NOT use for PDFs, spreadsheets or Google Docs."; got.Hits[1].NotFor != want {
		t.Errorf("NotFor = %q, want %q", got.Hits[1].NotFor, want)
	}
}

func TestDeclaredTriggersCountAsQuotedOnes(t *testing.T) {
	score := func(s source) int {
		return readerOf(t, s, described("other", "Does other work.")).Search("fold laundry", Filter{}).Hits[0].Score
	}
	plain := described("chores", "Runs a household.")
	quoted := score(described("chores", `Runs a household. Use when the user says "fold laundry".`))
	if inBody := score(plain.withBody("Fold laundry.")); 2*inBody > quoted {
		t.Errorf("the body scores %d and a quoted trigger %d, want less than half", inBody, quoted)
	}
	for _, header := range []string{
		"triggers: [fold laundry]", "trigger: {intent: [fold laundry]}", `when_to_use: The user says "fold laundry".`,
		"metadata: {triggers: [fold laundry]}", "metadata: {trigger: {intent: [fold laundry]}}", `metadata: {when_to_use: 'Asked to "fold laundry"'}`,
	} {
		if got := score(plain.with(header)); 100*got < 98*quoted || 100*got > 102*quoted {
			t.Errorf("%s scores %d, want about %d", header, got, quoted)
		}
	}
}

func TestOrder(t *testing.T) {
	for _, test := range []struct {
		name, query   string
		better, worse source // The worse would win a tie.
	}{
		{"name over description", "kiln", described("z-kiln", "Fires clay."), described("a-clay", "Fires a kiln.")},
		{"description over body", "kiln", described("z", "Fires a kiln."), described("a", "Fires clay.").withBody("A kiln.")},
		{"prose over code", "kiln", described("z", "Fires clay.").withBody("A kiln."), described("a", "Fires clay.").withBody("```\nkiln\n```")},
		{"neighbours", "clay kiln", described("z", "Clay kiln, wood shed."), described("a", "Clay shed, wood kiln.")},
		{"current over deprecated", "kiln", described("z", "Fires a kiln."), described("a", "Fires a kiln.").with("deprecated: true")},
		{"a word over its completion", "port", described("z", "Opens a port."), described("a", "Opens a portal.")},
	} {
		want := []string{test.better.name, test.worse.name}
		if got := ids(readerOf(t, test.better, test.worse).Search(test.query, Filter{})); !slices.Equal(got, want) {
			t.Errorf("%s: Search(%q) = %q, want %q", test.name, test.query, got, want)
		}
	}
}

func TestWeak(t *testing.T) {
	r := readerOf(t, office()...)
	for query, want := range map[string]bool{
		"pdf": false, "merge these PDF files": false, "写周报": false,
		"buy cheap envelopes with our letterhead at the market": true,
	} {
		if got := r.Search(query, Filter{}); got.Weak != want || got.Total == 0 {
			t.Errorf("Search(%q) = %+v, want hits and Weak = %v", query, got, want)
		}
	}
}

func TestFilter(t *testing.T) {
	r := readerOf(t, office()...)
	for _, test := range []struct {
		filter Filter
		want   []string
		total  int
	}{
		{Filter{}, []string{"pdf", "pdf-forms"}, 2},
		{Filter{Limit: 1}, []string{"pdf"}, 2},
		{Filter{Tag: "OFFICE"}, []string{"pdf"}, 1},
		{Filter{Group: "legal"}, []string{"pdf-forms"}, 1},
		{Filter{Tag: "office", Group: "legal"}, nil, 0},
		{Filter{Tag: "unheard of"}, nil, 0},
	} {
		if got := r.Search("pdf", test.filter); !slices.Equal(ids(got), test.want) || got.Total != test.total {
			t.Errorf("Search(pdf, %+v) = %q of %d, want %q of %d", test.filter, ids(got), got.Total, test.want, test.total)
		}
	}
}

func TestExplanation(t *testing.T) {
	r := readerOf(t, office()...)
	for _, test := range []struct{ query, why, notFor, words string }{
		{"write me a memo", "write a memo", "", "memo write"},
		{"edit documents", "Creates and edits Word documents.", "", "documents edit"},
		{"edit Google Docs", "Creates and edits Word documents.", "Do not use for PDFs or Google Docs.", "edit"},
		{"letterhead", "", "", "letterhead"},
		{"年度预算的周报", "写周报", "不适用于年度预算。", "周报"},
	} {
		hit := r.Search(test.query, Filter{}).Hits[0]
		words := strings.Join(slices.Sorted(slices.Values(hit.Words)), " ")
		if hit.Why != test.why || hit.NotFor != test.notFor || words != test.words {
			t.Errorf("Search(%q) = %+v, want %+v", test.query, hit, test)
		}
	}
}

func TestLanguages(t *testing.T) {
	for _, test := range []struct{ language, description, query, stopWord string }{
		{"de", "Verkauft die Häuser.", "haus", "die"},
		{"fr", "Soigne les chevaux.", "cheval", "les"},
		{"es", "Escribe las canciones.", "cancion", "las"},
		{"ru", "Готовит для книгами.", "книг", "для"},
	} {
		a := analyserOf(t, test.language)
		r := a.Build(documentsOf(a, described("own", test.description), described("english", "Merges branches."))).Reader()
		for query, want := range map[string]string{test.query + " please": "own", "merge " + test.stopWord: "english"} {
			if got := ids(r.Search(query, Filter{})); !slices.Equal(got, []string{want}) {
				t.Errorf("%s: Search(%q) = %q, want %s", test.language, query, got, want)
			}
		}
	}
	for _, language := range Languages() {
		a := analyserOf(t, language)
		r := a.Build(documentsOf(a, office()...)).Reader()
		for query, want := range map[string]string{"containers": "cluster", "本周总结": "weekly"} {
			if got := ids(r.Search(query, Filter{Limit: 1})); !slices.Equal(got, []string{want}) {
				t.Errorf("%s: Search(%q) = %q, want %s", language, query, got, want)
			}
		}
	}
	if _, err := NewAnalyser("german"); err == nil || !strings.Contains(err.Error(), " de, ") {
		t.Errorf("NewAnalyser(german) = %v, want an error that lists the codes", err)
	}
}

func TestLimits(t *testing.T) {
	var many strings.Builder
	for i := range MaxWords {
		fmt.Fprintf(&many, "w%d ", i)
	}
	longest := strings.Repeat("q", MaxWordBytes)
	r := readerOf(t, described("huge", "Lists "+longest+" "+strings.Repeat("z", MaxWordBytes+1)).withBody(many.String()+"straggler"))
	for query, want := range map[string]int{
		"w5000": 1, "straggler": 0, longest: 1, "zzzz": 0,
		strings.Repeat("x ", MaxQueryWords-1) + "lists": 1, strings.Repeat("x ", MaxQueryWords) + "lists": 0,
	} {
		if got := r.Search(query, Filter{}).Total; got != want {
			t.Errorf("Search(%.60q) has %d hits, want %d", query, got, want)
		}
	}
}

func FuzzSearch(f *testing.F) {
	for _, s := range office() {
		f.Add(s.name, s.header, s.body, "pdf 周报")
	}
	f.Add("a", "description: x\ntags: ['\"\\', <b>]\ncategory: \"\\0\"", "\xff ͅ ǆ ㌀", "\xff")
	a := analyserOf(f, "")
	f.Fuzz(func(t *testing.T, name, header, body, query string) {
		d := source{name, header, body}.document(a)
		documents := []Document{d, described("\x00other", "Merges PDF files.").document(a)}
		Overlaps(documents)
		r := a.Build(documents).Reader()
		if got := r.Search(query, Filter{}); len(got.Hits) != got.Total {
			t.Errorf("Search(%q) = %d hits of %d", query, len(got.Hits), got.Total)
		}
		if n := len(split(d.Name)); n > 0 && n <= MaxQueryWords && r.Search(d.Name, Filter{}).Weak {
			t.Errorf("Search(%q) does not find the skill of that name", d.Name)
		}
	})
}
