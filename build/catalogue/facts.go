package catalogue

import (
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/trigger"
	"github.com/skillmanac/skillmanac/build/usage"
)

// Facts is all that can be known of a skill from its own files. It is small,
// holds none of their content, and does not depend on where the folder lies, so
// it can be cached and shared by copies.
type Facts struct {
	skill.Meta
	lint.Report
	Authored string     // The file that the author wrote: SKILL.md or skill.yaml.
	Files    skill.Tree // As published.
	Loadable bool
	// Lines gives the line in Authored of the keys that later diagnostics point at.
	Lines map[string]int
	Usage usage.Usage
	Terms search.Terms
	Cases []trigger.Case // With paths relative to the skill.
}

// Examiner turns skills into Facts. It is safe for concurrent use.
type Examiner struct {
	Analyser       *search.Analyser // If nil, Facts have no Terms.
	Policy         lint.Policy
	AllowedSecrets []string
	Nested         []string // As in lint.Input.
}

// Examine reads everything in a skill, whose files must have their Data.
func (e Examiner) Examine(s *skill.Skill) *Facts {
	facts := &Facts{Meta: s.Meta, Authored: s.Authored, Files: s.Files.Listing(), Loadable: s.Fault == nil}
	if s.Hidden {
		return facts
	}
	facts.Lines = map[string]int{}
	for _, key := range []string{"name", "description", "version", "replaced-by"} {
		line := s.Opening
		if values := skill.Declared(s.Header, key); len(values) > 0 {
			line = values[0].Line
		}
		_, facts.Lines[key] = s.Place(skill.MainFile, line)
	}
	var unreadable []diag.Diagnostic
	for i, f := range s.Files {
		if facts.Files[i].Origin = ""; trigger.IsCaseFile(f.Path) {
			cases, problems := trigger.Parse(f.Path, f.Data, s.Name)
			facts.Cases, unreadable = append(facts.Cases, cases...), append(unreadable, problems...)
		}
	}
	body := markdown.Parse(s.Body, s.BodyLine)
	facts.Usage = usage.Read(s.Meta, body)
	if e.Analyser != nil {
		facts.Terms = e.Analyser.Analyse(s.Meta, facts.Usage, body)
	}
	facts.Report = lint.Check(lint.Input{
		Skill: s, Body: body, Usage: facts.Usage, Cases: len(facts.Cases),
		Profile: e.Policy.Profile, Advice: e.Policy.NeedsAdvice(), AllowedSecrets: e.AllowedSecrets, Nested: e.Nested,
	})
	facts.Diagnostics = append(facts.Diagnostics, unreadable...)
	return facts
}
