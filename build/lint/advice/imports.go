package advice

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/skillmanac/skillmanac/build/needs"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// imports advises once on each package that scripts import and nothing declares.
func (r *reviewer) imports(scripts []needs.Script) {
	settled := map[string]bool{"setuptools": true}
	for _, f := range r.Skill.Files { // The skill's own modules.
		for part := range strings.SplitSeq(strings.TrimSuffix(f.Path, path.Ext(f.Path)), "/") {
			settled[part] = true
		}
	}
	_, isPackage := r.Skill.Files.Find("__init__.py") // Then the skill's folder is a module too.
	declared := sync.OnceValue(r.declaredWords)
	for _, script := range scripts {
		// A script that extends its search path may import from anywhere.
		if script.Interpreter != needs.Python && script.Interpreter != needs.Node || strings.Contains(script.Text, "sys.path.") {
			continue
		}
		for number, line := range codeLines(script) {
			for _, module := range importsOn(script.Interpreter, line) {
				if settled[module] || module == "" || isPackage && strings.HasPrefix(r.Skill.Folder, squash(module)) {
					continue
				}
				settled[module] = true
				name, manifest := module, "package.json"
				if script.Interpreter == needs.Python {
					name, manifest = cmp.Or(distributions[module], module), "requirements.txt"
				}
				if !declared()[squash(name)] {
					r.notes = append(r.notes, Note{
						Rule: "import-undeclared", Path: script.Path, Line: number,
						Message: fmt.Sprintf("the script imports %s, which nothing in the skill declares", text.Quote(module)),
						Hint:    fmt.Sprintf("add the package that provides it, probably %s, to %s", text.Quote(name), manifest),
					})
				}
			}
		}
	}
}

var builtIn = sync.OnceValue(func() map[[2]string]bool {
	modules := map[[2]string]bool{}
	for interpreter, list := range map[string]string{needs.Python: pythonModules, needs.Node: nodeModules} {
		for module := range strings.FieldsSeq(list) {
			modules[[2]string{interpreter, module}] = true
		}
	}
	return modules
})

// importsOn returns the outside modules that a line imports. An indented import is taken to be optional.
func importsOn(interpreter, line string) (outside []string) {
	if !text.IsWordByte(line[0]) && line[0] != '}' {
		return nil
	}
	modules := pythonImports
	if interpreter == needs.Node {
		modules = nodeImports
	}
	for _, module := range modules(line) {
		if !builtIn()[[2]string{interpreter, module}] && !strings.HasPrefix(module, "_") {
			outside = append(outside, module)
		}
	}
	return outside
}

func pythonImports(line string) (modules []string) {
	if rest, found := strings.CutPrefix(line, "from "); found && strings.Contains(rest, " import") {
		return []string{text.LeadingWord(rest)}
	}
	if rest, found := strings.CutPrefix(line, "import "); found {
		rest, _, _ = strings.Cut(rest, "#")
		rest, _, _ = strings.Cut(rest, ";")
		for item := range strings.SplitSeq(rest, ",") {
			modules = append(modules, text.LeadingWord(strings.TrimSpace(item)))
		}
	}
	return modules
}

func nodeImports(line string) []string {
	_, rest, found := strings.Cut(line, "= require(")
	if !found && (strings.HasPrefix(line, "import ") || line[0] == '}') && !strings.HasPrefix(line, "import type ") {
		_, rest, _ = strings.Cut(line, " from ")
	}
	if rest == "" || rest[0] != '"' && rest[0] != '\'' {
		return nil
	}
	specifier, _, _ := strings.Cut(rest[1:], rest[:1])
	parts := strings.Split(specifier, "/")
	switch {
	case specifier == "" || strings.Contains(specifier, ":") || parts[0] == "@":
		return nil
	case specifier[0] == '@' && len(parts) > 1:
		return []string{parts[0] + "/" + parts[1]}
	case text.IsWordByte(specifier[0]):
		return parts[:1]
	}
	return nil
}

// squash maps the spellings of one package's name to one.
func squash(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

var installCues = []string{"install", "pip", "uv ", "requires", "requirement", "prerequisite", "depend", "package", "librar", "依赖", "安装", "环境"}

// declaredWords returns the words of every place where the skill may say what
// to install: its manifests, its header, and the lines and sections about installing.
func (r *reviewer) declaredWords() map[string]bool {
	words := map[string]bool{}
	add := func(s string) {
		for word := range strings.FieldsFuncSeq(squash(s), func(r rune) bool { return r >= 0x80 || !text.IsWordByte(byte(r)) && !strings.ContainsRune("-@/", r) }) {
			words[word] = true
			for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '/' || r == '@' }) {
				// A module is often the start or the end of its package's name.
				words[part], words[strings.TrimPrefix(part, "py")], words[part[strings.LastIndex(part, "-")+1:]] = true, true, true
				first, _, _ := strings.Cut(part, "-")
				words[first], words[strings.TrimSuffix(part, "-headless")], words[strings.TrimPrefix(part, "python-")] = true, true, true
			}
		}
	}
	for _, p := range r.Needs.Packages {
		add(p.Name)
	}
	add(r.Skill.Compatibility + " " + r.Skill.Header.Get("metadata").String() + " " + r.Skill.Header.Get("dependencies").String())
	for _, f := range r.Skill.Files {
		if name := path.Base(f.Path); text.ContainsAny(name, "requirements", "package.json", "pyproject", "environment.y", "Dockerfile", "manifest") {
			add(text.Decode(f.Data))
		} else if f.IsMarkdown() || f.IsScript() {
			addInstructions(f, add)
		}
	}
	return words
}

// addInstructions passes on the lines of a file that tell the reader to install something.
func addInstructions(f skill.File, add func(string)) {
	content, isMarkdown := text.Decode(f.Data), f.IsMarkdown()
	isGuide := isMarkdown && (!strings.Contains(f.Path, "/") || text.ContainsAny(f.Path, "setup", "install", "prereq", "depend"))
	if !isGuide && !strings.Contains(content, " install ") {
		return
	}
	section := 0 // The level of the heading about installing that the line is under.
	for line := range strings.Lines(content) {
		isAbout := strings.Contains(line, " install ") || isGuide && text.ContainsAny(strings.ToLower(line), installCues...)
		if level := len(line) - len(strings.TrimLeft(line, "#")); isGuide && level >= 2 && (section == 0 || level <= section) {
			if section = 0; isAbout {
				section = level
			}
		}
		if isAbout || section > 0 {
			add(line)
		}
	}
}
