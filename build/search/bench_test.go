package search

import (
	"fmt"
	"slices"
	"testing"
)

// enlarged returns the documents so many times. Each copy has its own
// vocabulary, or else every word would be too common for Overlaps to follow.
func enlarged(documents []Document, times int) []Document {
	all := slices.Clone(documents)
	for n := 1; n < times; n++ {
		for _, d := range documents {
			d.ID = fmt.Sprintf("%s-%d", d.ID, n)
			decoder := termsDecoder{source: d.Terms}
			terms := slices.Collect(decoder.terms())
			encoded := appendNumber(nil, len(terms))
			for _, t := range terms {
				t.stem += fmt.Sprint(n)
				t.forms = ""
				encoded = t.appendTo(encoded)
			}
			d.Terms = Terms(encoded) + d.Terms[decoder.at:]
			all = append(all, d)
		}
	}
	return all
}

func BenchmarkCorpus(b *testing.B) {
	a := analyserOf(b, "")
	read := corpus(b, a)
	for _, times := range []int{1, 10} {
		documents := enlarged(read, times)
		b.Run(fmt.Sprint("build/", len(documents)), func(b *testing.B) {
			for b.Loop() {
				a.Build(documents)
			}
		})
		b.Run(fmt.Sprint("overlaps/", len(documents)), func(b *testing.B) {
			for b.Loop() {
				Overlaps(documents)
			}
		})
	}
	reader, queries := a.Build(read).Reader(), corpusQueries(b, read)
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			reader.Search(queries[i%len(queries)], Filter{})
		}
	})
}
