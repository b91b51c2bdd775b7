package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
)

// installer runs someone else's program with a scratch home, a clean
// environment and telemetry off.
type installer struct {
	t                      *testing.T
	program, home, project string
}

func newInstaller(t *testing.T, name string) installer {
	return installer{t, testenv.Tool(t, name), t.TempDir(), t.TempDir()}
}

func (i installer) run(args ...string) string {
	i.t.Helper()
	cmd := exec.Command(i.program, args...)
	cmd.Dir, cmd.Env = i.project, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + i.home, "DISABLE_TELEMETRY=1", "DO_NOT_TRACK=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}
	return succeed(i.t, cmd)
}

// add installs from an address with the skills CLI, and returns the skills' files.
func (i installer) add(address string) map[string]string {
	i.t.Helper()
	i.run("add", address, "-y", "-a", "claude-code")
	return readTree(i.t, filepath.Join(i.project, ".claude", "skills"))
}

// sampleFiles returns the files of the sample skills, less what git ignores.
func sampleFiles(t *testing.T) map[string]string {
	source := readTree(t, sample+"/skills")
	maps.DeleteFunc(source, func(name, _ string) bool { return strings.Contains(name, "__pycache__") })
	return source
}

func TestSkillsCLIInstallsTheWholeCatalogueAndOneSkill(t *testing.T) {
	t.Parallel()
	whole, one := newInstaller(t, "skills"), newInstaller(t, "skills")
	base, want := serveSite(t, buildSite(t, sample)), sampleFiles(t)

	got := whole.add(base)
	const converted = "weekly-report/SKILL.md" // From its skill.yaml.
	wantIn(t, converted, got[converted], "name: ", "weekly-report")
	delete(got, converted)
	wantSameTree(t, got, want)

	maps.DeleteFunc(want, func(name, _ string) bool { return !strings.HasPrefix(name, "daily-report/") })
	wantSameTree(t, one.add(base+"skills/daily-report/"), want)
}

func TestSkillsCLIInstallsAnOldReleaseAndUpdatesToANewOne(t *testing.T) {
	t.Parallel()
	pinned, following := newInstaller(t, "skills"), newInstaller(t, "skills")
	repo := testenv.NewRepo(t)
	old := files{"tides/SKILL.md": versioned("tides", "1.0", "Old."), "tides/潮汐 résumé.md": "一"}
	repo.Commit("First", old)
	out := buildSite(t, repo.Dir)
	base := serveSite(t, out)
	wantSameTree(t, following.add(base+"skills/tides/"), old)

	repo.Commit("Second", files{"tides/SKILL.md": versioned("tides", "2.0", "New.")})
	succeed(t, command(t, repo.Dir, "build", "-o", out))
	wantSameTree(t, pinned.add(base+openSite(t, out).skill("tides").Releases[1].Install), old)

	following.run("update", "-p", "-y")
	updated, _ := os.ReadFile(filepath.Join(following.project, ".claude", "skills", "tides", "SKILL.md"))
	wantIn(t, "the updated skill", string(updated), "New.")
}

func TestClaudeCodeAcceptsTheMarketplace(t *testing.T) {
	t.Parallel()
	claude := newInstaller(t, "claude")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"claude-api", "anthropic", "official-claude-helper", "cc-plugin-x", "ask-claude", "cl-aude", "anthropics-way"} {
		testenv.Write(t, dir, files{name + "/SKILL.md": testenv.Skill(name, "", "A.")})
	}
	marketplace := builtSite(t, dir, "--base-url", "https://team.github.io/skills").get("marketplace.json")
	wantIn(t, "marketplace.json", marketplace, "https://team.github.io/skills/skills/claude-api/claude-api-")
	testenv.Write(t, claude.project, files{".claude-plugin/marketplace.json": marketplace})
	wantIn(t, "the verdict", claude.run("plugin", "validate", "--strict", "."), "passed")
}
