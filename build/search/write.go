package search

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"hash/crc32"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// The limits on a card, in characters. Every result on screen costs its download.
const (
	MaxCardReasons = 900 // All the phrases and sentences together.
	MaxCardNotFor  = 500 // All the "not for" clauses together.
	MaxCardName    = 120
)

// write turns sorted entries and documents into files.
func (a *Analyser) write(entries []*entry, documents []*Document) *Index {
	index := &Index{}
	m := &manifest{
		Cards:        []string{},
		CardsPerFile: max(round(math.Sqrt(float64(len(documents)))/10), 4),
		Documents:    len(documents),
		Stop:         slices.Sorted(maps.Keys(a.stop)),
		Unknown:      round(rarity(1, max(len(documents), 1)) * weightScale),
	}
	rows, ends := encodeRows(entries, len(documents))
	cuts := cutShards(entries, ends)
	m.Starts = []string{""}
	for _, cut := range cuts[1 : len(cuts)-1] {
		m.Starts = append(m.Starts, boundary(entries[cut-1].stem, entries[cut].stem))
	}
	moved := movedForms(m, entries, cuts)
	for number := range m.Starts {
		part := rows[ends[cuts[number]]:ends[cuts[number+1]]]
		data := slices.Concat([]byte(`{"rows":[`), part[min(1, len(part)):], []byte(`],"moved":`), marshal(moved[number]), []byte("}"))
		m.Shards = append(m.Shards, index.add(shardKind, number, data))
	}
	for batch := range slices.Chunk(documents, m.CardsPerFile) {
		cards := make([]card, len(batch))
		for i, d := range batch {
			cards[i] = newCard(d)
		}
		m.Cards = append(m.Cards, index.add(cardKind, len(m.Cards), marshal(cards)))
	}
	index.Manifest = fileName(manifestKind, 0, index.add(manifestKind, 0, marshal(m)))
	return index
}

// add adds a file and returns its hash. A hash need only tell apart the versions of one file.
func (i *Index) add(kind string, number int, data []byte) (hash string) {
	sum := sha256.Sum256(data)
	hash = strings.ToLower(base32.HexEncoding.EncodeToString(sum[:5]))
	i.Files = append(i.Files, File{fileName(kind, number, hash), data})
	return hash
}

// marshal encodes values made of strings and numbers, which cannot fail.
func marshal(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

// encodeRows writes each entry's row after a comma. Entry i is rows[ends[i]:ends[i+1]].
func encodeRows(entries []*entry, documents int) (rows []byte, ends []int) {
	ends = make([]int, 1, len(entries)+1)
	for _, e := range entries {
		rows = append(rows, ",["...)
		if e.stem[:1] == tagMark || e.stem[:1] == groupMark {
			rows = append(rows, marshal(e.stem)...)
		} else { // Words hold nothing that JSON escapes.
			rows = append(append(append(rows, '"'), e.stem...), '"')
		}
		rows = append(rows, `,"`...)
		if e.popularity > 0 {
			rows = appendDigits(rows, e.popularity)
		} else {
			rows = append(appendDigits(appendDigits(rows, e.weight(documents)), e.label()), e.postings...)
		}
		if e.forms != "" || len(e.pairs) > 0 {
			rows = appendPairs(append(rows, `","`...), e.pairs, documents)
		}
		for form := range strings.FieldsSeq(e.forms) {
			rows = append(append(rows, `","`...), form...)
		}
		rows = append(rows, `"]`...)
		ends = append(ends, len(rows))
	}
	return rows, ends
}

// label is the three digits that stand for a stem in the pairs of other stems.
// It is a hash, so that an edit to one skill leaves most shards as they were.
func (e *entry) label() int {
	return int(crc32.ChecksumIEEE([]byte(e.stem)) % (base * base * base))
}

func appendPairs(dst []byte, pairs []pairPosting, documents int) []byte {
	slices.SortFunc(pairs, func(p, q pairPosting) int {
		return cmp.Or(strings.Compare(p.common.stem, q.common.stem), int(p.document-q.document))
	})
	for len(pairs) > 0 {
		holders := 1
		for holders < len(pairs) && pairs[holders].common == pairs[0].common {
			holders++
		}
		label, weight := pairs[0].common.label(), pairShare*rarity(float64(holders), documents)*weightScale
		for _, p := range pairs[:holders] {
			dst = appendDigits(appendDigits(appendDigits(dst, label), int(p.document)), round(weight*float64(p.level)/pairUnit))
		}
		pairs = pairs[holders:]
	}
	return dst
}

// pairUnit is the step in which pairs are scored, coarse enough for one digit.
const pairUnit = 64

// cutShards returns the first entry of each shard, and lastly their number.
// Shards grow with the root of the index, as does their count: a query pays for
// a few shards and for the list of them all.
func cutShards(entries []*entry, ends []int) []int {
	size := max(round(2*math.Sqrt(float64(ends[len(entries)]))), 4<<10)
	cuts := []int{0}
	for i := 1; i < len(entries); i++ {
		filled := ends[i] - ends[cuts[len(cuts)-1]]
		// Words that start alike stay together: a stem, its forms and its completions.
		alike := commonPrefix(entries[i-1].stem, entries[i].stem) > 3
		if filled >= 2*size || (filled >= size && !alike) {
			cuts = append(cuts, i)
		}
	}
	return append(cuts, len(entries))
}

// boundary returns the shortest start of next that sorts after previous.
func boundary(previous, next string) string {
	end := commonPrefix(previous, next) + 1
	for end < len(next) && !utf8.RuneStart(next[end]) {
		end++
	}
	return next[:end]
}

// movedForms returns, for each shard, the forms in its range whose stems are not.
func movedForms(m *manifest, entries []*entry, cuts []int) []map[string]string {
	moved := make([]map[string]string, len(m.Starts))
	for number := range moved {
		moved[number] = map[string]string{}
	}
	for number := range moved {
		for _, e := range entries[cuts[number]:cuts[number+1]] {
			for form := range strings.FieldsSeq(e.forms) {
				if home := m.shardOf(form); home != number {
					moved[home][form] = e.stem
				}
			}
		}
	}
	return moved
}

func newCard(d *Document) card {
	c := card{
		ID: d.ID, Page: d.Page, Group: d.Group, Tags: d.Tags, Deprecated: d.Deprecated,
		Summary: cmp.Or(d.Usage.Summary, text.Shorten(text.OneLine(d.Description), MaxCardNotFor)),
		NotFor:  within(MaxCardNotFor, d.Usage.NotFor),
	}
	if d.Name != d.ID {
		c.Name = text.Shorten(d.Name, MaxCardName)
	}
	reasons := slices.Concat(d.Usage.Phrases, d.Usage.Claims, d.Usage.When)
	c.Reasons = within(MaxCardReasons, slices.DeleteFunc(reasons, func(s string) bool { return strings.Contains(c.Summary, s) }))
	return c
}

// within returns the distinct texts that fit into a number of characters.
func within(room int, texts []string) (kept []string) {
	for _, s := range texts {
		if size := utf8.RuneCountInString(s); size <= room && !slices.Contains(kept, s) {
			kept, room = append(kept, s), room-size
		}
	}
	return kept
}
