package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/trigger"
)

// State is a catalogue at one moment. It is safe for concurrent use.
type State struct {
	*catalogue.Catalogue
	Settings config.Settings

	project    *Project
	view       source.View
	rootName   string
	analyser   *search.Analyser
	excluded   []string // The folders of the skills that the settings leave out.
	unreadable []diag.Diagnostic
	log        *history.Log
	departures []history.Departure
	index      func() *search.Index
}

// Load reads the folder as it is now. It fails with Mistakes if the settings are
// wrong or there are no skills.
func (p *Project) Load(ctx context.Context) (*State, error) {
	s, err := p.loadNow(ctx)
	if err == nil && len(s.Entries)+len(s.LeftOut) == 0 {
		return nil, s.noSkills()
	}
	return s, err
}

func (p *Project) loadNow(ctx context.Context) (*State, error) {
	p.options.begin(Finding, 0)
	settings, err := p.Settings()
	if err != nil {
		return nil, err
	}
	past := p.startPast(ctx, filterOf(settings))
	if err := p.scan(ctx); err != nil {
		return nil, err
	}
	return p.load(ctx, p.disk, settings, past)
}

func (p *Project) scan(ctx context.Context) error {
	disk, err := source.Scan(ctx, p.dir, p.repo)
	if err != nil {
		return err
	}
	if p.disk != nil {
		disk.Recall(p.disk)
	}
	p.disk = disk
	return nil
}

func (p *Project) load(ctx context.Context, view source.View, settings config.Settings, past *past) (*State, error) {
	s := &State{Settings: settings, project: p, view: view, rootName: p.rootName()}
	var err error
	if s.analyser, err = search.NewAnalyser(settings.Search.Language); err != nil {
		return nil, err
	}
	found, err := filterOf(settings).Find(view)
	if err != nil {
		return nil, err
	}
	s.excluded = found.Excluded
	in := catalogue.Input{Excluded: found.Excluded, Findings: found.Diagnostics, Policy: p.policy(settings), Forge: p.forge(settings), Prefix: p.Prefix()}
	if in.Candidates, err = s.examine(ctx, found.Folders); err != nil {
		return nil, err
	}

	p.options.begin(Relating, 0)
	if s.log, s.departures, err = past.wait(); err != nil {
		return nil, err
	} else if err := s.date(ctx, in.Candidates, s.log); err != nil {
		return nil, err
	}
	in.Findings = append(in.Findings, p.checkClone()...)
	if !slices.Contains(found.Folders, source.Root) { // Or else they are that skill's.
		if in.Cases, s.unreadable, err = s.ownCases(); err != nil {
			return nil, err
		}
		in.Findings = append(in.Findings, s.unreadable...)
	}
	if in.Owners, err = s.owners(); err != nil {
		return nil, err
	}
	in.Exists = func(name string) bool {
		exists, failure := s.exists(name)
		err = cmp.Or(err, failure)
		return exists
	}
	s.Catalogue = catalogue.Assemble(in)
	s.index = sync.OnceValue(func() *search.Index { return s.analyser.Build(s.Documents()) })
	return s, err
}

// ownCases reads the routing cases that belong to no skill.
func (s *State) ownCases() (cases []trigger.Case, unreadable []diag.Diagnostic, err error) {
	for _, entry := range s.view.Under(source.Root) {
		if entry.Mode == git.Symlink || entry.Mode == git.Submodule || !trigger.IsCaseFile(entry.Path) || !filterOf(s.Settings).Publishes(entry.Path) {
			continue
		}
		content, err := source.Content(s.view, entry)
		if err != nil {
			return nil, nil, err
		}
		read, problems := trigger.Parse(entry.Path, content, "")
		// Pages show these requests, and no skill's scan has covered them.
		if history.HasSecret(skill.File{Data: content}, s.Settings.Secrets.Allow) {
			read, problems = nil, []diag.Diagnostic{{
				Rule: "secret", Severity: diag.Error, Path: entry.Path, Line: 1,
				Message: "the file holds a secret, so its cases are left out", Hint: "revoke it and remove it from the file",
			}}
		}
		cases, unreadable = append(cases, read...), append(unreadable, problems...)
	}
	return cases, unreadable, nil
}

// owners reads the repository's CODEOWNERS. Above the catalogue's folder only
// what is committed can be read.
func (s *State) owners() (catalogue.Owners, error) {
	prefix := s.project.Prefix()
	for _, name := range catalogue.OwnersFiles {
		var content []byte
		var err error
		if prefix != "" {
			content, err = s.project.store.Committed(name)
		} else if entries := s.view.Under(name); len(entries) > 0 && entries[0].Path == name {
			content, err = source.Content(s.view, entries[0])
		}
		if err != nil || content != nil {
			return catalogue.ParseOwners(content, prefix), err
		}
	}
	return catalogue.Owners{}, nil
}

// exists is catalogue.Input.Exists.
func (s *State) exists(name string) (bool, error) {
	if !strings.HasPrefix(name+"/", "../") {
		return len(s.view.Under(name)) > 0 && filterOf(s.Settings).Publishes(name), nil
	} else if s.project.store == nil {
		return false, nil
	}
	content, err := s.project.store.Committed(path.Join(s.project.Prefix(), name))
	return content != nil, err
}

func (s *State) noSkills() Mistakes {
	d := diag.Diagnostic{
		Rule: "no-skills", Severity: diag.Error, Path: source.Root, Line: 1,
		Message: fmt.Sprintf("found no skills: no folder here, at any depth, has a %s, or a %s with a name and a description; files that git ignores do not count",
			skill.MainFile, skill.YAMLFile),
		Hint: "name the folder that holds the skills, or start one with: skillmanac new NAME",
	}
	if len(s.Hidden)+len(s.excluded) > 0 {
		d.Message = fmt.Sprintf("found no skills to publish: %d marked as draft or internal, %d left out by include or exclude", len(s.Hidden), len(s.excluded))
		d.Hint = "remove the mark from a header, or change the patterns in " + config.File
	}
	return Mistakes{d}
}

// AsMistakes returns the diagnostics behind an error that is the author's to
// mend, and nil for a failure of the machine.
func AsMistakes(err error) Mistakes {
	if one, is := errors.AsType[diag.Diagnostic](err); is {
		return Mistakes{one}
	}
	mistakes, _ := errors.AsType[Mistakes](err)
	return mistakes
}

// read returns a published skill with the content of its files.
func (s *State) read(e *catalogue.Entry) (*skill.Skill, error) {
	files, err := s.view.Load(e.Gathered)
	if err != nil {
		return nil, err
	}
	return skill.Read(e.FolderName, files), nil
}
