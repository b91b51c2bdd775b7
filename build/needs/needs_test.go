package needs

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/markdown"
	"github.com/skillmanac/skillmanac/build/skill"
)

func find(header, body, path, content string) Needs {
	main := "---\nname: tidy\ndescription: D\n" + header + "\n---\n" + body
	s := skill.Read("tidy", skill.Sorted([]skill.File{
		{Path: skill.MainFile, Data: []byte(main)}, {Path: path, Data: []byte(content), Size: int64(len(content))},
	}))
	return Find(s, markdown.Parse(s.Body, s.BodyLine))
}

// summary writes packages as "ecosystem:name", variables as "$NAME", and skills as "+declared" or "?guessed".
func summary(n Needs) string {
	var words []string
	for _, p := range n.Packages {
		words = append(words, p.Ecosystem+":"+p.Name+p.Spec)
	}
	for _, name := range n.Env {
		words = append(words, "$"+name)
	}
	words = append(words, n.Programs...)
	for _, other := range n.Skills {
		words = append(words, map[bool]string{true: "+", false: "?"}[other.Declared]+other.Name)
	}
	return strings.Join(words, " ")
}

var fileCases = []struct{ path, content, want string }{
	{"requirements.txt", "\uFEFFqrcode[pil]>=7.4 # QR\r\n-r more.txt\r\nPyYAML\r\npyyaml==6 ; python_version>'3'\r\n./local\r\nhttps://a.example/b.whl", "pypi:pyyaml==6 pypi:qrcode[pil]>=7.4"},
	{"requirements-dev.txt", "pytest", ""},
	{"examples/requirements.txt", "flask", ""},
	{"package.json", `{"dependencies": {"@a/b": "^1"}, "devDependencies": {"jest": "*"}}`, "npm:@a/b^1"},
	{"package.json", `{"dependencies": `, ""},
	{"pyproject.toml", "[project]\ndependencies = [\n  # Why.\n  \"rich>=13\", 'httpx',\n]\n[tool.x]\ndependencies = [\"no\"]", "pypi:httpx pypi:rich>=13"},
	{"scripts/a.py", "# /// script\n# dependencies = [\n#   \"pillow\",\n# ]\n# ///\n", "pypi:pillow python3"},
	{"scripts/a.py", `os.environ["HOST"], os.environ["HOME"], os.getenv("MAP_API_KEY"), os.getenv("LEVEL", "1")` + "\n" + `os.environ["MODE"] = "a"`, "$HOST $MAP_API_KEY python3"},
	{"scripts/a.py", `subprocess.run(["ffmpeg", "-i"]); subprocess.run(["ls"]); subprocess.run(command)`, "ffmpeg python3"},
	{"scripts/a.mjs", `process.env.A_TOKEN, process.env["B_SECRET"], process.env.PORT, spawnSync("git")`, "$A_TOKEN $B_SECRET git node"},
	{"scripts/a", "#!/bin/bash\n: ${BUCKET:?}\nOWN_TOKEN=$(login)\necho $OWN_TOKEN $GH_TOKEN ${LEVEL:-1}", "$BUCKET $GH_TOKEN bash"},
	{"scripts/test_a.py", `os.environ["HOST"]`, ""},
	{".env.example", "# Note\nexport SHOP=\nKEY_ID=1", "$KEY_ID $SHOP"},
}

func TestNeedsInFiles(t *testing.T) {
	for _, test := range fileCases {
		if got := summary(find("", "", test.path, test.content)); got != test.want {
			t.Errorf("%s holding %q needs %q, want %q", test.path, test.content, got, test.want)
		}
	}
}

func TestNeedsInTheHeader(t *testing.T) {
	for header, want := range map[string]string{
		"metadata:\n  requires: sort, join":                                  "+sort +join",
		"depends-on: [{name: sort}]":                                         "+sort",
		"requires: {skills: [sort], env: [HOST], bins: [jq]}":                "$HOST jq +sort",
		`metadata: {"openclaw": {"requires": {"bins": ["gh"], "env": "A"}}}`: "$A gh",
		"dependencies: python>=3.8, pandas":                                  "?pandas",
		"requires: none":                                                     "",
	} {
		if got := summary(find(header, "", "a", "")); got != want {
			t.Errorf("%q needs %q, want %q", header, got, want)
		}
	}
}

func TestNeedsInTheBody(t *testing.T) {
	for body, want := range map[string]string{
		"Use the `sort` skill, then run /join-notes.":                                   "?sort ?join-notes",
		"**REQUIRED:** Use notes:sort":                                                  "?sort",
		"先调用 `sort` 技能，再输出。":                                                            "?sort",
		"在运行来自 GitHub 仓库的技能之前先检查。":                                                      "",
		"Use this skill often. Use the tidy skill.":                                     "",
		"For PDFs, use the pdf skill. Do not use the doc skill":                         "",
		"To edit a table, use the sheet skill.":                                         "",
		"- Slides → use the deck skill":                                                 "",
		"## Related\n\nUse the a skill.\n\n## Steps\n\nUse the b skill.":                "?b",
		"```sh\nexport MAP_API_KEY=abc\nexport A_TOKEN=$(login)\ncurl $YOUR_TOKEN\n```": "$MAP_API_KEY",
	} {
		if got := summary(find("", body, "a", "")); got != want {
			t.Errorf("%q needs %q, want %q", body, got, want)
		}
	}
}

func TestListsAreBounded(t *testing.T) {
	var lines strings.Builder
	for i := range 2 * MaxItems {
		fmt.Fprintf(&lines, "package%d\n", i)
	}
	if got := len(find("", "", "requirements.txt", lines.String()).Packages); got != MaxItems {
		t.Errorf("got %d packages, want %d", got, MaxItems)
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range fileCases {
		f.Add("requires: [a, {name: b}]", "Use x:y.\n```\n$A_TOKEN\n```", seed.content)
	}
	f.Fuzz(func(t *testing.T, header, body, content string) {
		for _, path := range []string{"requirements.txt", "package.json", "pyproject.toml", ".env.example", "a.py", "a.js", "a.sh"} {
			n := find(header, body, path, content)
			for _, names := range [][]string{n.Env, n.Programs} {
				if !slices.IsSorted(names) || slices.Contains(names, "") || len(names) > MaxItems {
					t.Errorf("%s holding %q needs %q", path, content, names)
				}
			}
		}
	})
}
