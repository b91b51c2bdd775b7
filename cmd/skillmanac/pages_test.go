package main

import (
	"encoding/xml"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/testenv"
)

func siteOf(t *testing.T, content files) published {
	t.Helper()
	dir := t.TempDir()
	testenv.Write(t, dir, content)
	return builtSite(t, dir)
}

// query returns the text of each element that a selector matches on a page or,
// if the selector ends in "@name", that attribute.
func (p published) query(page, selector string) (values []string) {
	p.t.Helper()
	document, err := goquery.NewDocumentFromReader(strings.NewReader(p.get(page)))
	if err != nil {
		p.t.Fatal(err)
	}
	selector, attribute, _ := strings.Cut(selector, "@")
	for _, element := range document.Find(selector).EachIter() {
		values = append(values, element.AttrOr(attribute, strings.TrimSpace(element.Text())))
	}
	return values
}

func (p published) want(page, selector string, want ...string) {
	p.t.Helper()
	if got := p.query(page, selector); !slices.Equal(got, want) {
		p.t.Errorf("on %q, %s = %q, want %q", page, selector, got, want)
	}
}

func TestTheOverviewSaysWhatASkillIsAndWhatItMayRun(t *testing.T) {
	t.Parallel()
	const description = "Lists tides. Use when a sailor plans a trip. Do not use for weather."
	site, page := siteOf(t, files{
		"tides/SKILL.md": "---\nname: Tides / Beta\ndescription: " + description + "\nadded: 2025-03-09\nallowed-tools: Read Bash(git log:*)\n" +
			"metadata: {owner: harbour} # Ask first.\n---\nUse the `moon` skill first.\n",
		"tides/scripts/run.py": "import os\nos.environ['PORT']\n", "tides/requirements.txt": "ephem>=4\n",
		"moon/SKILL.md": testenv.Skill("moon", "", "A."),
	}), "skills/tides/"
	site.want(page, "h1", "Tides / Beta")
	site.want(page, ".lead", "Lists tides.")
	site.want(page, ".when + dd, .not-for + dd", "Use when a sailor plans a trip.", "Do not use for weather.")
	site.want(page, ".names code", "scripts/run.py", "Read", "Bash(git log:*)", "python3", "ephem>=4", "PORT", "moon")
	site.want(page, ".fields dd", "Tides / Beta", description, "2025-03-09", "Read Bash(git log:*)", "harbour")
	wantIn(t, "the header", strings.Join(site.query(page, ".header-source"), ""), "# Ask first.")
	site.want("skills/moon/", "h2:contains('Used by') + ul a@href", "../tides/")
	site.want("skills/moon/", ".rows dd", "No scripts, and no tools allowed in advance.")
	if together := site.query(page, ".downloads a@href")[2]; unzip(t, site.get(page+together))["moon/SKILL.md"] == "" {
		t.Errorf("%s lacks the skill that is needed", together)
	}
}

