// Package trigger reads routing cases, which say what skill a request should
// reach, and runs them against the search ranker. The outcome is a lexical
// estimate of what an agent would pick, and is the same on every run.
package trigger

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// The rules that this package reports.
const (
	RuleUnreadable   = "cases-unreadable"
	RuleUnknownSkill = "cases-unknown-skill"
)

// MaxFileBytes is the size of the largest case file that is read.
const MaxFileBytes = 16 << 20

// Case is one request and where it should go. At least one of Skill and
// NotSkill is set, unless no skill at all should match it well.
type Case struct {
	Query    string   `json:"query"`
	Skill    string   `json:"skill,omitempty"`     // The name of the skill that should come first.
	NotSkill string   `json:"not_skill,omitempty"` // The name of one that should not.
	Outputs  []string `json:"outputs,omitempty"`   // What an agent's answer should hold; never run.
	Path     string   `json:"path"`
	Line     int      `json:"line"`
}

// The keys of a case, in the spellings of the tools that write them.
var (
	listKeys     = []string{"test_cases", "evals", "cases", "queries"}
	queryKeys    = []string{"input", "query", "prompt", "question"}
	skillKeys    = []string{"expect_skill", "expected_skill", "skill"}
	notSkillKeys = []string{"expect_not_skill", "expected_not_skill", "not_skill"}
	outputKeys   = []string{"expect_output_contains"}
	triggerKeys  = []string{"should_trigger"}
)

// IsCaseFile reports whether a file, by its path from a skill's folder or from
// the catalogue's, may hold cases.
func IsCaseFile(file string) bool {
	folder, name := path.Split(file)
	switch folder {
	case "", "tests/", "benchmark/":
		return isNamedForCases(name)
	case "evals/", "eval/":
		return isNamedForCases(name) || path.Ext(name) == ".json" || path.Ext(name) == ".jsonl"
	}
	return name == "case.yaml" && path.Dir(path.Dir(file)) == "evals"
}

// isNamedForCases reports whether a file of this name can be nothing but cases.
func isNamedForCases(name string) bool {
	stem := strings.ReplaceAll(strings.TrimSuffix(name, path.Ext(name)), "-", "_")
	return slices.Contains([]string{"eval_set", "evals", "eval_queries", "trigger_eval", "trigger_evals"}, stem) &&
		slices.Contains([]string{".yaml", ".yml", ".json", ".jsonl"}, path.Ext(name))
}

// Parse reads the cases in a file. Owner is the name of the skill that holds
// the file, or "". Other data that merely lies in an evals folder gives no
// cases and no diagnostics.
func Parse(file string, content []byte, owner string) ([]Case, []diag.Diagnostic) {
	folder := path.Base(path.Dir(file))
	p := &parser{
		file: file, owner: owner,
		mayBeOther: path.Base(file) == "case.yaml" || ((folder == "evals" || folder == "eval") && !isNamedForCases(path.Base(file))),
	}
	if len(content) > MaxFileBytes {
		p.fail(1, fmt.Sprintf("the file is larger than %d MiB", MaxFileBytes>>20), "divide the cases among several files")
	} else {
		source := text.Decode(content)
		p.read(p.items(source))
		p.blameLookalikes(source)
		p.blameEncoding(content, source)
		// A broken file of cases must not pass for other data.
		p.hasQueries = p.hasQueries || (p.isBroken && text.ContainsAny(source, "should_trigger", "expect_skill", "expected_skill"))
	}
	if p.mayBeOther && !p.hasQueries {
		return nil, nil
	}
	return p.cases, p.diagnostics
}

type parser struct {
	file, owner string
	mayBeOther  bool // The file's name does not promise cases.
	hasQueries  bool
	isBroken    bool // It is not valid YAML or JSON.
	cases       []Case
	diagnostics []diag.Diagnostic
}

func (p *parser) fail(line int, message, hint string) {
	p.diagnostics = append(p.diagnostics, diag.Diagnostic{
		Rule: RuleUnreadable, Severity: diag.Error, Path: p.file, Line: max(line, 1), Message: message, Hint: hint,
	})
}

// items returns the values in a file that should each be a case.
func (p *parser) items(source string) []data.Node {
	parse, language := data.ParseJSON, "JSON"
	switch extension := strings.ToLower(path.Ext(p.file)); {
	case strings.TrimSpace(source) == "":
		return nil
	case extension == ".jsonl" || extension == ".ndjson" || isJSONLines(source):
		return p.lines(source)
	case extension != ".json":
		parse, language = data.ParseYAML, "YAML"
	}
	root, err := parse(source, 1)
	if err != nil {
		p.isBroken = true
		p.fail(err.Line, "the cases are not valid "+language+": "+err.Cause, "mend the syntax at or just before this line")
		return nil
	}
	if list, found := field(root, listKeys); found {
		if p.owner == "" {
			p.owner = strings.TrimSpace(cmp.Or(root.Get("skill_name").Text, root.Get("skill").Text))
		}
		root = list.Value
	} else if _, isCase := field(root, queryKeys); isCase {
		return []data.Node{root}
	}
	if root.Kind != data.List && root.Kind != data.Null {
		p.fail(root.Line, "the file has no list of cases", `list them under "test_cases:", each with "input" and "expect_skill"`)
	}
	return root.Items
}

