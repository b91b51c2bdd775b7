package usage

import (
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
)

// maxTitleBytes is the longest heading or label that can name a section.
const maxTitleBytes = 80

// titleRole returns the role that a heading lends to its section. A paragraph
// such as "When not to use:" may stand in for one.
func titleRole(title string) Role {
	if len(title) > maxTitleBytes {
		return Describes
	}
	switch bareTitle(markdown.Title(title)) {
	case "when to use", "when to apply", "when to activate", "when to invoke", "when to trigger", "when to load", "when applies",
		"use when", "use for", "good for", "triggers", "trigger", "trigger phrases", "trigger keywords", "trigger conditions",
		"activation triggers", "example triggers",
		"适用场景", "使用场景", "触发条件", "触发场景", "触发词", "触发时机", "使用时机", "何时使用", "何时激活", "什么时候用", "什么时候使用", "适用范围":
		return Invites
	case "when not to use", "when to not use", "when not to apply", "when not to activate", "when to skip", "skip when",
		"do not use", "don't use", "do not use when", "don't use when", "do not use for", "don't use for", "not for",
		"use another when", "negative triggers", "out of scope", "non-goals", "what is not", "what does not do", "what does not cover",
		"不适用场景", "不适用", "不适用于", "不适用的场景", "不适合的场景", "何时不使用", "何时不要使用", "不要使用", "不要在以下情况使用", "不触发":
		return Excludes
	}
	return Describes
}

// bareTitle drops from a title a short label before a dash, an aside or a
// translation, and "this skill" and the like.
func bareTitle(title string) string {
	if aside := strings.IndexAny(title, "(（/"); aside > 0 {
		title = title[:aside]
	}
	if label, rest, found := strings.Cut(title, " — "); found && len(label) <= 3 {
		title = rest
	}
	words := make([]string, 0, 16)
	for word := range strings.FieldsSeq(title) {
		switch word {
		case "this", "the", "skill", "workflow", "it", "me":
		default:
			word = strings.TrimSuffix(word, "技能")
			words = append(words, strings.TrimSuffix(strings.TrimSuffix(word, "此"), "本"))
		}
	}
	return strings.Join(words, " ")
}

func mentionsSkill(s string) bool {
	if strings.Contains(s, "kill") && (strings.Contains(s, "his skill") || strings.Contains(s, "his Skill")) {
		return true
	}
	return strings.Contains(s, "此技能") || strings.Contains(s, "本技能") || strings.Contains(s, "此 skill") || strings.Contains(s, "本 skill")
}

// mayExclude is a quick test that spares most of a body the search for cues.
func mayExclude(s string) bool {
	for i := 2; i < len(s)-1; i++ {
		// The end of "not" or "don't", in either case.
		if s[i] == ' ' && s[i-1]|0x20 == 't' && (s[i-2]|0x20 == 'o' || s[i-2] == '\'' || s[i-2] == "’"[2]) {
			if r := newWordReader(s[i:]); r.take(" for be ") || r.take(verbs) || r.take(adjectives) {
				return true
			}
		}
	}
	return strings.Contains(s, "不") && containsAny(s, chineseExcludes)
}

// emptyWords are those of a sentence that would fit any skill.
const emptyWords = " a an the this that to of for or and in on is are be it its you your use when skill task tasks need needs needing working " +
	"applicable execute workflow workflows actions overview scope outside different domain tool unrelated " +
	"guidance best practices checklists only user request mentions specialized assistance with "

// isBoilerplate reports whether a sentence says no more than the skill's name.
// Some repositories stamp such sentences into hundreds of skills.
func isBoilerplate(sentence, name string) bool {
	for _, stock := range [...]string{"clearly matches", "described above", "described in the overview", "domain expertise", "more specific tool", "environment-specific", "matches the user request"} {
		if strings.Contains(sentence, stock) {
			return true
		}
	}
	known := emptyWords + strings.ReplaceAll(strings.ToLower(name), "-", " ") + " "
	for word := range strings.FieldsFuncSeq(strings.ToLower(sentence), func(r rune) bool { return strings.ContainsRune(" ,.-:", r) }) {
		if !isListed(known, word) {
			return false
		}
	}
	return true
}
