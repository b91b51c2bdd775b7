// Package skill is the model of one skill, and reads it from a tree of files
// with no I/O. It accepts whatever an agent would load, and records what it had
// to forgive so that the rules can report it.
package skill

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/text"
)

// The files that make a folder a skill.
const (
	MainFile = "SKILL.md"
	YAMLFile = "skill.yaml"
)

// The limits on one skill. The largest real ones have about 1,100 files and a
// SKILL.md of 300 KB.
const (
	MaxFiles       = 10_000
	MaxFileBytes   = 64 << 20
	MaxBytes       = 256 << 20
	MaxMainBytes   = 8 << 20
	MaxHeaderBytes = 128 << 10
)

// Skill is a folder of files, read.
type Skill struct {
	Meta
	Folder string // The name of the skill's folder.
	// Files always holds SKILL.md, spelled so: a skill.md is renamed, and a
	// skill.yaml gains the SKILL.md that it converts to.
	Files Tree
	// Authored names the file that the author wrote: SKILL.md in any case, or skill.yaml.
	Authored string
	Text     string    // All of SKILL.md, decoded.
	Header   data.Node // A map. Its lines are those of Text.
	Opening  int       // The line of the opening "---".
	Body     string
	BodyLine int
	Repairs  []Repair // The parts of the header that are not valid YAML.
	// Fault says why no agent can load the skill, with a place in Authored. If
	// it is set, the other fields hold only what could be read.
	Fault *diag.Diagnostic

	authoredLines []int // For skill.yaml, the line behind each line of Text.
}

// MainRank says whether a file of this name makes its folder a skill. Zero is
// no; of several in one folder, the highest rank is the one that counts.
func MainRank(name string) int {
	switch {
	case name == MainFile:
		return 3
	case strings.EqualFold(name, MainFile):
		return 2
	case name == YAMLFile:
		return 1
	}
	return 0
}

// Main returns the file that defines the skill in the tree.
func (t Tree) Main() (main File, found bool) {
	for _, f := range t {
		if MainRank(f.Path) > MainRank(main.Path) {
			main, found = f, true
		}
	}
	return main, found
}

// Read reads the skill in a folder. Only its main file must have its Data.
func Read(folder string, files Tree) *Skill {
	main, _ := files.Main()
	s := &Skill{Folder: folder, Files: files, Authored: main.Path}
	if len(main.Data) > MaxMainBytes {
		s.fail("skill-too-large", 1, fmt.Sprintf("the file is larger than %d MiB", MaxMainBytes>>20),
			"move the details into files under references/")
	} else if s.Text = text.Decode(main.Data); main.Path == YAMLFile {
		s.convertYAML()
	} else if text.HasCREnds(main.Data) {
		s.fail("header-missing", 1, "the lines end in a lone carriage return, so no agent finds the header", "save the file with LF or CRLF line ends")
	} else if main.Path != MainFile {
		s.Files = slices.DeleteFunc(slices.Clone(files), func(f File) bool { return f.Path == main.Path })
		main.Path = MainFile
		s.Files = Sorted(append(s.Files, main))
	}
	if s.Fault == nil {
		s.readHeader()
	}
	s.Meta = readMeta(s.Header)
	s.Name = cmp.Or(s.Name, folder)
	if s.Fault == nil && s.Description == "" {
		s.failWithoutDescription()
	}
	if s.Fault != nil && !s.Hidden {
		s.Hidden = hiddenMark().MatchString(s.Text[:min(len(s.Text), MaxHeaderBytes)])
	}
	return s
}

func (s *Skill) failWithoutDescription() {
	hint := `write "description: <what it does and when to use it>" in the header`
	field, found := s.Header.Field("description")
	for _, other := range slices.Concat(s.Header.Fields, s.Header.Get("metadata").Fields) {
		if _, isTypo := text.Nearest(other.Key, []string{"description", "描述", "desc"}); isTypo && !found {
			field, hint = other, fmt.Sprintf(`agents read only "description", at the top level; did you mean that for %s?`, text.Quote(other.Key))
		}
	}
	_, line := s.Place(MainFile, cmp.Or(field.Line, s.Opening))
	s.fail("description-missing", line, "the skill has no description, so no agent will choose it", hint)
}

// Place translates a line of one of the skill's Files to the file and line
// that the author wrote.
func (s *Skill) Place(path string, line int) (string, int) {
	if path != MainFile {
		return path, max(line, 1)
	}
	if len(s.authoredLines) > 0 {
		line = s.authoredLines[max(min(line, len(s.authoredLines)), 1)-1]
	}
	return s.Authored, max(line, 1)
}

func (s *Skill) fail(rule string, line int, message, hint string) {
	s.Fault = &diag.Diagnostic{Rule: rule, Severity: diag.Error, Path: s.Authored, Line: line, Message: message, Hint: hint}
}

// MaxNameLength is the specification's limit on a name, in characters.
const MaxNameLength = 64

// IsPortableName reports whether every client accepts name: 1 to 64 of a-z,
// 0-9 and single inner hyphens.
func IsPortableName(name string) bool {
	return name != "" && Slug(name) == name
}

// Slug returns the portable name nearest to s, or "" if s has no ASCII letter or digit.
func Slug(s string) string {
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
	return strings.TrimSuffix(slug[:min(len(slug), MaxNameLength)], "-")
}

// ID returns what a skill is called in URLs and archives, before clashes with
// other skills are settled. It is always a portable name.
func ID(name, folder string) string {
	if IsPortableName(name) {
		return name
	}
	return cmp.Or(Slug(folder), "skill-"+ShortHash(folder))
}

// ShortHash returns eight hex digits that stand for s in a name.
func ShortHash(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:4])
}
