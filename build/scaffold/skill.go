package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillmanac/skillmanac/build/skill"
)

// Skill describes a skill to start.
type Skill struct {
	Name     string
	Language string // "en" or "zh".
	Today    time.Time
}

// Words returns the name as a phrase.
func (s Skill) Words() string { return strings.ReplaceAll(s.Name, "-", " ") }

// Write makes the skill's folder in dir or, if dir has one, in its folder "skills".
func (s Skill) Write(dir string) ([]Outcome, error) {
	if !skill.IsPortableName(s.Name) {
		return nil, fmt.Errorf("%q is not a name that every agent accepts: use up to %d lower-case letters, digits and single hyphens, such as %q",
			s.Name, skill.MaxNameLength, cmp.Or(skill.Slug(s.Name), "weekly-report"))
	}
	if info, err := os.Stat(filepath.Join(dir, "skills")); err == nil && info.IsDir() {
		dir = filepath.Join(dir, "skills")
	}
	dir = filepath.Join(dir, s.Name)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s exists already; choose another name", dir)
	}
	var w writer
	for _, name := range []string{skill.MainFile, "CHANGELOG.md", "eval_set.yaml"} {
		w.create(filepath.Join(dir, name), render(s.Language+"."+name, s))
	}
	return w.outcomes, w.err
}
