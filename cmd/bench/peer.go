//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/site"
)

// hugoSetup is the least that gives each file a highlighted page with a table of contents.
var hugoSetup = map[string]string{
	"hugo.yaml":           "disableKinds: [taxonomy, term, rss, section]\nmarkup: {highlight: {noClasses: false}}\n",
	"layouts/home.html":   `<!doctype html><html lang="en"><ul>{{range site.RegularPages}}{{if .Params.main}}<li><a href="{{.RelPermalink}}">{{.Title}}</a>{{end}}{{end}}</ul>`,
	"layouts/single.html": `<!doctype html><html lang="en"><title>{{.Title}}</title>{{.TableOfContents}}<article data-pagefind-body>{{.Content}}</article>`,
}

// compare times the other stack. Turning the skills into Hugo's content is not timed.
func (b *bench) compare(ours measure) {
	project := filepath.Join(b.scratch, "hugo")
	for name, content := range hugoSetup {
		b.write(filepath.Join(project, name), content)
	}
	for n, folder := range b.skills {
		b.keep(b.convert(folder, filepath.Join(project, "content", strconv.Itoa(n))))
	}
	out := func(run int) string { return filepath.Join(project, "out", strconv.Itoa(run)) }
	hugo := b.median(func(run int) measure { return b.run(command(project, "hugo", "--quiet", "--destination", out(run))) })
	pagefind := b.median(func(run int) measure {
		return b.run(command(project, "pagefind", "--silent", "--site", out(run), "--glob", "*/main/index.html"))
	})
	archives := b.median(func(run int) measure { return b.pack(filepath.Join(out(run), "downloads")) })
	stack := measure{wall: hugo.wall + pagefind.wall + archives.wall}

	b.report("Hugo", hugo, "%.1f times our time, %.1f times our memory", ratio(hugo.wall, ours.wall), ratio(hugo.peakBytes, ours.peakBytes))
	b.report("Pagefind", pagefind, "")
	b.report("cp, zip and tar", archives, "")
	b.report("the whole stack", stack, "%.1f times our time; a site of %.0f MB", ratio(stack.wall, ours.wall), b.megabytesIn(out(0)))
}

func (b *bench) write(name, content string) {
	b.keep(os.MkdirAll(filepath.Dir(name), 0o777))
	b.keep(os.WriteFile(name, []byte(content), 0o666))
}

// What Hugo takes for a shortcode or for a fence's attributes stops its whole build.
var (
	shortcode       = regexp.MustCompile(`\{\{(\s*[<%])`)
	fenceAttributes = regexp.MustCompile("(?m)^([\t >]*(?:`{3}|~{3})[^\n{]*)\\{.*")
)

// convert writes a page of Hugo's content for each text file of a skill.
func (b *bench) convert(folder, into string) error {
	pages := 0
	return filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(name)
		extension := strings.TrimPrefix(filepath.Ext(name), ".")
		if err != nil || !utf8.Valid(content) || extension != "md" && len(content) > site.MaxWholeBytes {
			return err
		}
		body := shortcode.ReplaceAllString(string(content), "{ {$1")
		if fence := strings.Repeat("~", 20); extension == "md" {
			body = fenceAttributes.ReplaceAllString(body, "$1")
		} else {
			body = fmt.Sprintf("%s%s {linenos=inline}\n%s\n%[1]s\n", fence, languageOf(extension), body)
		}
		isMain := name == filepath.Join(folder, "SKILL.md")
		header, err := json.Marshal(map[string]any{"title": entry.Name(), "params": map[string]bool{"main": isMain}})
		page := "main"
		if pages++; !isMain {
			page = strconv.Itoa(pages)
		}
		b.write(filepath.Join(into, page+".md"), string(header)+"\n"+body)
		return err
	})
}

// languageOf names only the common languages, since chroma is slow to find that it lacks one.
func languageOf(extension string) string {
	if slices.Contains(strings.Fields("c cpp cs css go html java js json jsx ps1 py rs sh sql tf toml ts tsx xml yaml"), extension) {
		return extension
	}
	return cmp.Or(map[string]string{"cjs": "js", "mjs": "js", "xsd": "xml", "yml": "yaml"}[extension], "text")
}

// pack copies each skill's files and packs them twice, on all cores.
func (b *bench) pack(out string) measure {
	b.keep(os.MkdirAll(out, 0o777))
	started := time.Now()
	_, err := parallel.Map(context.Background(), len(b.skills), func(n int) (struct{}, error) {
		target := filepath.Join(out, strconv.Itoa(n))
		return struct{}{}, errors.Join(
			command(b.skills[n], "cp", "-R", ".", target).Run(),
			command(b.skills[n], "zip", "--quiet", "--recurse-paths", target+".zip", ".").Run(),
			command(b.skills[n], "tar", "-czf", target+".tgz", ".").Run(),
		)
	})
	b.keep(err)
	return measure{wall: time.Since(started)}
}
