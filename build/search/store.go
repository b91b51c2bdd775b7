package search

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// Reader searches the files of an index as the browser does, parsing each one
// when it is first needed. It is safe for concurrent use.
type Reader struct {
	manifest manifest
	stop     map[string]bool
	shards   []func() *loadedShard
	cards    []func() []card
}

// Reader returns a reader of an index that Build made.
func (i *Index) Reader() *Reader {
	files := make(map[string][]byte, len(i.Files))
	for _, f := range i.Files {
		files[f.Name] = f.Data
	}
	r := &Reader{manifest: unmarshal[manifest](files[manifestFile]), stop: map[string]bool{}}
	for _, word := range r.manifest.Stop {
		r.stop[word] = true
	}
	for number, hash := range r.manifest.Shards {
		r.shards = append(r.shards, sync.OnceValue(func() *loadedShard {
			return loadShard(unmarshal[shard](files[fileName(shardKind, number, hash)]))
		}))
	}
	for number, hash := range r.manifest.Cards {
		r.cards = append(r.cards, sync.OnceValue(func() []card {
			return unmarshal[[]card](files[fileName(cardKind, number, hash)])
		}))
	}
	return r
}

func unmarshal[T any](data []byte) (value T) {
	if err := json.Unmarshal(data, &value); err != nil {
		panic(fmt.Sprintf("search: the index is not as Build left it: %v", err))
	}
	return value
}

// row is a row of a shard, with its numbers read.
type row struct {
	key           string
	weight, label int
	postings      []int         // A skill's number, its level, and so on.
	pairs         map[int][]int // Postings with scores, by the other stem's label.
	forms         []string
}

type loadedShard struct {
	rows  []*row
	keys  map[string]*row
	stems map[string]string // From each form in the shard's range.
}

func loadShard(s shard) *loadedShard {
	loaded := &loadedShard{keys: map[string]*row{}, stems: s.Moved}
	for _, cells := range s.Rows {
		numbers := readDigits(cells[1])
		r := &row{key: cells[0], weight: numbers[0]}
		if len(numbers) > 1 {
			r.label, r.postings = numbers[1], accumulate(numbers[2:])
		}
		if len(cells) > 2 {
			r.pairs, r.forms = readPairs(readDigits(cells[2])), cells[3:]
		}
		for _, form := range r.forms {
			loaded.stems[form] = r.key
		}
		loaded.rows, loaded.keys[r.key] = append(loaded.rows, r), r
	}
	return loaded
}

// accumulate turns the distances in postings into the numbers of skills.
func accumulate(postings []int) []int {
	for i := 2; i < len(postings); i += 2 {
		postings[i] += postings[i-2]
	}
	return postings
}

func readPairs(numbers []int) map[int][]int {
	pairs := map[int][]int{}
	for len(numbers) > 0 {
		end := 2 + 2*numbers[1]
		pairs[numbers[0]], numbers = accumulate(numbers[2:end]), numbers[end:]
	}
	return pairs
}

// find returns the row of a key or of a form's stem, or nil.
func (r *Reader) find(key string) *row {
	if stem, ok := r.shards[r.manifest.shardOf(key)]().stems[key]; ok {
		key = stem
	}
	return r.shards[r.manifest.shardOf(key)]().keys[key]
}

// scan returns the rows whose keys start with prefix, in order.
func (r *Reader) scan(prefix string) (rows []*row) {
	first := r.manifest.shardOf(prefix)
	for number := first; number == first || (number < len(r.shards) && strings.HasPrefix(r.manifest.Starts[number], prefix)); number++ {
		for _, row := range r.shards[number]().rows {
			if strings.HasPrefix(row.key, prefix) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

func (r *Reader) card(document int) card {
	return r.cards[document/r.manifest.CardsPerFile]()[document%r.manifest.CardsPerFile]
}
