package lint

import (
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// Tokens estimates what a skill costs a model to read, by a rule of thumb: a
// token for four ASCII characters, and one for each other character.
type Tokens struct {
	Description int // With the name; it is loaded in every conversation.
	Body        int // Loaded when the skill is chosen.
	Rest        int // The other text files, read on demand.
}

func (c *checker) tokens() Tokens {
	tokens := Tokens{Description: estimate([]byte(c.Name + c.Description)), Body: estimate([]byte(c.Body))}
	for _, f := range c.Files {
		if f.Path != skill.MainFile && f.Path != c.Authored && !text.IsBinary(f.Data) {
			tokens.Rest += estimate(f.Data)
		}
	}
	return tokens
}

func estimate(content []byte) int {
	ascii, others := len(content), 0
	for _, b := range content {
		if b >= utf8.RuneSelf {
			if ascii--; utf8.RuneStart(b) {
				others++
			}
		}
	}
	return (ascii+3)/4 + others
}
