package search

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// table is rows in the order of their keys, each as JSON after a comma.
type table struct {
	rows []tableRow
	json []byte
}

type tableRow struct {
	head       uint64 // The first bytes of the key, which mostly decide the order.
	key        string
	number     int32 // Of the entry that it is made from.
	start, end int32 // In the table's JSON.
	forms      forms
}

func (t *table) add(key string, number int) {
	var head [8]byte
	copy(head[:], key)
	t.rows = append(t.rows, tableRow{head: binary.BigEndian.Uint64(head[:]), key: key, number: int32(number)})
}

// encode sorts the rows and writes each: its key, and then what rest appends.
// Of rows with one key, the first that was added remains.
func (t *table) encode(size int, rest func(dst []byte, r *tableRow) []byte) *table {
	slices.SortFunc(t.rows, func(a, b tableRow) int {
		if a.head != b.head {
			return cmp.Compare(a.head, b.head)
		}
		return cmp.Or(strings.Compare(a.key, b.key), int(a.number-b.number))
	})
	t.rows = slices.CompactFunc(t.rows, func(a, b tableRow) bool { return a.head == b.head && a.key == b.key })
	out := make([]byte, 0, size)
	for i := range t.rows {
		r := &t.rows[i]
		r.start = int32(len(out))
		out = append(out, ",["...)
		if mark := r.key[:1]; mark == tagMark || mark == groupMark {
			out = append(out, marshal(r.key)...)
		} else { // Words hold nothing that JSON escapes.
			out = append(append(append(out, '"'), r.key...), '"')
		}
		out = append(rest(append(out, `,"`...), r), `"]`...)
		r.end = int32(len(out))
	}
	t.json = out
	return t
}

// The usual sizes in bytes, by which memory is set aside.
const (
	rowBytes  = 24
	pairBytes = 8
)

func (b *builder) entryTable() *table {
	pairs, starts := b.filePairs()
	pairWeights := make([]float64, b.documents+1) // By how many skills have the pair.
	for holders := range pairWeights {
		pairWeights[holders] = pairShare * rarity(float64(holders), b.documents) * weightScale / pairUnit
	}
	t, size := &table{rows: make([]tableRow, 0, len(b.entries))}, pairBytes*len(pairs)
	for number := range b.entries {
		t.add(b.entries[number].key, number)
		size += rowBytes + len(b.entries[number].postings)
	}
	return t.encode(size, func(dst []byte, r *tableRow) []byte {
		e, own := &b.entries[r.number], pairs[starts[r.number]:starts[r.number+1]]
		dst = append(appendDigits(appendDigits(dst, e.weight(b.documents)), int(e.label)), e.postings...)
		if r.forms = e.forms; e.forms != "" || len(own) > 0 {
			dst = appendPairs(append(dst, `","`...), own, pairWeights)
		}
		for _, form := range e.forms.words(e.key) {
			dst = append(append(dst, `","`...), form...)
		}
		return dst
	})
}

func appendPairs(dst []byte, pairs []filedPair, weights []float64) []byte {
	slices.Sort(pairs)
	for len(pairs) > 0 {
		holders := 1
		for holders < len(pairs) && pairs[holders].label() == pairs[0].label() {
			holders++
		}
		dst = appendDigits(appendDigits(dst, pairs[0].label()), holders)
		last, weight := 0, weights[min(holders, len(weights)-1)]
		for _, p := range pairs[:holders] {
			dst = appendDigits(appendDigits(dst, p.document()-last), round(weight*float64(p.level())))
			last = p.document()
		}
		pairs = pairs[holders:]
	}
	return dst
}

// spellingShare is how many skills must be in a catalogue for each one that a
// word of the body needs before it is offered as a completion or a repair.
const spellingShare = 400

// spellingTable lists the words that a reader may complete or repair to, once
// forwards and once backwards: one typo leaves half of a word intact.
func (b *builder) spellingTable() *table {
	t := &table{}
	for number := range b.entries {
		e := &b.entries[number]
		if (e.headers == 0 && int(e.holders) <= b.documents/spellingShare) || isIdeographic(e.key) {
			continue
		}
		for _, word := range append(e.forms.words(e.key), e.key) {
			t.add(forwardMark+word, number)
			t.add(backwardMark+reverse(word), number)
		}
	}
	return t.encode(rowBytes*len(t.rows), func(dst []byte, r *tableRow) []byte {
		e := &b.entries[r.number]
		return appendDigits(dst, round(e.subjects())+2*int(e.headers)+1)
	})
}
