package usage

import (
	"slices"
	"strings"
)

// clause is a sentence, or the part of one that has a single role.
type clause struct {
	text string
	role Role
}

// clauses cuts prose where its role changes. Text with no cue has the usual
// role, except that a list takes the role of the line that introduces it.
func clauses(prose string, usual Role) (all []clause) {
	list := usual
	for _, sentence := range sentences(prose) {
		sentence, isItem := strings.CutPrefix(sentence, bullet)
		if !isItem {
			list = usual
		}
		parts := cutAtCues(sentence, list)
		if last := parts[len(parts)-1]; last.role != Describes && isLeadIn(last.text) {
			list, parts = last.role, parts[:len(parts)-1]
		}
		all = append(all, parts...)
	}
	return all
}

func isLeadIn(s string) bool {
	return strings.HasSuffix(s, ":") || strings.HasSuffix(s, "：")
}

// cutAtCues returns the clauses of one sentence, at least one.
func cutAtCues(sentence string, usual Role) (parts []clause) {
	var asides []clause
	role, start := usual, 0
	if closing := closingRole(sentence); closing != Describes && usual != Excludes {
		role = closing
	}
	for at := 0; at < len(sentence); {
		found := findCue(sentence[at:])
		if found.role == Describes {
			break
		}
		// What follows an exclusion says where to go instead: "Not for X; use Y for that."
		if found.role != role && (role != Excludes || (at == 0 && found.start == 0 && usual == Describes)) {
			before := sentence[start : at+found.start]
			// An aside ends with its bracket: "Reads sheets (not for CSV) and draws charts."
			if aside, after, closed := cutAside(before, sentence[at+found.start:]); closed {
				asides = append(asides, clause{aside, found.role})
				sentence = sentence[:start] + tidy(before) + after
				at = start + len(tidy(before))
				continue
			}
			if strings.Count(before, " ") > 1 || strings.ContainsFunc(before, isWide) {
				parts, start = append(parts, clause{tidy(before), role}), at+found.start
			}
			role = found.role
		}
		at += found.end
	}
	return slices.Concat(parts, cutContrast(clause{sentence[start:], role}), asides)
}

// cutAside cuts rest at the bracket that closes the one with which before ends, if it follows some text.
func cutAside(before, rest string) (aside, after string, found bool) {
	for _, pair := range [...][2]string{{"(", ")"}, {"（", "）"}} {
		if strings.HasSuffix(before, pair[0]) && tidy(before) != "" {
			return strings.Cut(rest, pair[1])
		}
	}
	return "", "", false
}

// cutContrast divides "Use for X, not Y". After any other cue, "not" mostly
// says how the skill works: "Use when reviewing; be exact, not polite."
func cutContrast(c clause) []clause {
	if c.role != Invites {
		return []clause{c}
	}
	if strings.HasSuffix(c.text[:findCue(c.text).end], " for") {
		for at := range clauseStarts(c.text) {
			r := newWordReader(c.text[at:])
			r.take(" but ")
			if before := c.text[:at]; at > 0 && r.take(" not ") && !r.take(" just only ") && strings.Count(before, "(") == strings.Count(before, ")") {
				return []clause{{tidy(before), Invites}, {c.text[at:], Excludes}}
			}
		}
	}
	return []clause{c}
}

// tidy drops the pause that ends a clause cut from a longer sentence.
func tidy(s string) string {
	return strings.TrimRightFunc(s, func(r rune) bool { return isPause(r) || r == ' ' || r == '-' })
}
