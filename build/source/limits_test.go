package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/data"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/source"
	"github.com/skillmanac/skillmanac/build/testenv"
)

// aliases returns YAML of a few lines that stands for ten to the given power of words.
func aliases(power int) string {
	source := "k0: &k0 word\n"
	for i := range power {
		source += fmt.Sprintf("k%d: &k%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*k%d, ", i), 10))
	}
	return source
}

func nested(depth int) string {
	return "deep: " + strings.Repeat("[", depth) + strings.Repeat("]", depth)
}

// fanOut returns a few dozen links that stand for a million files.
func fanOut() testenv.Files {
	files := testenv.Files{"big/SKILL.md": sound, "big/data": "-> ../level0", "level6/x": ""}
	for i := range 60 {
		files[fmt.Sprintf("level%d/%d", i/10, i%10)] = fmt.Sprint("-> ../level", i/10+1)
	}
	return files
}

func manyFiles(count int) testenv.Files {
	// Links to one folder spare the disk.
	files := testenv.Files{"big/SKILL.md": sound}
	for i := range 100 {
		files[fmt.Sprint("cards/", i)] = ""
	}
	for i := range (count - 1) / 100 {
		files[fmt.Sprint("big/folder", i)] = "-> ../cards"
	}
	for i := range (count - 1) % 100 {
		files[fmt.Sprint("big/", i)] = ""
	}
	return files
}

func TestASkillPastALimitIsRefusedAlone(t *testing.T) {
	const yaml, huge, quarter = "name: big\ndescription: D\n", skill.MaxFileBytes + 1, skill.MaxBytes / 4
	header := func(lines string) testenv.Files {
		return testenv.Files{"big/SKILL.md": testenv.Skill("big", lines, "")}
	}
	words := func(size int) string { return "words: " + strings.Repeat("a", size) }
	for name, test := range map[string]struct {
		files testenv.Files
		sizes map[string]int64 // Of files that are mostly holes.
		want  string           // The start of the only error.
	}{
		"file":            {header(""), map[string]int64{"big/a": huge}, "big/a:1: the file is larger than 64 MiB"},
		"all files":       {header(""), map[string]int64{"big/a": quarter, "big/b": quarter, "big/c": quarter, "big/d": quarter}, "big/SKILL.md:1: the skill's files come to more than 256 MiB"},
		"SKILL.md":        {header(""), map[string]int64{"big/SKILL.md": skill.MaxMainBytes + 1}, "big/SKILL.md:1: the file is larger than 8 MiB"},
		"huge SKILL.md":   {nil, map[string]int64{"big/SKILL.md": huge}, "big/SKILL.md:1: the file is larger than"},
		"huge skill.yaml": {nil, map[string]int64{"big/skill.yaml": huge}, "big/skill.yaml:1: the file is larger than"},
		"huge inner skill": {
			header(""), map[string]int64{"big/assets/a/SKILL.md": huge}, "big/assets/a/SKILL.md:1: the file is larger than",
		},
		"most files":     {files: manyFiles(skill.MaxFiles)},
		"too many files": {files: manyFiles(skill.MaxFiles + 1), want: "big/SKILL.md:1: the skill has more than 10000 files"},
		"links to links": {files: fanOut(), want: "big/SKILL.md:1: the skill has more than 10000 files"},

		"largest header":   {files: header(words(skill.MaxHeaderBytes - 100))},
		"header":           {files: header(words(skill.MaxHeaderBytes)), want: "big/SKILL.md:2: the header cannot be read: it is larger than 128 KiB"},
		"some aliases":     {files: header(aliases(3))},
		"aliases":          {files: header(aliases(12)), want: "big/SKILL.md:4: the header cannot be read: aliases expand to more than 1 MiB"},
		"alias of itself":  {files: header("a: &a [*a]"), want: "big/SKILL.md:4: the header cannot be read: values are nested more than 64 deep"},
		"deepest nesting":  {files: header(nested(data.MaxDepth))},
		"nesting":          {files: header(nested(data.MaxDepth + 1)), want: "big/SKILL.md:4: the header cannot be read: values are nested more than 64 deep"},
		"far past nesting": {files: header(nested(50_000)), want: "big/SKILL.md:4: the header cannot be read: values are nested more than 64 deep"},
		"skill.yaml aliases": {
			files: testenv.Files{"big/skill.yaml": yaml + aliases(12)}, want: "big/skill.yaml:3: the file cannot be read: aliases expand to more than 1 MiB",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := write(t, t.TempDir(), test.files)
			write(t, dir, testenv.Files{"tidy/SKILL.md": sound})
			for file, size := range test.sizes {
				write(t, dir, testenv.Files{file: test.files[file]})
				must(t, os.Truncate(filepath.Join(dir, file), size))
			}
			project, err := build.Open(t.Context(), build.Options{Dir: dir})
			must(t, err)
			defer project.Close()
			state, err := project.Load(t.Context())
			must(t, err)
			var errors []string
			for _, d := range state.Diagnostics {
				if d.Severity == diag.Error {
					errors = append(errors, d.Error())
				}
			}
			if len(errors) != min(len(test.want), 1) || !strings.HasPrefix(strings.Join(errors, ""), test.want) {
				t.Errorf("the errors are %q, want %q", errors, test.want)
			}
			if state.Find("tidy") == nil || len(state.LeftOut) != len(errors) {
				t.Errorf("%d skills are left out, want %d and never the sound one", len(state.LeftOut), len(errors))
			}
		})
	}
}

func TestASkillAtTheLimitsIsNotOversize(t *testing.T) {
	files := make(skill.Tree, skill.MaxFiles)
	for i := range skill.MaxBytes / skill.MaxFileBytes {
		files[i].Size = skill.MaxFileBytes
	}
	if refusal := source.Oversize("big", files); refusal != nil {
		t.Errorf("Oversize = %v, want nil", refusal)
	}
}
