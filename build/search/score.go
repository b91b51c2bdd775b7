package search

import "math"

// fields gives each field its part in BM25F: what a word in it is worth, how
// much of that a long field loses (b), and what a pair of words is worth.
var fields = [fieldCount]struct{ weight, b, pairs float64 }{
	nameField:        {6, 0.5, 6},
	descriptionField: {2, 0.5, 2},
	phraseField:      {1, 0.75, 1},
	tagField:         {0.3, 0.75, 0.3},
	whenField:        {0.3, 0.75, 0.3},
	headingField:     {0.3, 0.75, 0.3},
	proseField:       {0.3, 0.75, 0},
	codeField:        {0.1, 0.75, 0},
}

// A skill's score for a term is the term's weight times the skill's level.
// Both are whole numbers, so that every reader adds up the same total.
const (
	topLevel    = 63 // The level of a skill that is all about the term.
	weightScale = 16
)

var (
	pairShare       = 0.3 // What a pair of words is worth beside one word.
	characterShare  = 0.3 // The same for one character of Chinese, Japanese or Korean.
	deprecatedShare = 0.7 // What is left of a deprecated skill's scores.
	k1              = 1.0
	headShare       = 0.0
	bodyShare       = 0.0
	bodyK           = 1.0
	exclShare       = 1.0
	burst           = 0.15
	presence        = 0.5
	idfPow          = 1.0
	softShare       = 1.0
	headDF          = 0.0
	prune           = 0.0
)

// scorer holds what one occurrence is worth in each field of one skill.
type scorer [fieldCount]float64

func newScorer(lengths *counts, average *[fieldCount]float64) (s scorer) {
	for f, length := range lengths {
		if length > 0 {
			s[f] = fields[f].weight / (1 - fields[f].b + fields[f].b*float64(length)/average[f])
		}
	}
	return s
}

// strength says, from 0 to 1, how much the skill is about a term.
func (s *scorer) strength(c *counts) float64 {
	var header, body float64
	for f, n := range c {
		if field(f) <= phraseField {
			header += s[f] * float64(n)
		} else {
			body += s[f] * float64(n)
		}
	}
	if header == 0 && c[excludedField] > 0 {
		body *= exclShare
	}
	return (1-headShare-bodyShare)*saturate((header+body)/k1) + headShare*saturate(header) + bodyShare*saturate(body/bodyK)
}

func saturate(frequency float64) float64 {
	return frequency / (frequency + 1)
}

// rarity is BM25's inverse document frequency.
func rarity(holders float64, documents int) float64 {
	return math.Log(1 + (float64(documents)-holders+0.5)/(holders+0.5))
}

// weight says how well a term tells skills apart. A skill that only mentions
// the term makes it less common than one that is about it, and a term that
// recurs within skills is more likely to be a subject than one used in passing.
func (e *entry) weight(documents int) int {
	holders := float64(e.holders)
	w := rarity(presence*holders+(1-presence)*e.strength, documents)
	w = (1-headDF)*w + headDF*rarity(float64(e.headers), documents)
	w = math.Pow(w/3, idfPow) * 3
	if e.holders > 0 {
		w *= math.Pow(float64(e.occurrences)/holders, burst)
	}
	if isIdeographic(e.stem) && characters(e.stem) == nil {
		w *= characterShare
	}
	return max(round(w*weightScale), 1)
}

func round(x float64) int {
	return int(math.Round(x))
}
