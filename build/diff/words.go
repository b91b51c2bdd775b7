package diff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillmanac/skillmanac/build/text"
)

const (
	// minLikeness is the share of two texts that must be the same for marks on
	// their words to help more than they clutter.
	minLikeness = 0.4
	// lookAhead is how many added lines are tried as a removed line's counterpart.
	lookAhead = 8
)

// A Piece is a run of words that is in both texts, or in one.
type Piece struct {
	Kind Kind
	Text string
}

// Words returns an inline diff of two short texts, by word and in CJK text by
// character. Texts that have little in common, or are past [MaxWordBytes], give
// one removed piece and one added piece.
func Words(before, after string) []Piece {
	if before == after {
		return appendPiece(nil, Same, before)
	}
	if max(len(before), len(after)) <= MaxWordBytes {
		if pieces, common := comparePassages(newPassage(before), newPassage(after)); common > 0 {
			return pieces
		}
	}
	return appendPiece(appendPiece(nil, Removed, before), Added, after)
}

func appendPiece(pieces []Piece, kind Kind, s string) []Piece {
	if s == "" {
		return pieces
	}
	return append(pieces, Piece{kind, s})
}

// A passage is a text cut into words, runs of spaces, and single characters of
// CJK text and punctuation.
type passage struct {
	text   string
	tokens []string
	starts []int    // Where each token starts, and then the text's length.
	sorted []string // The tokens that are not spaces.
	weight int      // Their length.
}

func newPassage(s string) *passage {
	const other, word, space = 0, 1, 2
	p := &passage{text: s, starts: make([]int, 0, len(s)/3+2)}
	class, previous := other, rune(0)
	for i, r := range s {
		next := other
		switch {
		case i > 0 && r >= 0x300 && (unicode.IsMark(r) || r == '\u200d' || previous == '\u200d' || r >= 0x1F3FB && r <= 0x1F3FF):
			previous = r
			continue // An accent, or a part of an emoji, stays with what it modifies.
		case unicode.IsSpace(r):
			next = space
		case (unicode.IsLetter(r) || unicode.IsDigit(r)) && !text.IsCJK(r):
			next = word
		}
		if next == other || next != class {
			p.starts = append(p.starts, i)
		}
		class, previous = next, r
	}
	p.starts = append(p.starts, len(s))
	p.tokens = make([]string, len(p.starts)-1)
	p.sorted = make([]string, 0, len(p.tokens))
	for i := range p.tokens {
		if p.tokens[i] = p.between(i, i+1); !isBlank(p.tokens[i]) {
			p.sorted = append(p.sorted, p.tokens[i])
			p.weight += len(p.tokens[i])
		}
	}
	slices.Sort(p.sorted)
	return p
}

func (p *passage) between(start, end int) string { return p.text[p.starts[start]:p.starts[end]] }

func isBlank(s string) bool { return strings.TrimSpace(s) == "" }

// share returns how much of two texts of weights a and b is what both have.
func share(common, a, b int) float64 { return float64(2*common) / float64(max(a+b, 1)) }

// likeness returns the share of two passages' words that both have, in any order.
func likeness(a, b *passage) float64 {
	if share(min(a.weight, b.weight), a.weight, b.weight) < minLikeness {
		return 0 // This keeps one long line from being read once for each short one.
	}
	common := 0
	for x, y := a.sorted, b.sorted; len(x) > 0 && len(y) > 0; {
		switch order := strings.Compare(x[0], y[0]); {
		case order < 0:
			x = x[1:]
		case order > 0:
			y = y[1:]
		default:
			common, x, y = common+len(x[0]), x[1:], y[1:]
		}
	}
	return share(common, a.weight, b.weight)
}

// comparePassages returns the pieces of two passages and the weight of the words
// that they share, or nothing if that is too little for the pieces to help.
func comparePassages(a, b *passage) (pieces []Piece, common int) {
	// Changes with only a space between them read better as one.
	edits := joinEdits(align(a.tokens, b.tokens), func(start, end int) bool { return isBlank(a.between(start, end)) })
	common, done := a.weight, 0
	for _, e := range edits {
		pieces = appendPiece(pieces, Same, a.between(done, e.oldStart))
		pieces = appendPiece(pieces, Removed, a.between(e.oldStart, e.oldEnd))
		pieces = appendPiece(pieces, Added, b.between(e.newStart, e.newEnd))
		for _, token := range a.tokens[e.oldStart:e.oldEnd] {
			if !isBlank(token) {
				common -= len(token)
			}
		}
		done = e.oldEnd
	}
	// A text that was only added to, or only cut, is clear however much changed.
	if common < min(a.weight, b.weight) && share(common, a.weight, b.weight) < minLikeness {
		return nil, 0
	}
	return appendPiece(pieces, Same, a.between(done, len(a.tokens))), common
}

// markWords marks the words in which some removed lines differ from the lines
// added in their place.
func markWords(removed, added []Line) {
	if len(removed) == 0 || len(added) == 0 {
		return
	}
	before, after := passages(removed), passages(added)
	kept := markPairs(removed, added, before, after)
	if len(removed)+len(added) > 2 {
		markRewrapped(removed, added, before, after, kept)
	}
}

// markPairs pairs removed lines with the added lines most like them, in order,
// and marks each pair. It returns the weight of the words that pairs share.
func markPairs(removed, added []Line, before, after []*passage) (kept int) {
	next := 0
	for i, a := range before {
		best, score := -1, 0.0
		for j := next; j < min(next+lookAhead, len(after)); j++ {
			if s := likeness(a, after[j]); s >= minLikeness && s > score {
				best, score = j, s
			}
		}
		switch {
		case len(before) == 1 && len(after) == 1:
			best = 0
		case best < 0:
			// Slide on, so that pairs are found again after a long rewrite.
			next = max(next, i-len(before)+min(len(before), len(after))-lookAhead/2)
			continue
		case i+1 < len(before) && likeness(before[i+1], after[best]) > score && best == len(after)-len(before)+i+1:
			continue // The next line has the better claim, and is in the right place.
		}
		if pieces, common := comparePassages(a, after[best]); common > 0 {
			removed[i].Spans, added[best].Spans = spans(pieces, Removed), spans(pieces, Added)
			kept += common
		}
		next = best + 1
	}
	return kept
}

// passages cuts up lines. One past MaxWordBytes is left empty, and so like nothing.
func passages(lines []Line) []*passage {
	all := make([]*passage, len(lines))
	for i, line := range lines {
		content := line.Spans[0].Text
		if len(content) > MaxWordBytes {
			content = ""
		}
		all[i] = newPassage(content)
	}
	return all
}

// spans returns the side of pieces that has changes of the given kind.
func spans(pieces []Piece, kind Kind) []Span {
	var out []Span
	for _, p := range pieces {
		switch last := len(out) - 1; {
		case p.Kind == Same && last >= 0 && !out[last].Changed:
			out[last].Text += p.Text
		case p.Kind == Same || p.Kind == kind:
			out = append(out, Span{p.Text, p.Kind == kind})
		}
	}
	return out
}
