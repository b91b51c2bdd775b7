package lint

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

func (c *checker) name() {
	field, _ := c.Header.Field("name")
	at := mainLine(cmp.Or(field.Line, c.Opening))
	name := norm.NFKC.String(strings.TrimSpace(field.Value.Text))
	suggestion := cmp.Or(nameFor(c.Folder), skill.Slug(name), "what-it-does")
	if _, isNotText := c.unexplained(clients.NameNotText); isNotText || field.Value.Kind == data.List || field.Value.Kind == data.Map {
		c.report("name-invalid", at, "YAML reads the name as "+kindName(field.Value)+c.drops(clients.NameNotText), "put it in double quotes")
		return
	}
	if name == "" {
		c.report("name-missing", at, "the header has no name"+c.drops(clients.NameMissing), "add "+text.Quote("name: "+suggestion))
		return
	}
	if fault := nameFault(name); fault != "" {
		c.report("name-invalid", at, fmt.Sprintf("the name %s %s", text.Quote(c.Name), fault),
			fmt.Sprintf("write %s, in a folder of that name, and keep the title for the first heading", text.Quote("name: "+suggestion)))
		return
	}
	if name != norm.NFKC.String(c.Folder) {
		c.report("name-folder", at, fmt.Sprintf("the name %s differs from the folder, %s", text.Quote(c.Name), text.Quote(c.Folder)),
			"rename the folder or change the name")
	}
	if !skill.IsPortableName(c.Name) {
		c.report("name-not-ascii", at, fmt.Sprintf("Copilot and claude.ai refuse the name %s", text.Quote(c.Name)),
			"name the skill and its folder with a-z, 0-9 and hyphens, and keep the title for the first heading")
	}
}

// nameFault says how a normalised name breaks the specification, or returns "".
func nameFault(name string) string {
	isForeign := func(r rune) bool { return r != '-' && !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
	if i := strings.IndexFunc(name, isForeign); i >= 0 {
		r, _ := utf8.DecodeRuneInString(name[i:])
		return fmt.Sprintf("holds %q, which is not a letter, a digit or a hyphen", string(r))
	}
	switch length := utf8.RuneCountInString(name); {
	case name != strings.ToLower(name):
		return "has capital letters"
	case strings.Contains("-"+name+"-", "--"):
		return "has a hyphen at one end, or two in a row"
	case length > skill.MaxNameLength:
		return fmt.Sprintf("has %d characters; the limit is %d", length, skill.MaxNameLength)
	}
	return ""
}

// nameFor returns the valid name that suits a folder, or "" if there is none.
func nameFor(folder string) string {
	if nameFault(norm.NFKC.String(folder)) == "" {
		return folder
	}
	return skill.Slug(folder)
}
