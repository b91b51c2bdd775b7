package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/route"
	"github.com/skillmanac/skillmanac/build/text"
)

// The hosts that a catalogue can be set up for.
const (
	GitHub = "github"
	GitLab = "gitlab"
)

// DefaultOutput is the folder that a build writes unless it is told otherwise.
const DefaultOutput = "public"

// Catalogue describes a catalogue to set up.
type Catalogue struct {
	Dir    string
	Prefix string // Dir within its repository: "" or ending in "/".
	Host   string // GitHub, GitLab, or anything else for no workflow.
	// Source and Commit say where the workflow gets skillmanac. It takes one that
	// is "" from a variable of the repository.
	Source, Commit string
	Schema         []byte
}

// Folder returns the catalogue's folder as a workflow names it.
func (c Catalogue) Folder() string { return cmp.Or(strings.TrimSuffix(c.Prefix, "/"), ".") }

// Write adds the settings, their schema, a .gitignore line and the workflow.
func (c Catalogue) Write() ([]Outcome, error) {
	// New settings would hide the mistake, and what the old ones exclude would be published.
	if _, err := os.Lstat(filepath.Join(c.Dir, config.MisnamedFile)); err == nil {
		return nil, fmt.Errorf("the settings are read from %s only: rename %s", config.File, filepath.Join(c.Dir, config.MisnamedFile))
	}
	physical, err := filepath.EvalSymlinks(c.Dir)
	if err != nil {
		return nil, err
	}
	var w writer
	w.create(filepath.Join(c.Dir, config.File), render("skillmanac.yaml", config.SchemaFile))
	w.create(filepath.Join(c.Dir, config.SchemaFile), c.Schema)
	w.ignoreOutput(c.Dir)
	root := filepath.Join(physical, strings.Repeat("../", strings.Count(c.Prefix, "/")))
	switch c.Host {
	case GitHub:
		w.create(filepath.Join(root, ".github", "workflows", "skillmanac.yml"), render("github.yml", c))
	case GitLab:
		w.create(filepath.Join(root, ".gitlab-ci.yml"), render("gitlab.yml", c))
	}
	return w.outcomes, w.err
}

func (w *writer) ignoreOutput(dir string) {
	file, output := filepath.Join(dir, ".gitignore"), filepath.Join(dir, DefaultOutput)
	if entries, _ := os.ReadDir(output); w.err != nil || len(entries) > 0 && !route.IsSite(output) {
		return // That folder is the team's own, and git must go on seeing it.
	}
	line := "/" + DefaultOutput + "/\n"
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		w.create(file, []byte(line))
		return
	} else if w.err = err; err != nil {
		return
	}
	if text.IsUTF16(content) {
		w.err = fmt.Errorf("%s is saved as UTF-16, which git cannot read, so it ignores nothing: save it as UTF-8", file)
		return
	}
	for pattern := range strings.Lines(text.Decode(content)) {
		if strings.Trim(strings.TrimRight(pattern, " \n"), "/") == DefaultOutput {
			w.outcomes = append(w.outcomes, Outcome{file, false})
			return
		}
	}
	if len(content) > 0 && content[len(content)-1] != '\n' {
		line = "\n" + line
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND, 0)
	if w.err = err; err == nil {
		_, err = out.WriteString(line)
		w.outcomes, w.err = append(w.outcomes, Outcome{file, true}), errors.Join(err, out.Close())
	}
}
