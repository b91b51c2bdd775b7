package catalogue

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/text"
)

// OwnersFiles are the places, from a repository's root, where forges look for
// CODEOWNERS. The first that exists counts.
var OwnersFiles = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"}

// Owners is a CODEOWNERS file. The zero Owners names nobody.
type Owners struct {
	prefix string
	rules  []ownersRule
}

type ownersRule struct {
	pattern source.Pattern
	owners  []string
}

// ParseOwners reads CODEOWNERS for a catalogue that lies at prefix in its
// repository. It keeps @handles and drops e-mail addresses.
func ParseOwners(content []byte, prefix string) Owners {
	owners := Owners{prefix: prefix}
	for line := range strings.Lines(text.Decode(content)) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) > 0 && !strings.HasPrefix(strings.TrimPrefix(fields[0], "^"), "[") {
			handles := slices.DeleteFunc(fields[1:], func(owner string) bool { return !strings.HasPrefix(owner, "@") })
			owners.rules = append(owners.rules, ownersRule{source.Pattern(fields[0]), handles})
		}
	}
	return owners
}

// of returns the owners of a file in the catalogue's folder. The last rule that matches wins.
func (o Owners) of(file string) []string {
	file = o.prefix + file
	for _, rule := range slices.Backward(o.rules) {
		if rule.pattern.Matches(file) {
			return rule.owners
		}
	}
	return nil
}
