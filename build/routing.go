package build

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// Searcher returns a reader of the same index that the site has.
func (s *State) Searcher() *search.Reader { return s.index().Reader() }

func (s *State) route(cases []trigger.Case) trigger.Report {
	if len(cases) == 0 {
		return trigger.Run(nil, nil, s.IDOf)
	}
	return trigger.Run(cases, s.Searcher(), s.IDOf)
}

// Test runs the routing cases in a file or, for "", all that the catalogue holds.
func (s *State) Test(file string) (trigger.Report, error) {
	cases, unreadable := s.Cases, s.casesNotRun()
	if file != "" {
		content, err := os.ReadFile(file)
		if err != nil {
			return trigger.Report{}, fmt.Errorf("read the cases: %w", err)
		}
		cases, unreadable = trigger.Parse(filepath.ToSlash(file), content, s.ownerOf(file))
		if len(cases)+len(unreadable) == 0 {
			unreadable = []diag.Diagnostic{{
				Rule: trigger.RuleUnreadable, Path: filepath.ToSlash(file), Line: 1,
				Message: "the file holds no routing cases", Hint: `write a line such as {"query": "…", "skill": "…"} for each`,
			}}
		}
	}
	report := s.route(cases)
	report.Diagnostics = append(report.Diagnostics, unreadable...)
	for i := range report.Diagnostics {
		report.Diagnostics[i].Severity = diag.Error
	}
	diag.Sort(report.Diagnostics)
	return report, nil
}

// casesNotRun says why some of the catalogue's cases are missing from Cases.
func (s *State) casesNotRun() []diag.Diagnostic {
	found := slices.Clone(s.unreadable)
	for _, e := range s.Entries {
		for _, d := range e.Diagnostics {
			if d.Rule == trigger.RuleUnreadable {
				d.Path = path.Join(e.Folder, d.Path)
				found = append(found, d)
			}
		}
	}
	for _, e := range s.LeftOut {
		isTested := len(e.Cases) > 0 || slices.ContainsFunc(s.Cases, func(c trigger.Case) bool { return c.Skill == e.Name || c.NotSkill == e.Name })
		for _, d := range s.Diagnostics {
			if isTested && d.Skill == e.Folder && d.Severity == diag.Error {
				found = append(found, d)
			}
		}
	}
	return found
}

// ownerOf returns the id of the skill that a file on disk lies in or, in a
// catalogue of one, of that skill. Cases that name no skill are about it.
func (s *State) ownerOf(file string) (id string) {
	if len(s.Entries) == 1 {
		return s.Entries[0].ID
	}
	dir, _ := Folder(filepath.Dir(file))
	inside, _ := filepath.Rel(s.project.dir, dir)
	deepest := -1
	for _, e := range s.Entries {
		if rest, err := filepath.Rel(filepath.FromSlash(e.Folder), inside); err == nil && filepath.IsLocal(rest) && len(e.Folder) > deepest {
			id, deepest = e.ID, len(e.Folder)
		}
	}
	return id
}

// Baseline returns the failures that the catalogue has recorded as accepted.
func (p *Project) Baseline() (trigger.Baseline, error) {
	content, err := p.readOwn(trigger.BaselineFile)
	if errors.Is(err, fs.ErrNotExist) {
		return trigger.Baseline{}, nil
	} else if err != nil {
		return trigger.Baseline{}, fmt.Errorf("read the baseline: %w", err)
	}
	return trigger.ParseBaseline(content)
}

// RecordBaseline accepts a report's failures from now on.
func (p *Project) RecordBaseline(report trigger.Report) error {
	if err := replaceFile(filepath.Join(p.dir, trigger.BaselineFile), report.Baseline()); err != nil {
		return fmt.Errorf("write the baseline: %w", err)
	}
	return nil
}