func TestLinksLeadToTheRightPage(t *testing.T) {
	t.Parallel()
	site := siteOf(t, files{
		"SKILL.md": testenv.Skill("all", "", "[below](moon/SKILL.md)"),
		"tides/SKILL.md": testenv.Skill("tides", "", "[a](docs/guide.md#First-Step) `docs/run.py` [c](docs/run.py#L2-L3) [d](docs) [e](../moon/phases.md) "+
			"[gone](gone.md) `not/there.py` ![chart](docs/chart.png) ![dot](dot.svg)\n## 使用场景"),
		"tides/docs/guide.md": "---\ntitle: Guide\n---\n## First step\n[back](../SKILL.md#使用场景)", "tides/docs/run.py": "a = 1\nb = 2\n",
		"tides/docs/chart.png": "\x89PNG\x00", "tides/dot.svg": "<svg/>", "moon/SKILL.md": testenv.Skill("moon", "", "A."), "moon/phases.md": "B.",
	})
	site.want("skills/tides/", ".prose p a@href",
		"files/docs/guide.md.html#first-step", "files/docs/run.py.html", "files/docs/run.py.html#L2", "files/#"+route.Folder("docs"), "../moon/files/phases.md.html")
	site.want("skills/tides/", ".dead-link", "gone")
	site.want("skills/tides/", ".prose img@src", "raw/docs/chart.png", "data:image/svg+xml;base64,PHN2Zy8+")
	site.want("skills/tides/files/", "#"+route.Folder("docs")+" .leaf > a:first-child", "chart.png", "guide.md", "run.py")
	site.want("skills/tides/files/docs/guide.md.html", "#first-step, .fields dd", "Guide", "First step")
	site.want("skills/tides/files/docs/guide.md.html", ".prose p a@href", "../../#使用场景")
	site.want("skills/tides/files/docs/run.py.html", ".source a@id", "L1", "L2")
	site.want("skills/all/", ".prose a@href", "../moon/")
}

func TestALargeFileGetsAPreviewAndSKILLmdIsWhole(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("一行文字 in a long file.\n", 10_000) + "The last words."
	site := siteOf(t, files{"tides/SKILL.md": testenv.Skill("tides", "", long), "tides/long.md": long, "tides/line.txt": strings.Repeat("潮", 100_000)})
	wantIn(t, "the overview", site.get("skills/tides/"), "The last words.")
	for _, name := range []string{"long.md", "line.txt"} {
		page := "skills/tides/files/" + name + ".html"
		if site.want(page, ".remark a@href", "../raw/"+name); len(site.get(page)) > 50_000 || strings.Contains(site.get(page), "\uFFFD") {
			t.Errorf("the page of %s has %d bytes, or a split character", name, len(site.get(page)))
		}
	}
}

func TestExamplesComeFromSectionsFilesAndRoutingCases(t *testing.T) {
	t.Parallel()
	site, page := siteOf(t, files{
		"tides/SKILL.md":        testenv.Skill("tides", "", "## 使用示例\n今天的潮汐。\n## Other\nNot one."),
		"tides/examples/day.md": "High at noon.", "tides/eval_set.yaml": "test_cases: [{input: When is high tide, expect_skill: tides, expect_output_contains: [metres]}]",
	}), "skills/tides/examples/"
	site.want(page, ".asks q, .asks code, .prose", "When is high tide", "metres", "今天的潮汐。", "High at noon.")
}

func TestAnExcerptKeepsItsFilesLinks(t *testing.T) {
	t.Parallel()
	site := siteOf(t, files{
		"tides/SKILL.md":     testenv.Skill("tides", "", "## Example\n[Guide][g] and [steps](#steps).\n## Steps\n\n[g]: https://example.com/guide"),
		"tides/CHANGELOG.md": "## [2.0]\nFixed [a bug][b].\n## [1.0]\nFirst.\n\n[b]: https://example.com/bug\n[2.0]: https://example.com/2",
	})
	site.want("skills/tides/examples/", ".prose a@href", "https://example.com/guide", "../#steps")
	site.want("skills/tides/changelog/", ".prose", "Fixed a bug.", "First.")
}

func TestWhateverRunsIsNamedOnTheOverview(t *testing.T) {
	t.Parallel()
	site := siteOf(t, files{"tides/SKILL.md": testenv.Skill("tides", "hooks: {}", "Today is !`date`."), "tides/tools/deploy": "#!/bin/sh\n", "tides/t.exe": "MZ\x00"})
	site.want("skills/tides/", ".rows dt, .names a", "Scripts", "t.exe", "tools/deploy", "Hooks", "On loading")
}

