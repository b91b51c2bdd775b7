package search

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// The limits that keep the cost of Overlaps linear.
const (
	MaxSimilar = 5
	// MaxSharers is how many skills may have a word or a phrase that still tells of a likeness.
	MaxSharers = 48
)

// How alike two headers must be, as the cosine of their weighted words.
var (
	similarLikeness  = 0.15
	conflictLikeness = 0.25 // With phrases in common.
	copyLikeness     = 0.9  // Without.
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
	vectors := newVectors(sorted)
	claims := newClaims(sorted)
	overlap := Overlap{Similar: make(map[string][]string, len(sorted))}
	likeness := make([]float32, len(sorted))
	for number, d := range sorted {
		neighbours := vectors.compare(number, likeness)
		var nearest []int32
		for _, other := range neighbours {
			if float64(likeness[other]) >= similarLikeness && !sorted[other].Deprecated {
				nearest = append(nearest, other)
			}
		}
		slices.SortFunc(nearest, func(a, b int32) int { return cmp.Or(cmp.Compare(likeness[b], likeness[a]), int(a-b)) })
		for _, other := range nearest[:min(len(nearest), MaxSimilar)] {
			overlap.Similar[d.ID] = append(overlap.Similar[d.ID], sorted[other].ID)
		}
		for _, other := range nearest {
			if int(other) > number || d.Deprecated || float64(likeness[other]) < conflictLikeness {
				continue
			}
			if conflict, found := claims.conflict(int(other), number, float64(likeness[other])); found {
				overlap.Conflicts = append(overlap.Conflicts, conflict)
				break
			}
		}
		for _, other := range neighbours {
			likeness[other] = 0
		}
	}
	slices.SortFunc(overlap.Conflicts, func(a, b Conflict) int {
		return cmp.Or(strings.Compare(a.First, b.First), strings.Compare(a.Second, b.Second))
	})
	return overlap
}

// component is a weight in a vector, for a term or for a skill.
type component struct {
	index  int32
	weight float32
}

// vectors holds the header of each skill as a vector of length 1, both ways round.
type vectors struct {
	bySkill, byTerm [][]component
	neighbours      []int32
}

func newVectors(documents []*Document) *vectors {
	v := &vectors{bySkill: make([][]component, len(documents))}
	numbers := map[string]int32{}
	var holders []int
	for i, d := range documents {
		decoder := termsDecoder{source: d.Terms}
		for t := range decoder.terms() {
			if t.inHeader == 0 {
				break
			}
			number, seen := numbers[t.stem]
			if !seen {
				number = int32(len(holders))
				numbers[t.stem], holders = number, append(holders, 0)
			}
			holders[number]++
			frequency := float64(t.inHeader)
			v.bySkill[i] = append(v.bySkill[i], component{number, float32(saturate(frequency))})
		}
	}
	rarities := make([]float32, len(holders))
	for number, n := range holders {
		rarities[number] = float32(rarity(float64(n), len(documents)+MaxSharers))
	}
	v.byTerm = make([][]component, len(holders))
	for i, vector := range v.bySkill {
		var squares float32
		for j, c := range vector {
			vector[j].weight *= rarities[c.index]
			squares += vector[j].weight * vector[j].weight
		}
		for j, c := range vector {
			vector[j].weight /= float32(math.Sqrt(float64(squares)))
			if n := holders[c.index]; n > 1 && n <= MaxSharers {
				v.byTerm[c.index] = append(v.byTerm[c.index], component{int32(i), vector[j].weight})
			}
		}
	}
	return v
}

// compare returns the skills that share an uncommon term with one, and sets their likeness to it.
func (v *vectors) compare(skill int, likeness []float32) []int32 {
	v.neighbours = v.neighbours[:0]
	for _, own := range v.bySkill[skill] {
		for _, other := range v.byTerm[own.index] {
			if int(other.index) == skill {
				continue
			}
			if likeness[other.index] == 0 {
				v.neighbours = append(v.neighbours, other.index)
			}
			likeness[other.index] += own.weight * other.weight
		}
	}
	return v.neighbours
}

// claims finds the requests that two skills both ask for.
type claims struct {
	documents []*Document
}

func newClaims(documents []*Document) *claims { return &claims{documents} }

func (c *claims) conflict(first, second int, likeness float64) (Conflict, bool) {
	a, b := c.documents[first], c.documents[second]
	conflict := Conflict{First: a.ID, Second: b.ID}
	for _, phrase := range a.Usage.Phrases {
		if slices.ContainsFunc(b.Usage.Phrases, func(other string) bool { return strings.EqualFold(phrase, other) }) {
			conflict.Phrases = append(conflict.Phrases, phrase)
		}
	}
	return conflict, len(conflict.Phrases) > 1 || likeness >= copyLikeness
}
