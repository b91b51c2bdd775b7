package search

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/usage"
)

// The limits on what is indexed of one skill. Text past them is not searched.
const (
	MaxWords = 6000 // Distinct words.
	MaxPairs = 600  // Distinct pairs of neighbouring words.
)

// Analyse returns the terms of a skill's header and body. No other file is
// indexed, so a skill's routing cases can never answer themselves.
func (a *Analyser) Analyse(meta skill.Meta, u usage.Usage, body *markdown.Document) Terms {
	t := a.newTally()
	defer a.tallies.Put(t)
	t.add(nameField, meta.Name)
	t.add(descriptionField, u.Claims...)
	for _, trigger := range meta.Triggers {
		// A quoted trigger counts as part of the description too, so a declared one must.
		if slices.Contains(u.Phrases, text.OneLine(trigger)) {
			t.add(descriptionField, trigger)
		}
	}
	t.add(phraseField, u.Phrases...)
	t.translate()
	t.add(tagField, meta.Tags...)
	t.add(tagField, meta.Category)
	t.add(excludedField, u.NotFor...)
	for passage := range usage.Passages(body) {
		t.add(fieldOf(passage), passage.Text)
	}
	return t.encode()
}

func fieldOf(p usage.Passage) field {
	switch {
	case p.Role == usage.Excludes:
		return excludedField
	case p.Kind == markdown.Code:
		return codeField
	case p.Kind == markdown.HeadingBlock:
		return headingField
	}
	return proseField
}

// tally counts the words of one skill after another. It remembers every word
// that it has met, so that counting one costs a single look-up.
type tally struct {
	analyser *Analyser
	words    map[string]*knownWord
	stems    map[string]*knownStem
	skill    int // Numbers the current skill, from 1.

	distinct   int
	terms      []countedTerm
	neighbours []neighbours
	lengths    counts
	encoded    []byte
}

type knownWord struct {
	stem  *knownStem // Nil if the word is not indexed.
	form  forms
	skill int // The last that had it.
}

type knownStem struct {
	text  string
	skill int // The last that had it.
	place int // Among that skill's terms.
}

type countedTerm struct {
	stem     string
	forms    forms
	counts   counts
	strength float64
	latest   int32 // The head of the list of its neighbours, from 1.
}

// neighbours is a pair of terms, in a list that hangs on the later of the two.
// A later term is mostly a rarer one, so the lists are short.
type neighbours struct {
	first, second int16
	next          int32
	worth         float64
}

// maxNeighbours bounds the length of a list of neighbours, and so the cost of a word.
const maxNeighbours = 64

const unindexed = -1

func (a *Analyser) newTally() *tally {
	t, ok := a.tallies.Get().(*tally)
	if !ok {
		t = &tally{analyser: a, words: map[string]*knownWord{}, stems: map[string]*knownStem{}}
	}
	t.skill++
	t.distinct, t.terms, t.neighbours, t.lengths = 0, t.terms[:0], t.neighbours[:0], counts{}
	return t
}

func (t *tally) add(f field, texts ...string) {
	for _, s := range texts {
		previous, wasIdeographic := unindexed, false
		for word := range words(s) {
			place := t.count(f, word, 1)
			if place == unindexed {
				continue
			}
			t.lengths[f]++
			first, second := characters(word)
			if first != "" {
				t.count(f, first, 1)
				t.count(f, second, 1)
			}
			// Neighbouring pairs of characters overlap, so they say little more together.
			if fields[f].pairs != 0 && previous != unindexed && previous != place && (first == "" || !wasIdeographic) {
				t.countPair(min(previous, place), max(previous, place), fields[f].pairs)
			}
			previous, wasIdeographic = place, first != ""
		}
	}
}

// translate adds what the glossary has for the terms so far.
func (t *tally) translate() {
	for _, own := range t.terms {
		for _, word := range t.analyser.glossary[own.stem] {
			t.count(translatedField, word, int32(own.inHeader()))
		}
	}
}

// inHeader counts the term in the header, where the name counts double.
func (c *countedTerm) inHeader() int {
	return int(2*c.counts[nameField] + c.counts[descriptionField] + c.counts[phraseField])
}

// count counts a word n times and returns the place of its term.
func (t *tally) count(f field, spelling string, n int32) int {
	word := t.words[spelling]
	if word == nil {
		word = t.learn(spelling)
	}
	stem := word.stem
	if stem == nil {
		return unindexed
	}
	if word.skill != t.skill {
		if t.distinct == MaxWords {
			return unindexed
		}
		t.distinct++
		word.skill = t.skill
		if stem.skill != t.skill {
			stem.skill, stem.place = t.skill, len(t.terms)
			t.terms = append(t.terms, countedTerm{stem: stem.text})
		}
		t.terms[stem.place].forms += word.form
	}
	t.terms[stem.place].counts[f] += n
	return stem.place
}

func (t *tally) learn(spelling string) *knownWord {
	word := &knownWord{}
	if len(spelling) > MaxWordBytes || t.distinct == MaxWords {
		return word
	}
	spelling = strings.Clone(spelling) // The tables must not keep a whole file alive.
	t.words[spelling] = word
	if stem := t.analyser.stem(spelling); stem != "" {
		if word.stem = t.stems[stem]; word.stem == nil {
			word.stem = &knownStem{text: stem}
			t.stems[stem] = word.stem
		}
		if stem != spelling {
			word.form = newForm(stem, spelling)
		}
	}
	return word
}

func (t *tally) countPair(first, second int, worth float64) {
	latest := &t.terms[second].latest
	for at, length := *latest, 1; at != 0; length++ {
		n := &t.neighbours[at-1]
		if int(n.first) == first {
			n.worth += worth
			return
		}
		if at = n.next; length == maxNeighbours {
			return
		}
	}
	t.neighbours = append(t.neighbours, neighbours{int16(first), int16(second), *latest, worth})
	*latest = int32(len(t.neighbours))
}

func (t *tally) encode() Terms {
	scorer := newScorer(&t.lengths)
	var breadth float64
	for i := range t.terms {
		c := &t.terms[i]
		c.strength = scorer.strength(&c.counts)
		if c.counts[excludedField] > 0 && c.inHeader() == 0 && !isIdeographic(c.stem) {
			c.strength *= disownedShare
		}
		breadth += c.strength * c.strength
	}
	top := highestLevel(breadth)
	out := appendNumber(t.encoded[:0], len(t.terms))
	for i := range t.terms {
		c := &t.terms[i]
		scored := term{stem: c.stem, forms: c.forms, inHeader: c.inHeader()}
		if c.strength > 0 {
			scored.level = max(round(top*c.strength), 1)
		}
		for _, n := range c.counts[:excludedField] {
			scored.occurrences += int(n)
		}
		out = scored.appendTo(out)
	}
	kept := slices.DeleteFunc(t.neighbours, func(n neighbours) bool { return n.worth < minPairWorth })
	for _, n := range kept[:min(len(kept), MaxPairs)] {
		out = pair{int(n.first), int(n.second), round(top * saturate(n.worth))}.appendTo(out)
	}
	t.encoded = out
	return Terms(out)
}
