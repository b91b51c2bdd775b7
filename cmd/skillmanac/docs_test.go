//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/testenv"
)

func commandReference() string {
	var out strings.Builder
	for _, node := range newParser().Model.Children {
		fmt.Fprintf(&out, "\n### %s\n\n`skillmanac %s`. %s\n", node.Name, strings.TrimSuffix(node.Summary(), " [flags]"), node.Help)
		for i, flag := range node.Flags {
			if i == 0 {
				out.WriteString("\n| Flag | Effect |\n| --- | --- |\n")
			}
			fmt.Fprintf(&out, "| `%s` | %s |\n", flag, kong.DefaultHelpValueFormatter(flag.Value))
		}
	}
	return out.String()
}

func settingsReference(settings reflect.Value, prefix string) (rows string) {
	for field, value := range settings.Fields() {
		key, doc := prefix+field.Tag.Get("key"), field.Tag.Get("doc")
		if doc != "" {
			fallback := map[bool]string{false: fmt.Sprintf("`%v`", value)}[value.IsZero()]
			rows += fmt.Sprintf("| `%s` | %s | %s |\n", key, fallback, strings.ReplaceAll(doc, "<", "&lt;"))
		}
		if value.Kind() == reflect.Struct && value.Type() != reflect.TypeFor[time.Time]() {
			rows += settingsReference(value, key+".")
		} else if value.Kind() == reflect.Slice && value.Type().Elem().Kind() == reflect.Struct {
			rows += settingsReference(reflect.Zero(value.Type().Elem()), key+"[].")
		}
	}
	return rows
}

func TestTheReferenceIsGeneratedFromTheCode(t *testing.T) {
	t.Parallel()
	const name = "docs/commands.md"
	page := projectFile(t, name)
	for part, content := range map[string]string{
		"commands": commandReference(),
		"settings": "\n| Key | Default | Meaning |\n| --- | --- | --- |\n" + settingsReference(reflect.ValueOf(config.Default()), ""),
	} {
		opening := fmt.Sprintf("<!-- %s: made by \"make generate\" -->\n", part)
		before, rest, _ := strings.Cut(page, opening)
		_, after, _ := strings.Cut(rest, "<!-- end -->")
		page = before + opening + content + "\n<!-- end -->" + after
	}
	wantFile(t, name, page)
}

// manual returns the README and the pages that people wrote, by name.
func manual(t *testing.T) map[string]string {
	pages := map[string]string{"README.md": projectFile(t, "README.md")}
	for name, content := range readTree(t, projectRoot+"/docs") {
		if strings.HasSuffix(name, ".md") && name != "rules.md" { // Its examples are the tests of package lint.
			pages["docs/"+name] = content
		}
	}
	return pages
}

func blocks(page, language string) (sources []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		sources = append(sources, match[1])
	}
	return sources
}

func TestTheCommandsInTheDocsRun(t *testing.T) {
	t.Parallel()
	ran := 0
	for name, page := range manual(t) {
		repo := testenv.NewRepo(t)
		if err := os.CopyFS(filepath.Join(repo.Dir, "content"), os.DirFS(sample)); err != nil {
			t.Fatal(err)
		}
		repo.Commit("Add the samples", nil)
		for line := range strings.Lines(strings.Join(blocks(page, "sh"), "")) {
			if !strings.HasPrefix(line, "skillmanac ") {
				continue
			} else if ran++; strings.HasPrefix(line, "skillmanac serve") {
				_, home := httpGet(t, startPreview(t, repo.Dir))
				wantIn(t, "the preview", home, "qr-code")
				continue
			}
			cmd := exec.Command("sh", "-c", line)
			cmd.Dir, cmd.Env = repo.Dir, command(t, "").Env
			if got := finish(t, cmd); got.code != 0 {
				t.Errorf("%s shows %q, which gives %+v", name, line, got)
			}
		}
	}
	if ran < 10 {
		t.Errorf("found %d commands, want at least 10", ran)
	}
}

func TestTheSettingsAndLinksInTheDocsAreRight(t *testing.T) {
	t.Parallel()
	for name, page := range manual(t) {
		for _, source := range blocks(page, "yaml") {
			if _, mistakes := config.Parse([]byte(source), build.Vocabulary()); len(mistakes) > 0 && (name == "docs/publishing.md" || name == "docs/history.md") {
				t.Errorf("%s shows settings with a mistake: %v", name, mistakes)
			}
		}
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[)#]`).FindAllStringSubmatch(regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(page, ""), -1) {
			if _, err := os.Stat(filepath.Join(projectRoot, filepath.Dir(name), link[1])); err != nil {
				t.Errorf("%s links to %s: %v", name, link[1], err)
			}
		}
	}
}
