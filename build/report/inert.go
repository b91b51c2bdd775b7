package report

import (
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
)

// commandOpenings replaces what GitHub's and Azure's runners take for a command
// anywhere in a line of a log.
func commandOpenings(github, azure string) *strings.Replacer {
	return strings.NewReplacer("##[", github, "##vso[", azure)
}

var (
	brokenOpenings = commandOpenings("##<U+005B>", "##vso<U+005B>")
	oneLine        = strings.NewReplacer("\n", "<U+000A>", "\t", "    ")
)

// inert returns an author's text as one visible line that holds no command,
// provided that something else starts the line.
func inert(s string) string {
	return brokenOpenings.Replace(oneLine.Replace(text.Visible(s)))
}

// Line returns text that may hold an author's as one whole line, safe for a
// terminal and for a CI log, where "::" opens a command even after spaces.
func Line(s string) string {
	s = inert(s)
	if strings.HasPrefix(strings.TrimSpace(s), "::") {
		return strings.Replace(s, ":", "<U+003A>", 1)
	}
	return s
}
