package catalogue

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	// Braces are plain characters here. A zero byte keeps an escaped space within one field.
	asGlob := strings.NewReplacer(`\ `, "\x00", "{", `\{`, "}", `\}`)
	var ofSection []string // GitLab's "[Section] @team" owns the patterns below it that name nobody.
	for line := range strings.Lines(text.Decode(content)) {
		line, _, _ = strings.Cut(line, "#")
		switch fields := strings.Fields(asGlob.Replace(line)); {
		case len(fields) == 0:
		case strings.HasPrefix(strings.TrimPrefix(fields[0], "^"), "["):
			ofSection = handles(fields)
		default:
			rule := ownersRule{source.Pattern(strings.ReplaceAll(fields[0], "\x00", " ")), ofSection}
			if len(fields) > 1 {
				rule.owners = handles(fields[1:])
			}
			owners.rules = append(owners.rules, rule)
		}
	}
	return owners
}

func handles(words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return word[0] != '@' || strings.Contains(strings.TrimLeft(word, "@"), "@") })
}

// matches differs from a .gitignore in one way: "docs/*" stops at the files in docs.
func (r ownersRule) matches(file string) bool {
	if glob := string(r.pattern); strings.HasSuffix(glob, "/*") {
		return doublestar.MatchUnvalidated(strings.TrimPrefix(glob, "/"), file)
	}
	return r.pattern.Matches(file)
}

// of returns the owners of a file in the catalogue's folder. The last rule that matches wins.
func (o Owners) of(file string) []string {
	file = o.prefix + file
	for _, rule := range slices.Backward(o.rules) {
		if rule.matches(file) {
			return rule.owners
		}
	}
	return nil
}
