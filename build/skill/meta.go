package skill

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/text"
)

// Meta is what a header declares. Each fact but the name and the description
// may stand at the top level or under "metadata".
type Meta struct {
	Name          string // As written, or else the folder's name.
	Description   string
	Version       string
	License       string
	Compatibility string
	Category      string
	Owners        []string
	Tags          []string
	Triggers      []string // From "triggers" and "trigger.intent".
	WhenToUse     string   // From "when_to_use": prose, like the description.

	AllowedTools   []string
	RequiredTools  []string
	ForbiddenTools []string

	Hidden          bool // Marked as a draft or as internal.
	Deprecated      bool
	DeprecationNote string
	ReplacedBy      string // The name of the skill to use instead.
}

// hiddenMark finds a draft or internal mark in a header too broken to parse.
// Publishing a draft by mistake is worse than hiding a skill by mistake.
var hiddenMark = lazyRegexp(`(?i)\b(?:(?:draft|internal)["']?[ \t]*[:：][ \t]*["']?(?:true\b|yes\b|on\b|是)|status["']?[ \t]*[:：][ \t]*["']?(?:draft\b|internal\b|草稿))`)

// Declared returns the values that a header gives any of the keys, at the top
// level first and then under "metadata".
func Declared(header data.Node, keys ...string) []data.Node {
	var values []data.Node
	for _, scope := range []data.Node{header, header.Get("metadata")} {
		for _, key := range keys {
			if value := scope.Get(key); value.Kind != data.Null {
				values = append(values, value)
			}
		}
	}
	return values
}

func readMeta(header data.Node) Meta {
	first := func(keys ...string) string {
		for _, value := range Declared(header, keys...) {
			if s := strings.TrimSpace(value.Text); s != "" {
				return s
			}
		}
		return ""
	}
	all := func(split func(data.Node) []string, keys ...string) (items []string) {
		for _, value := range Declared(header, keys...) {
			items = append(items, split(value)...)
		}
		return distinct(items)
	}
	meta := Meta{
		Name:           text.OneLine(header.Get("name").Text),
		Description:    description(header.Get("description")),
		Version:        text.OneLine(first("version")),
		License:        first("license"),
		Compatibility:  first("compatibility"),
		Category:       text.OneLine(first("category")),
		Owners:         all(people, "owner", "owners", "maintainer", "maintainers"),
		Tags:           all(SplitList, "tags"),
		Triggers:       all(triggers, "triggers", "trigger"),
		WhenToUse:      strings.Join(all(data.Node.Strings, "when_to_use", "when-to-use"), "\n"),
		AllowedTools:   all(splitTools, "allowed-tools"),
		RequiredTools:  all(SplitList, "required-tools"),
		ForbiddenTools: distinct(append(all(SplitList, "forbidden-tools"), all(splitTools, "disallowed-tools")...)),
		ReplacedBy:     first("replaced-by", "replaced_by", "superseded-by", "superseded_by"),
	}
	if len(meta.Owners) == 0 {
		meta.Owners = all(people, "author", "authors")
	}
	meta.readLifeCycle(header)
	return meta
}

func (m *Meta) readLifeCycle(header data.Node) {
	metadata := header.Get("metadata")
	m.Hidden = metadata.Kind == data.String && hiddenMark().MatchString(metadata.Text)
	for _, field := range header.Fields {
		// To YAML a full-width or no-break space is a part of the key, not an indent.
		if field.Key != strings.TrimSpace(field.Key) {
			m.Hidden = m.Hidden || hiddenMark().MatchString(field.Key+": "+field.Value.Text)
		}
	}
	for _, value := range Declared(header, "draft", "internal") {
		marked, _ := value.Truth()
		m.Hidden = m.Hidden || marked
	}
	m.Deprecated = m.ReplacedBy != ""
	for _, value := range Declared(header, "status") {
		status := strings.ToLower(strings.TrimSpace(value.Text))
		m.Hidden = m.Hidden || status == "draft" || status == "internal" || status == "草稿"
		m.Deprecated = m.Deprecated || status == "deprecated"
	}
	for _, value := range Declared(header, "deprecated") {
		marked, isTruth := value.Truth()
		if !isTruth {
			m.DeprecationNote = strings.TrimSpace(value.Text)
		}
		m.Deprecated = m.Deprecated || marked || m.DeprecationNote != ""
	}
}

// description also accepts prose that YAML took for a list or a map.
func description(value data.Node) string {
	if value.IsScalar() || len(value.Items)+len(value.Fields) == 0 {
		return strings.TrimSpace(value.Text)
	}
	flow := value.String()
	return strings.TrimSpace(flow[1 : len(flow)-1])
}

// SplitList reads a YAML list, or one string that holds a list.
func SplitList(value data.Node) []string {
	if !value.IsScalar() {
		return value.Strings()
	}
	list := strings.TrimSpace(value.Text)
	if strings.HasPrefix(list, "[") && strings.HasSuffix(list, "]") {
		list = list[1 : len(list)-1]
	}
	separators := ",，、;；"
	if strings.Contains(value.Text, "\n") && !strings.HasPrefix(value.Text, "[") {
		separators = "\n"
	}
	items := splitOutsideBrackets(list, separators)
	for i, item := range items {
		items[i] = strings.Trim(item, `"'“”`)
	}
	return items
}

func splitTools(value data.Node) []string {
	if !value.IsScalar() {
		return value.Strings()
	}
	return splitOutsideBrackets(strings.Trim(strings.TrimSpace(value.Text), "[]"), ",，、 \t\n")
}

func splitOutsideBrackets(s, separators string) []string {
	depth := 0
	var items []string
	for item := range strings.FieldsFuncSeq(s, func(r rune) bool {
		switch r {
		case '(', '（':
			depth++
		case ')', '）':
			depth = max(depth-1, 0)
		}
		return (depth == 0 || r == '\n') && strings.ContainsRune(separators, r)
	}) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func triggers(value data.Node) []string {
	if value.Kind == data.Map {
		return slices.Concat(SplitList(value.Get("intent")), SplitList(value.Get("keywords")), SplitList(value.Get("phrases")))
	}
	return SplitList(value)
}

// people reads names, from a string, a list or a map with a "name".
func people(value data.Node) []string {
	if value.Kind != data.List {
		value = data.Node{Items: []data.Node{value}}
	}
	var names []string
	for _, item := range value.Items {
		names = append(names, text.OneLine(cmp.Or(item.Text, item.Get("name").Text)))
	}
	return names
}

func distinct(items []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(items, func(item string) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
