package changeset

import (
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/skillmanac/skillmanac/build/diff"
	"github.com/skillmanac/skillmanac/build/review"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// markdownOf returns the review of skills in which authors wrote s everywhere.
func markdownOf(t *testing.T, s string, skills int) string {
	changed := Skill{ID: s, Folder: s, MovedFrom: s, Status: review.Changed, Review: review.Review{
		Highlights: review.Highlights{ChangedScripts: []string{s, s}},
		Files:      []review.File{{Path: s, Status: review.Added, Diff: new(diff.Compare("", s, false))}},
	}}
	var out strings.Builder
	set := Changeset{Ref: s, Skills: slices.Repeat([]Skill{changed}, skills), Routing: slices.Repeat([]trigger.WinnerChange{{Query: s}}, skills)}
	if err := set.WriteMarkdown(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func FuzzMarkdownKeepsTextAsText(f *testing.F) {
	for _, seed := range []string{"`", "`` <img> `", "a\n```\n</details><img>", "\r```\r# a", "[a](https://a.example) @team\\", "\x1b[2J\u202E", " "} {
		f.Add(seed)
	}
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	tags := func(t *testing.T, s string) int {
		var page strings.Builder
		if err := github.Convert([]byte(markdownOf(t, s, 1)), &page); err != nil || strings.ContainsAny(page.String(), "\x1b\u202E") {
			t.Errorf("the page = %q, %v", page.String(), err)
		}
		return strings.Count(page.String(), "<")
	}
	f.Fuzz(func(t *testing.T, s string) {
		if s == "" || len(s) > 200 {
			return // The review would have no diff, or be cut.
		} else if got, want := tags(t, s), tags(t, "plain"); got != want {
			t.Errorf("%q gives %d tags, want %d:\n%s", s, got, want, markdownOf(t, s, 1))
		}
	})
}

func TestMarkdownFitsAComment(t *testing.T) {
	const commentLimit = 65_536
	for _, s := range []string{"plain", strings.Repeat("\U000E0041", 1000), strings.Repeat("`", 1000)} {
		if got := markdownOf(t, s, 1000); len(got) > commentLimit || !strings.Contains(got, "Left out for length") {
			t.Errorf("the review of %.10q has %d bytes, and must fit and say what it left out", s, len(got))
		}
	}
}
