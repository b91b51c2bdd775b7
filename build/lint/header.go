package lint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

const maxCompatibilityLength = 500

func (c *checker) header() {
	c.mainFile()
	c.syntax()
	c.name()
	c.description()
	c.values()
	c.keys()
}

func (c *checker) mainFile() {
	if c.Authored != skill.MainFile && c.Authored != skill.YAMLFile {
		c.report("main-file-case", wholeSkill, fmt.Sprintf("the file is named %s, which agents on Linux do not find", text.Quote(c.Authored)),
			"rename it with: git mv "+c.Authored+" SKILL.md")
	}
	if main, _ := c.Files.Find(skill.MainFile); text.HasBOM(main.Data) {
		c.report("byte-order-mark", wholeSkill, `the file starts with a byte order mark, so readers that expect "---" first miss the header`,
			`save it as "UTF-8" rather than "UTF-8 with BOM", or run check --fix`)
	}
	if c.Opening > 1 {
		c.report("header-not-first", mainLine(c.Opening), "blank lines come before the header"+c.drops(clients.HeaderNotFound),
			`remove them, so that the file starts with "---"`)
	}
}

func (c *checker) syntax() {
	for _, repair := range c.Repairs {
		message, hint := explainRepair(repair)
		c.report("yaml-invalid", mainLine(repair.Line), message+c.drops(clients.YAMLInvalid), hint)
	}
	for _, field := range c.Header.Repeated() {
		c.report("key-repeated", mainLine(field.Line),
			fmt.Sprintf("the key %s is repeated", text.Quote(field.Key))+c.drops(clients.YAMLInvalid), "keep one of the values")
	}
	if reason, found := c.unexplained(clients.YAMLInvalid); found {
		c.report("yaml-invalid", mainLine(reason.Line), "the header is not valid YAML 1.2"+c.drops(clients.YAMLInvalid),
			`indent each further line of a quoted or bracketed value more than its key, and put a space before a "#" comment`)
	}
}

func explainRepair(repair skill.Repair) (message, hint string) {
	subject := "the value of " + text.Quote(repair.Key) + " is not valid YAML: "
	inQuotes := "put the value in double quotes"
	if canQuote(repair) {
		inQuotes += ", or run check --fix"
	}
	switch {
	case repair.Key == "":
		return "the header is not valid YAML: " + text.Shorten(repair.Cause, maxCause), `write each entry as "key: value"`
	case repair.SpacelessColon:
		return fmt.Sprintf(`the key %s is not followed by ":" and a space, so the header is not valid YAML`, text.Quote(repair.Key)),
			"write " + text.Quote(repair.Key+": ") + " with an ASCII colon, or indent the line if it continues the value above"
	case repair.StructuredValue && strings.ContainsAny(repair.Text, "：，"):
		return subject + text.Shorten(repair.Cause, maxCause), `check its indentation, and use the ASCII ":" and "," for YAML's own punctuation, not "：" and "，"`
	case repair.StructuredValue:
		return subject + text.Shorten(repair.Cause, maxCause), `check its indentation and brackets, and put quotes around text that holds ": "`
	case strings.HasPrefix(repair.Cause, "mapping values"):
		return subject + `it holds a ":" that YAML takes for the end of a key`, inQuotes
	case repair.Text != "" && strings.ContainsRune("`@%*&!", rune(repair.Text[0])):
		return subject + "an unquoted value cannot start with " + text.Quote(repair.Text[:1]), inQuotes
	}
	return subject + text.Shorten(repair.Cause, maxCause), inQuotes
}

func (c *checker) description() {
	field, _ := c.Header.Field("description")
	if comment := field.Value.Comment; comment != "" {
		c.report("description-cut", mainLine(field.Line),
			fmt.Sprintf("the description is cut short, because YAML takes %s for a comment", text.Quote(comment)),
			"put the whole description in double quotes, or move the comment to a line of its own")
	}
	if length := utf8.RuneCountInString(c.Description); length > clients.MaxDescriptionLength {
		c.report("description-too-long", mainLine(field.Line),
			fmt.Sprintf("the description has %d characters; the limit is %d", length, clients.MaxDescriptionLength),
			"keep what it does and when to use it, and move the rest into the body")
	}
}

