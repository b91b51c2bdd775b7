package search

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/chromedp/chromedp"

	"github.com/skillmanac/skillmanac/build/testenv/browser"
)

// host serves the modules of assets/search and an index to a tab of Chromium.
type host struct {
	t   testing.TB
	tab context.Context

	mu      sync.Mutex
	files   map[string][]byte
	fetched []string
}

func newHost(t testing.TB) *host {
	h := &host{t: t, tab: browser.Start(t)}
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<!doctype html><title>Search</title>") })
	mux.Handle("/modules/", http.StripPrefix("/modules/", http.FileServer(http.Dir("../../assets/search"))))
	mux.HandleFunc("/search/", func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		defer h.mu.Unlock()
		name := path.Base(r.URL.Path)
		h.fetched = append(h.fetched, name)
		w.Header().Set("Cache-Control", "no-store")
		if data, found := h.files[name]; found {
			_, _ = w.Write(data)
		} else {
			http.NotFound(w, r)
		}
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	if err := chromedp.Do(h.tab, chromedp.Navigate(server.URL)); err != nil {
		t.Fatal(err)
	}
	return h
}

// deploy replaces the files, and returns the names of those that were fetched since the last time.
func (h *host) deploy(files []File) (fetched []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.files = map[string][]byte{}
	for _, f := range files {
		h.files[f.Name] = f.Data
	}
	fetched, h.fetched = h.fetched, nil
	return fetched
}

// evaluate runs the body of an asynchronous function, which sees input as JSON.
func evaluate[T any](h *host, input any, body string) T {
	h.t.Helper()
	result, err := chromedp.Run(h.tab, chromedp.Evaluate[string](
		fmt.Sprintf("(async (input) => {%s})(%s).then((result = null) => JSON.stringify(result))", body, marshal(input)), chromedp.EvalAwaitPromise))
	if err != nil {
		h.t.Fatal(err)
	}
	return unmarshal[T]([]byte(result))
}

// open starts over, as a new page would.
func (h *host) open() {
	evaluate[any](h, nil, `window.index = (await import("/modules/index.js")).openIndex("/search/index.json")`)
}

type request struct {
	Query string `json:"query"`
	Tag   string `json:"tag"`
	Group string `json:"group"`
	Limit int    `json:"limit"`
}

// answer is what the browser gives for a request.
type answer struct {
	Results
	Error string
}

// search makes all the requests at once. Only the command line has Hit.Words.
func (h *host) search(requests ...request) []answer {
	h.t.Helper()
	return evaluate[[]answer](h, requests, `
		const plain = (hit) => ({ ...hit, why: hit.why.map((piece) => piece.text).join("") });
		return Promise.all(input.map((request) => index.search(request.query, request).then(
			(results) => ({ ...results, hits: results.total ? results.hits.map(plain) : null }),
			(error) => ({ error: error.message }),
		)));`)
}

func (h *host) wantSame(reader *Reader, requests ...request) {
	h.t.Helper()
	failures := 0
	for i, got := range h.search(requests...) {
		r := requests[i]
		want := answer{Results: reader.Search(r.Query, Filter{Tag: r.Tag, Group: r.Group, Limit: r.Limit})}
		for j := range want.Hits {
			want.Hits[j].Words = nil
		}
		if !reflect.DeepEqual(got, want) {
			h.t.Errorf("search(%+v)\n  in Chromium: %+v\n  in Go:       %+v", r, got, want)
			if failures++; failures == 5 {
				h.t.FailNow()
			}
		}
	}
}

// variations returns each query whole, half typed, mistyped and said twice.
func variations(queries []string) (requests []request) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, query := range queries {
		runes := []rune(query + " ")
		start := runes[:1+random.IntN(min(len(runes), 30))]
		at := random.IntN(len(start))
		mistyped := slices.Delete(slices.Clone(start), at, at+1)
		for _, varied := range []string{query, string(start), string(mistyped), query + " " + query} {
			requests = append(requests, request{Query: varied})
		}
	}
	return requests
}

func TestBrowserRanksAsGoDoes(t *testing.T) {
	h := newHost(t)
	english, german := analyserOf(t, ""), analyserOf(t, "de")
	var officeQueries []string
	for _, test := range firstHits {
		officeQueries = append(officeQueries, test.query)
	}
	officeQueries = append(officeQueries, "", "the", "帮我", "我的", "的", "?!", "constructor", "__proto__", "Google Docs", "年度预算的周报",
		"𠮷", "ﬁlls ＰＤＦ", "pdf pdfs PDF", "old", strings.Repeat("pdf forms ", MaxQueryWords)+"kubernetes")
	filtered := []request{
		{Query: "pdf", Tag: "OFFICE"}, {Query: "pdf", Group: "legal"}, {Query: "pdf", Tag: "office", Group: "legal"},
		{Query: "pdf", Tag: "none"}, {Query: "pdf", Limit: 1}, {Query: "pdf", Limit: -1},
	}
	old := described("old", "Merges PDF files. 帮你合并。").with("deprecated: true")
	read := corpus(t, english)
	for _, test := range []struct {
		index    *Index
		requests []request
	}{
		{english.Build(documentsOf(english, append(office(), old)...)), append(variations(officeQueries), filtered...)},
		{english.Build(read), variations(corpusQueries(t, read))},
		{english.Build(documentsOf(english, invented(300)...)), variations(inventedQueries(100))},
		{english.Build(nil), variations([]string{"pdf"})},
		{german.Build(documentsOf(german, described("haus", "Verkauft Häuser an der Straße."))), variations([]string{"die Häuser", "strasse"})},
	} {
		h.deploy(test.index.Files)
		h.open()
		h.wantSame(test.index.Reader(), test.requests...)
	}
}

