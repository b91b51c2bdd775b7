package search

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/usage"
)

var (
	corpusFolder = flag.String("corpus", "../../content/skills", "a folder of skills to check and to benchmark")
	queriesFile  = flag.String("queries", "", "a file with a query for the corpus on each line, in place of its triggers")
)

// source is a skill as its author wrote it.
type source struct{ name, header, body string }

func described(name, description string) source {
	return source{name: name, header: "description: >-\n  " + description}
}

func (s source) with(header string) source {
	s.header += "\n" + header
	return s
}

func (s source) withBody(body string) source {
	s.body = body
	return s
}

func (s source) document(a *Analyser) Document {
	return analyse(a, s.name, fmt.Appendf(nil, "---\nname: %s\n%s\n---\n\n%s\n", s.name, s.header, s.body))
}

// analyse reads a SKILL.md as a build does.
func analyse(a *Analyser, id string, content []byte) Document {
	read := skill.Read(id, skill.Tree{{Path: skill.MainFile, Data: content}})
	body := markdown.Parse(read.Body, read.BodyLine)
	u := usage.Read(read.Meta, body)
	return Document{
		ID: id, Name: read.Name, Page: "skills/" + id + "/", Group: read.Category, Tags: read.Tags, Deprecated: read.Deprecated,
		Description: read.Description, Usage: u, Terms: a.Analyse(read.Meta, u, body),
	}
}

func analyserOf(t testing.TB, language string) *Analyser {
	t.Helper()
	a, err := NewAnalyser(language)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func documentsOf(a *Analyser, sources ...source) (documents []Document) {
	for _, s := range sources {
		documents = append(documents, s.document(a))
	}
	return documents
}

func readerOf(t testing.TB, sources ...source) *Reader {
	t.Helper()
	a := analyserOf(t, "")
	return a.Build(documentsOf(a, sources...)).Reader()
}

func ids(results Results) (all []string) {
	for _, hit := range results.Hits {
		all = append(all, hit.ID)
	}
	return all
}

// office is a small catalogue in several scripts.
func office() []source {
	return []source{
		described("word-files", `Creates and edits Word documents. Use when the user says "write a memo". Do not use for PDFs or Google Docs.`).
			with("tags: [Office, Text]\ncategory: files").
			withBody("Keep the letterhead.\n\n## When not to use\n\n- Painting watercolours\n"),
		described("pdf", "Extracts tables from PDF files, merges them and fills in forms.").with("tags: [office]\ncategory: files"),
		described("pdf-forms", "Fills in PDF forms, signs a PDF and flattens PDF fields.").with("category: legal"),
		described("cluster", "Deploys containers to Kubernetes.").with("triggers: [roll back a release]").
			withBody("```sh\nkubectl apply\n```"),
		described("native", "Reviews C++ for undefined behaviour."),
		described("managed", "Reviews C# for leaked handles."),
		described("careers", "Polishes a résumé for İstanbul or ΟΔΟΣ Street."),
		described("themes", "Applies a theme to slides."),
		described("weekly", "把一周的工作整理成周报。触发词：“写周报”、“本周总结”。不适用于年度预算。"),
		described("tea", "介绍绿茶和红茶的泡法，以及𠮷野的点心。"),
		described("minutes", "会議の議事録をまとめるサービス。"),
		described("hangul", "한국어 문서를 번역합니다."),
	}
}

// inventedWords returns made-up words in four scripts, a few of them common.
func inventedWords(random *rand.Rand, n int) string {
	var all []string
	for range n {
		syllables := [][]string{
			strings.Fields("ba de ki lo mu na pe ri so tu ve zi ing ed s"), strings.Fields("ba co fe gi hu ja ly"),
			strings.Fields("да ко ми ру те"), strings.Fields("山 水 火 木 﨑 𠮷 𩸽 ア 글"),
		}[max(random.IntN(8)-4, 0)]
		var word strings.Builder
		for range 2 + random.IntN(3) {
			word.WriteString(syllables[random.IntN(1+random.IntN(len(syllables)))])
		}
		all = append(all, word.String())
	}
	return strings.Join(all, " ")
}

// invented returns the first n of a fixed series of skills. A few hundred fill many shards.
func invented(n int) (sources []source) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range n {
		description := fmt.Sprintf("%s. Use when asked %q. Not for %s.", inventedWords(random, 12), inventedWords(random, 3), inventedWords(random, 3))
		sources = append(sources, described(fmt.Sprint("skill-", i), description).withBody(inventedWords(random, 60)))
	}
	return sources
}

func inventedQueries(n int) (queries []string) {
	random := rand.New(rand.NewPCG(5, 6))
	for range n {
		queries = append(queries, inventedWords(random, 1+random.IntN(10)))
	}
	return queries
}

// corpus returns the skills in the folder that the flag names.
func corpus(t testing.TB, a *Analyser) (documents []Document) {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(*corpusFolder, "*", skill.MainFile))
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, analyse(a, filepath.Base(filepath.Dir(file)), content))
	}
	if len(documents) == 0 {
		t.Fatalf("%s holds no skills", *corpusFolder)
	}
	return documents
}

// corpusQueries returns the lines of the file that the flag names, or else up to
// 300 of the requests that the skills say they are for, evenly spread.
func corpusQueries(t testing.TB, documents []Document) (queries []string) {
	t.Helper()
	if *queriesFile != "" {
		content, err := os.ReadFile(*queriesFile)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(content)), "\n")
	}
	for _, d := range documents {
		queries = append(append(queries, d.Usage.Phrases...), d.Usage.When...)
	}
	var spread []string
	for batch := range slices.Chunk(queries, len(queries)/300+1) {
		spread = append(spread, batch[0])
	}
	return spread
}
