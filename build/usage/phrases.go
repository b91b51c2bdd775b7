package usage

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// The longest phrase: in characters, and in words if it has no quotation marks.
const (
	MaxPhraseLength = 80
	maxListedWords  = 5
)

// phrases returns what a clause that invites requests quotes or lists, and
// whether the clause says nothing else.
func phrases(s string) (found []string, isAll bool) {
	if _, phrase, found := strings.Cut(s, "mentions or implies: "); found && isShort(phrase) && isPhrase(phrase) {
		return []string{phrase}, true
	}
	list, isLabelled := listIn(s)
	quoted := quotedPhrases(s)
	if len(quoted) > 0 && isOnlyQuotations(s) {
		return quoted, true
	}
	var listed []string
	items := listItems(list)
	for _, item := range items {
		if inner, end := quotation(item, 0); end > 0 && strings.Trim(item[end:], " .。") == "" {
			item = inner
		} else if len(quoted) > 0 && (!isLabelled || len(quotedPhrases(item)) > 0) || !isShort(item) {
			continue
		}
		if item = trimPhrase(item); isPhrase(item) {
			listed = append(listed, item)
		}
	}
	// A list with many long items is a sentence, and its short ones are fragments.
	if len(listed) < len(quoted) || 4*len(listed) < 3*len(items) || (!isLabelled && len(listed) < 3) {
		return quoted, false
	}
	return listed, isLabelled && len(listed) == len(items)
}

// listIn returns the part of a clause that may be a list of phrases, and
// whether the clause opens with a label that says so, as "Triggers:" does.
func listIn(s string) (list string, isLabelled bool) {
	found := findCue(s)
	wording, rest := strings.ToLower(s[found.start:found.end]), s[found.end:]
	if found.role == Invites && containsAny(wording, "trigger keyword 触发词 关键词 触发短语 触发： 触发:") && !containsAny(wording, "when if for") {
		if strings.ContainsAny(wording[len(wording)-1:], `"'`) {
			rest = s[found.end-1:]
		}
		r := newWordReader(rest)
		r.skip(listNouns + "include includes including like such as mentions mention of : ： - 包 括 ")
		return rest[r.end:], found.start == 0
	}
	for _, speech := range []string{" mentions ", " mention ", " says ", "提到", "提及"} {
		if _, after, ok := strings.Cut(s, speech); ok {
			list, _, _ = strings.Cut(after, "时")
			return list, false
		}
	}
	if rest = strings.TrimLeft(rest, " "); strings.HasSuffix(wording, "for") && strings.HasPrefix(rest, ":") {
		return rest[1:], false
	}
	return "", false
}

// listItems cuts a list at its commas, outside quotations and brackets.
func listItems(list string) (items []string) {
	depth, start := 0, 0
	add := func(end, next int) {
		item := strings.TrimSpace(list[start:end])
		for _, conjunction := range []string{"or ", "and ", "或者", "或", "以及"} {
			item = strings.TrimPrefix(item, conjunction)
		}
		if strings.Trim(item, ".。") != "" && item != "etc." {
			items = append(items, item)
		}
		start = next
	}
	for at := 0; at < len(list); {
		r, size := utf8.DecodeRuneInString(list[at:])
		switch inner, end := quotation(list, at); {
		case end > 0:
			if size = end - at; strings.HasSuffix(inner, ",") {
				add(end, end)
			}
		case r == '(' || r == '（':
			depth++
		case r == ')' || r == '）':
			depth--
		case depth <= 0 && strings.ContainsRune(",;，、；|", r):
			add(at, at+size)
		}
		at += size
	}
	add(len(list), len(list))
	return items
}

// isOnlyQuotations reports whether s has no letter outside quotations that are fit to be phrases.
func isOnlyQuotations(s string) bool {
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		inner, end := quotation(s, at)
		if unicode.IsLetter(r) || (end > 0 && !isPhrase(trimPhrase(inner))) {
			return false
		}
		at = max(end, at+size)
	}
	return true
}

func quotedPhrases(s string) (found []string) {
	if strings.Contains(s, `="`) || strings.Contains(s, `{"`) {
		return nil // These are the strings of a program.
	}
	for at := 0; at < len(s); {
		inner, end := quotation(s, at)
		// Backticks hold code, except where Chinese authors quote with them.
		if phrase := trimPhrase(inner); isPhrase(phrase) && (s[at] != '`' || strings.ContainsFunc(phrase, text.IsCJK)) {
			found = append(found, phrase)
		}
		at = max(end, at+1)
	}
	return found
}

func trimPhrase(s string) string {
	if !strings.HasSuffix(s, "...") {
		s = strings.TrimRight(s, ".。")
	}
	return strings.Trim(s, " ,，;；、`")
}

func isPhrase(s string) bool {
	length := utf8.RuneCountInString(s)
	return length > 1 && length <= MaxPhraseLength && strings.ContainsFunc(s, unicode.IsLetter)
}

// isShort reports whether an item with no quotation marks is short enough for a phrase.
func isShort(item string) bool {
	words := len(strings.Fields(item))
	for _, r := range item {
		if text.IsCJK(r) {
			words++
		}
	}
	if strings.ContainsFunc(item, text.IsCJK) {
		words /= 2
	}
	return words <= maxListedWords && !newWordReader(item).take(" when if asks wants needs even any similar related other ")
}