// values checks the types that the specification gives its keys.
func (c *checker) values() {
	for _, field := range c.Header.Fields {
		value, at := field.Value, mainLine(field.Line)
		isNested := value.Kind == data.List || value.Kind == data.Map
		switch {
		case c.isRepaired(field):
		case field.Key == "description" && value.Kind != data.String && value.Kind != data.Null:
			c.report("value-type", at, "YAML reads the description as "+kindName(value)+c.drops(clients.DescriptionNotText),
				"put it in double quotes")
		case (field.Key == "license" || field.Key == "compatibility") && isNested:
			c.report("value-type", at, fmt.Sprintf("%s is %s, not text", field.Key, kindName(value)), "write it as one line of text")
		case field.Key == "compatibility":
			c.compatibility(at, value.Text)
		case field.Key == "metadata" && value.Kind != data.Map && value.Kind != data.Null:
			c.report("value-type", at, "metadata is "+kindName(value)+", not a map", `write indented "key: value" lines under it, each with an ASCII colon and a space`)
		case field.Key == "metadata":
			c.flatMetadata(value)
		case field.Key == "allowed-tools" && isNested && c.wantsPortability():
			c.report("value-not-flat", at, "allowed-tools is "+kindName(value)+"; the specification wants text",
				"write the tools on one line, with spaces between them")
		}
	}
}

func (c *checker) isRepaired(field data.Field) bool {
	_, found := slices.BinarySearchFunc(c.Repairs, field.Line, func(r skill.Repair, line int) int { return r.Line - line })
	return found
}

func (c *checker) wantsPortability() bool { return c.in.Advice || c.in.Profile == SpecProfile }

func (c *checker) compatibility(at place, value string) {
	switch length := utf8.RuneCountInString(strings.TrimSpace(value)); {
	case length == 0:
		c.report("compatibility-length", at, "compatibility is empty", "say what the skill needs, or remove the key")
	case length > maxCompatibilityLength:
		c.report("compatibility-length", at, fmt.Sprintf("compatibility has %d characters; the limit is %d", length, maxCompatibilityLength),
			"move the details into the body")
	}
}

func (c *checker) flatMetadata(metadata data.Node) {
	nested := slices.DeleteFunc(slices.Clone(metadata.Fields), func(f data.Field) bool {
		return f.Value.Kind != data.List && f.Value.Kind != data.Map
	})
	if len(nested) > 0 && c.wantsPortability() {
		c.report("value-not-flat", mainLine(nested[0].Line),
			"metadata holds lists or maps where the specification wants text: "+clients.ListKeys(nested),
			`write a list as "a, b", unless a client that you use reads the nested form`)
	}
}

func kindName(value data.Node) string {
	return map[data.Kind]string{
		data.String: "text", data.Number: "a number", data.Bool: "true or false", data.List: "a list", data.Map: "a map",
	}[value.Kind]
}

// ownKeys are the top-level keys that skillmanac reads and no client does.
var ownKeys = []string{
	"version", "category", "owner", "owners", "maintainer", "maintainers", "author", "authors", "tags", "triggers", "trigger",
	"when-to-use", "required-tools", "forbidden-tools", "replaced-by", "replaced_by", "superseded-by", "superseded_by",
	"draft", "internal", "status", "deprecated", "changelog", "requires", "depends-on", "depends_on", "dependencies",
}

// lookalikeKeys are words in their own right that lie near a known key.
var lookalikeKeys = []string{"agents", "models", "mode", "content", "contact", "path", "names", "categories", "versions", "required", "stats"}

func (c *checker) keys() {
	known := slices.Concat(clients.Keys(), ownKeys)
	present := map[string]bool{}
	for _, field := range c.Header.Fields {
		present[field.Key] = true
	}
	var extra []data.Field
	for _, field := range clients.ExtraKeys(c.Header) {
		if first, _ := utf8.DecodeRuneInString(field.Key); unicode.IsSpace(first) {
			c.report("key-misspelt", mainLine(field.Line),
				fmt.Sprintf("the key %s is indented with %U, which YAML takes for a part of the key", text.Quote(strings.TrimSpace(field.Key)), first),
				"indent with ASCII spaces")
			continue
		}
		if !slices.Contains(known, field.Key) && !slices.Contains(lookalikeKeys, field.Key) {
			if meant, isTypo := text.Nearest(field.Key, known); isTypo && !present[meant] {
				c.report("key-misspelt", mainLine(field.Line), fmt.Sprintf("nothing reads the key %s", text.Quote(field.Key)),
					fmt.Sprintf("did you mean %s?", text.Quote(meant)))
				continue
			}
		}
		extra = append(extra, field)
	}
	if len(extra) > 0 && c.wantsPortability() {
		c.report("key-not-in-spec", mainLine(extra[0].Line),
			"claude.ai and the Skills API refuse keys outside the specification: "+clients.ListKeys(extra),
			`move them under "metadata", unless a client that you use reads them at the top`)
	}
}
