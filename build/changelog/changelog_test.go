package changelog

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/skillmanac/skillmanac/build/text"
)

var logs = []struct {
	name, source string
	want         Log
}{
	{
		"mixed headings",
		"# Changelog\n\nAll notable changes.\n\n## [Unreleased]\n- A\n\n## [1.10.0] - 2025-06-02\n### Added\n- B\n\n---\n\n" +
			"## v1.9.0 (2025-04-11)\n```\n## 0.1.0\n```\n## Credits\nC\n\n1.0.0\n-----\nD\n",
		Log{"All notable changes.", []Entry{
			{"[Unreleased]", "", "", true, "- A", 14},
			{"[1.10.0] - 2025-06-02", "1.10.0", "2025-06-02", false, "### Added\n- B", 17},
			{"v1.9.0 (2025-04-11)", "1.9.0", "2025-04-11", false, "```\n## 0.1.0\n```\n## Credits\nC", 23},
			{"1.0.0", "1.0.0", "", false, "D", 30},
		}},
	},
	{
		"nested headings",
		"# Kettle v2.0 notes\n## 2.0\n### 1.1 Setup\n### Needs tea v3.0.0\n### 1.9.1\n**Released:** 9 March 2025",
		Log{"# Kettle v2.0 notes", []Entry{
			{"2.0", "2.0", "", false, "### 1.1 Setup\n### Needs tea v3.0.0", 11},
			{"1.9.1", "1.9.1", "2025-03-09", false, "**Released:** 9 March 2025", 14},
		}},
	},
	{
		"list",
		"Newest first.\n\n- **v1.2** (2025-03-09): *A*\n  - 1.1.5 is gone\n- 1.5 times faster\n- **1.1：新版**——甲\n" +
			"- [1.0.1](https://a.example/v9.9.9) - B, due 2026-01-01\n- 2025-01-02: C",
		Log{"Newest first.", []Entry{
			{"v1.2 (2025-03-09)", "1.2", "2025-03-09", false, "*A*\n- 1.1.5 is gone\n- 1.5 times faster", 12},
			{"1.1：新版", "1.1", "", false, "甲", 15},
			{"1.0.1", "1.0.1", "", false, "B, due 2026-01-01", 16},
			{"2025-01-02", "", "2025-01-02", false, "C", 17},
		}},
	},
	{
		"bare lines",
		"v1.1 - A\nv1.0（2025年1月2日）：B\n\n<!--\nv0.0: template\n-->",
		Log{"", []Entry{
			{"v1.1", "1.1", "", false, "A", 10},
			{"v1.0（2025年1月2日）", "1.0", "2025-01-02", false, "B\n\n<!--\nv0.0: template\n-->", 11},
		}},
	},
	{
		"table",
		"| Date | Version | Who | Notes |\n|-|-|-|-|\n| 2025-03-09 | **1.1** | Ann | A \\| B |\n| | v1.0 | | C |\n\nEnd.",
		Log{"", []Entry{
			{"2025-03-09 1.1", "1.1", "2025-03-09", false, "- Who: Ann\n- Notes: A \\| B", 12},
			{"v1.0", "1.0", "", false, "C\n\nEnd.", 13},
		}},
	},
	{"no entries", "## Notes\n\n- Faster.\n", Log{Intro: "## Notes\n\n- Faster."}},
	{"empty", "", Log{}},
}

