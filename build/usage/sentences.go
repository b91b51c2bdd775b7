package usage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/text"
)

// maxQuoteBytes is the longest text that counts as one quotation. A mark with
// no partner that near is an apostrophe or an inch.
const maxQuoteBytes = 200

// sentences cuts prose into sentences, each on one line. A list item counts as one.
func sentences(prose string) (all []string) {
	for _, s := range unwrap(prose) {
		start := 0
		for at := 0; at < len(s); {
			r, size := utf8.DecodeRuneInString(s[at:])
			inner, end := quotation(s, at)
			switch {
			case end > 0:
				at = end
				// As in: Say "stop." Then wait.
				if !strings.HasSuffix(inner, ".") || !endsSentence(inner, s[at:]) {
					continue
				}
			case strings.ContainsRune("。！？", r), strings.ContainsRune(".!?", r) && endsSentence(s[start:at+1], s[at+1:]):
				at += size
			default:
				at += size
				continue
			}
			all, start = append(all, strings.TrimSpace(s[start:at])), at
		}
		all = append(all, strings.TrimSpace(s[start:]))
	}
	return slices.DeleteFunc(all, func(s string) bool { return !strings.ContainsFunc(s, unicode.IsLetter) })
}

// endsSentence reports whether the mark that ends before divides it from after.
func endsSentence(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	if !strings.HasPrefix(after, " ") {
		return false
	}
	switch strings.ToLower(before[strings.LastIndexAny(before, " (")+1:]) {
	case "e.g.", "i.e.", "vs.", "cf.", "incl.", "approx.", "dr.", "mr.", "ms.", "u.s.", "1.", "2.", "3.":
		return false
	case "etc.":
		return unicode.IsUpper(next)
	}
	return !strings.HasSuffix(before, "..") && (!unicode.IsLower(next) || findCue(after[1:min(len(after), 40)]).opens())
}

// unwrap joins the lines that were only broken for width.
func unwrap(prose string) (paragraphs []string) {
	var current strings.Builder
	for line := range strings.Lines(prose + "\n\n") {
		line = text.OneLine(line)
		item, isItem := cutBullet(line)
		last, _ := utf8.DecodeLastRuneInString(current.String())
		first, _ := utf8.DecodeRuneInString(line)
		isNew := line == "" || isItem || (!unicode.IsLower(first) && !strings.ContainsRune(",，、", last) && findCue(line).opens())
		if isNew && current.Len() > 0 {
			paragraphs = append(paragraphs, current.String())
			current.Reset()
		}
		if current.Len() > 0 && (!isWide(last) || !isWide(first)) {
			current.WriteByte(' ')
		}
		if isItem {
			current.WriteString(bullet)
		}
		current.WriteString(item)
	}
	return paragraphs
}

// bullet starts a sentence that was a list item, until its role is known.
const bullet = "• "

func cutBullet(line string) (item string, found bool) {
	mark, item, _ := strings.Cut(line, " ")
	if mark == "-" || mark == "*" || mark == "•" || (len(mark) > 1 && len(mark) < 5 && strings.Trim(mark, "()0123456789") == "." && mark[0] != '.') {
		return item, true
	}
	return line, false
}

func isWide(r rune) bool {
	return text.IsCJK(r) || strings.ContainsRune("，。、：；！？（）", r)
}

// quotation returns the text and the end of the quotation that opens at s[at],
// or an end of 0 if none does.
func quotation(s string, at int) (inner string, end int) {
	opening, size := utf8.DecodeRuneInString(s[at:])
	closing := opening
	switch opening {
	case '"', '\'', '`':
	case '“', '‘', '「', '『':
		closing++
	case '«':
		closing = '»'
	case '„':
		closing = '“'
	default:
		return "", 0
	}
	if previous, _ := utf8.DecodeLastRuneInString(s[:at]); isInWord(previous) {
		return "", 0
	}
	rest := s[at+size : min(len(s), at+size+maxQuoteBytes)]
	for i, r := range rest {
		if r != closing {
			continue
		}
		end = at + size + i + utf8.RuneLen(r)
		if next, _ := utf8.DecodeRuneInString(s[end:]); !isInWord(next) || (r != '\'' && r != '’') {
			return rest[:i], end
		}
	}
	return "", 0
}

// isInWord reports whether r is part of a word in a script that has spaces.
func isInWord(r rune) bool {
	if r < utf8.RuneSelf {
		return uint32(r|0x20-'a') < 26 || uint32(r-'0') < 10
	}
	return unicode.IsLetter(r) && !text.IsCJK(r)
}
