package advice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/usage"
)

// ManySituations is how many a description may list before it is advised to split the skill.
const ManySituations = 10

var (
	genericWords = strings.Fields(`a agent ai assistant common data default demo documents example file files general generic
		helper helpers main misc my new sample script scripts skill skills stuff task tasks temp test the thing things tool toolkit tools
		untitled util utilities utility utils 工具 助手 技能 通用 测试 小助手 通用助手 通用工具 我的技能`)
	praiseWords = strings.Fields(`amazing best-in-class blazing blazingly cutting-edge effortless effortlessly incredible
		industry-leading powerful revolutionary seamless seamlessly supercharge ultimate unparalleled world-class
		强大 最好用 最强 终极 顶级 顶尖 革命性 无与伦比 业界领先 世界级 神器 万能`)
	// These fill a description without saying anything.
	emptyWords   = strings.Fields("an and asks for help helps is it needs of or this to use used useful user users wants when with working workflows you")
	emptyChinese = strings.Fields("当 用户 需要 帮助 时 使用 一个 这个 技能 工具 助手 的")
	// A catch-all counts only at the end of a clause: "needs help with SQL" is specific.
	catchAlls = []string{
		"user needs help", "user wants help", "user asks for help", "users need help", "you need help", "help is needed",
		"user needs assistance", "user asks a question", "user has a question", "user asks anything", "user needs anything",
		"for any task", "for all tasks", "for every task", "for any request", "for every request", "on every request",
		"for anything", "for everything", "any conversation", "every conversation", "use when needed", "use as needed", "in any situation",
		"用户需要帮助", "用户需要协助", "你需要帮助", "用户有问题", "用户提问", "用户有任何问题", "用户提出任何问题",
		"于任何任务", "于所有任务", "于任何场景", "于所有场景", "于各种场景", "任何情况下",
	}
)

func (r *reviewer) name() {
	parts := splitWords(r.Skill.Name)
	if len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(genericWords, part) }) {
		r.advise("name-generic", r.keyLine("name"), fmt.Sprintf("the name %s could be that of any skill", text.Quote(r.Skill.Name)),
			`name the action and its object, as in "merge-notes"`)
	}
}

func (r *reviewer) description() {
	line := r.keyLine("description")
	prose := strings.ToLower(text.OneLine(r.Skill.Description + " " + r.Skill.WhenToUse))
	stated := usage.Read(r.Skill.Meta, nil) // An agent chooses before it reads the body.
	if lacksWhat(r.Skill.Name, stated) {
		r.advise("description-no-what", line, "the description does not say what the skill does",
			"open it with a sentence on what goes in and what comes out")
	}
	if word := findPraise(prose, r.Skill.Name); word != "" {
		r.advise("description-praise", line, fmt.Sprintf("the description spends words on praise: %s", text.Quote(word)),
			"say what it does instead, in words that a request would use")
	}
	if manual, _ := r.Skill.Header.Get("disable-model-invocation").Truth(); manual {
		return // Only people start this skill.
	}
	if len(stated.When)+len(stated.Phrases) == 0 && findWord(prose, "when", "whenever", "trigger", "triggers", "use", "used", "时", "用于", "适合", "触发") == "" {
		r.advise("description-no-when", line, "the description does not say when to use the skill",
			`add "Use when …" or "当用户……时使用", with the words that people would say`)
	}
	if len(stated.NotFor) == 0 && findWord(prose, "not", "don't", "never", "instead", "only", "except", "skip", "unless", "elsewhere", "勿", "不适", "不用", "不要", "不负责", "仅") == "" {
		r.advise("description-no-limit", line, "the description does not say when not to use the skill",
			`add "Do not use for …" or "不适用于……", naming the nearest tasks that it leaves to others`)
	}
	if phrase := findCatchAll(strings.ToLower(strings.Join(slices.Concat(stated.Claims, stated.Phrases), "\n"))); phrase != "" {
		r.advise("trigger-catch-all", line, fmt.Sprintf("the trigger %s fits almost any request", text.Quote(phrase)),
			"name the task, the kind of file or the words that should start the skill")
	}
	if count := countSituations(usage.Read(skill.Meta{Description: r.Skill.Description}, nil).When); count >= ManySituations {
		r.advise("trigger-too-many", line, fmt.Sprintf("the description lists at least %d situations", count),
			"split the skill by task, or name what the situations have in common")
	}
}

// lacksWhat reports whether a description adds next to nothing to the name.
func lacksWhat(name string, stated usage.Usage) bool {
	const fewWords = 2
	known := slices.Concat(genericWords, emptyWords, splitWords(name))
	claims := strings.Join(stated.Claims, " ")
	for _, phrase := range emptyChinese {
		claims = strings.ReplaceAll(claims, phrase, " ")
	}
	return countWords(strings.Join(slices.DeleteFunc(splitWords(claims), func(word string) bool { return slices.Contains(known, word) }), " ")) < fewWords
}

func splitWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// findPraise passes over a word that is quoted, is part of the name, or is said of something else ("makes it powerful").
func findPraise(prose, name string) string {
	for _, word := range praiseWords {
		for before := range occurrences(prose, word) {
			if !strings.Contains(name, word) && !strings.HasSuffix(before, `"`) && !strings.HasSuffix(before, "“") && !strings.HasSuffix(before, " it ") {
				return word
			}
		}
	}
	return ""
}

// countWords takes two Chinese characters for a word.
func countWords(s string) int {
	characters := 0
	words := strings.FieldsFunc(s, func(r rune) bool {
		if text.IsCJK(r) {
			characters++
		}
		return text.IsCJK(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return len(words) + characters/2
}

func findCatchAll(claims string) string {
	for _, phrase := range catchAlls {
		for _, after := range occurrences(claims, phrase) {
			if next, _ := utf8.DecodeRuneInString(after); after == "" || strings.ContainsRune(".,;!\n。，；时都均", next) {
				return phrase
			}
		}
	}
	return ""
}

// countSituations counts the phrases that sentences list. A word or two is a
// keyword rather than a situation, and what stands in brackets, in quotes or
// after "such as" only spells out the phrase before it.
func countSituations(sentences []string) int {
	const shortest = 3 // In words.
	count := 0
	for _, sentence := range sentences {
		depth, quoted := 0, false
		bare := strings.Map(func(r rune) rune {
			switch {
			case strings.ContainsRune("({（“「", r):
				depth++
			case strings.ContainsRune(")}）”」", r):
				depth = max(depth-1, 0)
			case r == '"':
				quoted = !quoted
			case depth == 0 && !quoted:
				return r
			}
			return -1
		}, sentence)
		for _, cue := range []string{" like ", " such as ", "例如", "比如"} {
			bare, _, _ = strings.Cut(bare, cue)
		}
		for item := range strings.FieldsFuncSeq(bare, func(r rune) bool { return strings.ContainsRune(",;、；，", r) }) {
			if countWords(strings.ReplaceAll(item, "-", "")) >= shortest && !strings.HasPrefix(strings.TrimSpace(item), "'") {
				count++
			}
		}
	}
	return count
}
