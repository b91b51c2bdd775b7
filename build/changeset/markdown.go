package changeset

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// MaxMarkdownBytes keeps the Markdown form under GitHub's 65,536 characters for a comment.
const MaxMarkdownBytes = 60_000

// The limits on the parts of the Markdown form.
const (
	maxValues      = 12
	maxValueLength = 600
	maxRequests    = 30
)

// WriteMarkdown writes the changeset for a job summary or a comment. What does
// not fit is counted: diffs give way first, and then whole skills.
func (c Changeset) WriteMarkdown(w io.Writer) error {
	head := fmt.Sprintf("## Skill changes\n\n%s since %s (%.12s).\n", c.counts(), code(c.Ref), c.Base) + c.routingMarkdown()
	room := MaxMarkdownBytes - len(head)
	var sections []string
	for _, s := range c.Skills {
		section := s.markdown()
		if len(section) > room {
			break
		}
		sections, room = append(sections, section), room-len(section)
	}
	omitted := 0
	for i := range sections {
		for _, f := range c.Skills[i].Files {
			if f.Diff == nil || len(f.Diff.Hunks) == 0 {
				continue
			}
			unified := f.Diff.Unified()
			fence := backticks(unified, 3)
			block := fmt.Sprintf("\n<details><summary>Show a diff</summary>\n\n%s\n\n%sdiff\n%s%s\n\n</details>\n", code(f.Path), fence, unified, fence)
			if len(block) > room {
				omitted++
			} else {
				sections[i], room = sections[i]+block, room-len(block)
			}
		}
	}
	if omitted > 0 || len(sections) < len(c.Skills) {
		sections = append(sections, fmt.Sprintf("\nLeft out for length: %d skills and %d diffs. `skillmanac diff` shows them all.\n", len(c.Skills)-len(sections), omitted))
	}
	_, err := io.WriteString(w, head+strings.Join(sections, ""))
	return err
}

func (c Changeset) routingMarkdown() string {
	if len(c.Routing) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "\n### Requests with a new winner\n\n%s\n\n", trigger.Caveat)
	for _, change := range c.Routing[:min(len(c.Routing), maxRequests)] {
		fmt.Fprintf(&b, "- %s: %s → %s%s\n", code(text.Shorten(change.Query, maxValueLength/4)),
			code(cmp.Or(change.Before, "nothing")), code(cmp.Or(change.After, "nothing")), verdict(change))
	}
	if len(c.Routing) > maxRequests {
		fmt.Fprintf(&b, "- and %d more\n", len(c.Routing)-maxRequests)
	}
	return b.String()
}

func (s Skill) markdown() string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n### %s: %s\n\n", code(s.ID), s.Status)
	list := func(label, joiner string, items []string) {
		if len(items) > maxValues {
			items = append(items[:maxValues], fmt.Sprintf("and %d more", len(items)-maxValues))
		}
		if len(items) > 0 {
			label += ":"
		}
		fmt.Fprintf(&b, "- **%s** %s\n", label, strings.Join(items, joiner))
	}
	for _, n := range s.notes() {
		var quoted []string
		values, joiner := valuesOf(n)
		for _, value := range values {
			quoted = append(quoted, code(value))
		}
		list(n.Label, joiner, quoted)
	}
	var files []string
	for _, f := range s.Files {
		files = append(files, fmt.Sprintf("%s (%s)", code(f.Path), extent(f)))
	}
	if len(files) > 0 {
		list("Files", ", ", files)
	}
	return b.String()
}

// code returns a code span, in which nothing is markup, a link or a mention.
func code(s string) string {
	s = text.Visible(text.Shorten(text.OneLine(s), maxValueLength))
	if strings.Contains(s, "`") || s == "" {
		s = " " + s + " "
	}
	return backticks(s, 1) + s + backticks(s, 1)
}

// backticks returns a run of them that is longer than any in s.
func backticks(s string, least int) string {
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
