package search

import "slices"

// matchedWords returns the words that a skill scored on, the highest first.
func matchedWords(document int, slots []slot) (matched []string) {
	scores := map[string]int{}
	for _, s := range slots {
		for _, c := range s.choices {
			for i := 0; i < len(c.postings) && c.postings[i] <= document; i += 2 {
				if c.postings[i] == document {
					scores[s.word] = max(scores[s.word], c.worth*c.postings[i+1])
				}
			}
		}
		if scores[s.word] > 0 {
			matched = append(matched, s.word)
		}
	}
	slices.SortStableFunc(matched, func(a, b string) int { return scores[b] - scores[a] })
	return matched
}

// explain returns the text of a card that is nearest the query, and the "not
// for" clause that is nearer still. assets/search/explain.js does the same.
func explain(c card, slots []slot) (why, notFor string) {
	reason := nearestReason(c, slots)
	clause := nearest(c.NotFor, slots)
	if clause.weight > reason.weight && clause.slots >= min(len(slots), 2) && 4*clause.slots >= len(slots) {
		notFor = clause.text
	}
	return reason.text, notFor
}

func nearestReason(c card, slots []slot) closeness {
	return nearest(append(slices.Clip(c.Reasons), c.Summary), slots)
}

// closeness is how much of a query a text holds.
type closeness struct {
	text          string
	weight, slots int
}

// nearest returns the first of the texts that hold the most of the query.
func nearest(texts []string, slots []slot) (best closeness) {
	for _, s := range texts {
		held := map[string]bool{}
		for word := range words(s) {
			held[word] = true
			first, second := characters(word)
			held[first], held[second] = true, true
		}
		isHeld := func(word string) bool { return held[word] }
		this := closeness{text: s}
		for _, slot := range slots {
			i := slices.IndexFunc(slot.choices, func(c choice) bool { return held[c.key] || slices.ContainsFunc(c.forms, isHeld) })
			if i >= 0 {
				this.weight += slot.choices[i].worth
				this.slots++
			}
		}
		if this.weight > best.weight {
			best = this
		}
	}
	return best
}
