package catalogue

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/lint"
	"github.com/skillmanac/skillmanac/build/skill"
)

// owned gives the owners of "our team/tides/SKILL.md" under each CODEOWNERS.
var owned = map[string]string{
	"\uFEFF* @a @b/c ann@mail.example @ann@mail.example # @d\r\n": "@a @b/c",
	"* @a\ntides/ @b\n*.py @c":                                    "@b",
	"* @a\n/tides/ @b":                                            "@a",
	"* @a\n*.md":                                                  "",
	`/our\ team/ @a`:                                              "@a",
	"* @a\n/* @b\n/our?team/* @c":                                 "@a",
	"* @a\n**/tides/* @b":                                         "@b",
	"* @a\n{tides,moon} @b":                                       "@a",
	"^[Sea skills][2] @a\ntides/\n[Sky] @b\nmoon/":                "@a",
}

func TestOwners(t *testing.T) {
	for content, want := range owned {
		if got := ParseOwners([]byte(content), "our team/").of("tides/SKILL.md"); strings.Join(got, " ") != want {
			t.Errorf("under %q the owners = %q, want %q", content, got, want)
		}
	}
}

func FuzzOwners(f *testing.F) {
	for content := range owned {
		f.Add([]byte(content), "tides/SKILL.md")
	}
	f.Fuzz(func(t *testing.T, content []byte, file string) {
		for _, owner := range ParseOwners(content, "our team/").of(file) {
			if !strings.HasPrefix(owner, "@") || strings.ContainsAny(strings.TrimLeft(owner, "@"), "@ \n") {
				t.Errorf("under %q, %q is an owner", content, owner)
			}
		}
	})
}

func candidate(folder, name string, seniority int) Candidate {
	return Candidate{
		Facts:  &Facts{Meta: skill.Meta{Name: name}, Loadable: true, Files: skill.Tree{{Path: "notes.md"}}},
		Folder: folder, FolderName: folder[strings.LastIndex(folder, "/")+1:], Seniority: seniority, Gathered: skill.Tree{{ID: folder}},
	}
}

func TestIDsAreDistinctWhateverTheOrder(t *testing.T) {
	long := strings.Repeat("a", skill.MaxNameLength)
	candidates := []Candidate{
		candidate("office/skills/plan", "plan", 1), candidate("home/plan", "plan", 0), candidate("x/office/plan", "plan", 2),
		candidate("计划", "计划", 0), candidate("a/"+long, long, 0), candidate(long, long, 1),
	}
	want := map[string]string{
		"home/plan": "plan", "office/skills/plan": "office-plan", "x/office/plan": "plan-" + skill.ShortHash("x/office/plan"),
		"计划": "skill-" + skill.ShortHash("计划"), "a/" + long: long, long: long[:55] + "-" + skill.ShortHash(long),
	}
	for range 2 {
		slices.Reverse(candidates)
		got := map[string]string{}
		for _, e := range Assemble(Input{Candidates: candidates}).Entries {
			got[e.Folder] = e.ID
		}
		if !maps.Equal(got, want) {
			t.Errorf("ids = %v, want %v", got, want)
		}
	}
}

func TestALinkOutOfASkill(t *testing.T) {
	const forgeFiles = "https://github.com/team/skills/blob/main/"
	for target, want := range map[string]string{
		"../moon/notes.md":           "skills/moon/files/notes.md.html",
		"/our/moon/SKILL.md":         "skills/moon/",
		"../../our/moon":             "skills/moon/",
		"../../our/payroll/SKILL.md": "",
		"../moon/missing.md":         "",
		"/our":                       forgeFiles + "our",
		"../../ours/README.md":       forgeFiles + "ours/README.md",
		"../../../beyond":            "",
	} {
		for _, remote := range []string{"https://github.com/team/skills", ""} {
			tides := candidate("tides", "tides", 0)
			tides.Outside = []lint.Outside{{Target: target}}
			got := Assemble(Input{
				Candidates: []Candidate{tides, candidate("moon", "moon", 0)}, Excluded: []string{"payroll"},
				Prefix: "our/", Forge: forge.New(remote, "", "main", "our/"), Exists: func(string) bool { return true },
			}).Find("tides").Links[target]
			if remote == "" && strings.HasPrefix(want, forgeFiles) {
				want = ""
			}
			if got.Route+got.URL != want {
				t.Errorf("with the remote %q, %q leads to %v, want %q", remote, target, got, want)
			}
		}
	}
}
