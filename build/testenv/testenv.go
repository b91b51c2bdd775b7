// Package testenv gives tests real surroundings: folders of files, git
// repositories with fixed dates, and the outside programs that they drive.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// Tool returns the path of a program. Without it the test is skipped on a
// laptop and fails in CI.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		if os.Getenv("CI") != "" {
			t.Fatalf("CI needs %s: %v", name, err)
		}
		t.Skipf("%s is not installed", name)
	}
	return path
}

// Files maps slash-separated paths to their content.
type Files map[string]string

// Write writes files below dir. Content that starts with "#!" is made executable.
func Write(t testing.TB, dir string, files Files) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, filepath.FromSlash(name))
		mode := os.FileMode(0o644)
		if strings.HasPrefix(content, "#!") {
			mode = 0o755
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), mode); err != nil {
			t.Fatal(err)
		}
	}
}

// Skill returns a SKILL.md with the given further header lines and body.
func Skill(name, header, body string) string {
	if header != "" {
		header += "\n"
	}
	return fmt.Sprintf("---\nname: %s\ndescription: Does the work of %s.\n%s---\n\n%s\n", name, name, header, body)
}

// Repo is a git repository whose commits are a day apart from 2025-01-01.
type Repo struct {
	Dir     string
	t       testing.TB
	commits int
}

// NewRepo makes an empty repository in a temporary folder.
func NewRepo(t testing.TB) *Repo {
	t.Helper()
	repo := &Repo{Dir: t.TempDir(), t: t}
	repo.Git("init", "--initial-branch=main")
	return repo
}

// Git runs git in the repository, apart from the user's settings, and returns its output.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	date := time.Date(2025, 1, 1+r.commits, 12, 0, 0, 0, time.UTC).Format(time.RFC3339)
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Test Author", "GIT_AUTHOR_EMAIL=author@mail.example", "GIT_AUTHOR_DATE="+date,
		"GIT_COMMITTER_NAME=Test Author", "GIT_COMMITTER_EMAIL=author@mail.example", "GIT_COMMITTER_DATE="+date)
	out, err := cmd.CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Commit writes files, commits every change and returns the commit's hash.
func (r *Repo) Commit(subject string, files Files) string {
	r.t.Helper()
	Write(r.t, r.Dir, files)
	r.Git("add", "--all")
	r.Git("commit", "--allow-empty", "--message", subject)
	r.commits++
	return r.Git("rev-parse", "HEAD")
}
