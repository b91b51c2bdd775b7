package advice

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// lineRule is advice that one line of a script can earn. It is given once for each script.
type lineRule struct {
	name, hint string
	// applies is a quick test of the whole script.
	applies func(script needs.Script) bool
	// find returns the message for a line, or "".
	find func(s *skill.Skill, script needs.Script, line string) string
}

var lineRules = []lineRule{
	{"script-prompts", "take the answer as an argument, and fail with a clear message without it", mayPrompt, findPrompt},
	{"script-working-directory", "build the path from the script's own location", staysInPlace, findRelativePath},
	{"script-home-path", "take the path as an argument, or build it from the script's own location", mayNameHome, findHomePath},
}

func (r *reviewer) scripts() {
	scripts := needs.Scripts(r.Skill.Files)
	for _, script := range scripts {
		for _, rule := range lineRules {
			if !rule.applies(script) {
				continue
			}
			for number, line := range codeLines(script) {
				if message := rule.find(r.Skill, script, line); message != "" {
					r.notes = append(r.notes, Note{Rule: rule.name, Path: script.Path, Line: number, Message: message, Hint: rule.hint})
					break
				}
			}
		}
	}
	r.imports(scripts)
}

// codeLines yields a script's numbered lines, without comments, Python's long
// strings and the shell's here-documents.
func codeLines(script needs.Script) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number, closing := 0, ""
		for line := range strings.Lines(script.Text) {
			number++
			content := strings.TrimSpace(line)
			if closing != "" {
				if content == closing || script.Interpreter == needs.Python && strings.Count(line, closing)%2 == 1 {
					closing = ""
				}
				continue
			}
			if content == "" || content[0] == '#' || content[0] == '*' || strings.HasPrefix(content, "//") || strings.HasPrefix(content, "/*") {
				continue
			}
			closing = longTextOpenedBy(script.Interpreter, content)
			if !strings.HasPrefix(content, `"""`) && !yield(number, line) {
				return
			}
		}
	}
}

// longTextOpenedBy returns what closes the text that a line leaves open, or "".
func longTextOpenedBy(interpreter, line string) string {
	switch interpreter {
	case needs.Python:
		for _, quotes := range []string{`"""`, `'''`} {
			if strings.Count(line, quotes)%2 == 1 {
				return quotes
			}
		}
	case needs.Shell:
		_, rest, _ := strings.Cut(line, "<<")
		return text.LeadingWord(strings.TrimLeft(rest, `-'" `))
	}
	return ""
}

// mayPrompt passes over scripts that look for a terminal first, or can be told not to ask.
func mayPrompt(script needs.Script) bool {
	marks := map[string][]string{needs.Python: {"input(", "getpass("}, needs.Shell: {"read -"}, needs.Node: {".question(", "inquirer.prompt("}}
	return text.ContainsAny(script.Text, marks[script.Interpreter]...) &&
		!text.ContainsAny(script.Text, "isatty", "isTTY", "-t 0", "--yes", "--force", "-interactive", "--no-input", "--no-prompt")
}

func findPrompt(_ *skill.Skill, script needs.Script, line string) string {
	prompts := false
	switch script.Interpreter {
	case needs.Python:
		for before := range occurrences(line, "input(") {
			prompts = prompts || !strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "def ")
		}
		prompts = prompts || strings.Contains(line, "getpass(")
	case needs.Shell:
		_, options, _ := strings.Cut(" "+strings.TrimSpace(line), " read -")
		prompts = strings.Contains(text.LeadingWord(options), "p") || strings.HasPrefix(options[len(text.LeadingWord(options)):], " -p")
	case needs.Node:
		prompts = text.ContainsAny(line, ".question(", "inquirer.prompt(")
	}
	if !prompts {
		return ""
	}
	return "the script waits for someone to type, which an agent cannot do"
}

func staysInPlace(script needs.Script) bool {
	if script.Interpreter == needs.Shell {
		return findWord(script.Text, "cd", "pushd") == ""
	}
	return text.ContainsAny(script.Text, openers[script.Interpreter]...) && !strings.Contains(script.Text, "chdir(")
}

// openers are what comes just before the path of a file that is being read or run.
var openers = map[string][]string{
	needs.Python: {`open("`, `open('`, `Path("`, `Path('`, `read_csv("`, `read_csv('`},
	needs.Node:   {`readFileSync("`, `readFileSync('`, `readFile("`, `readFile('`},
	needs.Shell:  {"source ", "cat ", "bash ", "python ", "python3 ", "node "},
}

// projectFiles are in most projects, so a script that opens one means the user's.
var projectFiles = []string{"README.md", "CHANGELOG.md", "package.json", "requirements.txt", "pyproject.toml", ".gitignore", "LICENSE", skill.MainFile}

func findRelativePath(s *skill.Skill, script needs.Script, line string) string {
	if script.Interpreter == needs.Shell && text.ContainsAny(line, "echo ", "printf ") {
		return ""
	}
	for _, opener := range openers[script.Interpreter] {
		_, rest, _ := strings.Cut(line+"\n", opener)
		end := strings.IndexAny(rest, "\"' \n")
		if end <= 0 || slices.Contains(projectFiles, rest[:end]) {
			continue
		}
		if target := s.Files.Resolve(script.Path, rest[:end]); target.Kind == skill.ToFile && path.Ext(rest[:end]) != "" && isRelative(rest) {
			return fmt.Sprintf("the script finds %s only if it is run from the right folder", text.Quote(target.Path))
		}
	}
	return ""
}

func isRelative(name string) bool {
	return name[0] == '.' || text.IsWordByte(name[0]) || name[0] >= 0x80
}

var (
	homes = []string{"/Users/", "/home/", `:\Users\`, `:\\Users\\`}
	// sharedAccounts are placeholders, or the same on every machine of a kind.
	sharedAccounts = strings.Fields("admin administrator app default jovyan linuxbrew me name node public runner shared ubuntu user username vscode you yourname")
	installFolders = []string{".claude/skills/", ".codex/skills/", ".cursor/skills/", ".gemini/skills/", ".openclaw/skills/", ".openclaw/workspace/skills/"}
)

func mayNameHome(script needs.Script) bool {
	return text.ContainsAny(script.Text, "Users", "/home/", "/skills/")
}

func findHomePath(s *skill.Skill, _ needs.Script, line string) string {
	for _, home := range homes {
		before, rest, found := strings.Cut(line, home)
		inLongerPath := home[0] == '/' && before != "" && (text.IsWordByte(before[len(before)-1]) || strings.HasSuffix(before, "}"))
		if account := text.LeadingWord(rest); found && !inLongerPath && account != "" && !slices.Contains(sharedAccounts, strings.ToLower(account)) {
			return fmt.Sprintf("the script names the home folder of %s", text.Quote(account))
		}
	}
	for _, folder := range installFolders {
		// A path alone on its line is one of a list of places to try, and ":-" gives only a default.
		if strings.Contains(line, folder+s.Name) && !strings.HasPrefix(strings.TrimSpace(line), `"`) &&
			!text.ContainsAny(line, "echo ", "print(", "console.", ":-") {
			return fmt.Sprintf("the script works only if the skill is installed in %s", text.Quote(folder))
		}
	}
	return ""
}
