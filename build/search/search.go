package search

import (
	"cmp"
	"slices"
)

// DefaultLimit is how many hits a search returns unless it is told otherwise.
const DefaultLimit = 10

// Filter narrows a search. Its zero value asks for the best few of all skills.
type Filter struct {
	Tag, Group   string
	Limit        int
	ExplainFirst bool // Only the first hit gets Why and NotFor, which cost more than the ranking.
}

// Results is the answer to a query.
type Results struct {
	Hits  []Hit // The best first; of equal ones, the first by ID.
	Total int   // How many skills match at all.
	Weak  bool  // Nothing matches well, though there may be hits.
}

// Hit is a skill that matches a query.
type Hit struct {
	ID, Name   string
	Summary    string
	Deprecated bool
	Score      int      // Comparable only within one query.
	Words      []string // The words of the query that the skill has, those that scored most first.
	Why        string   // The trigger or sentence that is nearest the query, if any has a word of it.
	NotFor     string   // The skill's "not for" clause that the query falls under, if there is one.
}

// Search ranks the skills for a query. No word is required, and a skill whose
// name is the query goes first. assets/search/index.js does the same.
func (r *Reader) Search(query string, filter Filter) Results {
	all := split(query)
	all = all[:min(len(all), MaxQueryWords)]
	sequence := r.read(all)
	slots := merge(sequence)
	scores := make([]int, r.manifest.Documents)
	addSlots(scores, slots)
	addSlots(scores, r.characterSlots(slots))
	addPairs(scores, sequence)
	named := r.holders(nameKey(all))
	best := slices.Max(append(scores, 0))
	for _, document := range named {
		scores[document] += best + 1
	}

	ranked := r.rank(scores, filter)
	results := Results{Total: len(ranked)}
	results.Weak = len(ranked) == 0 || (!slices.Contains(named, ranked[0]) && r.isWeak(ranked[0], scores, slots))
	for _, document := range ranked[:min(len(ranked), cmp.Or(max(filter.Limit, 0), DefaultLimit))] {
		c := r.card(document)
		hit := Hit{ID: c.ID, Name: cmp.Or(c.Name, c.ID), Summary: c.Summary, Deprecated: c.Deprecated,
			Score: scores[document], Words: matchedWords(document, slots)}
		if !filter.ExplainFirst || len(results.Hits) == 0 {
			hit.Why, hit.NotFor = explain(c, slots)
		}
		results.Hits = append(results.Hits, hit)
	}
	return results
}

// merge keeps one slot for each term. A term that recurs counts a little more.
func merge(sequence []slot) (slots []slot) {
	for _, s := range sequence {
		i := slices.IndexFunc(slots, func(other slot) bool {
			return other.word == s.word || (len(s.choices) > 0 && len(other.choices) > 0 && s.choices[0].row == other.choices[0].row)
		})
		if i < 0 {
			slots = append(slots, slot{s.word, slices.Clone(s.choices), s.isTypo})
		} else if len(slots[i].choices) > 0 {
			first := &slots[i].choices[0]
			first.worth += first.weight * repeatShare
		}
	}
	return slots
}

// characterSlots lets a request find Chinese that says the same in other pairs of the same characters.
func (r *Reader) characterSlots(slots []slot) (singles []slot) {
	seen := map[string]bool{"": true}
	for _, s := range slots {
		if r.stop[s.word] {
			continue
		}
		first, second := characters(s.word)
		for _, character := range []string{first, second} {
			if seen[character] {
				continue
			}
			seen[character] = true
			if found := r.find(character); found != nil {
				singles = append(singles, slot{word: character, choices: []choice{{found, found.weight * partShare}}})
			}
		}
	}
	return singles
}

func addSlots(scores []int, slots []slot) {
	best := make([]int, len(scores))
	for _, s := range slots {
		for _, c := range s.choices {
			for i := 0; i < len(c.postings); i += 2 {
				document := c.postings[i]
				if gain := c.worth*c.postings[i+1] - best[document]; gain > 0 {
					scores[document] += gain
					best[document] += gain
				}
			}
		}
		clear(best)
	}
}

// addPairs rewards the skills that have two neighbours of the query side by side, in either order.
func addPairs(scores []int, sequence []slot) {
	seen := map[[2]*row]bool{}
	add := func(holder, other *row) {
		if seen[[2]*row{holder, other}] {
			return
		}
		seen[[2]*row{holder, other}] = true
		postings := holder.pairs[other.label]
		for i := 0; i < len(postings); i += 2 {
			scores[postings[i]] += postings[i+1] * pairUnit * fullShare
		}
	}
	for i := 1; i < len(sequence); i++ {
		for _, a := range sequence[i-1].choices {
			for _, b := range sequence[i].choices {
				add(a.row, b.row)
				add(b.row, a.row)
			}
		}
	}
}

// holders returns the skills that a key leads to.
func (r *Reader) holders(key string) (documents []int) {
	if found := r.find(key); found != nil {
		for i := 0; i < len(found.postings); i += 2 {
			documents = append(documents, found.postings[i])
		}
	}
	return documents
}

// rank returns the skills that score and pass the filter, the best first.
func (r *Reader) rank(scores []int, filter Filter) (ranked []int) {
	for document, score := range scores {
		if score > 0 {
			ranked = append(ranked, document)
		}
	}
	for _, key := range []string{tagMark + fold(filter.Tag), groupMark + filter.Group} {
		if len(key) > 1 {
			allowed := r.holders(key)
			ranked = slices.DeleteFunc(ranked, func(document int) bool {
				_, found := slices.BinarySearch(allowed, document)
				return !found
			})
		}
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(scores[b]-scores[a], a-b) })
	return ranked
}

// A match is good if it has either of these, in percent.
const (
	goodScore = 17 // Of the score that the query could give, were it no longer than longQuery words.
	goodCover = 60 // Of the query's weight, in one trigger or sentence.
	longQuery = 4
)

// isWeak reports whether the best skill matches a small part of the query.
func (r *Reader) isWeak(best int, scores []int, slots []slot) bool {
	unknown, possible := r.manifest.Unknown*fullShare, 0
	for _, s := range slots {
		// A word that was repaired may well be one that no skill has.
		if len(s.choices) > 0 && !s.isTypo {
			possible += s.choices[0].worth
		} else {
			possible += unknown
		}
	}
	return 100*scores[best] < goodScore*topLevel*min(possible, longQuery*unknown) &&
		100*nearestReason(r.card(best), slots).weight < goodCover*possible
}
