package changelog

import (
	"strconv"
	"strings"
	"time"
)

const (
	yearPattern  = `((?:19|20)\d\d)`
	dayPattern   = `(\d\d?)(?:st|nd|rd|th)?`
	monthPattern = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
		`sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`

	// Each of the five forms has three groups. The orders are year, month, day;
	// month, day, year; day, month, year; two numbers in either order, year; and
	// year, month, day with nothing between them.
	datePattern = `(?i)` + yearPattern + `(?:[-/.]| ?年 ?)(\d\d?)(?:[-/.]| ?月 ?)(\d\d?)(?: ?[日号號])?` +
		`|\b` + monthPattern + ` +` + dayPattern + `(?:, *| +)` + yearPattern +
		`|` + dayPattern + `(?: of)?[ -]` + monthPattern + `,?[ -]` + yearPattern +
		`|(\d\d?)[-/.](\d\d?)[-/.]` + yearPattern +
		`|\b` + yearPattern + `([01]\d)([0-3]\d)\b`
)

// ParseDate reads a day as people type it: 2025-03-09, 2025/3/9, 20250309,
// 2025年3月9日, "March 9, 2025", "Sun, 9 Mar 2025" or 25/03/2025, also in full
// width. It refuses 09/03/2025, which has two readings. A time of day may
// follow and is ignored: the result is midnight UTC of the day as written.
func ParseDate(s string) (time.Time, bool) {
	if s = strings.TrimSpace(s); len(s) > maxLabel {
		return time.Time{}, false
	}
	s = fold(s)
	span, day := findDate(s)
	if day.IsZero() {
		return time.Time{}, false
	}
	before, after := strings.TrimRight(s[:span[0]], ",. "), s[span[1]:]
	if before != "" && !isWeekday(before) || after != "" && !patterns().timeOfDay.MatchString(after) {
		return time.Time{}, false
	}
	return day, true
}

const digits = "0123456789"

// findDate returns the span of the first thing in s that is written like a
// date, or nil. The day is zero if it is ambiguous or not in the calendar.
func findDate(s string) (span []int, day time.Time) {
	for _, m := range patterns().date.FindAllStringSubmatchIndex(s, -1) {
		// Neither "v2025.3.9" nor a part of a longer number is a date.
		if m[0] > 0 && strings.ContainsRune(digits+"vV", rune(s[m[0]-1])) || m[1] < len(s) && strings.ContainsRune(digits, rune(s[m[1]])) {
			continue
		}
		form := 0
		for m[2+6*form] < 0 {
			form++
		}
		if form == 4 && m[0] > 0 && strings.ContainsRune(".+-#", rune(s[m[0]-1])) {
			continue // It ends a version, as in "1.0+20250309", or numbers a ticket.
		}
		var n [3]int
		for i := range n {
			group := m[2+6*form+2*i:]
			n[i] = number(s[group[0]:group[1]])
		}
		switch {
		case form == 0, form == 4:
			day = calendarDay(n[0], n[1], n[2])
		case form == 1, form == 3 && n[1] > 12:
			day = calendarDay(n[2], n[0], n[1])
		case form == 2, n[0] > 12, n[0] == n[1]:
			day = calendarDay(n[2], n[1], n[0])
		}
		return m[:2], day
	}
	return nil, time.Time{}
}

// number returns the value of some digits, or of a month's name.
func number(s string) int {
	if month, err := time.Parse("Jan", s[:min(len(s), 3)]); err == nil {
		return int(month.Month())
	}
	n, _ := strconv.Atoi(s) // Zero is in no date, so it can stand for a failure.
	return n
}

func calendarDay(year, month, day int) time.Time {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return time.Time{}
	}
	return t
}

func isWeekday(s string) bool {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(s) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), strings.ToLower(s)) {
			return true
		}
	}
	return false
}
