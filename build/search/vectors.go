package search

import (
	"cmp"
	"math"
	"slices"
)

// The limits that keep the cost of Overlaps linear.
const (
	// maxSharers is how many skills may have a word that still leads from one to the others.
	maxSharers    = 48
	maxCandidates = 8 // How many skills one is compared with in full.
)

// component is a weight in a vector, for a term or for a skill.
type component struct {
	index  int32
	weight float32
}

// vectors holds the header of each skill as a vector of length 1, both ways round.
type vectors struct {
	bySkill [][]component
	byTerm  [][]component // Only for uncommon terms, and without deprecated skills.

	// These are all zero between two calls of nearest.
	skillWeights, termWeights []float32
	met                       []int32
}

func newVectors(documents []*Document) *vectors {
	v := &vectors{bySkill: make([][]component, len(documents)), skillWeights: make([]float32, len(documents))}
	holders := v.read(documents)
	rarities := make([]float32, len(holders))
	for number, n := range holders {
		// A small catalogue cannot show that a word is common, so it counts as part of a larger one.
		rarities[number] = float32(rarity(float64(n), len(documents)+maxSharers))
	}
	v.byTerm, v.termWeights = make([][]component, len(holders)), make([]float32, len(holders))
	for i, vector := range v.bySkill {
		var squares float32
		for j, c := range vector {
			vector[j].weight *= rarities[c.index]
			squares += vector[j].weight * vector[j].weight
		}
		length := float32(math.Sqrt(float64(squares)))
		for j, c := range vector {
			vector[j].weight /= length
			if n := holders[c.index]; n > 1 && n <= maxSharers && !documents[i].Deprecated {
				v.byTerm[c.index] = append(v.byTerm[c.index], component{int32(i), vector[j].weight})
			}
		}
	}
	return v
}

// read fills bySkill with frequencies, and returns how many skills have each term.
func (v *vectors) read(documents []*Document) (holders []int) {
	numbers := map[string]int32{}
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
			v.bySkill[i] = append(v.bySkill[i], component{number, float32(saturate(float64(t.inHeader)))})
		}
	}
	return holders
}

// nearest returns the skills that are most like one, with their likeness, the nearest first.
func (v *vectors) nearest(skill int) []component {
	candidates := v.candidates(skill)
	for _, own := range v.bySkill[skill] {
		v.termWeights[own.index] = own.weight
	}
	for i, candidate := range candidates {
		candidates[i].weight = 0
		for _, c := range v.bySkill[candidate.index] {
			candidates[i].weight += c.weight * v.termWeights[c.index]
		}
	}
	for _, own := range v.bySkill[skill] {
		v.termWeights[own.index] = 0
	}
	slices.SortFunc(candidates, heavierFirst)
	return candidates
}

// candidates returns the skills that share the most with one in uncommon terms.
func (v *vectors) candidates(skill int) []component {
	for _, own := range v.bySkill[skill] {
		for _, other := range v.byTerm[own.index] {
			if v.skillWeights[other.index] == 0 {
				v.met = append(v.met, other.index)
			}
			v.skillWeights[other.index] += own.weight * other.weight
		}
	}
	best := make([]component, 0, maxCandidates+1)
	for _, other := range v.met {
		c := component{other, v.skillWeights[other]}
		v.skillWeights[other] = 0
		if int(other) != skill && (len(best) < maxCandidates || c.weight >= best[maxCandidates-1].weight) {
			at, _ := slices.BinarySearchFunc(best, c, heavierFirst)
			best = slices.Insert(best, at, c)[:min(len(best)+1, maxCandidates)]
		}
	}
	v.met = v.met[:0]
	return best
}

func heavierFirst(a, b component) int {
	return cmp.Or(cmp.Compare(b.weight, a.weight), int(a.index-b.index))
}
