package search

import (
	"math"
	"strings"
	"unicode/utf8"
)

// A skill's score for a term is the term's weight times the skill's level. The
// level comes from the skill alone and the weight from the whole catalogue.
// Both are whole numbers, so that every reader adds up the same total.
const (
	topLevel    = 63
	weightScale = 16
)

// field is a part of a skill that has its own weight.
type field uint8

const (
	nameField field = iota
	descriptionField
	phraseField
	translatedField // The three above in the other language, as far as the glossary goes.
	tagField
	headingField
	proseField
	codeField
	excludedField // What the skill says that it is not for.
	fieldCount
)

// counts holds a number of words for each field.
type counts [fieldCount]int32

// fields gives each field its part in BM25F: what a word in it is worth, how
// much of that a long field loses (b), the usual length in words, and what a
// pair of words is worth. The lengths are those of public catalogues; a
// catalogue's own would rank no better, and would tie each skill to the others.
var fields = [fieldCount]struct{ weight, b, length, pairs float64 }{
	nameField:        {3, 0.5, 3, 6},
	descriptionField: {0.75, 0.3, 40, 2},
	phraseField:      {0.5, 0.75, 15, 1},
	translatedField:  {1.25, 0, 1, 0},
	tagField:         {0.15, 0.75, 6, 0.5},
	headingField:     {0.15, 0.75, 50, 0.25},
	proseField:       {0.15, 0.75, 1000, 0.25},
	codeField:        {0.05, 0.75, 200, 0},
	excludedField:    {0, 0, 1, 0},
}

const (
	nameShare       = 0.2  // The part of a level that only a word of the name can earn.
	pairShare       = 0.25 // What a pair of words is worth beside one word.
	minPairWorth    = 0.5  // So a pair in the body counts only if it recurs.
	fragmentShare   = 0.5  // What a piece of a word is worth beside a word.
	deprecatedShare = 0.7  // What is left of a deprecated skill's levels.
	disownedShare   = 0.5  // The same for a word that the body mentions and a "not for" clause names.

	// A skill that is about many things matches many requests a little. Its
	// levels shrink with its breadth, the sum of its squared strengths.
	narrowBreadth = 10.0
	breadthPower  = 0.33

	subjectLevel = 50.0 // The level of a skill that is about a term.
	burstPower   = 0.15
)

// scorer holds what one occurrence is worth in each field of one skill.
type scorer [fieldCount]float64

func newScorer(lengths *counts) (s scorer) {
	for f, length := range lengths {
		s[f] = fields[f].weight / (1 - fields[f].b + fields[f].b*float64(length)/fields[f].length)
	}
	return s
}

// strength says, from 0 to 1, how much the skill is about a term.
func (s *scorer) strength(c *counts) float64 {
	var frequency float64
	for f, n := range c {
		frequency += s[f] * float64(n)
	}
	return (1-nameShare)*saturate(frequency) + nameShare*float64(min(c[nameField], 1))
}

// highestLevel returns the level that a strength of 1 has in a skill of a given breadth.
func highestLevel(breadth float64) float64 {
	return topLevel * math.Pow(1+breadth/narrowBreadth, -breadthPower)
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
	w := rarity((holders+min(e.subjects(), holders))/2, documents)
	if e.occurrences > e.holders {
		w *= math.Pow(float64(e.occurrences)/holders, burstPower)
	}
	return max(round(w*ideographShare(e.key)*weightScale), 1)
}

// functionCharacters are Chinese particles, pronouns and prepositions. A pair
// that holds one mostly straddles two words, and is rare only by chance.
const functionCharacters = "的了是我你他她它吗呢吧啊这那很都也就但么们个着不一有在和与或把被该还又才要没让给从对到得"

// ideographShare says how much of its weight a term keeps. Without spaces
// between words, not every term is a word.
func ideographShare(key string) float64 {
	if !isIdeographic(key) {
		return 1
	}
	if utf8.RuneCountInString(key) == 1 || strings.ContainsAny(key, functionCharacters) {
		return fragmentShare
	}
	return 1
}

// subjects estimates how many skills are about a term.
func (e *entry) subjects() float64 {
	return float64(e.levels) / subjectLevel
}

// round rounds a number that is not negative.
func round(x float64) int {
	return int(x + 0.5)
}
