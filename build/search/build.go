// Package search ranks skills for a request. All scoring happens here, when the
// index is built; a reader, in Go or in assets/search, only splits the query,
// looks its words up and adds whole numbers, so both give the same results. The
// same documents always give the same files, in whatever order they come.
package search

import (
	"cmp"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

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

// Index is the files that a reader needs, all for one folder. The manifest
// names the others, whose names carry a hash of their content.
type Index struct {
	Manifest string // The name of the first of the Files. It never changes.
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
	m := a.newManifest(len(sorted))
	var cards []File
	var aside sync.WaitGroup
	aside.Go(func() { cards, m.Cards = writeCards(sorted, m.CardsPerFile) })

	b := newBuilder(sorted)
	for number, d := range sorted {
		b.addTerms(int32(number), d)
		b.addKeys(int32(number), d)
	}
	var spellings *table
	aside.Go(func() { spellings = b.spellingTable() })
	entries := b.entryTable()
	aside.Wait()
	shards := writeShards(m, spellings, entries)
	return &Index{manifestFile, slices.Concat([]File{{manifestFile, marshal(m)}}, shards, cards)}
}

func (a *Analyser) newManifest(documents int) *manifest {
	return &manifest{
		Format:       formatVersion,
		CardsPerFile: max(round(math.Sqrt(float64(documents))/10), 4),
		Documents:    documents,
		Stop:         slices.Sorted(maps.Keys(a.stop)),
		Unknown:      round(rarity(1, max(documents, 1)) * weightScale),
	}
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
	key      string // A stem, or a key that starts with one of the marks.
	forms    forms
	postings []byte
	last     int32 // The skill of the latest posting.
	label    int32

	holders, headers    int32 // How many skills hold it anywhere, and in the header.
	occurrences, levels int32 // Summed over its holders.
}

// pairPosting says that a skill has two entries side by side.
type pairPosting struct {
	first, second, document, level int32
}

type builder struct {
	documents int
	entries   []entry
	numbers   map[string]int32 // From a key to its place in entries.
	pairs     [][]pairPosting  // By skill.
	places    []int32          // The entries of the current skill's terms.
	scratch   []pairPosting
}

// newBuilder sets aside room for the vocabulary, which grows with about the root of the text.
func newBuilder(documents []*Document) *builder {
	size := 0
	for _, d := range documents {
		size += len(d.Terms)
	}
	room := min(size/8, round(24*math.Sqrt(float64(size))))
	return &builder{documents: len(documents), entries: make([]entry, 0, room), numbers: make(map[string]int32, room)}
}

func (b *builder) number(key string) int32 {
	number, found := b.numbers[key]
	if !found {
		// The copies lie close together in memory, which makes the look-ups faster.
		number, key = int32(len(b.entries)), strings.Clone(key)
		b.numbers[key] = number
		b.entries = append(b.entries, entry{key: key, label: int32(crc32.ChecksumIEEE([]byte(key)) % labels)})
	}
	return number
}

func (e *entry) post(document int32, level int) {
	e.postings = appendDigits(appendDigits(e.postings, int(document-e.last)), level)
	e.last = document
}

func (b *builder) addTerms(document int32, d *Document) {
	share := 1.0
	if d.Deprecated {
		share = deprecatedShare
	}
	decoder := termsDecoder{source: d.Terms}
	b.places, b.scratch = b.places[:0], b.scratch[:0]
	for t := range decoder.terms() {
		number := b.number(t.stem)
		b.places = append(b.places, number)
		e := &b.entries[number]
		if t.forms != "" && t.forms != e.forms {
			e.forms = e.forms.union(t.forms)
		}
		if t.level == 0 {
			continue // The entry remains, so that the word is known and no typo.
		}
		e.post(document, round(share*float64(t.level)))
		e.holders++
		e.headers += int32(min(t.inHeader, 1))
		e.levels += int32(t.level)
		e.occurrences += int32(t.occurrences)
	}
	for p := range decoder.pairs() {
		b.scratch = append(b.scratch, pairPosting{b.places[p.first], b.places[p.second], document, int32(round(share * float64(p.level)))})
	}
	b.pairs = append(b.pairs, slices.Clone(b.scratch))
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
			number := b.number(key)
			b.entries[number].post(document, 0)
		}
	}
}

// filedPair is a pair in the row of one of its terms: the other's label, a
// skill and a level, packed so that pairs sort in that order.
type filedPair uint64

func (p filedPair) label() int    { return int(p >> 40) }
func (p filedPair) document() int { return int(uint32(p >> 8)) }
func (p filedPair) level() int    { return int(uint8(p)) }

// filePairs gives each pair to its rarer term: a query that holds the pair
// fetches both rows, and many queries fetch the commoner one. Entry i has the
// pairs from starts[i] to starts[i+1].
func (b *builder) filePairs() (filed []filedPair, starts []int32) {
	starts = make([]int32, len(b.entries)+1)
	for _, pairs := range b.pairs {
		for i, p := range pairs {
			first, second := &b.entries[p.first], &b.entries[p.second]
			if cmp.Or(first.holders-second.holders, first.label-second.label) > 0 {
				pairs[i].first, pairs[i].second = p.second, p.first
			}
			starts[pairs[i].first]++
		}
	}
	for i := range b.entries {
		starts[i+1] += starts[i]
	}
	filed = make([]filedPair, starts[len(b.entries)])
	for _, pairs := range b.pairs {
		for _, p := range pairs {
			starts[p.first]--
			filed[starts[p.first]] = filedPair(b.entries[p.second].label)<<40 | filedPair(p.document)<<8 | filedPair(p.level)
		}
	}
	return filed, starts
}