// Characters that are newer than Go's tables are left out: Go never indexes them.
func TestBrowserSplitsEveryCharacterAsGoDoes(t *testing.T) {
	texts := []string{"C++ c# F# ac++ éc# c+ C++17", "ΟΔΟΣ ΟΔΟΣ. Σ", "İSTANBUL ıI", "ｶﾞｰﾃﾞﾝ ラーメン", "葛\U000E0100城", "a\u200db e\u0301", "\u1112\u1161\u11ab글"}
	var assigned []string
	for r := range unicode.MaxRune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z, unicode.Cc, unicode.Cf) {
			assigned = append(assigned, "a"+string(r)+"字")
		}
	}
	for batch := range slices.Chunk(assigned, 32) {
		texts = append(texts, strings.Join(batch, " "))
	}
	got := evaluate[[]string](newHost(t), texts, `
		const { split } = await import("/modules/split.js");
		return input.map((text) => split(text).join(" "));`)
	for i, s := range texts {
		if want := strings.Join(split(s), " "); got[i] != want {
			t.Errorf("split(%q) = %q in Chromium, %q in Go", s, got[i], want)
		}
	}
}

func TestBrowserMarksTheWordsOfTheQuery(t *testing.T) {
	a, h := analyserOf(t, ""), newHost(t)
	h.deploy(a.Build(documentsOf(a, office()...)).Files)
	h.open()
	for query, want := range map[string]string{
		"extract a table": "[Extracts] [tables] from PDF files, merges them and fills in forms.",
		"kuberntes":       "Deploys containers to [Kubernetes].",
		"c++":             "Reviews [C++] for undefined behaviour.",
		"resume":          "Polishes a [résumé] for İstanbul or ΟΔΟΣ Street.",
		"茶":               "介绍绿[茶]和红[茶]的泡法，以及𠮷野的点心。",
		"𠮷野":              "介绍绿茶和红茶的泡法，以及[𠮷野]的点心。",
		"kubectl":         "",
	} {
		got := evaluate[string](h, query, "return (await index.search(input)).hits[0].why.map((p) => (p.marked ? `[${p.text}]` : p.text)).join('')")
		if got != want {
			t.Errorf("search(%q) marks %q, want %q", query, got, want)
		}
	}
}

func TestBrowserFailsRatherThanRankWithoutAFile(t *testing.T) {
	a, h := analyserOf(t, ""), newHost(t)
	index, query := a.Build(documentsOf(a, invented(300)...)), request{Query: inventedQueries(1)[0]}
	h.deploy(index.Files)
	h.open()
	h.wantSame(index.Reader(), query)
	needed := h.deploy(index.Files)
	if len(needed) < 4 || 2*len(needed) > len(index.Files) {
		t.Fatalf("a query fetched %d of %d files, want a few", len(needed), len(index.Files))
	}
	for _, name := range needed {
		at := slices.IndexFunc(index.Files, func(f File) bool { return f.Name == name })
		for fault, f := range map[string]File{"missing": {}, "cut short": {name, index.Files[at].Data[:20]}, "a page": {name, []byte("<html>")}} {
			h.deploy(slices.Replace(slices.Clone(index.Files), at, at+1, f))
			h.open()
			if got := h.search(query)[0]; got.Error == "" {
				t.Errorf("with %s %s, search = %+v, want an error", name, fault, got)
			}
			h.deploy(index.Files)
			h.wantSame(index.Reader(), query)
		}
	}
}

func TestBrowserMovesToANewDeploy(t *testing.T) {
	a, h := analyserOf(t, ""), newHost(t)
	before, after := a.Build(documentsOf(a, invented(300)...)), a.Build(documentsOf(a, invented(310)...))
	h.deploy(before.Files)
	h.open()
	h.wantSame(before.Reader(), request{Query: "ba"})
	h.deploy(after.Files)
	h.wantSame(after.Reader(), request{Query: strings.Join(inventedQueries(5), " ")})
	h.wantSame(after.Reader(), request{Query: "ba"})
}

// BenchmarkBrowser reports the gzipped bytes that each query fetches on a new
// page, and the time of a query whose files are loaded.
func BenchmarkBrowser(b *testing.B) {
	a, h := analyserOf(b, ""), newHost(b)
	documents := corpus(b, a)
	index, queries := a.Build(documents), corpusQueries(b, documents)
	sizes, total := map[string]float64{}, 0.0
	for _, f := range index.Files {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(f.Data)
		_ = w.Close()
		sizes[f.Name] = float64(packed.Len()) / 1000
		total += sizes[f.Name]
	}
	h.deploy(index.Files)
	var kilobytes, files, times []float64
	for b.Loop() {
		for _, query := range queries {
			h.open()
			times = append(times, evaluate[float64](h, query, `
				await index.search(input);
				const start = performance.now();
				await index.search(input);
				return performance.now() - start;`))
			fetched, size := h.deploy(index.Files), 0.0
			for _, name := range fetched {
				size += sizes[name]
			}
			kilobytes, files = append(kilobytes, size), append(files, float64(len(fetched)))
		}
	}
	b.ReportMetric(total, "index-KB")
	for unit, values := range map[string][]float64{"KB": kilobytes, "files": files, "warm-ms": times} {
		slices.Sort(values)
		b.ReportMetric(values[len(values)/2], "median-"+unit)
		b.ReportMetric(values[len(values)*95/100], "p95-"+unit)
	}
}
