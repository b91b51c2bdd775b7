package search

import (
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/usage"
)

// The limits on what is indexed of one skill. Text past them is not searched.
const (
	MaxWords = 6000 // Distinct words.
	MaxPairs = 1000 // Pairs of neighbouring stems.
)

// Analyse returns the terms of a skill's header and body. No other file is
// indexed, so a skill's routing cases can never answer themselves.
func (a *Analyser) Analyse(meta skill.Meta, u usage.Usage, body *markdown.Document) Terms {
	t := a.newTally()
	defer a.tallies.Put(t)
	t.add(nameField, meta.Name)
	t.add(descriptionField, u.Claims...)
	t.add(phraseField, u.Phrases...)
	t.add(tagField, meta.Tags...)
	t.add(tagField, meta.Category)
	t.add(excludedField, u.NotFor...)
	for passage := range usage.Passages(body) {
		t.add(fieldOf(passage), passage.Text)
	}
	t.encoded = appendTerms(t.encoded[:0], &t.lengths, t.terms, t.pairs)
	return Terms(t.encoded)
}

func fieldOf(p usage.Passage) field {
	switch {
	case p.Role == usage.Excludes:
		return excludedField
	case p.Kind == markdown.Code:
		return codeField
	case p.Kind == markdown.HeadingBlock:
		return headingField
	case p.Role == usage.Invites:
		return whenField
	}
	return proseField
}

// tally counts the words of one skill. Its memory is used again for the next.
type tally struct {
	analyser *Analyser
	places   map[string]int32 // From a word to its place in terms, or unindexed.
	stems    map[string]int32 // From a stem to the same.
	terms    []term
	pairs    []pair
	lengths  counts
	encoded  []byte
}

const unindexed = -1

func (a *Analyser) newTally() *tally {
	t, ok := a.tallies.Get().(*tally)
	if !ok {
		return &tally{analyser: a, places: map[string]int32{}, stems: map[string]int32{}}
	}
	clear(t.places)
	clear(t.stems)
	t.terms, t.pairs, t.lengths = t.terms[:0], t.pairs[:0], counts{}
	return t
}

func (t *tally) add(f field, texts ...string) {
	for _, s := range texts {
		previous := int32(unindexed)
		for word := range words(s) {
			place := t.count(f, word)
			if place == unindexed {
				continue
			}
			t.lengths[f]++
			if fields[f].pairs != 0 && previous != unindexed && previous != place && len(t.pairs) < MaxPairs {
				t.pairs = append(t.pairs, pair{previous, place, f})
			}
			previous = place
			for _, character := range characters(word) {
				t.count(f, character)
			}
		}
	}
}

// count counts a word and returns the place of its term.
func (t *tally) count(f field, word string) int32 {
	place, seen := t.places[word]
	if !seen {
		if len(t.places) == MaxWords {
			return unindexed
		}
		place = t.place(word)
		t.places[word] = place
	}
	if place != unindexed {
		t.terms[place].counts[f]++
	}
	return place
}

// place finds or makes the term of a word that is new to the skill.
func (t *tally) place(word string) int32 {
	stem := t.analyser.stem(word)
	if stem == "" {
		return unindexed
	}
	place, seen := t.stems[stem]
	if !seen {
		place = int32(len(t.terms))
		t.stems[stem] = place
		t.terms = append(t.terms, term{stem: stem})
	}
	if word != stem {
		t.terms[place].forms += word + " "
	}
	return place
}
