package lint

import (
	"encoding/binary"
	"math/bits"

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
	// Eight bytes are counted at once. The high bit marks a byte that is not
	// ASCII, and the bit below it too the first byte of a character.
	const highBits = 0x8080808080808080
	ascii, others := len(content), 0
	for ; len(content) > 0; content = content[min(len(content), 8):] {
		if len(content) < 8 {
			content = append(make([]byte, 8-len(content), 8), content...)
		}
		word := binary.LittleEndian.Uint64(content)
		ascii -= bits.OnesCount64(word & highBits)
		others += bits.OnesCount64(word & (word << 1) & highBits)
	}
	return (ascii+3)/4 + others
}
