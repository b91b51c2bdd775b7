package usage

import (
	"iter"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
)

// Passage is a block of a skill's body, or the part of one that has a single role.
type Passage struct {
	Text string
	Kind markdown.BlockKind
	Role Role

	isShown bool // It stands alone, and is about the skill and not about one of its steps.
}

// Passages yields the text of a body, which may be nil, in order.
func Passages(body *markdown.Document) iter.Seq[Passage] {
	return func(yield func(Passage) bool) {
		if body == nil {
			return
		}
		var w walker
		for _, block := range body.Blocks() {
			for _, passage := range w.read(block) {
				if !yield(passage) {
					return
				}
			}
		}
	}
}

// walker follows the role that headings and lead-ins give to what comes after them.
type walker struct {
	section  Role // Of the enclosing "When to use" or "When not to use" heading.
	level    int  // Of that heading, or 0 outside one.
	current  Role // Of the latest heading.
	list     Role // Of the items that come next.
	isFirst  bool // Nothing has come since the latest heading.
	headings int
	passages []Passage
}

// read returns the passages of a block. They are valid until the next call.
func (w *walker) read(block markdown.Block) []Passage {
	w.passages = w.passages[:0]
	switch {
	case block.Kind == markdown.HeadingBlock:
		w.enter(block)
		w.add(block, clause{block.Text, w.current}, false)
	case block.Kind == markdown.Code || block.Kind == markdown.Row || len(block.Text) > MaxProseBytes:
		w.add(block, clause{block.Text, w.current}, false)
	case block.Kind == markdown.Item && w.list != Describes:
		w.readItem(block)
	default:
		w.readProse(block)
	}
	w.isFirst = block.Kind == markdown.HeadingBlock
	return w.passages
}

func (w *walker) add(block markdown.Block, c clause, isShown bool) {
	w.passages = append(w.passages, Passage{c.text, block.Kind, c.role, isShown && c.role != Describes})
}

func (w *walker) readItem(block markdown.Block) {
	item := clause{strings.TrimLeft(block.Text, "✅✓✔❌✗\uFE0F "), w.list}
	if strings.HasPrefix(block.Text, "❌") || strings.HasPrefix(block.Text, "✗") {
		item.role = Excludes
	}
	if item.role == Excludes || !mayExclude(item.text) {
		w.add(block, item, !isLeadIn(item.text))
		return
	}
	for _, c := range clauses(item.text, item.role) {
		w.add(block, c, true)
	}
}

// readProse shows little: authors put all kinds of remarks under "When to use",
// so a sentence needs a cue of its own unless it answers the heading.
func (w *walker) readProse(block markdown.Block) {
	isParagraph := block.Kind == markdown.Paragraph
	isAboutSkill := w.current != Describes || mentionsSkill(block.Text) || (w.headings <= 1 && isLeadIn(block.Text))
	if isParagraph {
		if w.list = Describes; w.isFirst || w.current == Excludes {
			w.list = w.current
		}
	}
	if !isAboutSkill && !mayExclude(block.Text) {
		w.add(block, clause{block.Text, Describes}, false)
		return
	}
	for i, sentence := range sentences(block.Text) {
		for _, c := range cutAtCues(strings.TrimPrefix(sentence, bullet), w.current) {
			if isAboutSkill && isParagraph && (isLeadIn(c.text) || titleRole(c.text) != Describes) {
				w.list = w.leadsTo(c)
				w.add(block, c, false)
				continue
			}
			found := findCue(c.text)
			isShown := found.opens() && mentionsSkill(c.text[:min(len(c.text), found.end+len(" this skill"))])
			if w.current != Describes {
				isShown = found.opens() || closingRole(c.text) != Describes || (w.isFirst && i == 0 && !isRemark(c))
			}
			w.add(block, c, isShown)
		}
	}
}

// leadsTo returns the role of the list that a label or a lead-in introduces.
func (w *walker) leadsTo(c clause) Role {
	lower := strings.ToLower(c.text)
	switch label := titleRole(c.text); {
	case label != Describes:
		return label
	case w.current == Invites && (strings.HasPrefix(lower, "exception") || strings.HasPrefix(lower, "例外")):
		return Excludes
	case c.role == Excludes || findCue(c.text).role != Describes || closingRole(c.text) != Describes:
		return c.role
	case containsAny(lower, "instead 改用"):
		return Describes
	case w.isFirst || namesRequests(lower):
		return c.role
	}
	return Describes
}

// namesRequests reports whether a heading or a lead-in under "When to use" goes on with that subject.
func namesRequests(s string) bool {
	return containsAny(strings.ToLower(s), "concretely trigger prompts signals whenever 触发 信号 情境")
}

// isRemark reports whether a sentence under "When to use" plainly says something else.
func isRemark(c clause) bool {
	return c.role == Invites && newWordReader(c.text).take(" do don't never source note target your ")
}

func (w *walker) enter(heading markdown.Block) {
	w.headings++
	isWithin := w.level > 0 && heading.Level > w.level
	role := Describes
	// Deep in a document, "When to use" is about one technique among several.
	if isWithin || heading.Level <= 2 || w.headings <= 4 || mentionsSkill(heading.Text) {
		role = titleRole(heading.Text)
	}
	switch {
	case isWithin:
		if w.current = role; role == Describes && (w.section == Excludes || namesRequests(heading.Text)) {
			w.current = w.section
		}
	case role != Describes:
		w.section, w.current, w.level = role, role, max(heading.Level, 2)
	default:
		w.section, w.current, w.level = Describes, Describes, 0
	}
	w.list = w.current
}
