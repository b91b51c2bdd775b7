package history

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/changelog"
	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// MaxWrittenBytes is how much of an author's changelog a timeline takes in.
const MaxWrittenBytes = 256 << 10

// Written returns the changelog that a skill's author wrote, and the file that it
// is in. That is a file of its own, or else a section of SKILL.md or README.md,
// or else the header's key. body is the skill's parsed Body.
func Written(s *skill.Skill, body *markdown.Document) (log changelog.Log, file string) {
	if i := slices.IndexFunc(s.Files, func(f skill.File) bool { return changelog.IsFile(f.Path) }); i >= 0 {
		return changelog.Parse(head(s.Files[i]), 1), s.Files[i].Path
	}
	if sections := body.Sections(changelog.IsSection); len(sections) > 0 {
		return changelog.Parse(sections[0].Source, sections[0].Line), skill.MainFile
	}
	if i := slices.IndexFunc(s.Files, func(f skill.File) bool { return strings.EqualFold(f.Path, "README.md") }); i >= 0 {
		if sections := markdown.Parse(head(s.Files[i]), 1).Sections(changelog.IsSection); len(sections) > 0 {
			return changelog.Parse(sections[0].Source, sections[0].Line), s.Files[i].Path
		}
	}
	for _, value := range skill.Declared(s.Header, "changelog") {
		return changelog.Parse(asMarkdown(value), value.Line), skill.MainFile
	}
	return changelog.Log{}, ""
}

// head returns the whole lines among a file's first MaxWrittenBytes.
func head(f skill.File) string {
	start := text.Decode(f.Data[:min(len(f.Data), MaxWrittenBytes)])
	if len(f.Data) > MaxWrittenBytes {
		return start[:strings.LastIndexByte(start, '\n')+1]
	}
	return start
}

// asMarkdown writes a list or a map with an item for each entry.
func asMarkdown(value data.Node) string {
	var out strings.Builder
	for _, field := range value.Fields {
		out.WriteString("- " + field.Key + ": " + field.Value.String() + "\n")
	}
	for _, item := range value.Items {
		parts := []string{item.String()}
		if item.Kind == data.Map {
			parts = nil
			for _, field := range item.Fields {
				parts = append(parts, field.Value.String())
			}
			if len(parts) == 1 {
				parts = []string{item.Fields[0].Key, parts[0]}
			}
		}
		out.WriteString("- " + strings.Join(parts, ": ") + "\n")
	}
	return out.String() + value.Text
}
