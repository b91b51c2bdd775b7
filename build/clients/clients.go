// Package clients predicts which installers and agents accept a skill as it is
// published: an archive of the author's bytes, installed under the skill's id.
// Most of them drop a skill in silence, so every "no" comes with its reasons.
package clients

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/text"
)

// The ids of the clients.
const (
	NPXSkills  = "npx-skills"
	ClaudeCode = "claude-code"
	ClaudeAI   = "claude-ai"
	Copilot    = "copilot"
	Codex      = "codex"
	GeminiCLI  = "gemini-cli"
)

// MaxDescriptionLength is the specification's limit on a description, in characters.
const MaxDescriptionLength = 1024

// The limits of the skills CLI 1.7.4, and of uploads to claude.ai and the Skills API.
const (
	npxMaxFiles    = 1000
	npxMaxBytes    = 50 << 20
	uploadMaxFiles = 200
	uploadMaxBytes = 30_000_000
)

// Verdict says whether one client accepts a skill.
type Verdict struct {
	Client  string // One of the ids.
	Name    string // What people call the client.
	OK      bool
	Reasons []Reason // Why not; empty if OK.
}

// Judge returns the verdict of every client, always in the same order, on a
// skill that is installed under the given id. SKILL.md must have its Data.
func Judge(s *skill.Skill, id string) []Verdict {
	h := readHeader(s)
	npx := npxReasons(s, h)
	verdicts := []Verdict{
		{Client: NPXSkills, Name: "npx skills", Reasons: npx},
		{Client: ClaudeCode, Name: "Claude Code", Reasons: claudeCodeReasons(s, h)},
		{Client: ClaudeAI, Name: "claude.ai / API", Reasons: uploadReasons(s, h)},
		// These two install from a site only through npx skills.
		{Client: Copilot, Name: "GitHub Copilot", Reasons: slices.Concat(npx, copilotReasons(s, id))},
		{Client: Codex, Name: "Codex", Reasons: slices.Clone(npx)},
		{Client: GeminiCLI, Name: "Gemini CLI", Reasons: lenientReasons(s, h)},
	}
	for i := range verdicts {
		verdicts[i].OK = len(verdicts[i].Reasons) == 0
	}
	return verdicts
}

// Find returns one client's verdict, as in Find(verdicts, NPXSkills). A client
// that was not judged is not OK.
func Find(verdicts []Verdict, client string) Verdict {
	for _, verdict := range verdicts {
		if verdict.Client == client {
			return verdict
		}
	}
	return Verdict{Client: client}
}

// strictReasons are those of every client that needs a header of valid YAML.
func strictReasons(h header) []Reason {
	if h.failure != nil {
		return []Reason{*h.failure}
	}
	var reasons []Reason
	if name := h.Get("name"); name.Kind == data.Null {
		reasons = append(reasons, because(NameMissing))
	} else if !isString(name) {
		reasons = append(reasons, because(NameNotText).at(name.Line))
	}
	if description := h.Get("description"); !isString(description) {
		reasons = append(reasons, because(DescriptionNotText).at(description.Line))
	}
	return reasons
}

// lenientReasons are those of the agents that fall back on reading lines.
func lenientReasons(s *skill.Skill, h header) []Reason {
	if h.failure != nil && h.failure.Code != YAMLInvalid {
		return []Reason{*h.failure}
	}
	if s.Header.Get("name").Text == "" {
		return []Reason{because(NameMissing)}
	}
	return nil
}

func npxReasons(s *skill.Skill, h header) []Reason {
	reasons := strictReasons(h)
	if internal := h.Get("metadata", "internal"); internal.Kind == data.Bool && strings.EqualFold(internal.Text, "true") {
		reasons = append(reasons, because(Internal).at(internal.Line))
	}
	if len(s.Files) > npxMaxFiles {
		reasons = append(reasons, because(TooManyFiles, len(s.Files), npxMaxFiles))
	}
	if s.Files.Size() > npxMaxBytes {
		reasons = append(reasons, because(TooLarge, "50 MiB"))
	}
	if i := slices.IndexFunc(s.Files, func(f skill.File) bool { return IsUnsafePath(f.Path) }); i >= 0 {
		reasons = append(reasons, because(UnsafePath, text.Quote(s.Files[i].Path)))
	}
	return reasons
}

// IsUnsafePath reports whether npx skills refuses an archive for holding a file
// of this name: one that Windows would take to lead out of the folder.
func IsUnsafePath(name string) bool {
	isDrive := len(name) > 1 && name[1] == ':' && unicode.IsLetter(rune(name[0]))
	return isDrive || skill.File{Path: name}.Escapes() || !utf8.ValidString(name)
}

func claudeCodeReasons(s *skill.Skill, h header) []Reason {
	reasons := lenientReasons(s, h)
	if s.Files.HasFolder("skills") {
		reasons = append(reasons, because(SkillsFolder))
	}
	return reasons
}

func copilotReasons(s *skill.Skill, id string) []Reason {
	if name := s.Header.Get("name"); name.Text != "" && s.Name != id {
		return []Reason{because(NameNotFolder, text.Quote(s.Name), text.Quote(id)).at(name.Line)}
	}
	return nil
}

func uploadReasons(s *skill.Skill, h header) []Reason {
	reasons := strictReasons(h)
	if name := s.Header.Get("name"); name.Text != "" && !skill.IsPortableName(s.Name) {
		reasons = append(reasons, because(NameInvalid).at(name.Line))
	}
	for _, word := range []string{"claude", "anthropic"} {
		if strings.Contains(strings.ToLower(s.Name), word) {
			reasons = append(reasons, because(NameReserved, text.Quote(word)).at(s.Header.Get("name").Line))
		}
	}
	if length := utf8.RuneCountInString(s.Description); length > MaxDescriptionLength {
		reasons = append(reasons, because(DescriptionTooLong, length, MaxDescriptionLength))
	}
	if hasTag(s.Description) {
		reasons = append(reasons, because(DescriptionTag).at(s.Header.Get("description").Line))
	}
	if extra := ExtraKeys(s.Header); len(extra) > 0 {
		reasons = append(reasons, because(KeysNotInSpec, ListKeys(extra)).at(extra[0].Line))
	}
	if len(s.Files) > uploadMaxFiles {
		reasons = append(reasons, because(TooManyFiles, len(s.Files), uploadMaxFiles))
	}
	if s.Files.Size() >= uploadMaxBytes {
		reasons = append(reasons, because(TooLarge, "30 MB"))
	}
	isNested := func(f skill.File) bool { return f.Path != skill.MainFile && path.Base(f.Path) == skill.MainFile }
	if i := slices.IndexFunc(s.Files, isNested); i >= 0 {
		reasons = append(reasons, because(SecondMainFile, text.Quote(s.Files[i].Path)))
	}
	return reasons
}

// hasTag reports whether s holds something shaped like an XML tag.
func hasTag(s string) bool {
	_, s, _ = strings.Cut(s, "<")
	for rest := range strings.SplitSeq(s, "<") {
		first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, "/"))
		if unicode.IsLetter(first) && strings.Contains(rest, ">") {
			return true
		}
	}
	return false
}
