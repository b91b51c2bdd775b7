// Package usage finds out, from English or Chinese prose, what a skill does,
// when it is meant to be used and what it is not for. It only selects the
// author's words and never rewords them. Its results are bounded in size.
package usage

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// The limits on a Usage. Lengths are in characters; a longer text ends in an ellipsis.
const (
	MaxSummaryLength  = 240
	MaxSentenceLength = 1024
	MaxPhrases        = 48
	MaxSentences      = 12 // Of When, and of NotFor.
	MaxClaims         = 64
	MaxProseBytes     = 16 << 10 // How much of one description or paragraph is read for cues.
)

// Usage is when to use a skill, in its author's words. Every text is plain and on one line.
type Usage struct {
	Summary string   // The part of the description that says what the skill does.
	Phrases []string // Declared triggers, then phrases quoted or listed after a cue.
	When    []string // From the description, when_to_use and "When to use" sections.
	NotFor  []string // From the same places, and "When not to use" sections.
	Claims  []string // The description and when_to_use, without what is in NotFor.
}

// Read finds a skill's usage. The body may be nil.
func Read(meta skill.Meta, body *markdown.Document) Usage {
	var u Usage
	for _, trigger := range meta.Triggers {
		if trigger = text.OneLine(trigger); utf8.RuneCountInString(trigger) > MaxPhraseLength {
			u.addFromHeader(clauses(bounded(trigger), Invites))
		} else {
			u.Phrases = add(u.Phrases, MaxPhrases, trigger)
		}
	}
	description := clauses(bounded(meta.Description), Describes)
	u.Summary = summary(description, meta.Description)
	u.addFromHeader(description)
	u.addFromHeader(clauses(bounded(meta.WhenToUse), Invites))
	for passage := range Passages(body) {
		if passage.isShown && !isBoilerplate(passage.Text, meta.Name) {
			u.add(clause{passage.Text, passage.Role})
		}
	}
	return u
}

func (u *Usage) addFromHeader(all []clause) {
	for _, c := range all {
		if c.role != Excludes {
			u.Claims = add(u.Claims, MaxClaims, c.text)
		}
		u.add(c)
	}
}

func (u *Usage) add(c clause) {
	switch c.role {
	case Excludes:
		u.NotFor = add(u.NotFor, MaxSentences, c.text)
	case Invites:
		found, isAll := phrases(c.text)
		for _, phrase := range found {
			u.Phrases = add(u.Phrases, MaxPhrases, phrase)
		}
		if !isAll {
			u.When = add(u.When, MaxSentences, c.text)
		}
	}
}

// add appends a copy of s, so that the list keeps no whole file alive, unless
// the list is full or already has it.
func add(list []string, limit int, s string) []string {
	if s == "" || len(list) == limit {
		return list
	}
	s = text.Shorten(s, MaxSentenceLength)
	if slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(trimPhrase(other), trimPhrase(s)) }) {
		return list
	}
	return append(list, strings.Clone(s))
}

func bounded(prose string) string {
	if len(prose) <= MaxProseBytes {
		return prose
	}
	return strings.ToValidUTF8(prose[:MaxProseBytes], "")
}

// summary joins the sentences that open a description, up to the first cue. A
// description that opens with a cue gives that sentence.
func summary(all []clause, description string) string {
	first := slices.IndexFunc(all, func(c clause) bool { return c.role != Excludes })
	if first < 0 {
		return text.Shorten(text.OneLine(description), MaxSummaryLength)
	}
	s := all[first].text
	for _, c := range all[first+1:] {
		last, _ := utf8.DecodeLastRuneInString(s)
		joined := s + " " + c.text
		if isWide(last) && !text.IsCJK(last) {
			joined = s + c.text
		}
		if all[first].role != Describes || c.role != Describes || utf8.RuneCountInString(joined) > MaxSummaryLength {
			break
		}
		s = joined
	}
	return strings.Clone(text.Shorten(s, MaxSummaryLength))
}
