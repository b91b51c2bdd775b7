package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/trigger"
	"github.com/skillmanac/skillmanac/build/usage"
)

// set is a catalogue with queries. A skill's ID is the name of its folder.
type set struct {
	name   string
	skills []*skill.Skill
	cases  []trigger.Case // Each expects a skill, by its ID.
}

func readSet(folder string) (*set, error) {
	s := &set{name: filepath.Base(folder)}
	entries, err := os.ReadDir(filepath.Join(folder, "skills"))
	if err != nil {
		return nil, err
	}
	ids := map[string]string{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, "skills", entry.Name(), skill.MainFile))
		if !entry.IsDir() || os.IsNotExist(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		read := skill.Read(entry.Name(), skill.Tree{{Path: skill.MainFile, Data: content}})
		s.skills = append(s.skills, read)
		if ids[read.Name] == "" {
			ids[read.Name] = read.Folder
		}
		ids[read.Folder] = read.Folder
	}

	file := filepath.Join(folder, "queries.jsonl")
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	cases, faults := trigger.Parse(filepath.ToSlash(file), content, "")
	for _, c := range cases {
		c, unknown := trigger.Resolve(c, func(name string) (string, bool) { return ids[name], ids[name] != "" })
		if faults = append(faults, unknown...); c.Skill != "" {
			s.cases = append(s.cases, c)
		}
	}
	if len(faults) > 0 {
		return nil, faults[0]
	}
	if len(s.cases) == 0 {
		return nil, fmt.Errorf("%s has no query that expects a skill", file)
	}
	return s, nil
}

// ranker indexes the set as a build does.
func (s *set) ranker(analyser *search.Analyser) func(query string) []string {
	documents := make([]search.Document, len(s.skills))
	for i, read := range s.skills {
		body := markdown.Parse(read.Body, read.BodyLine)
		u := usage.Read(read.Meta, body)
		documents[i] = search.Document{
			ID: read.Folder, Name: read.Name, Tags: read.Tags, Deprecated: read.Deprecated,
			Description: read.Description, Usage: u, Terms: analyser.Analyse(read.Meta, u, body),
		}
	}
	reader := analyser.Build(documents).Reader()
	return func(query string) (ids []string) {
		for _, hit := range reader.Search(query, search.Filter{Limit: trigger.Depth}).Hits {
			ids = append(ids, hit.ID)
		}
		return ids
	}
}
