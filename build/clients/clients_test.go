package clients_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/skill"
)

const sound = "name: tidy\ndescription: Merges notes.\n"

func withMain(content string, others ...skill.File) *skill.Skill {
	main := skill.File{Path: skill.MainFile, ID: "main", Data: []byte(content), Size: int64(len(content))}
	return skill.Read("tidy", skill.Sorted(append(others, main)))
}

func withHeader(lines string, others ...skill.File) *skill.Skill {
	return withMain("---\n"+lines+"\n---\nBody.\n", others...)
}

func emptyFiles(count int) (files []skill.File) {
	for i := range count {
		files = append(files, skill.File{Path: fmt.Sprintf("cards/%d.txt", i)})
	}
	return files
}

func TestEveryNoHasItsReason(t *testing.T) {
	type refusals = map[string]clients.Code
	upload := func(code clients.Code) refusals { return refusals{clients.ClaudeAI: code} }
	throughNPX := func(code clients.Code, others ...string) refusals {
		all := refusals{}
		for _, client := range append(others, clients.NPXSkills, clients.Copilot, clients.Codex) {
			all[client] = code
		}
		return all
	}
	everyone := func(code clients.Code) refusals {
		return throughNPX(code, clients.ClaudeAI, clients.ClaudeCode, clients.GeminiCLI)
	}
	for name, test := range map[string]struct {
		skill *skill.Skill
		want  refusals
	}{
		"sound":          {withHeader(sound, emptyFiles(199)...), nil},
		"no header":      {withMain("# Tidy"), everyone(clients.Unpublished)},
		"no name":        {withHeader("description: D"), everyone(clients.NameMissing)},
		"late header":    {withMain("\n---\n" + sound + "---\n"), everyone(clients.HeaderNotFound)},
		"bare colon":     {withHeader("name: tidy\ndescription: a: b"), throughNPX(clients.YAMLInvalid, clients.ClaudeAI)},
		"internal":       {withHeader(sound + "metadata:\n  internal: true"), throughNPX(clients.Internal)},
		"unsafe path":    {withHeader(sound, skill.File{Path: "c:a"}), throughNPX(clients.UnsafePath)},
		"1,001 files":    {withHeader(sound, emptyFiles(1000)...), throughNPX(clients.TooManyFiles, clients.ClaudeAI)},
		"201 files":      {withHeader(sound, emptyFiles(200)...), upload(clients.TooManyFiles)},
		"50 MiB":         {withHeader(sound, skill.File{Path: "a", Size: 50 << 20}), throughNPX(clients.TooLarge, clients.ClaudeAI)},
		"30 MB":          {withHeader(sound, skill.File{Path: "a", Size: 30e6}), upload(clients.TooLarge)},
		"extra key":      {withHeader(sound + "model: fast"), upload(clients.KeysNotInSpec)},
		"reserved word":  {withHeader("name: ask-claude\ndescription: D"), upload(clients.NameReserved)},
		"tag":            {withHeader("name: tidy\ndescription: Reads <folder>."), upload(clients.DescriptionTag)},
		"comparison":     {withHeader("name: tidy\ndescription: For a < b > c."), nil},
		"long":           {withHeader("name: tidy\ndescription: " + strings.Repeat("文", 1025)), upload(clients.DescriptionTooLong)},
		"long in bytes":  {withHeader("name: tidy\ndescription: " + strings.Repeat("文", 1024)), nil},
		"inner SKILL.md": {withHeader(sound, skill.File{Path: "a/SKILL.md"}), upload(clients.SecondMainFile)},
		"skills folder":  {withHeader(sound, skill.File{Path: "skills/a.md"}), refusals{clients.ClaudeCode: clients.SkillsFolder}},
		"Chinese name":   {withHeader("name: 整理\ndescription: D"), refusals{clients.ClaudeAI: clients.NameInvalid, clients.Copilot: clients.NameNotFolder}},
	} {
		got := refusals{}
		for _, verdict := range clients.Judge(test.skill, skill.ID(test.skill.Name, test.skill.Folder)) {
			if verdict.OK != (len(verdict.Reasons) == 0) {
				t.Errorf("%s: %+v contradicts itself", name, verdict)
			}
			for _, reason := range verdict.Reasons {
				got[verdict.Client] += reason.Code
				if both := []string{reason.In("en"), reason.In("zh-CN")}; both[0] == both[1] || slices.Contains(both, "") || strings.Contains(both[0]+both[1], "%!") {
					t.Errorf("%s: the reason reads %q", name, both)
				}
			}
		}
		if !maps.Equal(got, test.want) {
			t.Errorf("%s: refusals = %v, want %v", name, got, test.want)
		}
	}
}

func FuzzJudge(f *testing.F) {
	for _, header := range slices.Concat(installedHeaders, droppedHeaders) {
		f.Add(header)
	}
	f.Fuzz(func(t *testing.T, header string) {
		s := withHeader(header)
		for _, verdict := range clients.Judge(s, "tidy") {
			for _, reason := range verdict.Reasons {
				if reason.Line > 1+strings.Count(s.Text, "\n") {
					t.Errorf("Judge(%q) gives %+v", header, reason)
				}
			}
		}
	})
}
