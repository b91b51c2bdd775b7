package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/registry"
	"golang.org/x/text/unicode/norm"

	// Each package registers the stop words and the filters of its language.
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ar"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/bg"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ca"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ckb"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/cs"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/da"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/de"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/el"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/es"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/eu"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fa"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fi"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/fr"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ga"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/gl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hi"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hr"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hu"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/hy"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/id"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/it"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/nl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/no"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/pl"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/pt"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ro"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/ru"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/sv"
	_ "github.com/blevesearch/bleve/v2/analysis/lang/tr"
)

// The languages, by what Bleve has for them.
const (
	builtInLanguages  = "en ja ko zh"
	stemmedLanguages  = "ar ckb da de es fa fi fr hi hr hu it nl no pl pt ro ru sv tr"
	stopWordLanguages = "bg ca cs el eu ga gl hy id"
)

// filler is what people put around a request, beyond Bleve's stop words.
const filler = `please help want wants need needs can will just also like let us get got thanks hi hello
	s t d m ll re ve don doesn didn isn aren won user users skill use used using asks
	帮我 帮忙 一下 请问 我们 我的 我想 我要 想要 一个 这个 那个 什么 怎么 如何 可以 需要 用户 使用 技能
	的 了 吗 呢 吧 是 我 你 请 把 和 与 或 在`

// MaxWordBytes is the longest word that is indexed. Longer ones are hashes and encoded data.
const MaxWordBytes = 48

// Languages returns the codes that NewAnalyser accepts, sorted.
func Languages() []string {
	return slices.Sorted(strings.FieldsSeq(builtInLanguages + " " + stemmedLanguages + " " + stopWordLanguages))
}

// Analyser turns skills into terms, and terms into an index. English, Chinese,
// Japanese and Korean apply whatever its language. It is safe for concurrent use.
type Analyser struct {
	stop     map[string]bool
	filters  []analysis.TokenFilter
	glossary map[string][]string // From a stem to words of the other language.
	tallies  sync.Pool
}

// NewAnalyser returns an analyser for one of Languages; "" means English.
func NewAnalyser(language string) (*Analyser, error) {
	language = cmp.Or(language, en.AnalyzerName)
	if !slices.Contains(Languages(), language) {
		return nil, fmt.Errorf("unknown search language %q: use one of %s", language, strings.Join(Languages(), ", "))
	}
	a := &Analyser{stop: map[string]bool{}}
	for word := range strings.FieldsSeq(filler) {
		a.stop[word] = true
	}
	// The catalogue's own language goes first: its stemmer needs the endings intact.
	codes := []string{language, en.AnalyzerName}
	if slices.Contains(strings.Fields(builtInLanguages), language) {
		codes = codes[1:]
	}
	for _, code := range codes {
		if err := a.load(code); err != nil {
			return nil, fmt.Errorf("load search language %q: %w", code, err)
		}
	}
	a.loadGlossary()
	return a, nil
}

func (a *Analyser) load(language string) error {
	cache := registry.NewCache()
	stop, err := cache.TokenMapNamed("stop_" + language)
	if err != nil {
		return err
	}
	for entry := range stop {
		if parts := split(entry); len(parts) == 1 {
			a.stop[parts[0]] = true
		}
	}
	if slices.Contains(strings.Fields(stopWordLanguages), language) {
		return nil
	}
	if language == en.AnalyzerName {
		a.filters = append(a.filters, en.NewEnglishStemmerFilter())
		return nil
	}
	analyzer, err := cache.AnalyzerNamed(language)
	if chain, ok := analyzer.(*analysis.DefaultAnalyzer); ok {
		a.filters = append(a.filters, chain.TokenFilters...)
	}
	return err
}

// stem returns the term that a word counts toward, or "" if it is not indexed.
func (a *Analyser) stem(word string) string {
	if a.stop[word] {
		return ""
	}
	if isIdeographic(word) || strings.ContainsAny(word, "0123456789+#") {
		return word
	}
	tokens := analysis.TokenStream{{Term: []byte(word)}}
	for _, filter := range a.filters {
		tokens = filter.Filter(tokens)
	}
	stem := word
	if len(tokens) == 1 && utf8.Valid(tokens[0].Term) {
		// Only a whole word is a safe key: some stemmers return nothing, or signs.
		if parts := split(withoutAccents(string(tokens[0].Term))); len(parts) == 1 {
			stem = parts[0]
		}
	}
	return stem
}

// withoutAccents lets "resume" find "résumé". It leaves other scripts than Latin alone.
func withoutAccents(word string) string {
	if first, _ := utf8.DecodeRuneInString(word); !unicode.Is(unicode.Latin, first) || utf8.RuneCountInString(word) == len(word) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
}
