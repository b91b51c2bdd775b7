package config

import (
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/changelog"
	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/text"
)

// Vocabulary holds the names that later stages define.
type Vocabulary struct {
	Rules     []string
	Blocking  []string // The rules that no setting changes.
	Analysers []string
}

// choices returns the values that pass the named check, or nil if it is not a choice.
func (v Vocabulary) choices(check string) []string {
	return map[string][]string{
		"interface": {"en", "zh"},
		"profile":   {"default", "spec"},
		"level":     {"off", "advice", "warning", "error"},
		"analyser":  v.Analysers,
		"rule":      v.Rules,
	}[check]
}

// forms are the checks on text that is not a choice.
var forms = map[string]struct {
	accepts func(string) bool
	wanted  string
}{
	"url":         {func(s string) bool { _, err := BaseURL(s); return err == nil }, "an address such as https://team.github.io/skills"},
	"link":        {isLink, "an address that starts with https://, http:// or mailto:"},
	"colour":      {matches(`^#([0-9a-fA-F]{3}){1,2}$`), `a colour in quotes, such as "#0b6e4f"`},
	"fingerprint": {matches(`^[0-9a-f]{16}$`), "the 16 hex digits that check prints, never the secret itself"},
	"pattern":     {isPattern, `one pattern after each "- ", such as "skills/draft-*", with ASCII punctuation, forward slashes and no leading "!"`},
	"marketplace": {isMarketplace, "lower-case letters, digits and single hyphens, and no name that Claude Code reserves"},
}

func matches(pattern string) func(string) bool {
	return func(s string) bool { return regexp.MustCompile(pattern).MatchString(s) }
}

// isPattern also refuses a mistyped list. As one pattern it would match nothing,
// and all that it names would be published.
func isPattern(s string) bool {
	outsideBraces, _, _ := strings.Cut(s, "{")
	return s != "" && source.IsPattern(s) && !strings.HasPrefix(s, "-") &&
		!strings.ContainsAny(s, "，、；“”‘’［］＊／－") && !strings.ContainsAny(outsideBraces, ",;")
}

func isMarketplace(s string) bool { return skill.IsPortableName(s) && !IsReservedMarketplace(s) }

// IsReservedMarketplace reports whether Claude Code keeps a marketplace's name
// for its maker, although the name does not say so.
func IsReservedMarketplace(name string) bool {
	return slices.Contains([]string{
		"agent-skills", "knowledge-work-plugins", "life-sciences", "healthcare", "financial-services-plugins", "first-party-plugins",
	}, name)
}

