package needs

import (
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// Skill is another skill that this one calls.
type Skill struct {
	Name string
	// Declared is true if the header names it as a skill. Otherwise the name is
	// a guess, which counts only if the catalogue has such a skill.
	Declared bool
	Line     int // In SKILL.md.
}

// notSkills are what people commonly list under "requires" and "dependencies" instead of skills.
var notSkills = []string{
	"bash", "bun", "curl", "deno", "docker", "ffmpeg", "gh", "git", "go", "java", "jq", "matplotlib", "node", "nodejs", "npm", "npx",
	"numpy", "pandas", "pandoc", "pillow", "pip", "python", "python3", "pyyaml", "requests", "uv",
}

func findSkills(s *skill.Skill, body *markdown.Document, known Needs) []Skill {
	all := declaredSkills(s.Header, known)
	skippedLevel := 0
	for _, block := range body.Blocks() {
		if block.Kind == markdown.HeadingBlock && (skippedLevel == 0 || block.Level <= skippedLevel) {
			if skippedLevel = 0; text.ContainsAny(strings.ToLower(block.Text), referralTitles...) {
				skippedLevel = block.Level
			}
		}
		if skippedLevel == 0 && (block.Kind == markdown.Paragraph || block.Kind == markdown.Item) {
			for _, name := range calledSkills(block.Text) {
				all = append(all, Skill{Name: name, Line: block.Line})
			}
		}
	}
	var skills []Skill
	seen := map[string]bool{}
	for _, other := range all {
		if !seen[other.Name] && (other.Declared || other.Name != s.Name) && len(other.Name) <= MaxNameLength && len(skills) < MaxItems {
			seen[other.Name], skills = true, append(skills, other)
		}
	}
	return skills
}

func declaredSkills(header data.Node, known Needs) []Skill {
	var declared, guessed []Skill
	add := func(list data.Node, sure bool) {
		for _, name := range listedNames(list) {
			if sure {
				declared = append(declared, Skill{Name: name, Declared: true, Line: list.Line})
			} else if skill.IsPortableName(name) {
				guessed = append(guessed, Skill{Name: name, Line: list.Line})
			}
		}
	}
	for _, list := range skill.Declared(header, "requires-skills", "requires_skills", "required-skills", "required_skills") {
		add(list, true)
	}
	for _, list := range skill.Declared(header, "requires", "depends-on", "depends_on", "dependencies") {
		add(list.Get("skills"), true)
		add(list, !slices.ContainsFunc(listedNames(list), known.isOtherThanSkill))
	}
	return append(declared, guessed...)
}

// listedNames reads a list of names, or of maps that each have one.
func listedNames(list data.Node) []string {
	names := skill.SplitList(list)
	for _, item := range list.Items {
		names = slices.Concat(names[:min(len(names), MaxItems)], item.Get("name").Strings(), item.Get("skill").Strings())
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || strings.EqualFold(name, "none") })
}

// isOtherThanSkill reports whether a listed name is prose, a program or a package.
func (n Needs) isOtherThanSkill(name string) bool {
	return !skill.IsPortableName(name) || slices.Contains(notSkills, name) || slices.Contains(n.Programs, name) ||
		slices.ContainsFunc(n.Packages, func(p Package) bool { return strings.EqualFold(p.Name, name) })
}

var (
	// referralTitles head the sections that send the reader elsewhere.
	referralTitles = []string{"related", "see also", "not to use", "not use", "not for", "out of scope", "相关", "不适用", "参见"}
	referralCues   = []string{
		"instead", "do not", "don't", "never ", "not for", "rather than", "→ use", "-> use", "alongside", "改用", "不要", "请勿", "而非", "不适用",
	}
	callVerbs    = []string{"use", "using", "invoke", "invoking", "call", "calls", "run", "load", "requires", "required", "depends", "delegate"}
	chineseVerbs = []string{"使用", "调用", "依赖", "运行", "加载", "交给", "先用", "再用"}
	// fillers stand before "skill" without naming one.
	fillers = []string{"a", "an", "the", "this", "that", "each", "another", "other", "any", "same", "new", "one", "your", "sub", "agent"}
)

// calledSkills returns the names that a paragraph tells the agent to call:
// "use the x skill", "调用 x 技能", "invoke /x", "run $x" or "use plugin:x".
func calledSkills(paragraph string) (names []string) {
	if !mayNameSkill(paragraph) {
		return nil
	}
	for sentence := range strings.SplitSeq(strings.ReplaceAll(strings.ToLower(paragraph), "。", ". "), ". ") {
		if !mayNameSkill(sentence) || isReferral(sentence) {
			continue
		}
		calling := text.ContainsAny(sentence, chineseVerbs...)
		words := splitWords(strings.ReplaceAll(sentence, "技能", " skill "))
		for i, word := range words {
			calling = calling || slices.Contains(callVerbs, word)
			if name := calledName(strings.TrimRight(word, ".:"), words[i+1:]); calling && name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// mayNameSkill is a quick test that most prose fails.
func mayNameSkill(s string) bool {
	for i := 0; i+1 < len(s); i++ {
		if c := s[i]; (c == ':' || (c == '/' || c == '$') && (i == 0 || !text.IsWordByte(s[i-1]))) && text.IsWordByte(s[i+1]) {
			return true
		}
	}
	return text.ContainsAny(s, "kill", "KILL", "技能")
}

// isReferral reports whether a sentence sends some other task to another skill.
func isReferral(sentence string) bool {
	return strings.HasPrefix(sentence, "for ") || strings.HasPrefix(sentence, "to ") || text.ContainsAny(sentence, referralCues...)
}

// splitWords gives "_" for each Chinese character, so that the words on either side are not neighbours.
func splitWords(sentence string) []string {
	var spaced strings.Builder
	for _, r := range sentence {
		switch {
		case text.IsCJK(r):
			spaced.WriteString(" _ ")
		case r >= 0x80 && (r < 0xC0 || r >= 0x2000), r == ',', r == ';', r == '(', r == ')', r == '"', r == '\'':
			spaced.WriteByte(' ')
		default:
			spaced.WriteRune(r)
		}
	}
	return strings.Fields(spaced.String())
}

func calledName(word string, after []string) string {
	plugin, name, isQualified := strings.Cut(word, ":")
	if !isQualified || !skill.IsPortableName(strings.TrimPrefix(plugin, "/")) {
		name, isQualified = strings.TrimLeft(word, "/$"), false
	}
	isCommand := len(name) == len(word)-1 && strings.Contains(name, "-")
	isLabelled := len(after) > 0 && strings.TrimRight(after[0], ".:") == "skill" && !slices.Contains(fillers, name)
	if (isQualified || isCommand || isLabelled) && skill.IsPortableName(name) && !slices.Contains(callVerbs, name) {
		return name
	}
	return ""
}