func TestTheChangelogMergesNotesWithCommits(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	repo.Commit("Start", files{"tides/SKILL.md": versioned("tides", "1.9", "A.")})
	commit := repo.Commit("Allow the shell", files{
		"tides/SKILL.md": versioned("tides", "1.10\nallowed-tools: Bash", "B."), "tides/run.sh": "#!/bin/sh\n",
		"tides/CHANGELOG.md": "# Changelog\nKept by hand.\n## Unreleased\nSoon.\n## [1.10] - 2025-01-02\nShell.\n## v1.0 The first\nOld.\n",
	})
	site, page := builtSite(t, repo.Dir), "skills/tides/changelog/"
	site.want(page, ".timeline h2", "Unreleased", "1.10", "1.9", "1.0")
	site.want(page, ".timeline .prose, .subject, .timeline strong", "Kept by hand.", "Soon.", "Shell.", "Allow the shell", "Start", "v1.0 The first", "Old.")
	site.want(page, ".badge", "Tools granted", "Scripts added", "New skill")
	site.want(page+commit[:12]+".html", ".highlights dd", "1.9 → 1.10", "Bash", "run.sh")
	site.want("changes/", ".commits li:first-child .touched a@href", "../"+page+"#"+site.query(page, ".commits li@id")[0], "../"+page+"#"+site.query(page, ".commits li@id")[1])
}

func TestASkillThatAClientWouldDropSaysWhyAndOffersNoCommand(t *testing.T) {
	t.Parallel()
	site := siteOf(t, files{"tides/SKILL.md": "---\nname: tides\ndescription: Use when: sailing\n---\n"})
	site.want("skills/tides/", "[data-way=npx-skills] pre")
	wantIn(t, "the reason", strings.Join(site.query("skills/tides/", "[data-way=npx-skills] .refused"), ""), "YAML")
	site.want("", ".ways")
}

func TestTheShellCommandsOnAPageInstallTheSkill(t *testing.T) {
	t.Parallel()
	shell, out := newInstaller(t, "sh"), filepath.Join(t.TempDir(), "site")
	testenv.Tool(t, "curl")
	testenv.Tool(t, "unzip")
	succeed(t, command(t, "", "build", sample, "-o", out, "--base-url", serveSite(t, out)))
	site, want := openSite(t, out), readTree(t, sample+"/skills/contract-review")
	for way, folder := range map[string]string{"curl": shell.project + "/.agents", "claude-code": shell.home + "/.claude"} {
		shell.run("-e", "-c", site.query("skills/contract-review/", "[data-way="+way+"] pre")[0])
		wantSameTree(t, readTree(t, folder+"/skills/contract-review"), want)
	}
}

func TestTheHealthPageShowsOnlyWhatIsPublished(t *testing.T) {
	t.Parallel()
	dir, out := t.TempDir(), filepath.Join(t.TempDir(), "site")
	testenv.Write(t, dir, files{
		"tides/SKILL.md": testenv.Skill("tides", "owner: harbour", "[a](gone.md)"), "moon/SKILL.md": testenv.Skill("moon", "", "A."),
		"moon/eval_set.yaml": "test_cases: [{input: tides, expect_skill: moon}, {input: buy them, expect_skill: takeover}]",
		"takeover/SKILL.md":  testenv.Skill("takeover", "draft: true", "[a](lost.md)"), "wreck/SKILL.md": "No header.",
	})
	succeed(t, command(t, dir, "build", "-o", out, "--keep-going"))
	site := openSite(t, out)
	site.want("health/", ".figures dd", "2", "1", "0", "1", "1")
	site.want("health/", ".rule summary code, td a, .touched a", "link-broken", "moon", "tides", "moon")
	if page := site.get("health/"); strings.Contains(page, "takeover") || strings.Contains(page, "wreck") {
		t.Error("the health page names a skill that is not published")
	}
}

