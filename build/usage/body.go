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
	current  Role // The section's role, or that of a heading within it.
	list     Role // Of the items that come next.
	headings int
	passages []Passage
}

// read returns the passages of a block. They are valid until the next call.
func (w *walker) read(block markdown.Block) []Passage {
	w.passages = w.passages[:0]
	add := func(text string, role Role, isShown bool) {
		w.passages = append(w.passages, Passage{text, block.Kind, role, isShown && role != Describes})
	}
	switch {
	case block.Kind == markdown.HeadingBlock:
		w.enter(block)
		add(block.Text, w.current, false)
	case block.Kind == markdown.Code || block.Kind == markdown.Row || len(block.Text) > MaxProseBytes:
		add(block.Text, w.current, false)
	case block.Kind == markdown.Item && w.list != Describes:
		role := w.list
		if strings.HasPrefix(block.Text, "❌") {
			role = Excludes
		}
		item := strings.TrimLeft(block.Text, "✅✓✔❌✗\uFE0F ")
		if role == Excludes || !mayExclude(item) {
			add(item, role, !isLeadIn(item))
			break
		}
		for _, c := range clauses(item, role) {
			add(c.text, c.role, true)
		}
	default:
		isAboutSkill := w.current != Describes || mentionsSkill(block.Text) || (w.headings <= 1 && isLeadIn(block.Text))
		if block.Kind == markdown.Paragraph {
			w.list = w.current
		}
		if !isAboutSkill && !mayExclude(block.Text) {
			add(block.Text, Describes, false)
			break
		}
		for _, sentence := range sentences(block.Text) {
			for _, c := range cutAtCues(strings.TrimPrefix(sentence, bullet), w.current) {
				isShown := w.current != Describes || (mentionsSkill(c.text) && findCue(c.text).opens())
				if label := labelRole(c.text); isAboutSkill && block.Kind == markdown.Paragraph && label != Describes {
					w.list, isShown = label, false
				} else if isAboutSkill && block.Kind == markdown.Paragraph && isLeadIn(c.text) {
					w.list, isShown = c.role, false
				}
				add(c.text, c.role, isShown)
			}
		}
	}
	return w.passages
}

func (w *walker) enter(heading markdown.Block) {
	w.headings++
	role := titleRole(markdown.Title(heading.Text))
	switch {
	case w.level > 0 && heading.Level > w.level:
		if w.current = role; role == Describes {
			w.current = w.section
		}
	// Deep in a document, "When to use" is about one technique among several.
	case role != Describes && (heading.Level <= 2 || w.headings <= 4 || mentionsSkill(heading.Text)):
		w.section, w.current, w.level = role, role, max(heading.Level, 2)
	default:
		w.section, w.current, w.level = Describes, Describes, 0
	}
	w.list = w.current
}

// The titles of sections about when to use a skill, without "this skill" and the like.
const (
	invitingTitles = "|when to use|when to apply|when to activate|when to invoke|when to trigger|when to load|when applies|use when|use for|" +
		"triggers|trigger|trigger phrases|trigger keywords|trigger conditions|activation triggers|example triggers|good for|" +
		"适用场景|使用场景|触发条件|触发场景|触发词|触发时机|使用时机|何时使用|何时激活|什么时候用|什么时候使用|适用范围|"
	excludingTitles = "|when not to use|when to not use|when not to apply|when not to activate|when to skip|do not use|don't use|do not use when|" +
		"don't use when|do not use for|don't use for|not for|out of scope|non-goals|what is not|what does not do|what does not cover|" +
		"不适用场景|不适用|不适用于|不适用的场景|不适合的场景|何时不使用|何时不要使用|不要使用|不触发|"
)

// titleRole returns the role that a heading, as markdown.Title gives it, lends to its section.
func titleRole(title string) Role {
	if len(title) > 80 {
		return Describes
	}
	if aside := strings.IndexAny(title, "(（"); aside > 0 {
		title = title[:aside]
	}
	words := make([]string, 0, 8)
	for word := range strings.FieldsSeq(title) {
		if !isListed(" this the skill workflow it me ", word) {
			words = append(words, strings.TrimSuffix(strings.TrimSuffix(word, "此技能"), "本技能"))
		}
	}
	switch key := "|" + strings.Join(words, " ") + "|"; {
	case strings.Contains(excludingTitles, key):
		return Excludes
	case strings.Contains(invitingTitles, key):
		return Invites
	}
	return Describes
}

// labelRole is titleRole for a paragraph that stands in for a heading, such as "When not to use:".
func labelRole(s string) Role {
	if len(s) > 80 {
		return Describes
	}
	return titleRole(markdown.Title(s))
}

func mentionsSkill(s string) bool {
	return strings.Contains(s, "his skill") || strings.Contains(s, "his Skill") || containsAny(s, "此技能 本技能")
}

// mayExclude is a quick test that spares most of a body the search for cues.
func mayExclude(s string) bool {
	for _, part := range [...]string{"not use", "NOT use", "NOT USE", "n't use", "ot for", "NOT for", "NOT FOR", "不适"} {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// emptyWords are those of a sentence that would fit any skill.
const emptyWords = " a an the this that to of for or and in on is are be it you your use when skill task tasks need needs needing working " +
	"applicable execute workflow workflows actions described overview above scope outside different domain tool unrelated " +
	"guidance best practices checklists clearly matches only user request mentions "

// isBoilerplate reports whether a sentence says no more than the skill's name.
func isBoilerplate(sentence, name string) bool {
	known := emptyWords + strings.ReplaceAll(strings.ToLower(name), "-", " ") + " "
	for word := range strings.FieldsFuncSeq(strings.ToLower(sentence), func(r rune) bool { return strings.ContainsRune(" ,.-:", r) }) {
		if !isListed(known, word) {
			return false
		}
	}
	return true
}
