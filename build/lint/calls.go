package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// call is a place where SKILL.md tells the agent to run a script.
type call struct {
	script string // As written.
	line   int
	direct bool // With no interpreter.
}

var (
	interpreters = []string{"python", "python3", "node", "bash", "sh", "zsh", "ruby", "perl", "php", "tsx", "bun", "pwsh", "run", "source"}
	runCues      = []string{"run", "execute", "call", "invoke", "use", "using", "运行", "执行", "调用", "使用"}
	// elsewhereCues show that a skill's relative paths may start in some other project.
	elsewhereCues = []string{"git clone", "repo root", "repository root", "project root", "checkout", "in the repo", "项目根目录", "仓库根目录"}
)

// scriptCalls checks each script that SKILL.md calls, once.
func (c *checker) scriptCalls() {
	calls := c.findCalls()
	if len(calls) == 0 {
		return
	}
	body := strings.ToLower(c.Body)
	worksElsewhere := strings.Contains(body, "\ncd ") || text.ContainsAny(body, elsewhereCues...)
	setsMode := strings.Contains(body, "chmod ")
	reported := map[string]bool{}
	for _, call := range calls {
		target, at := c.Files.Resolve(skill.MainFile, call.script), mainLine(call.line)
		f, found := c.Files.Find(target.Path)
		isAnchored := strings.ContainsAny(call.script[:1], "${<")
		switch {
		case reported[target.Path], found && (!call.direct || f.Executable || setsMode), strings.ContainsAny(target.Path, "${}<>*~"):
			continue
		case found:
			c.report("script-not-executable", at, fmt.Sprintf("%s is called directly but is not executable", text.Quote(f.Path)),
				`put its interpreter in front, or run "chmod +x" on it and commit that`)
		case target.Kind == skill.Missing && c.wrongCase(at, target.Path):
		case worksElsewhere && !isAnchored:
			continue
		case target.Kind == skill.Missing && (isAnchored || c.claims(call, target.Path)) && !isPlaceholder(target.Path) && !c.isNested(target.Path):
			c.report("script-missing", at, fmt.Sprintf("the skill has no script %s", text.Quote(target.Path)),
				"add the script, correct its path, or say which project it belongs to")
		case strings.HasPrefix(target.Path, "../") && !c.isInDependency(target.Path), c.isNested(target.Path):
			c.report("link-outside", at, fmt.Sprintf("the script %s lies outside the skill, so an install lacks it", text.Quote(call.script)),
				`copy it into the skill, or declare the skill that holds it with "requires" under metadata`)
		}
		reported[target.Path] = true
	}
}

// claims reports whether a missing script is meant as the skill's own. A path
// such as scripts/ci/test.sh or ./scripts/deploy.sh is more often the user's.
func (c *checker) claims(call call, script string) bool {
	folder := path.Dir(script)
	return folder == "scripts" && !call.direct || strings.HasPrefix(script, "scripts/") && c.Files.HasFolder(folder)
}

func isPlaceholder(script string) bool {
	return text.ContainsAny(path.Base(script), "script_name", "script-name", "your", "my_", "my-", "example", "xxx", "foo.")
}

func (c *checker) findCalls() (calls []call) {
	for _, block := range c.in.Body.Blocks() {
		if block.Kind != markdown.Code || !needs.IsShellLabel(block.Label) {
			continue
		}
		number, continued := block.Line, false
		for line := range strings.Lines(block.Text) {
			// A path alone in an unlabelled fence is more often a listing than a command.
			if !continued {
				calls = append(calls, callsIn(line, number, block.Label != "")...)
			}
			number, continued = number+1, strings.HasSuffix(line, "\\\n")
		}
	}
	lines := strings.Split(c.Text, "\n")
	previous, saysRun := 0, false
	for _, link := range c.in.Body.Links() {
		if link.Kind != markdown.CodeSpan || link.Line > len(lines) {
			continue
		}
		if link.Line != previous {
			previous, saysRun = link.Line, tellsToRun(lines[link.Line-1])
		}
		for _, call := range callsIn(link.Target, link.Line, saysRun) {
			// "Run `scripts/x.py`" names the script, and leaves the way to run it open.
			call.direct = call.direct && call.script != link.Target || strings.HasPrefix(link.Target, "./")
			calls = append(calls, call)
		}
	}
	slices.SortStableFunc(calls, func(a, b call) int { return a.line - b.line })
	return calls
}

// tellsToRun reports whether the words before a line's first code span end in a verb of running.
func tellsToRun(line string) bool {
	before, _, _ := strings.Cut(line, "`")
	before = strings.TrimSuffix(strings.TrimRight(strings.ToLower(before), " :：*"), " the")
	return slices.ContainsFunc(runCues, func(cue string) bool { return strings.HasSuffix(before, cue) })
}

// callsIn reads a command line. A script with no interpreter and no arguments
// counts only if alone is set.
func callsIn(line string, number int, alone bool) (calls []call) {
	line, _, _ = strings.Cut(" "+line, " #")
	words := strings.Fields(strings.TrimPrefix(strings.TrimSpace(line), "$ "))
	previous := ""
	for i, word := range words {
		word = strings.Trim(word, `"';`)
		isFirst := i == 0 || previous == "&&" || previous == "|"
		hasArguments := i+1 < len(words) && strings.ContainsAny(words[i+1][:1], `-"'<$`) && strings.Trim(words[i+1], "-<") != ""
		isPath := strings.Contains(word, "/") && !strings.Contains(word, "=") && path.Ext(word) != ""
		if isPath && (skill.File{Path: word}).IsScript() {
			if slices.Contains(interpreters, previous) {
				calls = append(calls, call{script: word, line: number})
			} else if isFirst && (alone || hasArguments || strings.HasPrefix(word, "./") && len(words) > 1) {
				calls = append(calls, call{script: word, line: number, direct: true})
			}
		}
		previous = word
	}
	return calls
}
