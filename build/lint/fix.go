package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// Fix makes the repairs that need no judgement: it removes a byte order mark,
// quotes values that are not valid YAML, and adds a missing name. It returns
// the new content of the file s.Authored and a phrase for each repair, or nil
// if there is nothing to do. Every other byte stays, line ends included, and
// fixing the result changes nothing.
func Fix(s *skill.Skill) (fixed []byte, repairs []string) {
	main, _ := s.Files.Find(skill.MainFile)
	if s.Authored == skill.YAMLFile || text.IsUTF16(main.Data) || s.Fault != nil {
		return nil, nil
	}
	content, hadMark := strings.CutPrefix(string(main.Data), "\uFEFF")
	if hadMark {
		repairs = append(repairs, "removed the byte order mark")
	}
	edits := []func(*skill.Skill, []string) []string{quoteValues, addName}
	for _, edit := range edits {
		before := reread(s.Folder, content)
		lines := strings.SplitAfter(content, "\n")
		done := edit(before, lines)
		edited := strings.Join(lines, "")
		if len(done) > 0 && isSafe(before, reread(s.Folder, edited)) {
			content, repairs = edited, append(repairs, done...)
		}
	}
	if len(repairs) == 0 {
		return nil, nil
	}
	return []byte(content), repairs
}

func reread(folder, content string) *skill.Skill {
	return skill.Read(folder, skill.Tree{{Path: skill.MainFile, Data: []byte(content)}})
}

// isSafe reports whether an edit kept the skill's meaning and broke nothing.
func isSafe(before, after *skill.Skill) bool {
	isNamed := after.Name == before.Name || after.Name == nameFor(before.Folder)
	broken := map[string]bool{}
	for _, repair := range before.Repairs {
		broken[repair.Key] = true
	}
	breaksMore := len(after.Repairs) > len(before.Repairs) || slices.ContainsFunc(after.Repairs, func(r skill.Repair) bool { return !broken[r.Key] })
	return after.Fault == nil && isNamed && maps.Equal(otherValues(before), otherValues(after)) && after.Body == before.Body && !breaksMore
}

// otherValues returns all that a header says but the name.
func otherValues(s *skill.Skill) map[string]string {
	values := map[string]string{}
	for _, field := range s.Header.Fields {
		values[field.Key] = field.Value.String()
	}
	delete(values, "name")
	return values
}

// canQuote reports whether the author plainly meant a broken value as text.
func canQuote(repair skill.Repair) bool {
	isList := strings.HasPrefix(repair.Text, "[") && !strings.Contains(strings.TrimSuffix(repair.Text, "]"), "]")
	isProse := repair.SpacelessColon && !slices.Contains([]string{"name", "description"}, repair.Key)
	return repair.Key != "" && repair.Key != "metadata" && !repair.StructuredValue && !isList && !isProse
}

// quoteValues rewrites each broken value as the text that it was read as.
func quoteValues(s *skill.Skill, lines []string) (done []string) {
	for _, repair := range s.Repairs {
		if !canQuote(repair) {
			continue
		}
		span := lines[repair.Line-1 : repair.LastLine]
		entry := strings.Join(span, "")
		colon := strings.IndexAny(entry, ":：")
		_, width := utf8.DecodeRuneInString(entry[colon:])
		value := strings.TrimSpace(entry[colon+width:])
		start := colon + width + strings.Index(entry[colon+width:], value)
		if !utf8.ValidString(entry) || strings.Contains(entry, "\n#") || isAmbiguous(value) {
			continue
		}
		key := entry[:start]
		if repair.SpacelessColon {
			key = entry[:colon] + ": "
		}
		clear(span)
		span[0] = key + data.Quote(repair.Text) + entry[start+len(value):]
		done = append(done, "quoted the value of "+text.Quote(repair.Key))
	}
	return done
}

// isAmbiguous reports whether the quotes at the start of a broken value may
// belong to its text, as in `"a" or "b"`, or may never have been closed.
func isAmbiguous(value string) bool {
	if value == "" || value[0] != '"' && value[0] != '\'' {
		return false
	}
	inside, after, closed := strings.Cut(value[1:], value[:1])
	if !closed || after == "" {
		return true // Unclosed, or broken by an escape, whose meaning we cannot know.
	}
	endsPhrase := !strings.HasSuffix(inside, " ") && strings.ContainsAny(after[:1], " ,")
	return endsPhrase && strings.HasSuffix(after, value[:1]) || strings.Contains(value, `\`)
}

func addName(s *skill.Skill, lines []string) (done []string) {
	name := nameFor(s.Folder)
	field, hasKey := s.Header.Field("name")
	if name == "" || field.Value.Kind != data.Null {
		return nil
	}
	value := name
	if read, err := data.ParseYAML(name, 1); err != nil || read.Kind != data.String {
		value = data.Quote(name)
	}
	line := &lines[cmp.Or(field.Line, s.Opening)-1]
	ending := (*line)[len(strings.TrimRight(*line, "\r\n")):]
	switch {
	case !hasKey:
		*line += "name: " + value + ending
	case strings.TrimSpace(*line) == "name:":
		*line = strings.Replace(*line, "name:", "name: "+value, 1)
	default:
		return nil
	}
	return []string{fmt.Sprintf("added the name %s", text.Quote(name))}
}
