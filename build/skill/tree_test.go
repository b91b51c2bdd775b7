package skill

import (
	"strings"
	"testing"
)

func linkedTree() Tree {
	return Sorted([]File{{Path: MainFile}, {Path: "docs/a b.md"}, {Path: "docs/c#.md"}, {Path: "docs/guide.md"}, {Path: "scripts/run.py"}})
}

func TestResolve(t *testing.T) {
	for reference, want := range map[string]Target{
		"a%20b.md#top":             {ToFile, "docs/a b.md", "top"},
		"./a b.md?plain=1":         {ToFile, "docs/a b.md", ""},
		"c#.md":                    {ToFile, "docs/c#.md", ""},
		"#part":                    {ToFile, "docs/guide.md", "part"},
		"../scripts/":              {ToFolder, "scripts", ""},
		"scripts/run.py":           {ToFile, "scripts/run.py", ""},
		"{baseDir}/scripts/run.py": {ToFile, "scripts/run.py", ""},
		"../../other/SKILL.md":     {Outside, "../other/SKILL.md", ""},
		"/README.md":               {Outside, "/README.md", ""},
		"Guide.md":                 {Missing, "docs/Guide.md", ""},
	} {
		if got := linkedTree().Resolve("docs/guide.md", reference); got != want {
			t.Errorf("Resolve(%q) = %+v, want %+v", reference, got, want)
		}
	}
}

func FuzzResolve(f *testing.F) {
	for _, seed := range []string{"../%2e%2e/x#y", "${SKILL_DIR}/docs", "//a?b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reference string) {
		target := linkedTree().Resolve("docs/guide.md", reference)
		_, exists := linkedTree().Find(target.Path)
		leaves := strings.HasPrefix(target.Path, "/") || strings.HasPrefix(target.Path+"/", "../")
		if exists != (target.Kind == ToFile) || leaves != (target.Kind == Outside) {
			t.Errorf("Resolve(%q) = %+v", reference, target)
		}
	})
}

func TestDigestCoversPathModeAndContent(t *testing.T) {
	seen := map[string]bool{}
	for _, f := range []File{{Path: "a", ID: "1"}, {Path: "b", ID: "1"}, {Path: "a", ID: "2"}, {Path: "a", ID: "1", Executable: true}} {
		seen[Tree{f}.Digest()] = true
	}
	if len(seen) != 4 || !seen[Tree{{Path: "a", ID: "1", Origin: "elsewhere/a"}}.Digest()] {
		t.Errorf("digests = %v, want four that ignore the origin", seen)
	}
}

func TestKindsOfFile(t *testing.T) {
	for name, want := range map[string][3]bool{ // Markdown, script, example.
		"A.MD": {true, false, false}, "run.PY": {false, true, false}, "scripts/run": {false, true, false}, "scripts/.gitkeep": {}, "LICENSE": {},
		"examples/in.csv": {false, false, true}, "docs/examples.md": {true, false, true},
	} {
		f := File{Path: name, Size: 1}
		if got := [3]bool{f.IsMarkdown(), f.IsScript(), f.IsExample()}; got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}
