package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// The limits on a card, in characters. Every result on screen costs its download.
const (
	MaxCardReasons = 900 // All the phrases and sentences together.
	MaxCardNotFor  = 500 // All the "not for" clauses together.
	MaxCardName    = 120
)

func writeCards(documents []*Document, perFile int) (files []File, hashes []string) {
	hashes = []string{}
	for batch := range slices.Chunk(documents, perFile) {
		cards := make([]card, len(batch))
		for i, d := range batch {
			cards[i] = newCard(d)
		}
		file, hash := hashed(cardKind, len(files), marshal(cards))
		files, hashes = append(files, file), append(hashes, hash)
	}
	return files, hashes
}

// newCard spells out hidden characters, since a result shows its texts as they are.
func newCard(d *Document) card {
	c := card{
		ID: d.ID, Page: d.Page, Group: text.Visible(d.Group), Tags: d.Tags, Deprecated: d.Deprecated,
		Summary: text.Visible(cmp.Or(d.Usage.Summary, text.Shorten(text.OneLine(d.Description), MaxCardNotFor))),
		NotFor:  within(MaxCardNotFor, d.Usage.NotFor),
	}
	if d.Name != d.ID {
		c.Name = text.Visible(text.Shorten(d.Name, MaxCardName))
	}
	reasons := slices.Concat(d.Usage.Phrases, d.Usage.Claims, d.Usage.When)
	c.Reasons = within(MaxCardReasons, slices.DeleteFunc(reasons, func(s string) bool { return strings.Contains(c.Summary, s) }))
	return c
}

// within returns the distinct texts that fit into a number of characters.
func within(room int, texts []string) (kept []string) {
	for _, s := range texts {
		s = text.Visible(s)
		if size := utf8.RuneCountInString(s); size <= room && !slices.Contains(kept, s) {
			kept, room = append(kept, s), room-size
		}
	}
	return kept
}
