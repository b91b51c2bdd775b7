package search

import (
	_ "embed"
	"strings"
)

// glossaryLines each hold an English word of everyday work and its Chinese
// counterparts, so that a request in one language finds a skill in the other.
//
//go:embed glossary.txt
var glossaryLines string

func (a *Analyser) loadGlossary() {
	a.glossary = map[string][]string{}
	for line := range strings.Lines(glossaryLines) {
		english, chinese, _ := strings.Cut(line, " ")
		stem := a.stem(english)
		for word := range strings.FieldsSeq(chinese) {
			pairs := split(word)
			a.addTranslation(stem, pairs...)
			// A longer word is known by its last pair: 数据库 by 据库, where 数据 is another word.
			a.addTranslation(pairs[len(pairs)-1], english)
		}
	}
}

func (a *Analyser) addTranslation(stem string, words ...string) {
	a.glossary[stem] = append(a.glossary[stem], words...)
}
