package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/*.txtar, each named for the promise that it checks.
// "exits N ARGS" runs skillmanac and wants that exit code, and "commit SUBJECT"
// commits everything, in a repository that it starts if need be.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			outside := t.TempDir()
			for name, value := range map[string]string{
				"HOME": filepath.Join(outside, "home"), cacheVariable: filepath.Join(outside, "cache"), "GIT_CONFIG_NOSYSTEM": "1",
				"GIT_AUTHOR_NAME": "Test Author", "GIT_AUTHOR_EMAIL": "author@mail.example", "GIT_AUTHOR_DATE": "2025-01-01T12:00:00Z",
				"GIT_COMMITTER_NAME": "Test Author", "GIT_COMMITTER_EMAIL": "author@mail.example", "GIT_COMMITTER_DATE": "2025-01-01T12:00:00Z",
			} {
				env.Setenv(name, value)
			}
			return os.Mkdir(env.Getenv("HOME"), 0o777)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				err := ts.Exec("skillmanac", args[1:]...)
				if exit, ended := errors.AsType[*exec.ExitError](err); ended {
					code = exit.ExitCode()
				} else {
					ts.Check(err)
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code = %d, want %s", code, args[0])
				}
			},
			"commit": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main"))
				ts.Check(ts.Exec("git", "add", "--all"))
				ts.Check(ts.Exec("git", "commit", "--quiet", "--message", args[0]))
			},
		},
	})
}
