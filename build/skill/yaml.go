package skill

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/text"
)

// IsSkillYAML reports whether a skill.yaml is meant as a skill: it has a name
// and a description, or "skill_name", which no other tool's file of that name uses.
func IsSkillYAML(content []byte) bool {
	document, _, err := parseForgiving(text.Decode(content), 1)
	_, hasSkillName := document.Field("skill_name")
	_, hasName := document.Field("name")
	_, hasDescription := document.Field("description")
	return err != nil || hasSkillName || hasName && hasDescription
}

// convertYAML replaces Text, a skill.yaml, with the SKILL.md that says the same.
// That file goes into archives whose digests clients pin, so its wording is a
// format: a change to it changes the digest of every release.
func (s *Skill) convertYAML() {
	document, repairs, err := parseForgiving(s.Text, 1)
	if err != nil {
		s.fail("header-too-large", err.Line, "the file cannot be read: "+err.Cause, "move this data into a file of its own")
		return
	}
	for _, repair := range repairs {
		if repair.Key == "" || repair.StructuredValue {
			_, cause := data.ParseYAML(s.Text, 1)
			cause = cmp.Or(cause, &data.SyntaxError{Line: repair.Line, Cause: repair.Cause})
			s.fail("skill-yaml-invalid", cause.Line, "the file is not valid YAML: "+cause.Cause,
				`check the indentation, and put quotes around values that hold ": "`)
			return
		}
	}
	var c converter
	c.header(document)
	c.body(document)
	s.Text, s.authoredLines = c.String(), c.lines
	generated := File{Path: MainFile, Data: []byte(s.Text), Size: int64(len(s.Text))}
	generated.ID = fmt.Sprintf("%x", sha256.Sum256(generated.Data))
	s.Files = Sorted(append(slices.Clone(s.Files), generated))
}

// converter writes a SKILL.md and remembers where each line came from.
type converter struct {
	strings.Builder
	lines []int
}

func (c *converter) line(from int, s string) {
	c.WriteString(s + "\n")
	for range 1 + strings.Count(s, "\n") {
		c.lines = append(c.lines, from)
	}
}

func yamlName(document data.Node) data.Node {
	if name := document.Get("name"); name.Text != "" {
		return name
	}
	return document.Get("skill_name")
}

// header writes only the specification's keys, so that every client accepts
// the result. All other facts become strings under "metadata".
func (c *converter) header(document data.Node) {
	c.line(1, "---")
	c.key("name", yamlName(document), " ")
	metadata := slices.Clone(document.Get("metadata").Fields)
	last := map[string]int{}
	for i, field := range document.Fields {
		last[field.Key] = i
	}
	for i, field := range document.Fields {
		if last[field.Key] != i {
			continue
		}
		switch field.Key {
		case "description", "license", "compatibility", "allowed-tools":
			field.Value.Line = field.Line
			c.key(field.Key, field.Value, " ")
		case "name", "skill_name", "metadata", "steps", "output_format":
		case "trigger":
			phrases := data.Node{Kind: data.String, Line: field.Line, Text: strings.Join(triggers(field.Value), "\n") + "\n"}
			metadata = append(metadata, data.Field{Key: "trigger", Value: phrases})
		case "tool_dependencies":
			metadata = append(metadata,
				data.Field{Key: "required-tools", Value: field.Value.Get("required")},
				data.Field{Key: "forbidden-tools", Value: field.Value.Get("forbidden")})
		default:
			metadata = append(metadata, field)
		}
	}
	written := map[string]bool{}
	for _, field := range metadata {
		if written[field.Key] || strings.TrimSpace(field.Value.String()) == "" {
			continue
		}
		if len(written) == 0 {
			c.line(field.Value.Line, "metadata:")
		}
		written[field.Key] = true
		if !IsPortableName(strings.ReplaceAll(field.Key, "_", "-")) {
			field.Key = data.Quote(field.Key)
		}
		c.key("  "+field.Key, field.Value, ", ")
	}
	c.line(1, "---")
}

func (c *converter) key(key string, value data.Node, separator string) {
	flat := value.String()
	if len(value.Items) == len(value.Strings()) && value.Kind == data.List {
		flat = strings.Join(value.Strings(), separator)
	}
	c.line(value.Line, key+": "+data.Quote(flat))
}

func (c *converter) body(document data.Node) {
	name, description := yamlName(document), document.Get("description")
	c.line(name.Line, "\n# "+text.OneLine(name.Text))
	c.line(description.Line, "\n"+strings.TrimSpace(description.String()))
	when := document.Get("trigger")
	if when.Kind == data.Map {
		when = when.Get("intent")
	}
	chinese := strings.ContainsFunc(description.Text, text.IsCJK)
	for _, section := range []struct {
		english, chinese string
		value            data.Node
		write            func(data.Node)
	}{
		{"When to use", "使用场景", when, c.outline},
		{"Context required", "所需信息", document.Get("trigger", "context_required"), c.outline},
		{"Steps", "步骤", document.Get("steps"), c.steps},
		{"Output format", "输出格式", document.Get("output_format"), c.outline},
		{"Required tools", "所需工具", document.Get("tool_dependencies", "required"), c.outline},
		{"Forbidden tools", "禁用工具", document.Get("tool_dependencies", "forbidden"), c.outline},
	} {
		if section.value.Text == "" && len(section.value.Items)+len(section.value.Fields) == 0 {
			continue
		}
		title := section.english
		if chinese {
			title = section.chinese
		}
		c.line(section.value.Line, "\n## "+title+"\n")
		section.write(section.value)
	}
}

func (c *converter) steps(steps data.Node) {
	if steps.Kind != data.List {
		c.outline(steps)
		return
	}
	for i, step := range steps.Items {
		marker := fmt.Sprintf("%d. ", i+1)
		var title []string
		var details data.Node
		for _, field := range step.Fields {
			switch {
			case field.Key == "step" && field.Value.Kind == data.Number:
			case (field.Key == "step" || field.Key == "action") && field.Value.IsScalar():
				title = append(title, strings.TrimSpace(field.Value.Text))
			default:
				details.Fields = append(details.Fields, field)
			}
		}
		if step.Kind != data.Map {
			title = []string{step.String()}
		}
		c.item(step.Line, "", marker, strings.Join(title, ": "))
		c.nested(details, strings.Repeat(" ", len(marker)))
	}
}

// outline writes text as it is, and structured data as a nested list.
func (c *converter) outline(value data.Node) {
	if value.IsScalar() {
		c.line(value.Line, strings.TrimSpace(value.Text))
	}
	c.nested(value, "")
}

func (c *converter) nested(value data.Node, indent string) {
	for _, item := range value.Items {
		c.item(item.Line, indent, "- ", item.String())
	}
	for _, field := range value.Fields {
		c.item(field.Line, indent, "- ", field.Key+": "+field.Value.Text)
		c.nested(field.Value, indent+"  ")
	}
}

func (c *converter) item(from int, indent, marker, content string) {
	continuation := "\n" + indent + strings.Repeat(" ", len(marker))
	c.line(from, indent+marker+strings.ReplaceAll(strings.TrimSpace(content), "\n", continuation))
}
