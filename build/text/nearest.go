package text

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word most resembles, ignoring case, and
// whether it is near enough for word to be a typing mistake. Of equally near
// candidates the first wins.
func Nearest(word string, candidates []string) (nearest string, typo bool) {
	word = strings.ToLower(Shorten(word, 100))
	best := -1
	length := utf8.RuneCountInString(word)
	for _, candidate := range candidates {
		// The distance is at least the difference in length, which is far cheaper to find.
		if gap := utf8.RuneCountInString(candidate) - length; best >= 0 && max(gap, -gap) >= best {
			continue
		}
		if distance := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); best < 0 || distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest, best >= 0 && best <= min(2, len(nearest)/4)
}
