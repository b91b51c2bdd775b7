package search

import (
	"math"
	"slices"
	"unicode/utf8"
)

// piece is the rows of one shard.
type piece struct {
	rows []tableRow
	json []byte
}

// cut divides a table into pieces of about a size.
func (t *table) cut(size int32) (pieces []piece) {
	for first, i := 0, 1; i <= len(t.rows); i++ {
		start, end := t.rows[first].start, t.rows[i-1].end
		if i == len(t.rows) || isCut(t.rows[i-1], t.rows[i], end-start, size) {
			pieces, first = append(pieces, piece{t.rows[first:i], t.json[start+1 : end]}), i
		}
	}
	return pieces
}

// isCut reports whether a shard ends between two rows.
func isCut(before, after tableRow, filled, size int32) bool {
	// A long row is a common word, which many queries fetch; they should get little else with it.
	if max(before.end-before.start, after.end-after.start) >= size/6 && filled >= size/4 {
		return true
	}
	// Words that start alike stay together: a stem and its forms, or a word's completions.
	return filled >= 2*size || (filled >= size && commonPrefix(before.key, after.key) <= 3)
}

// writeShards returns the shards and lists them in the manifest. They grow with
// the root of the index, as does their count: a query pays for a few shards and
// for the list of them all.
func writeShards(m *manifest, spellings, entries *table) (files []File) {
	size := int32(max(round(2*math.Sqrt(float64(len(spellings.json)+len(entries.json)))), 4<<10))
	pieces := append(spellings.cut(size), entries.cut(size)...)
	if len(pieces) == 0 {
		pieces = []piece{{}}
	}
	m.Starts = []string{""}
	for i, p := range pieces[1:] {
		m.Starts = append(m.Starts, boundary(pieces[i].rows[len(pieces[i].rows)-1].key, p.rows[0].key))
	}
	for number, moved := range movedForms(m, pieces) {
		data := slices.Concat([]byte(`{"rows":[`), pieces[number].json, []byte(`],"moved":`), marshal(moved), []byte("}"))
		file, hash := hashed(shardKind, number, data)
		files, m.Shards = append(files, file), append(m.Shards, hash)
	}
	return files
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
func movedForms(m *manifest, pieces []piece) []map[string]string {
	moved := make([]map[string]string, len(pieces))
	for number := range moved {
		moved[number] = map[string]string{}
	}
	for number, p := range pieces {
		for _, r := range p.rows {
			for _, form := range r.forms.words(r.key) {
				if home := m.shardOf(form); home != number {
					moved[home][form] = r.key
				}
			}
		}
	}
	return moved
}
