//go:build unix

package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/testenv"
)

// trick breaks out of every context that it could land in, if it is not escaped.
const trick = "<x-evil onclick=hit()>\"'`$(hit);]]>{{.}}\x1b[31m\u202e&amp;"

// hostileRepository has trick in every field that an author controls.
func hostileRepository(t *testing.T) *testenv.Repo {
	repo, quoted := testenv.NewRepo(t), data.Quote(trick)
	repo.Git("remote", "add", "origin", "https://github.com/team/skills")
	main := func(name, version string) string {
		header := fmt.Sprintf("---\nname: %s\nversion: %s\ndescription: %s\ndeprecated: %s\n%[4]s: %[4]s\n", data.Quote(name+trick), data.Quote(version+trick),
			data.Quote("Lists tides "+version+trick+`. Use when the user says "tide `+trick+`". Do not use for moons `+trick+"."), quoted)
		for _, key := range []string{"license", "compatibility", "category", "owner", "changelog"} {
			header += key + ": " + data.Quote(trick+name) + "\n"
		}
		for _, key := range []string{"tags", "triggers", "allowed-tools"} {
			header += key + ": [" + data.Quote(trick+version) + "]\n"
		}
		return header + "---\n# " + trick + "\n## Example " + trick + "\n[a](javascript:hit()) [b](<a.md#" + trick + ">) ![" + trick + "](https://elsewhere.example/x.png)\n" +
			"<script>hit()</script><img src=x onerror=hit()><a href='jav&#x09;ascript:hit()'>c</a>\n```" + trick + "\n" + trick + "\n```\n## More " + version + "\n"
	}
	active := `<svg xmlns="http://www.w3.org/2000/svg" onload="window.hit = true"><script>window.hit = true</script></svg>`
	for _, version := range []string{"1", "2"} {
		testenv.Write(t, repo.Dir, files{
			"one" + trick + "/SKILL.md": main("one", version), "two/SKILL.md": main("two", version),
			"two/" + trick + "/" + trick + version + ".py": trick, "two/a.md": "---\n" + quoted + ": " + quoted + "\n---\n" + trick + version,
			"two/a.html": active, "two/a.svg": active, "two/a.xml": active, "two/a.xhtml": active, "two/page": active, "logo.svg": active,
			"one" + trick + "/CHANGELOG.md": "## 1.0 " + trick + "\n" + trick, "two/examples/" + trick + ".md": trick,
			"two/requirements.txt": "a>=1" + trick,
			"two/eval_set.yaml":    "test_cases: [{input: " + data.Quote("a b c "+trick) + ", expect_skill: two, expect_output_contains: [" + quoted + "]}]",
			"skillmanac.yaml":      fmt.Sprintf("title: %s\ndescription: %[1]s\nlogo: logo.svg\nlinks: [{label: %[1]s, url: 'https://example.com'}]", quoted),
		})
		repo.Git("add", "--all")
		repo.Git("commit", "--message", "Edit "+trick, "--author", "A \"'&\x1b[31m\u202e B <a@mail.example>")
	}
	return repo
}

func hasControls(s string) bool { return strings.ContainsAny(s, "\x1b\u202e") }

func TestAuthorsTextStaysTextInTheBrowser(t *testing.T) {
	t.Parallel()
	out := buildSite(t, hostileRepository(t).Dir, "--base-url", "https://team.github.io"+subPath)
	site, b := openSite(t, out), newTab(t, serveSite(t, out))
	const untouched = `!window.hit && !document.querySelector("x-evil, [onclick], [onerror], [onload], main script, [href^='javascript']")`
	shown := 0
	for name := range site.files {
		switch path.Ext(name) {
		case ".html":
			b.open(route.URL(name))
			b.want(untouched, "true")
			if text := b.ask("document.title + document.body.textContent"); hasControls(text) {
				t.Errorf("%q has a hidden character that is not spelled out", name)
			} else if strings.Contains(text, "<x-evil onclick") {
				shown++
			}
			if commands := b.ask("[...document.querySelectorAll('.command')].map((c) => c.textContent).join(' ')"); !regexp.MustCompile(`^[\w\s.:/@~-]*$`).MatchString(commands) {
				t.Errorf("%q offers a command that a shell would read more into: %q", name, commands)
			}
		case ".txt", ".svg", ".xml":
			b.open(route.URL(name))
			b.want("window.hit", "undefined")
		}
	}
	if shown < 20 {
		t.Errorf("%d pages show the authors' text, want at least 20", shown)
	}
	b.open("?q=tide+evil+moons")
	b.await(textOf(firstResult))
	b.want(untouched, "true")
	if results := b.ask(textOf(".results")); hasControls(results) || !strings.Contains(results, "<x-evil") {
		t.Errorf("the results read %q", results)
	}
}

func TestAuthorsTextStaysTextInFeedsAndOnTheTerminal(t *testing.T) {
	t.Parallel()
	repo := hostileRepository(t)
	site := builtSite(t, repo.Dir, "--base-url", "https://team.github.io/skills")
	for _, name := range []string{"feed.xml", "skills/two/changelog/feed.xml", "sitemap.xml"} {
		for decoder := xml.NewDecoder(strings.NewReader(site.get(name))); ; {
			token, err := decoder.Token()
			if element, starts := token.(xml.StartElement); errors.Is(err, io.EOF) {
				break
			} else if err != nil || starts && element.Name.Local == "x-evil" || hasControls(fmt.Sprintf("%s", token)) {
				t.Fatalf("%s holds %q: %v", name, token, err)
			}
		}
	}
	if llms := site.get("llms.txt"); hasControls(llms) || strings.Contains(llms, "<x-evil") {
		t.Errorf("llms.txt = %q", llms)
	}
	for _, args := range [][]string{{"check"}, {"check", "--format", "github"}, {"test"}, {"search", "tide"}, {"diff", "HEAD~"}, {"diff", "HEAD~", "--format", "markdown"}} {
		got := finish(t, command(t, repo.Dir, args...))
		if output := got.stdout + got.stderr; got.code > 1 || output == "" || hasControls(output) {
			t.Errorf("%q exited with %d and printed %q", args, got.code, output)
		}
	}
}
