package trigger

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// lookalikes finds, beside a key of a case, what an input method or a word
// processor puts in place of the syntax. One group holds the character.
var lookalikes = sync.OnceValue(func() *regexp.Regexp {
	key := "(?:" + strings.Join(slices.Concat(listKeys, queryKeys, skillKeys, notSkillKeys, outputKeys, triggerKeys), "|") + ")"
	return regexp.MustCompile(strings.ReplaceAll(strings.Join([]string{
		`^[ -]*([\x{3000}\x{A0}])[\x{3000}\x{A0} -]*"?KEY"?:`,
		`(?:^[ \t-]*KEY|"KEY") *(：)`,
		`([“”])KEY[“”"] *[:：]`,
		`(，) *"KEY" *:`,
		`"KEY": *([“”])`,
	}, "|"), "KEY", key))
})

const wideSpaces = "\u3000\u00A0"

// blameLookalikes names the cause where a parser can only name the effect. A
// wide space is a fault even in a valid file: YAML takes it for part of the key.
func (p *parser) blameLookalikes(source string) {
	if len(p.diagnostics) == 0 && !strings.ContainsAny(source, wideSpaces) {
		return
	}
	effects := p.diagnostics
	p.diagnostics = nil
	for i, line := range strings.Split(source, "\n") {
		if match := lookalikes().FindStringSubmatch(line); match != nil {
			if mark := []rune(strings.Join(match[1:], ""))[0]; len(effects) > 0 || strings.ContainsRune(wideSpaces, mark) {
				p.fail(i+1, fmt.Sprintf(`the line has "%c" (%[1]U) in place of plain punctuation`, mark),
					"type the colons, commas, quotation marks and indentation around keys in ASCII")
			}
		}
	}
	if len(p.diagnostics) == 0 {
		p.diagnostics = effects
	}
}

// blameEncoding drops the cases of a file in an encoding that nothing announces:
// their requests would be nonsense, and would fail for no visible reason.
func (p *parser) blameEncoding(content []byte, source string) {
	if text.IsUTF16(content) || (utf8.Valid(content) && !text.IsBinary(content)) {
		return
	}
	p.cases, p.diagnostics = nil, nil
	p.fail(1+strings.Count(source[:strings.IndexAny(source, "\x00\uFFFD")], "\n"), "the file is not in UTF-8", "save it as UTF-8")
}
