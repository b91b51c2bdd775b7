package config

import (
	"bytes"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

var vocabulary = Vocabulary{Rules: []string{"name-folder"}, Analysers: []string{"en", "de"}}

const sample = `title: 团队技能
language: zh-CN
links:
  - label: Ask
    url: mailto:team@mail.example
exclude: [template, "{a,b}/*"]
history:
  since: 2025-03-29
check:
  rules: {name-folder: off}
`

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	want := Default()
	want.Title, want.Language, want.Links = "团队技能", "zh", []Link{{"Ask", "mailto:team@mail.example"}}
	want.Exclude, want.Check.Rules = []string{"template", "{a,b}/*"}, map[string]string{"name-folder": "off"}
	want.History.Since = time.Date(2025, 3, 29, 0, 0, 0, 0, time.UTC)
	windows := strings.ReplaceAll(sample, "\n", "\r\n")
	forms := []string{
		sample, windows, "\uFEFF" + windows, strings.ReplaceAll(sample, "\n", "\r"), strings.ReplaceAll(sample, "\n", " \t\n\n"),
		"# Ours.\n---\n" + sample + "---\n# The end.",
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
		forms = append(forms, encoded)
	}
	for _, date := range []string{"2025/3/29", "20250329", "2025年3月29日", "２０２５－０３－２９", "March 29, 2025", "29.03.2025", "2025-03-29T23:00:00-08:00"} {
		forms = append(forms, strings.Replace(sample, "2025-03-29", date, 1))
	}
	for _, form := range forms {
		got, mistakes := Parse([]byte(form), vocabulary)
		if got.Lines = nil; mistakes != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("Parse(%q) = %+v, %v\nwant %+v", form, got, mistakes, want)
		}
	}
}

// mistaken gives, for a second line of settings, a part of what is said about it.
var mistaken = map[string]string{
	"exclude：[payroll]":                  "ASCII colon",
	"logo:\u00a0a.svg":                   "no-break",
	"history: {diffs：3}":                 `did you mean "diffs"`,
	"exclude: [payroll，layoffs]":         "ASCII punctuation",
	"exclude: payroll, layoffs":          "one pattern after each",
	"exclude: “payroll”":                 "ASCII punctuation",
	"exclude: -payroll":                  "one pattern after each",
	`exclude: ['skills\payroll']`:        "forward slashes",
	"exclude: ['']":                      "wrong form",
	"exclude: *.private":                 `start with "*"`,
	"exlude: [payroll]":                  `did you mean "exclude"`,
	"---\nexclude: [payroll]":            "would not be read",
	"title: Again":                       "set twice",
	"accent: #0b6e4f":                    "starts a comment",
	"history: {since: 03/04/2025}":       "either way round",
	"history: {diffs: ２０}":               "ASCII digits",
	"history: {releases: -1}":            "whole number",
	"links: [{label: Ask}]":              `"url" is missing`,
	"links: [{label: A, url: 'http:a'}]": "starts with https://",
	"base_url: https://me:pw@a.example":  "wrong form",
	"marketplace: agent-skills":          "reserves",
	"secrets: {allow: [hunter2]}":        "never the secret itself",
	"check: {rules: {name-foldr: off}}":  `did you mean "name-folder"`,
}

func TestAMistakeHasALineAndACause(t *testing.T) {
	for line, want := range mistaken {
		_, got := Parse([]byte("title: Ours\n"+line+"\n"), vocabulary)
		if len(got) != 1 || got[0].Line != 2 || !strings.Contains(got[0].Message+got[0].Hint, want) || strings.Contains(got[0].Message, "hunter2") {
			t.Errorf("Parse(%q) reports %+v, want one mistake on line 2 that says %q", line, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for line := range mistaken {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		settings, mistakes := Parse(content, vocabulary)
		for _, d := range mistakes {
			if d.Line < 1 || d.Line > 1+bytes.Count(content, []byte("\n"))+bytes.Count(content, []byte("\r")) || d.Hint == "" {
				t.Errorf("Parse(%q) reports %+v, want a line of the file and a hint", content, d)
			}
		}
		if len(mistakes) > 0 {
			return
		}
		_, err := BaseURL(settings.BaseURL)
		if settings.BaseURL != "" && err != nil || settings.History.Diffs < 0 || settings.Language != "en" && settings.Language != "zh" {
			t.Errorf("Parse(%q) accepts %+v", content, settings)
		}
	})
}
