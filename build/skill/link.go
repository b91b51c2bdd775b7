package skill

import (
	"net/url"
	"path"
	"strings"
)

// TargetKind says what a link leads to.
type TargetKind int

// The kinds of target.
const (
	Missing TargetKind = iota // Inside the skill, but not there.
	ToFile
	ToFolder
	Outside // Beyond the skill's folder.
)

// Target is where a relative link or a path in backticks leads.
type Target struct {
	Kind TargetKind
	// Path is relative to the skill's folder: "." for the folder itself, and
	// starting with ".." or, for the repository's root, "/" when Outside.
	Path     string
	Fragment string // Without the "#", as typed.
}

// skillFolderVariables are the ways in which authors write "this skill's folder".
var skillFolderVariables = []string{
	"{baseDir}/", "${CLAUDE_SKILL_DIR}/", "$CLAUDE_SKILL_DIR/", "${SKILL_DIR}/", "$SKILL_DIR/", "{SKILL_DIR}/",
	"{skill_dir}/", "{skillDir}/", "<skill-dir>/", "<skill_dir>/",
}

// Resolve finds what a relative reference in the file from names. It reads the
// reference as a browser would, beside that file, and failing that as an agent
// would, from the skill's folder and with no URL syntax.
func (t Tree) Resolve(from, reference string) Target {
	folder := path.Dir(from)
	for _, variable := range skillFolderVariables {
		if rest, found := strings.CutPrefix(reference, variable); found {
			folder, reference = ".", rest
		}
	}
	name, fragment, _ := strings.Cut(reference, "#")
	name, _, _ = strings.Cut(name, "?")
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	if name == "" {
		return Target{Kind: ToFile, Path: from, Fragment: fragment}
	}
	if strings.HasPrefix(name, "/") {
		return Target{Kind: Outside, Path: path.Clean(name), Fragment: fragment}
	}
	beside := t.locate(path.Join(folder, name), fragment)
	if beside.Kind != Missing {
		return beside
	}
	for _, other := range []Target{
		t.locate(path.Clean(name), fragment), t.locate(path.Join(folder, reference), ""), t.locate(path.Clean(reference), ""),
	} {
		if other.Kind == ToFile || other.Kind == ToFolder {
			return other
		}
	}
	return beside
}

func (t Tree) locate(name, fragment string) Target {
	target := Target{Path: name, Fragment: fragment}
	if _, found := t.Find(name); found {
		target.Kind = ToFile
	} else if name == "." || t.HasFolder(name) {
		target.Kind = ToFolder
	} else if name == ".." || strings.HasPrefix(name, "../") {
		target.Kind = Outside
	}
	return target
}
