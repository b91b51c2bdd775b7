package diff

const (
	// minGain is how many times more text must be found across line ends than in
	// pairs of lines, which are the clearer view of a list or a table.
	minGain = 1.15
	// minRun is the least weight of shared words that is taken for more than chance.
	minRun = 6
)

// A flow is the words of some lines, whatever spaces and line ends lie between.
type flow struct {
	words  []string
	weight int
}

func newFlow(lines []*passage) (f flow) {
	for _, line := range lines {
		for _, token := range line.tokens {
			if !isBlank(token) {
				f.words = append(f.words, token)
			}
		}
		f.weight += line.weight
	}
	return f
}

func (f flow) weightOf(start, end int) (weight int) {
	for _, word := range f.words[start:end] {
		weight += len(word)
	}
	return weight
}

// markRewrapped compares the lines as two flows, so that a word that only moved
// to the next line is no change. It replaces the marks of pairs of lines, which
// shared the given weight, if it does clearly better.
func markRewrapped(removed, added []Line, before, after []*passage, paired int) {
	a, b := newFlow(before), newFlow(after)
	helps := func(common int) bool {
		return float64(common) > minGain*float64(paired) && share(common, a.weight, b.weight) >= minLikeness
	}
	if max(a.weight, b.weight) > MaxWordBytes || !helps(min(a.weight, b.weight)) {
		return
	}
	edits := joinEdits(align(a.words, b.words), func(start, end int) bool { return a.weightOf(start, end) < minRun })
	gone, come := make([]bool, len(a.words)), make([]bool, len(b.words))
	common := a.weight
	for _, e := range edits {
		for i := e.oldStart; i < e.oldEnd; i++ {
			gone[i] = true
		}
		for j := e.newStart; j < e.newEnd; j++ {
			come[j] = true
		}
		common -= a.weightOf(e.oldStart, e.oldEnd)
	}
	if helps(common) {
		markFlow(removed, before, gone)
		markFlow(added, after, come)
	}
}

// markFlow marks the words of a flow that have changed, and the spaces between two
// of them on one line.
func markFlow(lines []Line, passages []*passage, changed []bool) {
	for i, p := range passages {
		var spans []Span
		from, marked := 0, false
		cut := func(at int) {
			if at > from {
				spans = append(spans, Span{p.between(from, at), marked})
			}
			from, marked = at, !marked
		}
		afterWord := 0
		for t, token := range p.tokens {
			if isBlank(token) {
				continue
			}
			if changed[0] && !marked {
				cut(t)
			} else if !changed[0] && marked {
				cut(afterWord)
			}
			changed, afterWord = changed[1:], t+1
		}
		if marked {
			cut(afterWord)
		}
		if cut(len(p.tokens)); spans != nil {
			lines[i].Spans = spans
		}
	}
}
