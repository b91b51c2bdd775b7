package main

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillmanac/skillmanac/build/testenv"
)

var crawlDir = flag.String("crawl", "", "a built site for TestACrawlFindsNoBrokenLink, instead of the samples")

func TestACrawlFindsNoBrokenLink(t *testing.T) {
	t.Parallel()
	if *crawlDir != "" {
		crawl(t, *crawlDir)
		return
	}
	repo := testenv.NewRepo(t)
	if err := os.CopyFS(repo.Dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	repo.Commit("Add the samples", nil)
	repo.Commit("Add odd names", files{
		"odd/SKILL.md":      testenv.Skill("odd", "tags: [C#, 中文, page]", "[a](<a b#1?.md>) [b](a%20b%231%3F.md) `100%.txt` [gone](gone.md) [other](../skills/daily-report/SKILL.md) ![](图.png)"),
		"odd/a b#1?.md":     "[Back](SKILL.md) [folder](.github/)",
		"odd/100%.txt":      "All.",
		"odd/图.png":         "\x89PNG\x00",
		"odd/.github/x.yml": "a: 1",
		"odd/index.html":    "<p>Hello",
		"even/SKILL.md":     testenv.Skill("even", "tags: [C#, 中文, page]", "B."),
	})
	crawl(t, buildSite(t, repo.Dir))
}

// crawl follows every link from the catalogue page and from catalog.json, with
// the site served under a sub-path.
func crawl(t *testing.T, out string) {
	base, _ := url.Parse(serveSite(t, out))
	type link struct{ from, to *url.URL }
	var queue []link
	seen := map[string]bool{}
	follow := func(from *url.URL, reference string) {
		to, err := from.Parse(reference)
		if err != nil {
			if !strings.Contains(reference, "://") { // An author's link to elsewhere is the author's own affair.
				t.Errorf("%s links to %q: %v", from.Path, reference, err)
			}
			return
		}
		if to.Fragment, to.RawQuery = "", ""; to.Host == base.Host && !seen[to.Path] {
			queue, seen[to.Path] = append(queue, link{from, to}), true
		}
	}
	var catalog published
	if _, body := httpGet(t, base.String()+"catalog.json"); json.Unmarshal([]byte(body), &catalog) != nil || len(catalog.Skills) == 0 {
		t.Fatal("catalog.json lists no skills")
	}
	follow(base, "")
	for _, s := range catalog.Skills {
		follow(base, s.Page)
		follow(base, s.Changelog)
		for _, f := range s.Files {
			follow(base, f.Page)
			follow(base, f.Raw)
		}
		archives := []catalogZip{s.Zip, s.Bundle}
		for _, release := range s.Releases {
			archives = append(archives, release.Zip)
		}
		for _, archive := range archives {
			if _, body := httpGet(t, base.String()+archive.URL); fmt.Sprintf("%x", sha256.Sum256([]byte(body))) != archive.SHA256 || len(body) != archive.Size {
				t.Errorf("%s differs from its digest or size in catalog.json", archive.URL)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		status, body := httpGet(t, next.to.String())
		if status != http.StatusOK || strings.Contains(strings.ReplaceAll(next.to.Path, "/.well-known", ""), "/.") {
			t.Errorf("%s links to %s, which gives %d or starts with a dot", next.from.Path, next.to.Path, status)
		} else if strings.HasSuffix(next.to.Path, "/") || path.Ext(next.to.Path) == ".html" {
			page, err := goquery.NewDocumentFromReader(strings.NewReader(body))
			if err != nil {
				t.Fatal(err)
			}
			for _, attribute := range []string{"href", "src", "action"} {
				for _, element := range page.Find("[" + attribute + "]").EachIter() {
					if reference := element.AttrOr(attribute, ""); !strings.HasPrefix(reference, "#") {
						follow(next.to, reference)
					}
				}
			}
		}
	}
	t.Logf("followed %d links to %d skills", len(seen), len(catalog.Skills))
}
