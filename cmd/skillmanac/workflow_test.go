//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/skillmanac/skillmanac/build/testenv"
)

const workflowFile = ".github/workflows/skillmanac.yml"

func TestTheWorkflowPassesActionlint(t *testing.T) {
	t.Parallel()
	actionlint := testenv.Tool(t, "actionlint")
	for _, flags := range [][]string{nil, {"--source", "https://git.example/skillmanac", "--commit", strings.Repeat("a", 40)}} {
		repo := testenv.NewRepo(t)
		succeed(t, command(t, repo.Dir, append([]string{"init", "our skills"}, flags...)...))
		succeed(t, exec.Command(actionlint, filepath.Join(repo.Dir, workflowFile)))
	}
}

func TestThisProjectPublishesItsSamplesWithTheSameWorkflow(t *testing.T) {
	t.Parallel()
	repo := testenv.NewRepo(t)
	succeed(t, command(t, repo.Dir, "init", "content", "--source", "${{ github.server_url }}/${{ github.repository }}", "--commit", "${{ github.sha }}"))
	wantFile(t, workflowFile, readTree(t, filepath.Join(repo.Dir, ".github"))["workflows/skillmanac.yml"])
}

// sourceRepository commits this project's source to a new repository.
func sourceRepository(t *testing.T) (url, commit string) {
	repo := testenv.NewRepo(t)
	for _, folder := range []string{"assets", "build", "cmd", "templates"} {
		if err := os.CopyFS(filepath.Join(repo.Dir, folder), os.DirFS(filepath.Join(projectRoot, folder))); err != nil {
			t.Fatal(err)
		}
	}
	return "file://" + repo.Dir, repo.Commit("Source", files{"go.mod": projectFile(t, "go.mod"), "go.sum": projectFile(t, "go.sum")})
}

// TestTheWorkflowsStepsPublishASiteThatInstalls stands in for a runner: it runs
// the shell steps, and packs the site with the flags of upload-pages-artifact.
func TestTheWorkflowsStepsPublishASiteThatInstalls(t *testing.T) {
	t.Parallel()
	skills, bash := newInstaller(t, "skills"), testenv.Tool(t, "bash")
	source, commit := sourceRepository(t)
	repo := testenv.NewRepo(t)
	succeed(t, command(t, repo.Dir, "init", "team", "--source", source, "--commit", commit))
	repo.Commit("Start", files{"team/tides/SKILL.md": testenv.Skill("tides", "", "A.")})
	repo.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	want := files{"tides/SKILL.md": testenv.Skill("tides", "", "B.")}
	repo.Commit("Edit", files{"team/tides/SKILL.md": want["tides/SKILL.md"]})

	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct {
			Steps []struct {
				Run, Uses string
				With      map[string]string
			}
		}
	}
	if err := yaml.Unmarshal([]byte(readTree(t, filepath.Join(repo.Dir, ".github"))["workflows/skillmanac.yml"]), &workflow); err != nil {
		t.Fatal(err)
	}
	runner, live := t.TempDir(), t.TempDir()
	base := serveSite(t, live)
	env := append(os.Environ(), "HOME="+runner, "BASE_URL="+base, "GITHUB_BASE_REF=main",
		"GITHUB_PATH="+runner+"/path", "GITHUB_STEP_SUMMARY="+runner+"/summary")
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} { // They would move with HOME.
		env = append(env, name+"="+strings.TrimSpace(succeed(t, exec.Command("go", "env", name))))
	}
	for name, value := range workflow.Env {
		env = append(env, name+"="+value)
	}
	for _, step := range append(workflow.Jobs["review"].Steps, workflow.Jobs["build"].Steps...) {
		if strings.HasPrefix(step.Uses, "actions/upload-pages-artifact@") {
			hidden := map[bool]string{false: "--exclude='.[^/]*'"}[step.With["include-hidden-files"] == "true"]
			step.Run = "tar --dereference -C " + step.With["path"] + " -c --exclude=.git --exclude=.github " + hidden + " . | tar -x -C " + live
		}
		added, _ := os.ReadFile(runner + "/path")
		cmd := exec.Command(bash, "-e", "-o", "pipefail", "-c", step.Run)
		cmd.Dir, cmd.Env = repo.Dir, append(slices.Clone(env), "PATH="+strings.ReplaceAll(string(added), "\n", ":")+os.Getenv("PATH"))
		succeed(t, cmd)
	}
	wantIn(t, "the job summary", readTree(t, runner)["summary"], "`tides`: changed")
	wantIn(t, "the path", readTree(t, runner)["path"], ".skillmanac/bin")
	wantSameTree(t, skills.add(base), want)
}
