package review

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/testenv"
)

type files = testenv.Files

// read returns a skill. A name that ends in "*" is that of an executable file.
func read(header string, others files) *skill.Skill {
	main := testenv.Skill("tides", header, "A.")
	tree := skill.Tree{{Path: skill.MainFile, ID: main, Data: []byte(main)}}
	for name, content := range others {
		name, executable := strings.CutSuffix(name, "*")
		tree = append(tree, skill.File{Path: name, ID: "id " + content, Data: []byte(content), Size: int64(len(content)), Executable: executable})
	}
	return skill.Read("tides", skill.Sorted(tree))
}

func TestCompare(t *testing.T) {
	for _, test := range []struct {
		before, after *skill.Skill
		want          string
	}{
		{read("allowed-tools: Read Edit", nil), read("allowed-tools: [Bash, Read]", nil), "Tools granted[Bash] Tools removed[Edit] SKILL.md changed"},
		{read("allowed-tools: Read Edit", nil), read("allowed-tools: Edit, Read", nil), "SKILL.md changed"},
		{read("version: 1", nil), read("deprecated: true", nil), "Now deprecated[] Version removed[1] SKILL.md changed"},
		{read("", nil), read("triggers: [high water]", nil), "Triggers added[high water] SKILL.md changed"},
		{read("hooks: {a: b}", nil), read("hooks: {a: c}\ncommand-tool: exec", nil), "Header keys that change behaviour[hooks command-tool] SKILL.md changed"},
		{read("", files{"a.py": "1"}), read("", files{"a.py*": "1"}), "Made executable[a.py] a.py changed"},
		{read("", files{"a.txt": "1"}), read("", files{"a.py": "1"}), "Scripts added[a.py] a.py renamed"},
		{read("", nil), read("", files{"notes": "#!/bin/sh"}), "Scripts added[notes] notes added"},
		{read("", files{"a.py": "1", "b.py": "1", "c.py": "2"}), read("", files{"c.py": "3", "d.py": "1"}),
			"Scripts removed[b.py] Scripts changed[c.py d.py] c.py changed d.py renamed b.py removed"},
	} {
		r := Compare(test.before, test.after)
		var parts []string
		for _, note := range r.Notes() {
			parts = append(parts, fmt.Sprintf("%s%v", note.Label, note.Values))
		}
		for _, f := range r.Files {
			parts = append(parts, f.Path, string(f.Status))
		}
		if got := strings.Join(parts, " "); got != test.want {
			t.Errorf("the review = %q, want %q", got, test.want)
		}
	}
}

func TestALongDiffLeavesRoomForShortOnes(t *testing.T) {
	half := strings.Repeat("line\n", MaxDiffLines/2+1)
	r := Compare(read("", nil), read("", files{"a": half, "b": half, "c": "line\n", "d": "\x00"}))
	if a, b, c, d := r.Files[0].Diff, r.Files[1].Diff, r.Files[2].Diff, r.Files[3]; a.TooLarge || !b.TooLarge || b.Hunks != nil ||
		b.Added != a.Added || len(c.Hunks) != 1 || !d.Binary || d.Diff != nil {
		t.Errorf("files = %+v, want only b counted and d summarised", r.Files)
	}
}
