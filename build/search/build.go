// Package search ranks skills for a request. All scoring happens here, when the
// index is built; a reader, in Go or in assets/search, only splits the query,
// looks its words up and adds whole numbers, so both give the same results. The
// same documents always give the same files, in whatever order they come.
package search

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/usage"
)

// Document is a skill as the index sees it.
type Document struct {
	ID, Name    string
	Page        string // Relative to the site's root.
	Group       string
	Tags        []string
	Deprecated  bool
	Description string
	Usage       usage.Usage
	Terms       Terms
}

// Index is the files that a reader needs. Their names are flat and carry a hash
// of their content, and the manifest names all the others.
type Index struct {
	Manifest string // The name of one of the Files.
	Files    []File
}

// File is one file of an index.
type File struct {
	Name string
	Data []byte
}

// Build scores the documents, whose Terms must come from an analyser of the same language.
func (a *Analyser) Build(documents []Document) *Index {
	sorted := sortedByID(documents)
	b := &builder{documents: len(sorted), average: averageLengths(sorted), entries: map[string]*entry{}}
	for number, d := range sorted {
		b.addTerms(int32(number), d)
		b.addKeys(int32(number), d)
	}
	b.placePairs()
	b.addSpellings()
	return a.write(b.sorted(), sorted)
}

func sortedByID(documents []Document) []*Document {
	sorted := make([]*Document, len(documents))
	for i := range documents {
		sorted[i] = &documents[i]
	}
	slices.SortFunc(sorted, func(a, b *Document) int { return strings.Compare(a.ID, b.ID) })
	return sorted
}

// entry is a key of the index with the skills that it leads to.
type entry struct {
	stem     string // Or a key that starts with one of the marks.
	forms    string // As in term.
	postings []byte
	last     int32 // The skill of the latest posting.
	pairs    []pairPosting

	holders, headers int32 // How many skills hold it anywhere, and in the header.
	occurrences      int32
	strength         float64 // Summed over its holders.
	popularity       int     // Of a spelling.
}

// pairPosting says that a skill has two terms side by side.
type pairPosting struct {
	rare, common *entry
	document     int32
	level        int32
}

type builder struct {
	documents int
	average   [fieldCount]float64
	entries   map[string]*entry
	list      []*entry
	pairs     []pairPosting
	places    []*entry // The entries of the current skill's terms.
}

// averageLengths returns each field's mean length among the skills that have it.
func averageLengths(documents []*Document) (average [fieldCount]float64) {
	var holders counts
	for _, d := range documents {
		for f, length := range d.Terms.decoder().lengths {
			average[f] += float64(length)
			holders[f] += min(length, 1)
		}
	}
	for f := range average {
		average[f] /= float64(max(holders[f], 1))
	}
	return average
}

func (b *builder) entry(key string) *entry {
	e := b.entries[key]
	if e == nil {
		e = &entry{stem: strings.Clone(key)}
		b.entries[e.stem] = e
		b.list = append(b.list, e)
	}
	return e
}

func (e *entry) post(document int32, level int) {
	e.postings = appendDigits(appendDigits(e.postings, int(document-e.last)), level)
	e.last = document
}

func (b *builder) addTerms(document int32, d *Document) {
	decoder := d.Terms.decoder()
	scorer := newScorer(&decoder.lengths, &b.average)
	top := float64(topLevel)
	if d.Deprecated {
		top *= deprecatedShare
	}
	b.places = b.places[:0]
	for t := range decoder.terms() {
		e := b.entry(t.stem)
		b.places = append(b.places, e)
		e.addForms(t.forms)
		strength := scorer.strength(&t.counts)
		if strength == 0 {
			continue // The entry remains, so that the word is known and no typo.
		}
		e.post(document, max(round(top*strength), 1))
		e.holders++
		e.strength += strength
		for _, n := range t.counts[:excludedField] {
			e.occurrences += n
		}
		if t.counts.inHeader() {
			e.headers++
		}
	}

	pairs := slices.Collect(decoder.pairs())
	for i, p := range pairs {
		pairs[i].first, pairs[i].second = min(p.first, p.second), max(p.first, p.second)
	}
	slices.SortFunc(pairs, func(p, q pair) int {
		return int(cmp.Or(p.first-q.first, p.second-q.second, int32(p.field)-int32(q.field)))
	})
	var frequency float64
	for i, p := range pairs {
		frequency += fields[p.field].pairs
		if i+1 == len(pairs) || pairs[i+1].first != p.first || pairs[i+1].second != p.second {
			b.pairs = append(b.pairs, pairPosting{b.places[p.first], b.places[p.second], document, int32(round(top * saturate(frequency)))})
			frequency = 0
		}
	}
}

func (e *entry) addForms(forms string) {
	for forms != "" {
		form := forms[:strings.IndexByte(forms, ' ')+1]
		forms = forms[len(form):]
		if !strings.HasPrefix(e.forms, form) && !strings.Contains(e.forms, " "+form) {
			e.forms += form
		}
	}
}

// addKeys lets a reader find a skill by its whole name, its group and its tags.
func (b *builder) addKeys(document int32, d *Document) {
	keys := []string{nameKey(split(d.Name)), nameKey(split(d.ID)), groupMark + d.Group}
	for _, tag := range d.Tags {
		keys = append(keys, tagMark+fold(tag))
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if len(key) > 1 {
			b.entry(key).post(document, 0)
		}
	}
}

// placePairs files each pair under its rarer term. A query that holds the pair
// fetches both entries, and many queries fetch the commoner one.
func (b *builder) placePairs() {
	for _, p := range b.pairs {
		if cmp.Or(int(p.rare.holders-p.common.holders), strings.Compare(p.rare.stem, p.common.stem)) > 0 {
			p.rare, p.common = p.common, p.rare
		}
		p.rare.pairs = append(p.rare.pairs, p)
	}
}

// spellingShare is how many skills must be in a catalogue for each one that a
// word of the body needs before it is offered as a completion or a repair.
const spellingShare = 400

// addSpellings lists the words that a reader may complete or repair to, once
// forwards and once backwards: one typo leaves half of a word intact.
func (b *builder) addSpellings() {
	for _, e := range b.list {
		if e.holders == 0 || isIdeographic(e.stem) || (e.headers == 0 && int(e.holders) <= b.documents/spellingShare) {
			continue
		}
		popularity := round(e.strength) + 2*int(e.headers) + 1
		for word := range strings.FieldsSeq(e.forms + e.stem) {
			b.list = append(b.list, &entry{stem: forwardMark + word, popularity: popularity},
				&entry{stem: backwardMark + reverse(word), popularity: popularity})
		}
	}
}

func (b *builder) sorted() []*entry {
	slices.SortFunc(b.list, func(x, y *entry) int { return cmp.Or(compareUTF16(x.stem, y.stem), y.popularity-x.popularity) })
	// A word that is both a form and a stem was listed twice.
	return slices.CompactFunc(b.list, func(x, y *entry) bool { return x.stem == y.stem })
}