// isJSONLines reports whether the first of several lines is a whole object.
func isJSONLines(source string) bool {
	first, rest, _ := strings.Cut(strings.TrimSpace(source), "\n")
	return strings.HasPrefix(first, "{") && strings.HasSuffix(strings.TrimSpace(first), "}") && strings.HasPrefix(strings.TrimSpace(rest), "{")
}

func (p *parser) lines(source string) (items []data.Node) {
	for i, line := range strings.Split(source, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if item, err := data.ParseJSON(line, i+1); err != nil {
			p.isBroken = true
			p.fail(i+1, "the line is not valid JSON: "+err.Cause, `write one {"query": "…", "skill": "…"} on each line`)
		} else {
			items = append(items, item)
		}
	}
	return items
}

// field returns the entry of a map that has the first of the keys.
func field(node data.Node, keys []string) (data.Field, bool) {
	for _, key := range keys {
		if f, found := node.Field(key); found {
			return f, true
		}
	}
	return data.Field{}, false
}

func (p *parser) read(items []data.Node) {
	for _, item := range items {
		query, _ := field(item, queryKeys)
		if strings.TrimSpace(query.Value.Text) == "" {
			p.fail(item.Line, "the case has no request", `give its text as "input", "query", "prompt" or "question"`)
			continue
		}
		if p.mayBeOther && p.owner == "" && !hasExpectation(item) {
			continue
		}
		p.hasQueries = true
		if p.isSpelledRight(item) {
			p.readCase(item, strings.TrimSpace(query.Value.Text))
		}
	}
}

func hasExpectation(item data.Node) bool {
	_, found := field(item, slices.Concat(skillKeys, notSkillKeys, triggerKeys))
	return found
}

// isSpelledRight reports a mistyped expectation, which would else turn into a
// different case without a word. Keys of other tools are left alone.
func (p *parser) isSpelledRight(item data.Node) bool {
	known := slices.Concat(skillKeys[:2], notSkillKeys[:2], outputKeys, triggerKeys)
	for _, f := range item.Fields {
		if nearest, isTypo := text.Nearest(f.Key, known); isTypo && nearest != f.Key {
			p.fail(f.Line, fmt.Sprintf("the case has the unknown key %q", f.Key), fmt.Sprintf("write %q", nearest))
			return false
		}
	}
	return true
}

func (p *parser) readCase(item data.Node, query string) {
	expected, isStated := field(item, skillKeys)
	excluded, _ := field(item, notSkillKeys)
	outputs, _ := field(item, outputKeys)
	c := Case{Query: query, Skill: strings.TrimSpace(expected.Value.Text), Outputs: outputs.Value.Strings(), Path: p.file, Line: item.Line}
	if expected.Value.Kind == data.List || expected.Value.Kind == data.Map {
		p.fail(expected.Line, fmt.Sprintf("%q is not one name", expected.Key), "name the one skill that should come first")
		return
	}
	wanted := true
	flag, isFlagged := field(item, triggerKeys)
	if isFlagged {
		var ok bool
		if wanted, ok = flag.Value.Truth(); !ok {
			p.fail(flag.Line, fmt.Sprintf(`"should_trigger" is %q`, flag.Value.String()), "write true or false")
			return
		}
	}
	rivals := excluded.Value.Strings()
	switch {
	case !wanted && c.Skill != "" && p.owner != "" && c.Skill != p.owner:
		rivals = append(rivals, p.owner) // The request belongs to a neighbour.
	case !wanted || (isStated && c.Skill == ""):
		if name := cmp.Or(c.Skill, p.owner); name != "" && len(rivals) == 0 {
			rivals = []string{name}
		}
		c.Skill = ""
	case c.Skill == "" && !slices.Contains(rivals, p.owner):
		c.Skill = p.owner
	}
	if c.Skill == "" && len(rivals) == 0 && !isStated {
		p.fail(item.Line, "the case names no skill", `add "skill" or "expect_skill", or move the file into the skill's folder`)
		return
	}
	if len(rivals) == 0 {
		p.cases = append(p.cases, c)
	}
	for _, c.NotSkill = range rivals {
		p.cases = append(p.cases, c)
		c.Skill, c.Outputs = "", nil // The figures count the request once.
	}
}
