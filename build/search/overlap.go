package search

import (
	"cmp"
	"slices"
	"strings"
)

// MaxSimilar is how many similar skills are given for one.
const MaxSimilar = 5

// How alike two headers must be, as the cosine of their weighted words.
const (
	similarLikeness  = 0.17 // And at least half that of the nearest skill.
	conflictLikeness = 0.25 // With triggers in common.
	// With the same description. A placeholder has so few words that the names keep it below this.
	copyLikeness = 0.7
)

// Overlap is how the skills of a catalogue resemble each other.
type Overlap struct {
	Conflicts []Conflict          // Sorted. A skill is the Second of at most one.
	Similar   map[string][]string // By ID, the IDs of the most similar skills, the nearest first.
}

// Conflict is two skills that claim the same requests.
type Conflict struct {
	First, Second string   // Their IDs, in order.
	Phrases       []string // The triggers that both have; none if instead their descriptions say the same.
}

// Overlaps compares skills by their names, descriptions and triggers. Each is
// only compared with those that share an uncommon word with it. A deprecated
// skill is in no conflict, and is never offered as similar.
func Overlaps(documents []Document) Overlap {
	sorted := sortedByID(documents)
	headers := newVectors(sorted)
	overlap := Overlap{Similar: make(map[string][]string, len(sorted))}
	for number, d := range sorted {
		isReported := d.Deprecated
		nearest := headers.nearest(number)
		for place, n := range nearest {
			other := sorted[n.index]
			if place < MaxSimilar && n.weight >= max(similarLikeness, nearest[0].weight/2) {
				overlap.Similar[d.ID] = append(overlap.Similar[d.ID], other.ID)
			}
			if isReported || int(n.index) > number || n.weight < conflictLikeness {
				continue
			}
			if shared := sharedPhrases(other, d); len(shared) > 1 || (n.weight >= copyLikeness && saySame(other, d)) {
				overlap.Conflicts, isReported = append(overlap.Conflicts, Conflict{other.ID, d.ID, shared}), true
			}
		}
	}
	slices.SortFunc(overlap.Conflicts, func(a, b Conflict) int {
		return cmp.Or(strings.Compare(a.First, b.First), strings.Compare(a.Second, b.Second))
	})
	return overlap
}

func sharedPhrases(a, b *Document) (shared []string) {
	for _, phrase := range a.Usage.Phrases {
		if slices.ContainsFunc(b.Usage.Phrases, func(other string) bool { return strings.EqualFold(phrase, other) }) {
			shared = append(shared, phrase)
		}
	}
	return shared
}

// variantShare is how many of their words, in percent, two descriptions share
// when one skill is a variant of the other.
const variantShare = 80

// saySame reports whether two descriptions leave nothing to choose by. Skills
// made from one pattern, say one for each language, differ in a few words that
// matter. So a difference is only forgiven if one name is the other with more
// words, and those words are not the difference.
func saySame(a, b *Document) bool {
	first, second := wordSet(a.Usage.Claims...), wordSet(b.Usage.Claims...)
	onlyFirst, onlySecond := without(first, second), without(second, first)
	if len(onlyFirst)+len(onlySecond) == 0 {
		return len(first) > 0
	}
	firstName, secondName := wordSet(a.Name), wordSet(b.Name)
	isVariant := len(without(firstName, secondName)) == 0 || len(without(secondName, firstName)) == 0
	isToldApart := len(without(onlyFirst, firstName)) < len(onlyFirst) || len(without(onlySecond, secondName)) < len(onlySecond)
	return isVariant && !isToldApart && 100*(len(first)-len(onlyFirst)) >= variantShare*max(len(first), len(second))
}

// wordSet returns the distinct words of texts, sorted.
func wordSet(texts ...string) []string {
	return slices.Compact(slices.Sorted(words(strings.Join(texts, " "))))
}

// without returns the words of a set that another lacks.
func without(set, other []string) []string {
	return slices.DeleteFunc(slices.Clone(set), func(word string) bool {
		_, found := slices.BinarySearch(other, word)
		return found
	})
}
