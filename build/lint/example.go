package lint

import "slices"

// Example is a small catalogue, as the steps that make it in an empty folder.
type Example []Step

// Step is one move in making an Example.
type Step struct {
	Action Action
	Path   string
	// Text is a file's content or a link's target. What cannot be printed stands
	// between guillemets: «U+FEFF», «byte E9», «1100 letters», «a GitHub token».
	Text string
}

// Action says what a Step does.
type Action int

// The actions.
const (
	WriteFile       Action = iota // Writes Text to Path.
	WriteExecutable               // The same, with the execute bit.
	WriteMany                     // Writes as many small files as Text says into the folder Path.
	MakeLink                      // Makes Path a symbolic link to Text.
	Commit                        // Commits everything, in a repository that it starts if need be.
	AddSubmodule                  // Commits a submodule at Path.
	CloneShallow                  // Goes on in a clone of depth 1.
)

const (
	exampleMain        = "tidy/SKILL.md"
	exampleName        = "name: tidy\n"
	exampleDescription = "description: Merges short notes into one page.\n"
)

func (e Example) and(action Action, path, text string) Example {
	return append(slices.Clip(e), Step{action, path, text})
}

func (e Example) file(path, content string) Example { return e.and(WriteFile, path, content) }

func (e Example) commit() Example { return e.and(Commit, "", "") }

// skill adds a skill with the given further header lines.
func (e Example) skill(folder, name, description, more string) Example {
	return e.file(folder+"/SKILL.md", "---\nname: "+name+"\ndescription: "+description+"\n"+more+"---\n")
}

func only(path, content string) Example { return Example{}.file(path, content) }

func withHeader(lines string) Example { return only(exampleMain, "---\n"+lines+"---\n") }

func withKeys(lines string) Example { return withHeader(exampleName + exampleDescription + lines) }

func withDescription(description string) Example {
	return withHeader(exampleName + "description: " + description + "\n")
}

func withBody(body string) Example { return only(exampleMain, exampleText(body)) }

func withScript(content string) Example { return plain().file("tidy/scripts/merge.py", content) }

func plain() Example { return withBody("") }

func exampleText(body string) string {
	return "---\n" + exampleName + exampleDescription + "---\n" + body
}
