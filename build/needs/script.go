package needs

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// The interpreters whose scripts are read, by the name of the program.
const (
	Python = "python3"
	Node   = "node"
	Shell  = "bash"
)

var interpreters = map[string]string{
	".py": Python, ".js": Node, ".mjs": Node, ".cjs": Node, ".ts": Node, ".sh": Shell, ".bash": Shell,
	".zsh": "zsh", ".rb": "ruby", ".pl": "perl", ".php": "php", ".r": "Rscript", ".lua": "lua",
}

// Script is a program that a skill runs.
type Script struct {
	Path        string
	Interpreter string // "" if it is not known.
	Text        string
}

// Scripts returns the scripts among the working files.
func Scripts(files skill.Tree) []Script {
	var scripts []Script
	for _, f := range files {
		if f.IsScript() && IsWorking(f) && !text.IsBinary(f.Data) {
			content := text.Decode(f.Data)
			scripts = append(scripts, Script{Path: f.Path, Interpreter: interpreter(f.Path, content), Text: content})
		}
	}
	return scripts
}

func interpreter(name, content string) string {
	if known, found := interpreters[strings.ToLower(path.Ext(name))]; found {
		return known
	}
	if first, _, _ := strings.Cut(content, "\n"); strings.HasPrefix(first, "#!") {
		for _, program := range []string{Python, Node, Shell} {
			if strings.Contains(first, strings.TrimSuffix(program, "3")) {
				return program
			}
		}
	}
	return ""
}

// following yields the text after each occurrence of marker in s.
func following(s, marker string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			var found bool
			if _, s, found = strings.Cut(s, marker); !found || !yield(s) {
				return
			}
		}
	}
}

// ambientVariables are set by the system, the shell or the agent.
var ambientVariables = []string{
	"APPDATA", "CI", "CODEX_HOME", "COLUMNS", "CONDA_PREFIX", "DEBUG", "DISPLAY", "EDITOR", "HOME", "HOSTNAME", "HTTP_PROXY",
	"HTTPS_PROXY", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "LOCALAPPDATA", "LOGNAME", "NODE_ENV", "NO_COLOR", "NO_PROXY", "PATH", "PWD",
	"PYTHONPATH", "SHELL", "TEMP", "TERM", "TMP", "TMPDIR", "USER", "USERNAME", "USERPROFILE", "VIRTUAL_ENV",
}

func isVariable(name string) bool {
	return len(name) > 1 && name[0] >= 'A' && name[0] <= 'Z' && name == strings.ToUpper(name) && name == text.LeadingWord(name) &&
		!slices.Contains(ambientVariables, name) && !strings.HasPrefix(name, "XDG_") && !strings.HasPrefix(name, "CLAUDE_")
}

func isCredential(name string) bool {
	return isVariable(name) && !strings.HasPrefix(name, "YOUR_") &&
		slices.ContainsFunc([]string{"_API_KEY", "_APIKEY", "_ACCESS_KEY", "_TOKEN", "_SECRET", "_PASSWORD"},
			func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// variables returns those that the script cannot do without: the ones that it
// demands, and the credentials that it reads. Any other is taken for an option.
func (s Script) variables() (names []string) {
	switch s.Interpreter {
	case Shell:
		return shellVariables(s.Text)
	case Node:
		for rest := range following(s.Text, "process.env") {
			name, _, _ := quoted(strings.TrimPrefix(rest, "["))
			if name += text.LeadingWord(strings.TrimPrefix(rest, ".")); isCredential(name) {
				names = append(names, name)
			}
		}
	case Python:
		return pythonVariables(s.Text)
	}
	return names
}

func pythonVariables(script string) (names []string) {
	assigned := map[string]bool{}
	for rest := range following(script, "environ[") {
		if name, after, _ := quoted(rest); strings.HasPrefix(after, "] = ") || strings.HasPrefix(after, "]=") {
			assigned[name] = true
		} else if isVariable(name) {
			names = append(names, name)
		}
	}
	for _, call := range []string{"environ.get(", "getenv("} {
		for rest := range following(script, call) {
			if name, _, _ := quoted(rest); isCredential(name) {
				names = append(names, name)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return assigned[name] })
}

// shellVariables returns what is demanded with ${NAME:?}, and the credentials
// that are read, unless the script computes them first.
func shellVariables(script string) (names []string) {
	for rest := range following(script, "$") {
		rest = strings.TrimPrefix(rest, "{")
		if name := text.LeadingWord(rest); strings.HasPrefix(rest[len(name):], ":?") && isVariable(name) || isCredential(name) {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	computed := map[string]bool{}
	for line := range strings.Lines(script) {
		line = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(line), "export "), "local ")
		name := text.LeadingWord(line)
		if value, found := strings.CutPrefix(line[len(name):], "="); found && strings.Contains(value, "$") && !strings.Contains(value, name) {
			computed[name] = true
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return computed[name] })
}

// credentialsInCode returns the credentials that the commands in a body use or export.
func credentialsInCode(body *markdown.Document) (names []string) {
	for _, block := range body.Blocks() {
		if block.Kind != markdown.Code || !IsShellLabel(block.Label) {
			continue
		}
		names = append(names, slices.DeleteFunc(shellVariables(block.Text), func(name string) bool { return !isCredential(name) })...)
		for rest := range following(block.Text, "export ") {
			if name := text.LeadingWord(rest); isCredential(name) && !strings.HasPrefix(rest[len(name):], "=$(") {
				names = append(names, name)
			}
		}
	}
	return names
}

// IsShellLabel reports whether a fence with this label may hold shell commands.
func IsShellLabel(label string) bool {
	return slices.Contains([]string{"", "bash", "sh", "shell", "zsh", "console"}, strings.ToLower(label))
}

func exampleVariables(file string) (names []string) {
	for line := range strings.Lines(file) {
		if name, _, found := strings.Cut(strings.TrimPrefix(line, "export "), "="); found && isVariable(name) {
			names = append(names, name)
		}
	}
	return names
}

// commonPrograms come with the system, or are named otherwise.
var commonPrograms = []string{
	"cat", "chmod", "cp", "df", "du", "echo", "env", "find", "grep", "kill", "ls", "mkdir", "mv", "open", "pip", "pip3", "ps", "python",
	"rm", "sh", "sleep", "sudo", "uname", "where", "which",
}

// programs returns the script's interpreter and the programs that it starts by a literal name.
func (s Script) programs() []string {
	names := []string{s.Interpreter}
	for _, call := range map[string][]string{Python: {"subprocess."}, Node: {"spawn", "execFile"}}[s.Interpreter] {
		for rest := range following(s.Text, call) {
			arguments, isCall := strings.CutPrefix(rest[len(text.LeadingWord(rest[:min(len(rest), MaxNameLength)])):], "(")
			name, _, _ := quoted(strings.TrimLeft(arguments, "[ \n"))
			if isCall && name == text.LeadingWord(name, '-') && !slices.Contains(commonPrograms, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
