package search

import (
	"slices"
	"strings"
)

// MaxQueryWords is how many words of a query are read.
const MaxQueryWords = 200

// How a query's words are read. assets/search/query.js has the same numbers.
const (
	shortQuery = 4 // Up to so many words, the last may be unfinished though it is a word.
	typoQuery  = 8 // Up to so many, an unknown word is taken for a typo.
	maxGuesses = 6 // Completions or repairs of one word.
	minTypo    = 4 // Shorter words are one edit from too many others.
	maxEnding  = 4 // How many letters may be cut off an unknown word.

	// What a term counts for, in tenths.
	fullShare       = 10
	guessShare      = 8
	completionShare = 4 // When what was typed is a word too.
	repeatShare     = 3
	partShare       = 2 // For a character of a pair.
)

// slot is a word of the query with the terms that it may stand for. A skill
// scores the best of them.
type slot struct {
	word    string
	choices []choice
	isTypo  bool // The choices are repairs.
}

type choice struct {
	*row
	worth int // The weight to use, times a share.
}

// read turns words into slots, leaving out stop words.
func (r *Reader) read(all []string) []slot {
	content := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return r.stop[word] })
	if len(content) == 0 && len(all) > 0 {
		content = all[len(all)-1:] // "the" is on the way to "theme".
	}
	slots := make([]slot, len(content))
	for i, word := range content {
		isLast := i == len(content)-1 && word == all[len(all)-1]
		slots[i] = r.slot(word, isLast, len(content))
	}
	return slots
}

func (r *Reader) slot(word string, isLast bool, queryLength int) slot {
	s := slot{word: word}
	if known := r.find(word); known != nil {
		s.choices = []choice{{known, known.weight * fullShare}}
	}
	if isIdeographic(word) {
		return s
	}
	if s.choices != nil {
		if isLast && queryLength <= shortQuery {
			s.choices = r.guess(s.choices, r.completions(word), completionShare)
		}
		return s
	}
	if isLast {
		s.choices = r.guess(nil, r.completions(word), guessShare)
	}
	if s.choices == nil && queryLength <= typoQuery {
		s.choices = r.guess(nil, r.repairs([]rune(word)), guessShare)
		s.isTypo = s.choices != nil
	}
	// A form that no skill uses often starts with a stem that one does.
	runes := []rune(word)
	for end := len(runes) - 1; s.choices == nil && end >= max(len(runes)-maxEnding, minTypo); end-- {
		if stem := r.find(string(runes[:end])); stem != nil {
			s.choices = []choice{{stem, stem.weight * guessShare}}
		}
	}
	return s
}

// spelling is a word of the catalogue that a typed word may mean.
type spelling struct {
	word       string
	popularity int
}

// guess adds the most popular spellings to choices. None weighs more than the
// first choice: a guess is no likelier for being a rare word.
func (r *Reader) guess(choices []choice, spellings []spelling, share int) []choice {
	slices.SortStableFunc(spellings, func(a, b spelling) int { return b.popularity - a.popularity })
	for _, s := range spellings[:min(len(spellings), maxGuesses)] {
		found := r.find(s.word)
		if slices.ContainsFunc(choices, func(c choice) bool { return c.row == found }) {
			continue
		}
		weight := found.weight
		if len(choices) > 0 {
			weight = min(weight, choices[0].weight)
		}
		choices = append(choices, choice{found, weight * share})
	}
	return choices
}

func (r *Reader) completions(start string) (spellings []spelling) {
	for _, row := range r.scan(forwardMark + start) {
		spellings = append(spellings, spelling{row.key[1:], row.weight})
	}
	return spellings
}

// repairs returns the spellings that are one edit from word. Each shares its
// start or its end with the word.
func (r *Reader) repairs(word []rune) []spelling {
	if len(word) < minTypo || strings.ContainsAny(string(word[0]), "0123456789") {
		return nil
	}
	half := (len(word) - 1) / 2
	spellings := r.completions(string(word[:half]))
	for _, row := range r.scan(backwardMark + reverse(string(word[len(word)-half:]))) {
		if s := reverse(row.key[1:]); !strings.HasPrefix(s, string(word[:half])) {
			spellings = append(spellings, spelling{s, row.weight})
		}
	}
	return slices.DeleteFunc(spellings, func(s spelling) bool { return !isOneEdit(word, []rune(s.word)) })
}

// isOneEdit reports whether at most one letter was added, dropped or changed,
// or two neighbours swapped.
func isOneEdit(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || (len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0])
}
