package clients_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/skillmanac/skillmanac/build/archive"
	"github.com/skillmanac/skillmanac/build/clients"
	"github.com/skillmanac/skillmanac/build/skill"
	"github.com/skillmanac/skillmanac/build/testenv"
)

// Most of these lie where our YAML reader and npm's differ.
var (
	installedHeaders = []string{
		sound, "name: 整理\ndescription: 合并笔记", "name: A / B\ndescription: D", "name: 1_000\ndescription: D", "name: 2025-03-09\ndescription: yes",
		"name: a\ndescription: Posts to #general", "name: a\ndescription: " + strings.Repeat("😀", 1100), "name: a\ndescription: \"one\n  two\"",
		"name: a\ndescription: \"\\ud83d\\ude00\"", "name: a\ndescription: a\u2028b\x1b", sound + "\t\nlicense: MIT", sound + "tags: [why?, b]",
		sound + "metadata: {\n  \"a\": [1]\n}", sound + "metadata:\n  internal: \"true\"", sound + "a: &a [1]\nb: *a", "{name: a, description: D}",
	}
	droppedHeaders = []string{
		"description: D", "name:\ndescription: D", "name: 123\ndescription: D", "name: true\ndescription: D", "name: a\ndescription: 1.5",
		"name: a\ndescription: [D]", "name: a\ndescription: Use when: x", "name: a\ndescription: `a` b", "name：a\ndescription：D",
		sound + "name: b", sound + "metadata:\n  a: 1\n  a: 2", sound + "argument-hint: [a] [b]", sound + "metadata:\n  internal: true",
		"name: a\ndescription: \"one\ntwo\"", sound + "tags: [a,\nb]", "name: a\ndescription: \"D\"#c", "name: a\ndescription: \"it\\'s\"",
		sound + "metadata:\n\ta: b", sound + "a: *unknown", sound + "...\na: b", "name: a\ndescription:\n>\n  D",
	}
)

// npxCases returns skills, and whether the skills CLI installs each.
func npxCases() (skills []*skill.Skill, installs []bool) {
	add := func(want bool, all ...*skill.Skill) {
		for _, s := range all {
			skills, installs = append(skills, s), append(installs, want)
		}
	}
	for _, header := range installedHeaders {
		add(true, withHeader(header))
	}
	for _, header := range droppedHeaders {
		add(false, withHeader(header))
	}
	file := "---\n" + sound + "---\n"
	add(true, withMain("\uFEFF"+file), withMain(strings.ReplaceAll(file, "\n", "\r\n")), withMain("---\n"+sound+"--- "),
		withMain(file, emptyFiles(999)...), withMain(file, skill.File{Path: "资料/a b#?.md"}),
		skill.Read("tidy", skill.Tree{{Path: "skill.md", Data: []byte(file)}}),
		skill.Read("tidy", skill.Tree{{Path: skill.YAMLFile, Data: []byte("skill_name: a\ndescription: Use when: x\n")}}))
	add(false, withMain("\n"+file), withMain("--- \n"+sound+"---\n"), withMain("---\n"+sound),
		withMain("\xFF\xFE"+strings.Join(strings.Split(file, ""), "\x00")+"\x00"),
		withMain(file, emptyFiles(1000)...), withMain(file, skill.File{Path: `..\a`}), withMain(file, skill.File{Path: "c:a"}))
	return skills, installs
}

func TestNPXVerdicts(t *testing.T) {
	skills, installs := npxCases()
	for i, s := range skills {
		if got := clients.Find(clients.Judge(s, "tidy"), clients.NPXSkills); got.OK != installs[i] {
			t.Errorf("Judge(%.80q, %d files) = %+v, want OK = %v", s.Text, len(s.Files), got, installs[i])
		}
	}
}

func TestNPXVerdictsAreTheRealCLIs(t *testing.T) {
	skills, installs := npxCases()
	for i, installed := range install(t, skills) {
		if installed != installs[i] {
			t.Errorf("the CLI installs %.80q, %d files: %v, want %v", skills[i].Text, len(skills[i].Files), installed, installs[i])
		}
	}
}

// install offers every skill to the skills CLI, whatever its verdict, and says which arrived.
func install(t *testing.T, skills []*skill.Skill) []bool {
	t.Helper()
	cli := testenv.Tool(t, "skills")
	const folder = ".well-known/agent-skills/"
	id := func(i int) string { return fmt.Sprint("case-", i) }
	site := fstest.MapFS{}
	var entries []map[string]string
	for i, s := range skills {
		zip, err := archive.NewPacker().Pack(archive.Folder{Files: s.Files})
		if err != nil {
			t.Fatal(err)
		}
		site[folder+id(i)+".zip"] = &fstest.MapFile{Data: zip}
		entries = append(entries, map[string]string{
			"name": id(i), "description": "A case.", "type": "archive", "url": id(i) + ".zip", "digest": "sha256:" + archive.Digest(zip),
		})
	}
	index, err := json.Marshal(map[string]any{"$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": entries})
	if err != nil {
		t.Fatal(err)
	}
	site[folder+"index.json"] = &fstest.MapFile{Data: index}
	server := httptest.NewServer(http.FileServerFS(site))
	defer server.Close()

	cmd := exec.CommandContext(t.Context(), cli, "add", server.URL, "-y", "-a", "claude-code")
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "DISABLE_TELEMETRY=1", "DO_NOT_TRACK=1"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("skills add: %v\n%s", err, out)
	}
	installed := make([]bool, len(skills))
	for i := range skills {
		_, err := os.Stat(filepath.Join(cmd.Dir, ".claude", "skills", id(i), skill.MainFile))
		installed[i] = err == nil
	}
	return installed
}