func TestMachinesGetAbsoluteAddressesWhereTheyNeedThem(t *testing.T) {
	t.Parallel()
	const base = "https://team.github.io/skills/"
	repo := testenv.NewRepo(t)
	repo.Git("remote", "add", "origin", "git@github.com:team/skills.git")
	repo.Commit("Start", files{"sea/tides/SKILL.md": testenv.Skill("tides", "", "A.")})
	site, page := builtSite(t, repo.Dir, "--base-url", base), "skills/tides/"
	site.want(page, "link[rel=canonical]@href", base+page)
	site.want(page, "meta[property='og:url'], meta[property='og:title']@content", "tides · team/skills", base+page)
	site.want(page, ".bar a:contains('Edit')@href", "https://github.com/team/skills/edit/main/sea/tides/SKILL.md")
	site.want(page, "[data-way=claude-code], [data-way=gh]",
		"claude plugin marketplace add "+base+"marketplace.json\nclaude plugin install tides@team-skills", "gh skill install team/skills sea/tides/SKILL.md")
	wantIn(t, "llms.txt", site.get("llms.txt"), "- [tides]("+base+page+"raw/SKILL.md): Does the work of tides.")
	var sitemap struct {
		Pages []string `xml:"url>loc"`
	}
	if err := xml.Unmarshal([]byte(site.get("sitemap.xml")), &sitemap); err != nil || !slices.Equal(sitemap.Pages, []string{base, base + page}) {
		t.Errorf("the sitemap lists %q: %v", sitemap.Pages, err)
	}
}

func TestASiteTakesTheTeamsBrand(t *testing.T) {
	t.Parallel()
	site := siteOf(t, files{
		"skillmanac.yaml": "title: 港口\nlanguage: zh-CN\nlogo: brand/logo.png\naccent: '#024'\nintro: brand/intro.md\nstylesheet: brand/own.css\ntemplates: brand/templates\n" +
			"links: [{label: Help, url: 'https://example.com/help'}]",
		"brand/logo.png": "\x89PNG\x00", "brand/intro.md": "Start with [tides](../tides).", "brand/own.css": "h1 { color: navy }",
		"brand/templates/footer.html": "\uFEFF<footer>{{.Title}} {{t \"Changes\"}}</footer>\r\n",
		"tides/SKILL.md":              testenv.Skill("tides", "", "查询港口的潮汐，列出 high tide 的时间。"),
	})
	site.want("", "html, .intro, .cards p@lang", "zh-CN", "en", "en")
	site.want("skills/tides/", ".lead, .prose@lang", "en", "zh")
	site.want("skills/tides/", "footer, .top nav a", "变更", "健康状况", "Help", "港口 变更")
	site.want("", ".intro a@href", "skills/tides/")
	styles := site.query("", "link[rel=stylesheet]@href")
	wantIn(t, "the styles", site.get(styles[0])+site.get(styles[1]), "--accent:#002244", "color: navy")
	wantIn(t, "the logo", site.get(site.query("", ".brand img@src")[0]), "PNG")
}

func TestAMistakeInATemplateNamesItsLine(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, content, want string }{
		{"footer.html", "<p>\n{{if}}", "own/footer.html:2"},
		{"footer.html", "<p>\n\n{{.Titel}}", "own/footer.html:3"},
		{"skill.html", "\n{{template \"nothing\"}}", "own/skill.html:2"},
		{"footer.html", "<a href=\"", "own/footer.html:1"},
		{"layout.html", "{{.Main}}", "{{.Head}}"},
		{"foter.html", "", `"footer.html"`},
	} {
		dir := t.TempDir()
		testenv.Write(t, dir, files{"skillmanac.yaml": "templates: own", "own/" + c.name: c.content, "tides/SKILL.md": testenv.Skill("tides", "", "A.")})
		for _, verb := range []string{"build", "check"} {
			if got := finish(t, command(t, dir, verb)); got.code != 1 || !strings.Contains(got.stdout+got.stderr, c.want) {
				t.Errorf("with %q as %s, %s = %+v, want an error with %q", c.content, c.name, verb, got, c.want)
			}
		}
	}
}