func isLink(s string) bool {
	parsed, err := url.Parse(s)
	return err == nil && parsed.User == nil &&
		(parsed.Scheme == "mailto" || (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "")
}

// BaseURL checks the address of a site and returns it ending in a slash.
func BaseURL(address string) (string, error) {
	parsed, err := url.Parse(address)
	if err != nil || !isLink(address) || parsed.Host == "" || strings.ContainsAny(address, "?#") {
		return "", errors.New("a site's address looks like https://team.github.io/skills, with no password, query or fragment")
	}
	return strings.TrimRight(parsed.String(), "/") + "/", nil
}

// Parse reads the content of skillmanac.yaml, and returns every mistake in it.
func Parse(content []byte, vocabulary Vocabulary) (Settings, []diag.Diagnostic) {
	settings, r := Default(), reader{Vocabulary: vocabulary}
	decoded := text.Decode(content)
	document, err := data.ParseYAML(decoded, 1)
	if err != nil {
		r.fail(err.Line, "the file is not valid YAML: "+err.Cause,
			`write "key: value" with an ASCII colon and a plain space (not a no-break or full-width one), indent with spaces, and quote values that hold ": " or start with "*"`)
		return settings, r.mistakes
	}
	if line := unreadFrom(decoded); line > 0 {
		r.fail(line, "this line ends the YAML document, so the settings after it would not be read", "remove it")
	}
	for _, field := range document.Repeated() {
		r.fail(field.Line, fmt.Sprintf("%q is set twice", field.Key), "merge the two, or remove one")
	}
	r.read(reflect.ValueOf(&settings).Elem(), document, "the settings", "")
	settings.Lines = map[string]int{}
	for _, field := range document.Fields {
		settings.Lines[field.Key] = field.Line
	}
	diag.Sort(r.mistakes)
	return settings, r.mistakes
}

// unreadFrom returns the line of a "---" or "..." that has settings after it and
// does not open the file, or 0.
func unreadFrom(yaml string) int {
	begun, end := false, 0
	for i, line := range strings.Split(yaml, "\n") {
		line, _, _ = strings.Cut(line, "#")
		switch line = strings.TrimRight(line, " \t"); {
		case line == "" || line[0] == '%':
		case begun && (line == "---" || line == "..."):
			end = i + 1
		case end > 0:
			return end
		default:
			begun = true
		}
	}
	return 0
}

// Mistake returns the diagnostic for a line of the settings.
func Mistake(line int, message, hint string) diag.Diagnostic {
	return diag.Diagnostic{Rule: "settings", Severity: diag.Error, Path: File, Line: max(line, 1), Message: message, Hint: hint}
}

type reader struct {
	Vocabulary
	mistakes []diag.Diagnostic
}

func (r *reader) fail(line int, message, hint string) {
	r.mistakes = append(r.mistakes, Mistake(line, message, hint))
}

func (r *reader) read(into reflect.Value, node data.Node, name string, tag reflect.StructTag) {
	isMap := into.Kind() == reflect.Map || into.Kind() == reflect.Struct && into.Type() != reflect.TypeFor[time.Time]()
	switch {
	case node.Kind == data.Null && tag.Get("is") == "colour":
		r.fail(node.Line, name+` is empty, because "#" starts a comment`, "write "+forms["colour"].wanted)
	case node.Kind == data.Null:
	case isMap && node.Kind != data.Map:
		r.fail(node.Line, name+" must be keys with values", `write "key: value" on each line, with an ASCII colon and a space`)
	case into.Kind() == reflect.Map:
		r.readMap(into, node, tag)
	case isMap:
		r.readStruct(into, node)
	case into.Kind() == reflect.Slice:
		items := node.Items
		if node.Kind != data.List {
			items = []data.Node{node}
		}
		for _, item := range items {
			value := reflect.New(into.Type().Elem()).Elem()
			if r.read(value, item, "each entry of "+name, tag); item.Kind != data.Null {
				into.Set(reflect.Append(into, value))
			}
		}
	case !node.IsScalar():
		r.fail(node.Line, name+" must be a single value", `put quotes around text that holds ": " or starts with "[" or "{"`)
	default:
		r.readScalar(into, strings.TrimSpace(node.Text), node.Line, name, tag.Get("is"))
	}
}

func (r *reader) readStruct(into reflect.Value, node data.Node) {
	var keys []string
	for field, value := range into.Fields() {
		if key := field.Tag.Get("key"); key != "" {
			keys = append(keys, key)
			given, found := node.Field(key)
			if found {
				r.read(value, given.Value, strconv.Quote(key), field.Tag)
			}
			if field.Tag.Get("required") != "" && given.Value.Kind == data.Null {
				r.fail(node.Line, fmt.Sprintf("%q is missing", key), "add it to this entry")
			}
		}
	}
	for _, field := range node.Fields {
		r.choose(field.Key, keys, field.Line, "a setting")
	}
}

func (r *reader) readMap(into reflect.Value, node data.Node, tag reflect.StructTag) {
	into.Set(reflect.MakeMap(into.Type()))
	for _, field := range node.Fields {
		value := reflect.New(into.Type().Elem()).Elem()
		if value.Kind() == reflect.String && slices.Contains(r.Blocking, field.Key) {
			r.fail(field.Line, fmt.Sprintf("the level of %q cannot be set, since it means that something cannot be published", field.Key),
				"remove this line, and follow the hint that check gives")
		} else if value.Kind() == reflect.String {
			r.choose(field.Key, r.choices(tag.Get("keys")), field.Line, "a "+tag.Get("keys"))
		}
		if r.read(value, field.Value, strconv.Quote(field.Key), tag); !value.IsZero() {
			into.SetMapIndex(reflect.ValueOf(field.Key), value)
		}
	}
}

func (r *reader) readScalar(into reflect.Value, value string, line int, name, check string) {
	switch into.Interface().(type) {
	case int:
		number, err := strconv.ParseUint(value, 10, 31)
		if into.SetInt(int64(number)); err != nil {
			r.fail(line, name+" must be a whole number", "write 0 or more, in ASCII digits")
		}
	case time.Time:
		date, ok := changelog.ParseDate(value)
		if into.Set(reflect.ValueOf(date)); !ok {
			r.fail(line, fmt.Sprintf("%q is not a date, or its day and month could be either way round", value), "write it as 2026-03-31")
		}
	default:
		if check == "interface" { // People write zh-CN, zh_Hans and en-US.
			value, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(value), "_", "-"), "-")
		}
		into.SetString(value)
		if form, isForm := forms[check]; isForm && !form.accepts(value) {
			r.fail(line, name+" has a value of the wrong form", "write "+form.wanted)
		} else if choices := r.choices(check); choices != nil {
			r.choose(value, choices, line, "a value of "+name)
		}
	}
}

func (r *reader) choose(word string, choices []string, line int, what string) {
	const listable = 6
	if slices.Contains(choices, word) {
		return
	}
	nearest, _ := text.Nearest(word, choices)
	hint := fmt.Sprintf("did you mean %q?", nearest)
	if len(choices) <= listable {
		hint += " The choices are " + strings.Join(choices, ", ")
	}
	r.fail(line, fmt.Sprintf("%q is not %s", text.Shorten(word, 60), what), hint)
}
