package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on PATH as skillmanac, so that tests run the
// real command in a process of its own.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillmanac": main})
}

// command returns a call of skillmanac with a cache of its own.
func command(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("skillmanac", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), cacheVariable+"="+t.TempDir())
	return cmd
}

// outcome is how a command ended.
type outcome struct {
	code           int
	stdout, stderr string
}

func finish(t testing.TB, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// succeed runs a command that must exit with 0, and returns its standard output.
func succeed(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	got := finish(t, cmd)
	if got.code != 0 {
		t.Fatalf("%q exited with %d:\n%s%s", cmd.Args, got.code, got.stdout, got.stderr)
	}
	return got.stdout
}
