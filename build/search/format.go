package search

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// The index is a manifest, shards of keys and files of cards, all JSON.
// assets/search/store.js reads the same format.

// manifest names the other files. A file's name is its kind, its number, a
// hyphen, its hash and ".json".
type manifest struct {
	Format       int      `json:"format"`
	Starts       []string `json:"starts"` // The least key that each shard may hold, in code point order.
	Shards       []string `json:"shards"` // The hash of each shard.
	Cards        []string `json:"cards"`  // The hash of each file of cards.
	CardsPerFile int      `json:"cardsPerFile"`
	Documents    int      `json:"documents"`
	Stop         []string `json:"stop"`
	// Unknown is the weight of a word that no skill has.
	Unknown int `json:"unknown"`
}

const (
	manifestFile = "index.json"
	// formatVersion keeps a page that is open during an upgrade from misreading the new files.
	formatVersion = 1
)

// The kinds of hashed file.
const (
	shardKind = "k"
	cardKind  = "c"
)

func fileName(kind string, number int, hash string) string {
	return kind + strconv.Itoa(number) + "-" + hash + ".json"
}

// shard is a range of keys. A row is a key, its numbers, its pairs and its
// forms; the last two may be missing.
//
// A stem's numbers are its weight, its label and then postings: for each skill,
// the distance from the previous skill's number, and a level. Its pairs are, for
// each other stem, that stem's label, a count, and so many postings with scores.
type shard struct {
	Rows [][]string `json:"rows"`
	// Moved leads from a form in this range to a stem in another.
	Moved map[string]string `json:"moved"`
}

// The marks that start the keys other than stems. No word holds one of them
// first, and those of spellings sort before every other key.
const (
	forwardMark  = "*" // A spelling, whose weight is its popularity.
	backwardMark = "!" // The same, written backwards.
	groupMark    = "/"
	nameMark     = "="
	tagMark      = "@"
)

// labels is how many labels there are. A label stands for a stem in the pairs of
// other stems. It is a hash, so that an edit to one skill leaves most shards as they were.
const labels = base * base * base

// pairUnit is the step in which pairs are scored, coarse enough for one digit.
const pairUnit = 32

// nameKey ignores how the words of a name are joined.
func nameKey(words []string) string {
	return nameMark + strings.Join(words, "")
}

// card is what a result shows of a skill.
type card struct {
	ID         string   `json:"id"`
	Name       string   `json:"name,omitempty"` // Left out if it is the ID.
	Page       string   `json:"page"`
	Summary    string   `json:"summary"`
	Group      string   `json:"group,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	Deprecated bool     `json:"deprecated,omitempty"`
	Reasons    []string `json:"reasons,omitempty"` // The phrases and sentences that may explain a match.
	NotFor     []string `json:"notFor,omitempty"`
}

// Numbers are written in base 32, low digit first, with characters that JSON
// does not escape. The last digit of a number comes from a range of its own.
const (
	base       = 32
	innerDigit = ';'
	lastDigit  = ']'
)

func appendDigits(dst []byte, n int) []byte {
	for ; n >= base; n /= base {
		dst = append(dst, byte(innerDigit+n%base))
	}
	return append(dst, byte(lastDigit+n))
}

func readDigits(s string) (numbers []int) {
	n, scale := 0, 1
	for _, c := range []byte(s) {
		if c < lastDigit {
			n, scale = n+int(c-innerDigit)*scale, scale*base
			continue
		}
		numbers = append(numbers, n+int(c-lastDigit)*scale)
		n, scale = 0, 1
	}
	return numbers
}

func commonPrefix(a, b string) (size int) {
	for size < len(a) && size < len(b) && a[size] == b[size] {
		size++
	}
	return size
}

// shardOf returns the number of the shard whose range holds a key.
func (m *manifest) shardOf(key string) int {
	number, found := slices.BinarySearch(m.Starts, key)
	if found {
		return number
	}
	return number - 1
}

func reverse(word string) string {
	runes := []rune(word)
	slices.Reverse(runes)
	return string(runes)
}

// hashLength is short because the manifest lists every hash, and because one
// need only tell apart the versions of one file.
const hashLength = 6

// hashed names a file by its content.
func hashed(kind string, number int, data []byte) (file File, hash string) {
	sum := sha256.Sum256(data)
	hash = strings.ToLower(base32.HexEncoding.EncodeToString(sum[:5]))[:hashLength]
	return File{fileName(kind, number, hash), data}, hash
}

// marshal encodes values made of strings and numbers, which cannot fail.
func marshal(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}
