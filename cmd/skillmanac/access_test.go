package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/testenv"
)

const everyElement = "# Title\n\n> [!WARNING]\n> Mind [the gap](guide.md).\n\n<HARD-GATE>\n\n<!-- aside -->\n\n## Table\n\n" +
	"| A | B |\n|---|--:|\n| `a_very_long_name_that_cannot_be_broken_anywhere_at_all_in_a_narrow_table_cell` | 2 |\n\n### Tasks\n\n- [x] Done[^1]\n\n[^1]: Zero\u200bwidth.\n\n" +
	"## Examples\n\n```python\n@cache\ndef f(x: int = 1):  # A line that is far too long for the screen of any phone that there is.\n    return len('s')\n```\n\n" +
	"```diff\n@@ -1 +1 @@\n-a\n+b\n```\n\n```bash\necho $HOME\n```\n\nhttps://example.com/a-long-address-that-has-no-spaces-in-it-anywhere-and-goes-on\n\n![A dot](dot.svg)"

// showcase builds a site with every kind of page, and returns those pages.
func showcase(t *testing.T, settings string) (out string, pages []string) {
	repo := testenv.NewRepo(t)
	if err := os.CopyFS(repo.Dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	repo.Git("remote", "add", "origin", "https://github.com/team/skills")
	first := files{
		"skillmanac.yaml":    settings + "intro: intro.md\nlinks: [{label: Help, url: 'https://example.com'}]",
		"ebb/SKILL.md":       testenv.Skill("ebb", "version: 2", everyElement+"\n\nThe old wording stays nearly the same."),
		"ebb/guide.md":       "---\ntitle: Guide\n---\n" + everyElement,
		"ebb/dot.svg":        `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>`,
		"ebb/data.bin":       "\x00\x01",
		"twin/SKILL.md":      "---\nname: twin\ndescription: Makes a QR code. Use when the user says \"make a QR code\" or \"scan this code\". # cut\ndeprecated: true\nreplaced-by: tides\n---\n[a](gone.md)",
		"twin/eval_set.yaml": "test_cases: [{input: 写日报, expect_skill: twin}]",
	}
	for i := range 200 {
		name := fmt.Sprintf("%c-filler-%d", 'a'+i%26, i)
		first[name+"/SKILL.md"] = testenv.Skill(name, "", "A.")
	}
	repo.Commit("Add the skills", first)
	repo.Git("mv", "ebb", "tides")
	repo.Git("rm", "-r", "a-filler-0")
	commit := repo.Commit("Rename, reword and add a script", files{
		"tides/SKILL.md": testenv.Skill("tides", "version: 1\nallowed-tools: Bash\nrisk: low", everyElement+"\n\nThe new wording stays nearly the same."),
		"tides/run.sh":   "#!/bin/sh\necho \"$1\"\n", "tides/data.bin": "\x00\x02",
	})
	return buildSite(t, repo.Dir, "--base-url", "https://team.github.io"+subPath), []string{
		"", "?q=product+barcodes+or+a+table", "page/2/", route.Group("Images"), "tags/", "tags/web/", "changes/", "health/", "404.html",
		"skills/tides/", "skills/twin/?q=合同", "skills/contract-review/", "skills/tides/files/", "skills/tides/files/guide.md.html", "skills/tides/files/dot.svg.html",
		"skills/tides/files/data.bin.html", "skills/qr-code/files/scripts/qr.py.html#L3", "skills/qr-code/examples/", "skills/qr-code/changelog/",
		"skills/tides/changelog/", "skills/tides/changelog/" + commit[:12] + ".html",
	}
}

func TestEveryKindOfPageIsAccessibleAndFitsAPhone(t *testing.T) {
	t.Parallel()
	// axe-core is installed beside the other tools that come from npm.
	axe, err := os.ReadFile(filepath.Join(filepath.Dir(testenv.Tool(t, "skills")), "..", "axe-core", "axe.min.js"))
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("axe-core is not installed")
	} else if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		settings, scheme string
		width            int64
	}{{"", "light", 1440}, {"", "dark", 375}, {"language: zh\naccent: '#ffd400'\n", "light", 375}, {"language: zh\naccent: '#000080'\n", "dark", 1440}} {
		out, pages := showcase(t, c.settings)
		b := newTab(t, serveSite(t, out))
		b.do(chromedp.EmulateViewport(c.width, 900))
		call(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: c.scheme}}})
		for _, page := range pages {
			if b.open(page); strings.Contains(page, "?q=") {
				b.await(textOf(firstResult))
			} else if strings.HasPrefix(b.ask("document.title"), "Page not found") && page != "404.html" {
				t.Fatalf("there is no page %s", page)
			}
			b.ask("document.querySelectorAll('details').forEach((details) => details.open = true)")
			b.ask("(() => {" + string(axe) + "})()")
			violations := b.ask(`axe.run({ preload: false, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] })
				.then(({ violations, passes }) => passes.length ? violations.map((v) => v.id + ": " + v.nodes[0].html + " " + v.nodes[0].failureSummary).join("\n") : "no rule ran")`)
			if violations != "" {
				t.Errorf("%q %+v:\n%s", page, c, violations)
			}
			if over := b.ask("document.documentElement.scrollWidth - document.documentElement.clientWidth"); over != "0" {
				t.Errorf("%q %+v scrolls sideways by %s pixels", page, c, over)
			}
		}
	}
}

func gzippedSize(content string) int {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = writer.Write([]byte(content))
	_ = writer.Close()
	return packed.Len()
}

func TestStylesAndScriptsAreSmall(t *testing.T) {
	t.Parallel()
	total := 0
	for name, content := range builtSite(t, sample).files {
		if strings.HasPrefix(name, "assets/") {
			total += gzippedSize(content)
		}
	}
	if t.Logf("the assets take %d bytes, gzipped one by one", total); total == 0 || total >= 30_000 {
		t.Error("want under 30 KB")
	}
}

func TestNoPageGrowsWithTheCatalogue(t *testing.T) {
	t.Parallel()
	largest := func(skills int) (size int) {
		repo, many := testenv.NewRepo(t), files{}
		for i := range skills {
			name := fmt.Sprintf("skill-%04d", i)
			many[name+"/SKILL.md"] = testenv.Skill(name, fmt.Sprintf("tags: [all, tag-%d]\ncategory: group-%d", i/2, i), "[a](gone.md) Use the `skill-0000` skill.")
		}
		repo.Commit("Import", many)
		for name, content := range builtSite(t, repo.Dir).files {
			if strings.HasSuffix(name, ".html") {
				size = max(size, len(content))
			}
		}
		return size
	}
	if some, more := largest(700), largest(1400); more > some*11/10 {
		t.Errorf("the largest page has %d bytes with 700 skills and %d with 1,400", some, more)
	}
}
