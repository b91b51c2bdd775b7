package diff

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// An edit replaces a range of the old items with a range of the new ones.
type edit struct{ oldStart, oldEnd, newStart, newEnd int }

// A match is the places of one item in the old and the new sequence.
type match struct{ old, new int }

// searchDepth is how many differences go-udiff follows before it gives up and
// calls all that is left a change. That bounds its cost, but would turn a
// hundred scattered edits into one huge one.
const searchDepth = 100

// align returns the edits that turn a into b, in order. No two of them touch.
func align(a, b []string) []edit {
	head := 0
	for head < len(a) && head < len(b) && a[head] == b[head] {
		head++
	}
	for len(a) > head && len(b) > head && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	a, b = a[head:], b[head:]

	var edits []edit
	var next match
	for _, m := range append(matches(a, b), match{len(a), len(b)}) {
		if m != next {
			edits = append(edits, edit{head + next.old, head + m.old, head + next.new, head + m.new})
		}
		next = match{m.old + 1, m.new + 1}
	}
	return edits
}

// joinEdits makes one edit of neighbours that only a slight range of old items parts.
func joinEdits(edits []edit, slight func(start, end int) bool) (joined []edit) {
	for _, e := range edits {
		if last := len(joined) - 1; last >= 0 && slight(joined[last].oldEnd, e.oldStart) {
			joined[last].oldEnd, joined[last].newEnd = e.oldEnd, e.newEnd
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

// A side is the items of one sequence that the other has too. The rest can match
// nothing, so leaving them out saves the search its depth.
type side struct {
	ids    []rune // Equal items have equal ids.
	places []int  // Where each was in the whole sequence.
}

// matches returns a long common subsequence of a and b.
func matches(a, b []string) []match {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	ids, aIDs := make(map[string]rune, len(a)), make([]rune, len(a))
	for i, item := range a {
		id, seen := ids[item]
		if !seen {
			id = rune(len(ids))
			ids[item] = id
		}
		aIDs[i] = id
	}
	var x, y side
	shared := make([]bool, len(ids))
	for j, item := range b {
		if id, seen := ids[item]; seen {
			y.ids, y.places, shared[id] = append(y.ids, id), append(y.places, j), true
		}
	}
	for i, id := range aIDs {
		if shared[id] {
			x.ids, x.places = append(x.ids, id), append(x.places, i)
		}
	}

	found := search(nil, x.ids, y.ids, match{})
	if differences := len(x.ids) + len(y.ids) - 2*len(found); differences >= searchDepth {
		if pieced := searchInPieces(x.ids, y.ids, len(ids)); len(pieced) > len(found) {
			found = pieced
		}
	}
	for i, m := range found {
		found[i] = match{x.places[m.old], y.places[m.new]}
	}
	return found
}

// search appends the matches that go-udiff finds from the given places on.
func search(found []match, x, y []rune, from match) []match {
	x, y = x[from.old:], y[from.new:]
	if len(x) == 0 || len(y) == 0 {
		return found
	}
	i, j := 0, 0
	for _, d := range append(lcs.DiffRunes(x, y), lcs.Diff{Start: len(x)}) {
		for ; i < d.Start; i, j = i+1, j+1 {
			found = append(found, match{from.old + i, from.new + j})
		}
		i, j = d.End, d.ReplEnd
	}
	return found
}

// searchInPieces pins the sequences together at items that each has only once,
// as patience diff does, and searches between the pins.
func searchInPieces(x, y []rune, idCount int) []match {
	type tally struct{ inOld, inNew, place int32 }
	tallies := make([]tally, idCount)
	for _, id := range x {
		tallies[id].inOld++
	}
	for j, id := range y {
		tallies[id].inNew++
		tallies[id].place = int32(j)
	}
	var unique []match
	for i, id := range x {
		if t := tallies[id]; t.inOld == 1 && t.inNew == 1 {
			unique = append(unique, match{i, int(t.place)})
		}
	}
	var found []match
	var from match
	for _, pin := range longestRising(unique) {
		found = append(search(found, x[:pin.old], y[:pin.new], from), pin)
		from = match{pin.old + 1, pin.new + 1}
	}
	return search(found, x, y, from)
}

// longestRising returns the most matches that are in order in the new sequence too.
func longestRising(all []match) []match {
	var ends []int // ends[n] is the match with the lowest place that ends a run of n+1.
	previous := make([]int, len(all))
	for i, m := range all {
		n := sort.Search(len(ends), func(n int) bool { return all[ends[n]].new > m.new })
		if previous[i] = -1; n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	if len(ends) == 0 {
		return nil
	}
	var run []match
	for i := ends[len(ends)-1]; i >= 0; i = previous[i] {
		run = append(run, all[i])
	}
	slices.Reverse(run)
	return run
}