func TestParse(t *testing.T) {
	for _, c := range logs {
		if got := Parse(c.source, 10); !reflect.DeepEqual(got, c.want) {
			t.Errorf("Parse(%s)\n got %#v\nwant %#v", c.name, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, c := range logs {
		saved := "\uFEFF" + strings.ReplaceAll(c.source, "\n", " \t\r\n")
		got := Parse(text.Decode([]byte(saved)), 10)
		// Blanks that end a line can mean something in Markdown, so a body keeps them.
		got.Intro = strings.ReplaceAll(got.Intro, " \t\n", "\n")
		for i, e := range got.Entries {
			got.Entries[i].Body = strings.ReplaceAll(e.Body, " \t\n", "\n")
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("Parse(%q)\n got %#v\nwant %#v", saved, got, c.want)
		}
	}
}

func TestHeadings(t *testing.T) {
	for heading, want := range map[string]string{
		"Version 1.0.0 (November 7, 2025)":             "1.0.0 2025-11-07",
		"【ｖ１．２】（２０２５年３月９日）":                            "1.2 2025-03-09",
		"版本2.1 – 2025/3/9":                             "2.1 2025-03-09",
		"[2.0.0-rc.1](https://a.example) (2025.03.09)": "2.0.0-rc.1 2025-03-09",
		"2025-03-09 - 1.4":                             "1.4 2025-03-09",
		"🎉 kettle v3":                                  "3 ",
		"v2025.3.9":                                    "2025.3.9 ",
		"1.0.x - First":                                "1.0.x ",
		"1.2 (20250309)":                               "1.2 2025-03-09",
		"1.2.0+20250309":                               "1.2.0+20250309 ",
		"v1.2 — 9th of Mar, 2025":                      "1.2 2025-03-09",
		"版本：1.2（2025年3月9日，星期日）":                        "1.2 2025-03-09",
		"[1.2]　－　２０２５－０３－０９":                           "1.2 2025-03-09",
		"1.2 - 03/04/2025":                             "1.2 ",
		"1.2 - 2025-02-30":                             "1.2 ",
		"2.0.0 (unreleased)":                           "2.0.0 unreleased",
		"未发布":                                          " unreleased",
		"1. Added":                                     "none",
		"Python 3.12 support":                          "none",
		"2.5x faster":                                  "none",
		"Fix unreleased locks":                         "none",
	} {
		got := "none"
		for _, e := range Parse("## "+heading, 1).Entries {
			if got = e.Version + " " + e.Date; e.Unreleased {
				got += "unreleased"
			}
		}
		if got != want {
			t.Errorf("Parse(## %s) = %q, want %q", heading, got, want)
		}
	}
}

func TestParseDate(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2025-03-25": {
			"2025-03-25", " 2025/3/25\t", "2025.03.25", "20250325", "2025年3月25日", "２０２５ 年 ３ 月 ２５ 号", "March 25, 2025",
			"mar. 25th 2025", "25 March 2025", "25-Mar-2025", "Tue, 25 Mar 2025 10:00:00 +0800", "25/03/2025", "3/25/2025",
			"2025-03-25T23:30:00-08:00", "2025-03-25 9:30 pm",
		},
		"2025-03-03": {"03.03.2025"},
		"":           {"", "09/03/2025", "2025-02-29", "2025-13-01", "2025-03", "25/03/25", "2025-03-251", "by 2025-03-25", "2025-03-25 or so"},
	} {
		for _, s := range spellings {
			day, ok := ParseDate(s)
			if ok != (want != "") || ok && day.Format(time.RFC3339) != want+"T00:00:00Z" {
				t.Errorf("ParseDate(%q) = %v, %v, want %q", s, day, ok, want)
			}
		}
	}
}

func TestVersionOrder(t *testing.T) {
	for _, ascending := range [][]string{
		{"0.9", "1.0.0-1", "1.0.0-alpha", "1.0.0-alpha.1", "1.0b2", "1.0-rc9", "1.0.0-RC.10", "v1", "1.0.post1", "1.9", "1.10", "99999999999999999999"},
		{"2024-12-31", "2025.1", "20250102", "2025.1.10", "March 9, 2025"},
	} {
		for i, a := range ascending {
			for j, b := range ascending {
				if got, ok := CompareVersions(a, b); !ok || got != max(-1, min(i-j, 1)) || SameVersion(a, b) != (i == j) {
					t.Errorf("CompareVersions(%q, %q) = %d, %v, SameVersion = %v", a, b, got, ok, SameVersion(a, b))
				}
			}
		}
	}
	for _, c := range []struct {
		a, b          string
		same, ordered bool
	}{
		{"v1.2", "1.2.0", true, true}, {"Version 1.2", "Ｖ１．２", true, true}, {"latest", "Latest", true, true},
		{"1.0+a", "1.0+b", false, true}, {"latest", "1.0", false, false}, {"2025-01-01", "1.0", false, false},
		{"1a2b3c4", "2b3c4d5", false, false}, {"", "", false, false},
	} {
		if _, ordered := CompareVersions(c.a, c.b); ordered != c.ordered || SameVersion(c.a, c.b) != c.same {
			t.Errorf("%+v: got same %v, ordered %v", c, SameVersion(c.a, c.b), ordered)
		}
	}
}

func TestNames(t *testing.T) {
	for file, want := range map[string]bool{
		"CHANGELOG.md": true, "changelog": true, "RELEASE-NOTES.md": true, "History.txt": true, "更新日志.md": true,
		"references/changelog.md": false, "changelog.py": false, "README.md": false,
	} {
		if got := IsFile(file); got != want {
			t.Errorf("IsFile(%q) = %v, want %v", file, got, want)
		}
	}
	for title, want := range map[string]bool{
		"changelog": true, "📝 Version History:": true, "what's new in v2.0": true, "what's new in 2.1": true, "更新日志（changelog）": true,
		"变更记录": true, "changelog / 更新日志": true,
		"changelog format": false, "changelogs": false, "history": false, "what's new in react": false,
	} {
		if got := IsSection(title); got != want {
			t.Errorf("IsSection(%q) = %v, want %v", title, got, want)
		}
	}
}

func TestNoWordIsLost(t *testing.T) {
	pieces := strings.Split("W,W,W, , ,\n,\n,\n\n,  ,\n## ,\n### ,\n- ,\n> ,**,```,|,\n|a|b|\n|-|-|\n,\n---\n,(,),[,],：,v1.2,1.0.0,2025-03-09,Unreleased,<h2>,</h2>", ",")
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 30).Draw(t, "pieces"), "")
		source = strings.ReplaceAll(source, "](", "] (") // A title is plain text, so it does lose a link's target.
		words := strings.Count(source, "W")
		for i := range words {
			source = strings.Replace(source, "W", fmt.Sprintf("w%dw", i), 1)
		}
		got := fmt.Sprint(Parse(source, 1))
		for i := range words {
			if word := fmt.Sprintf("w%dw", i); !strings.Contains(got, word) {
				t.Fatalf("Parse(%q) = %s, which lacks %s", source, got, word)
			}
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, c := range logs {
		f.Add(c.source)
	}
	f.Add("1.0.0-rc.1+5")
	f.Add("Tue, 25 Mar 2025 10:00")
	f.Fuzz(func(t *testing.T, source string) {
		source = text.Decode([]byte(source))
		previous := 0
		for _, e := range Parse(source, 1).Entries {
			if _, ok := ParseDate(e.Date); e.Line <= previous || ok != (e.Date != "") {
				t.Fatalf("Parse(%q) has %+v", source, e)
			}
			previous = e.Line
		}
		forward, _ := CompareVersions(source, "1.0")
		if backward, _ := CompareVersions("1.0", source); forward != -backward {
			t.Fatalf("CompareVersions(%q, 1.0) = %d, and %d the other way", source, forward, backward)
		}
	})
}
