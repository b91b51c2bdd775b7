// Package advice reviews the craft of a skill, in English and Chinese alike. It
// goes by cues, and where they leave a doubt it says nothing: advice that is
// often wrong teaches people to ignore it. Package lint describes its rules.
package advice

import (
	"iter"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/usage"
)

// Input is a skill with no fault, and what is already known of it.
type Input struct {
	Skill      *skill.Skill
	Body       *markdown.Document
	Usage      usage.Usage
	Needs      needs.Needs
	Cases      int
	BodyTokens int
}

// Note is one piece of advice.
type Note struct {
	Rule    string
	Path    string // One of the skill's Files.
	Line    int    // 0 for the whole file.
	Message string
	Hint    string
}

// Review returns the advice for a skill.
func Review(in Input) []Note {
	r := &reviewer{Input: in}
	r.name()
	r.description()
	r.body()
	r.upkeep()
	r.scripts()
	return r.notes
}

type reviewer struct {
	Input
	notes []Note
}

// advise adds a note about a line of SKILL.md.
func (r *reviewer) advise(rule string, line int, message, hint string) {
	r.notes = append(r.notes, Note{Rule: rule, Path: skill.MainFile, Line: line, Message: message, Hint: hint})
}

func (r *reviewer) keyLine(key string) int {
	field, _ := r.Skill.Header.Field(key)
	return field.Line
}

// occurrences yields the text before and after each place where a word stands
// whole in s. Chinese words stand whole anywhere.
func occurrences(s, word string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for from := 0; ; {
			i := strings.Index(s[from:], word)
			if i < 0 {
				return
			}
			start, end := from+i, from+i+len(word)
			joinsLeft := start > 0 && text.IsWordByte(s[start-1]) && text.IsWordByte(word[0])
			joinsRight := end < len(s) && text.IsWordByte(s[end]) && text.IsWordByte(word[len(word)-1])
			if !joinsLeft && !joinsRight && !yield(s[:start], s[end:]) {
				return
			}
			from = end
		}
	}
}

// findWord returns the first of the words that stands whole in s, or "".
func findWord(s string, words ...string) string {
	for _, word := range words {
		for range occurrences(s, word) {
			return word
		}
	}
	return ""
}
