package theme

import (
	"fmt"
	"html"
	"html/template"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/templates"
)

const startFromBuiltIn = "compare it with the built-in template of that name, in skillmanac's templates folder"

// parse reads the built-in templates, less those that the team replaces.
func (t *Theme) parse(own skill.Tree) error {
	names, err := fs.Glob(templates.HTML, "*")
	if err != nil {
		return err
	}
	sources := map[string][]byte{}
	for _, name := range names {
		if sources[name], err = templates.HTML.ReadFile(name); err != nil {
			return err
		}
	}
	t.origins = map[string]string{}
	for _, f := range own {
		if sources[f.Path] != nil {
			sources[f.Path], t.origins[f.Path] = f.Data, f.Origin
		} else if path.Ext(f.Path) == ".html" {
			nearest, _ := text.Nearest(f.Path, names)
			return mistake(f.Origin, 1, "there is no built-in template of this name to replace", fmt.Sprintf("did you mean %q?", nearest))
		}
	}
	// Fixed words are translated once here, and not on every page.
	fixedWords := regexp.MustCompile(`\{\{t "[^"\\]*"\}\}`)
	t.templates = template.New("").Funcs(template.FuncMap{"t": t.T})
	for _, name := range names {
		source := fixedWords.ReplaceAllStringFunc(text.Decode(sources[name]), func(action string) string {
			return html.EscapeString(t.T(strings.Split(action, `"`)[1]))
		})
		if _, err := t.templates.New(name).Parse(strings.TrimSuffix(source, "\n")); err != nil {
			return t.blame(err)
		}
	}
	return nil
}

// blame turns a template's failure into a diagnostic, if the team has templates of its own.
func (t *Theme) blame(err error) error {
	if err == nil || len(t.origins) == 0 {
		return err
	}
	place := regexp.MustCompile(`^(?:html/)?template: ?([\w-]+\.html):(?:(\d+):)?(?:\d+:)? (?s:(.*))`).FindStringSubmatch(err.Error())
	if place != nil && t.origins[place[1]] != "" {
		line, _ := strconv.Atoi(place[2])
		return mistake(t.origins[place[1]], line, place[3], startFromBuiltIn)
	}
	// One of the team's templates has left a built-in one in the wrong context.
	return mistake(slices.Min(slices.Collect(maps.Values(t.origins))), 1, err.Error(), "close every tag and quote; "+startFromBuiltIn)
}

func mistake(file string, line int, message, hint string) diag.Diagnostic {
	d := config.Mistake(line, message, hint)
	d.Path = file
	return d
}
