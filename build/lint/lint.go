// Package lint checks one skill against the specification, the clients and
// good practice, and holds the one table of every rule that skillmanac reports.
// Check finds and a Policy weighs, so findings can be cached whatever the
// settings. No result ever holds a secret, and cost is linear in the skill's size.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/lint/advice"
	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/secrets"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
	"github.com/skillmanac/skillmanac/build/usage"
)

// Input is a skill and what other stages have already made of it.
type Input struct {
	Skill          *skill.Skill       // Every file has its Data. It may have a Fault.
	Body           *markdown.Document // Skill.Body, parsed from Skill.BodyLine; not read if there is a Fault.
	Usage          usage.Usage
	Cases          int // How many routing cases the skill holds.
	Profile        string
	Advice         bool     // Whether to run the advice rules; see Policy.NeedsAdvice.
	AllowedSecrets []string // Fingerprints.
	// Nested are the folders, in order, of the skills inside this one whose files
	// are not its own. Only a skill at the catalogue's root has any.
	Nested []string
}

// Report is all that is learnt by reading a skill's files. It is plain data. A
// skill with a fault or a secret has only Diagnostics.
type Report struct {
	// Diagnostics have their rule's default severity, and the path and line
	// that the author wrote, relative to the skill's folder.
	Diagnostics []diag.Diagnostic
	Needs       needs.Needs
	Clients     []clients.Verdict
	Tokens      Tokens
	Outside     []Outside
}

// Outside is a reference that leaves the skill, for the catalogue to resolve.
type Outside struct {
	Path    string // The file that holds it, as in Skill.Files.
	Line    int
	Target  string // As skill.Target.Path: it starts with "..", with "/" for the repository's root, or with one of Input.Nested.
	Mention bool   // It is a path in backticks, not a link.
}

// Check runs every rule that needs only one skill.
func Check(in Input) Report {
	if leaks := findSecrets(in); len(leaks) > 0 {
		return Report{Diagnostics: leaks}
	}
	s := in.Skill
	c := &checker{
		Skill: s, in: in, miscased: map[place]bool{}, texts: map[string]string{skill.MainFile: s.Text}, lines: map[string][]string{},
	}
	if s.Fault != nil {
		fault := *s.Fault
		fault.Source = c.source(fault.Path, fault.Line)
		return Report{Diagnostics: []diag.Diagnostic{fault}}
	}
	c.result.Needs = needs.Find(s, in.Body)
	c.result.Clients = clients.Judge(s, skill.ID(s.Name, s.Folder))
	c.result.Tokens = c.tokens()
	c.header()
	c.files()
	c.references()
	c.scriptCalls()
	c.remainingDrops()
	if in.Advice {
		c.otherRefusals()
		reviewed := advice.Input{Skill: s, Body: in.Body, Usage: in.Usage, Needs: c.result.Needs, Cases: in.Cases, BodyTokens: c.result.Tokens.Body}
		for _, note := range advice.Review(reviewed) {
			c.report(note.Rule, place{note.Path, note.Line}, note.Message, note.Hint)
		}
	}
	diag.Sort(c.result.Diagnostics)
	return c.result
}

// findSecrets returns a diagnostic for each secret, and with them the skill's
// fault. Any other message might quote a part of the secret.
func findSecrets(in Input) (found []diag.Diagnostic) {
	s := in.Skill
	inYAML := map[string]bool{} // What the SKILL.md made from a skill.yaml only repeats.
	if s.Authored == skill.YAMLFile {
		for _, secret := range secrets.Scan(authored(s).Data) {
			inYAML[secret.Fingerprint] = true
		}
	}
	for _, f := range s.Files {
		for _, secret := range secrets.Scan(f.Data) {
			if slices.Contains(in.AllowedSecrets, secret.Fingerprint) || f.Path == skill.MainFile && inYAML[secret.Fingerprint] {
				continue
			}
			path, line := s.Place(f.Path, secret.Line)
			found = append(found, diag.Diagnostic{
				Rule: "secret", Severity: diag.Error, Path: path, Line: line,
				Message: fmt.Sprintf("the line holds a secret (%s)", secret.Rule),
				Hint: fmt.Sprintf("revoke it and read it from the environment; if it is no secret, add %q to secrets.allow in skillmanac.yaml",
					secret.Fingerprint),
			})
		}
	}
	if len(found) > 0 && s.Fault != nil {
		fault := *s.Fault
		fault.Message, fault.Hint = secrets.Redact(fault.Message), secrets.Redact(fault.Hint)
		found = append(found, fault)
	}
	diag.Sort(found)
	return found
}

// authored returns the file that defines the skill, as its author wrote it.
func authored(s *skill.Skill) skill.File {
	name := skill.MainFile
	if s.Authored == skill.YAMLFile {
		name = skill.YAMLFile
	}
	f, _ := s.Files.Find(name)
	return f
}

// checker gathers the report on one skill.
type checker struct {
	*skill.Skill
	in        Input
	result    Report
	explained []clients.Code      // The reasons of npx skills that a diagnostic already gives.
	folded    map[string]string   // The skill's files and folders, by folded name.
	miscased  map[place]bool      // The wrong spellings reported, with their lines: a path may be both a mention and a call.
	texts     map[string]string   // Decoded files, by path.
	lines     map[string][]string // The lines of files that have diagnostics, by authored path.
}

// place is a line of one of the skill's Files. Line 0 stands for the whole file.
type place struct {
	path string
	line int
}

var wholeSkill = wholeFile(skill.MainFile)

func wholeFile(path string) place { return place{path: path} }

func mainLine(line int) place { return place{skill.MainFile, line} }

func (c *checker) report(name string, at place, message, hint string) {
	rule, _ := Find(name)
	d := diag.Diagnostic{Rule: name, Severity: rule.Severity, Message: message, Hint: hint}
	d.Path, d.Line = c.Place(at.path, at.line)
	if at.line > 0 {
		d.Source = c.source(d.Path, d.Line)
	}
	c.result.Diagnostics = append(c.result.Diagnostics, d)
}

// The most that a diagnostic repeats of a parser's complaint and of a line, in characters.
const (
	maxCause  = 100
	maxSource = 200
)

func (c *checker) source(path string, line int) string {
	if _, done := c.lines[path]; !done {
		f, _ := c.Files.Find(path)
		if path == c.Authored {
			f = authored(c.Skill)
		}
		c.lines[path] = strings.Split(text.Decode(f.Data), "\n")
	}
	if line < 1 || line > len(c.lines[path]) {
		return ""
	}
	return strings.Clone(text.Shorten(c.lines[path][line-1], maxSource))
}

func (c *checker) text(f skill.File) string {
	content, done := c.texts[f.Path]
	if !done {
		content = text.Decode(f.Data)
		c.texts[f.Path] = content
	}
	return content
}
