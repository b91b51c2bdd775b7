package build

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"path"
	"slices"
	"strconv"

	"github.com/skillmanac/skillmanac/build/cache"
	"github.com/skillmanac/skillmanac/build/catalogue"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/parallel"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
)

// keyOf returns a cache key for plain data.
func keyOf(values ...any) string {
	encoded, err := json.Marshal(values)
	if err != nil {
		panic(err) // Only a type that JSON cannot hold fails, on every run.
	}
	return cache.Key(string(encoded))
}

// examine reads the skills in the given folders, each on its own.
func (s *State) examine(ctx context.Context, folders []string) ([]catalogue.Candidate, error) {
	policy := s.project.policy(s.Settings)
	examiner := catalogue.Examiner{Analyser: s.analyser, Policy: policy, AllowedSecrets: s.Settings.Secrets.Allow}
	key := keyOf(s.Settings.Search, s.Settings.Secrets, policy.Profile, policy.NeedsAdvice())
	advance := s.project.options.begin(Reading, len(folders))
	return parallel.Map(ctx, len(folders), func(i int) (catalogue.Candidate, error) {
		defer advance()
		if folders[i] == source.Root {
			ofRoot := examiner
			ofRoot.Nested = slices.Delete(slices.Clone(folders), i, i+1)
			return s.candidate(source.Root, ofRoot, keyOf(key, folders))
		}
		return s.candidate(folders[i], examiner, key)
	})
}

func (s *State) candidate(folder string, examiner catalogue.Examiner, optionsKey string) (catalogue.Candidate, error) {
	c := catalogue.Candidate{Folder: folder, FolderName: source.FolderName(folder, s.rootName), Seniority: math.MaxInt}
	files, leftOut, err := filterOf(s.Settings).Gather(s.view, folder)
	if err != nil {
		return c, err
	}
	c.Findings = leftOut
	identified := s.view.Describe(files)
	if main, found := files.Main(); !found {
		return s.refused(c, main, diag.Diagnostic{
			Rule: "header-missing", Severity: diag.Error, Path: path.Join(folder, skill.MainFile), Line: 1,
			Message: "this is a symbolic link to nothing that is published, so the skill has no header",
			Hint:    "put the file itself here",
		}), nil
	} else if refusal := source.Oversize(folder, files); refusal != nil {
		return s.refused(c, main, *refusal), nil //nolint:nilerr // A diagnostic is no failure.
	}
	if !identified {
		if files, err = s.view.Load(files); err != nil {
			return c, err
		}
	}
	c.Gathered = files.Listing()
	c.FactsKey = cache.Key(optionsKey, c.FolderName, files.Digest())
	c.Facts, err = s.project.facts.Get(c.FactsKey, func() (_ *catalogue.Facts, err error) {
		if identified {
			if files, err = s.view.Load(files); err != nil {
				return nil, err
			}
		}
		return examiner.Examine(skill.Read(c.FolderName, files)), nil
	})
	if errors.Is(err, git.ErrUnavailable) {
		main, _ := c.Gathered.Main()
		return s.refused(c, main, diag.Diagnostic{
			Rule: "skill-too-large", Severity: diag.Error, Path: path.Join(folder, main.Path), Line: 1,
			Message: "git lacks one of the skill's files, or they are too large", Hint: "clone without --filter",
		}), nil
	}
	return c, err
}

// refused returns the candidate for a skill whose files are not read. Its main
// file is, if it can be, so that it keeps its id and a draft stays unnamed.
func (s *State) refused(c catalogue.Candidate, main skill.File, why diag.Diagnostic) catalogue.Candidate {
	c.Facts = &catalogue.Facts{Meta: skill.Meta{Name: c.FolderName}, Authored: main.Path}
	if main.Path != "" {
		if loaded, err := s.view.Load(skill.Tree{main}); err == nil {
			read := skill.Read(c.FolderName, loaded)
			c.Name, c.Hidden, c.Loadable = read.Name, read.Hidden, read.Fault == nil
		}
	}
	c.Gathered = skill.Tree{{ID: c.Folder}} // It is the copy of no other.
	c.Findings = append(c.Findings, why)
	return c
}

// date gives candidates what history knows of them.
func (s *State) date(ctx context.Context, candidates []catalogue.Candidate, log *history.Log) error {
	teller, settingsKey := log.Teller(s.Settings, s.rootName, nil), keyOf(s.Settings.History, filterOf(s.Settings))
	_, err := parallel.Map(ctx, len(candidates), func(i int) (_ struct{}, err error) {
		c := &candidates[i]
		if lineage := log.Lineage(c.Folder); lineage != nil {
			c.Seniority, c.Updated = lineage.Steps[0].Commit, teller.Updated(c.Folder)
		}
		if c.Hidden || c.FactsKey == "" {
			return struct{}{}, nil
		} else if c.PastKey, err = teller.Key(c.Folder); err != nil || c.Version == "" {
			return struct{}{}, err
		}
		found, err := s.project.versions.Get(cache.Key(settingsKey, strconv.Quote(c.Folder), c.FactsKey, c.PastKey), func() ([]diag.Diagnostic, error) {
			const latestAndPrevious = 2
			timeline, err := teller.Timeline(c.Current(), latestAndPrevious)
			return c.CheckVersion(timeline), err
		})
		c.Findings = append(c.Findings, found...)
		return struct{}{}, err
	})
	return err
}
