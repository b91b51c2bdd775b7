package history

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/skillmanac/skillmanac/build/changelog"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
)

// In these tests a revision or a note is "version@day of January", with either
// part optional, or "new" for what is unreleased.
func sides(revisions, written []string) (entries []Entry, notes []changelog.Entry) {
	read := func(s string) (version, date string) {
		version, day, dated := strings.Cut(s, "@")
		if dated {
			date = "2025-01-0" + day
		}
		return strings.TrimSuffix(version, "new"), date
	}
	for i, s := range revisions {
		version, date := read(s)
		e := Entry{Revision: Revision{Version: version, Stamp: Stamp{Subject: s, Author: fmt.Sprint(i)}}}
		if e.Date, _ = time.Parse(time.DateOnly, date); s != "new" {
			e.Commit = s
		}
		entries = append(entries, e)
	}
	for i, s := range written {
		version, date := read(s)
		notes = append(notes, changelog.Entry{Title: s, Version: version, Date: date, Unreleased: s == "new", Line: i})
	}
	return entries, notes
}

func TestChapters(t *testing.T) {
	for _, test := range []struct{ name, revisions, notes, want string }{
		{"a chapter for each version", "2@3 1@2 1@1", "", "2@3 | 1@2 1@1"},
		{"or else for each day", "@2 @2 @1", "@2 @2", "(@2) @2 @2 | (@2) | @1"},
		{"notes alone keep the file's order", "", "1 2 3", "(1) | (2) | (3)"},
		{"spellings of a version", "v1.10@3 １.９@2 1.1@1", "1.10.0 1.9 1.1", "(1.10.0) v1.10@3 | (1.9) １.９@2 | (1.1) 1.1@1"},
		{"notes that git never saw", "4@4 2@2", "5 4 3 1", "(5) | (4) 4@4 | (3) | 2@2 | (1)"},
		{"old to new", "3@3 2@2", "1 2 3", "(3) 3@3 | (2) 2@2 | (1)"},
		{"one note out of place", "3@3", "3 2 1 new", "(3) 3@3 | (2) | (1) | (new)"},
		{"unreleased", "new 1@1", "new 1", "(new) new | (1) 1@1"},
		{"a version outweighs a day", "@2 1@1", "1@2", "@2 | (1@2) 1@1"},
		{"two versions on one day", "2@1", "1@1", "2@1 | (1@1)"},
		{"a reused version", "1@3 2@2 1@1", "2 1", "(1) 1@3 | (2) 2@2 | 1@1"},
	} {
		var chapters []string
		for _, c := range Chapters(sides(strings.Fields(test.revisions), strings.Fields(test.notes))) {
			var parts []string
			if c.Note != nil {
				parts = append(parts, "("+c.Note.Title+")")
			}
			for _, e := range c.Entries {
				parts = append(parts, e.Subject)
			}
			chapters = append(chapters, strings.Join(parts, " "))
		}
		if got := strings.Join(chapters, " | "); got != test.want {
			t.Errorf("%s: Chapters(%q, %q) = %q, want %q", test.name, test.revisions, test.notes, got, test.want)
		}
	}
}

func FuzzChaptersDropNothingAndKeepOrder(f *testing.F) {
	for seed := range byte(200) {
		f.Add(randomBytes(seed))
	}
	side := rapid.SliceOfN(rapid.StringMatching(`new|(1|2|2\.0|3|beta|)(@[1-4])?`), 0, 8)
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		entries, notes := sides(side.Draw(t, "revisions"), side.Draw(t, "notes"))
		var told []Entry
		var all []changelog.Entry
		var alone []int
		for _, c := range Chapters(entries, notes) {
			if told = append(told, c.Entries...); c.Note != nil {
				all = append(all, *c.Note)
			}
			if len(c.Entries) == 0 {
				alone = append(alone, c.Note.Line)
			}
		}
		if len(entries) > 0 && runsOldToNew(notes) {
			slices.Reverse(alone)
		}
		slices.SortFunc(all, func(a, b changelog.Entry) int { return cmp.Compare(a.Line, b.Line) })
		if !slices.Equal(told, entries) || !slices.Equal(all, notes) || !slices.IsSorted(alone) {
			t.Errorf("the chapters hold %v and %v, and the notes that stand alone are %v", told, all, alone)
		}
	}))
}

func randomBytes(seed byte) []byte {
	random := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(random)
	return random
}

func TestWritten(t *testing.T) {
	const section, key = "## 更新日志\n\n### 2.0\nFrom the section.\n", "changelog:\n  - 4.0: From the key.\n"
	readme := skill.File{Path: "README.md", Data: []byte("# Tides\n\n## Version History\n\n- 3.0: From the readme.\n\n## Licence\n")}
	own := func(content string) []skill.File {
		return []skill.File{readme, {Path: "CHANGELOG.md", Data: []byte(content)}}
	}
	for _, test := range []struct {
		header, body string
		files        []skill.File
		want         string
	}{
		{key, section, own("\uFEFF## [1.0] - 2025-03-09\r\nFrom the file.\r\n"), "CHANGELOG.md: 1.0 From the file."},
		{key, section, []skill.File{readme}, "SKILL.md: 2.0 From the section."},
		{key, "", []skill.File{readme}, "README.md: 3.0 From the readme."},
		{key, "```\n" + section + "```\n", nil, "SKILL.md: 4.0 From the key."},
		{"changelog:\n  1.10: B.\n  1.9: A.\n", "", nil, "SKILL.md: 1.10 B. 1.9 A."},
		{"changelog:\n  - {version: 1.10, changes: B.}\n", "", nil, "SKILL.md: 1.10 B."},
		{"changelog: First release.\n", "", nil, "SKILL.md:First release."},
		{"", "", own("## 1.0\nKept.\n" + strings.Repeat("长", MaxWrittenBytes)), "CHANGELOG.md: 1.0 Kept."},
		{"", "Nothing.", nil, ":"},
	} {
		main := skill.File{Path: skill.MainFile, Data: []byte("---\nname: tides\ndescription: Tides.\n" + test.header + "---\n" + test.body)}
		s := skill.Read("tides", skill.Sorted(append(test.files, main)))
		log, file := Written(s, markdown.Parse(s.Body, s.BodyLine))
		got := file + ":" + log.Intro
		for _, e := range log.Entries {
			got += " " + e.Version + " " + e.Body
		}
		if got != test.want {
			t.Errorf("Written(%q) = %.200q, want %q", main.Data, got, test.want)
		}
	}
}
