package main

import (
	"cmp"
	"os"
	"os/exec"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
)

func TestTheSamplesPassEveryCheckAndTheirRoutingCases(t *testing.T) {
	t.Parallel()
	dir := t.TempDir() // A copy, so that the result does not hang on how this project was cloned.
	if err := os.CopyFS(dir, os.DirFS(sample)); err != nil {
		t.Fatal(err)
	}
	testenv.Write(t, dir, files{"skillmanac.yaml": projectFile(t, "content/skillmanac.yaml") + "  - __pycache__\n"})
	wantIn(t, "check", succeed(t, command(t, dir, "check", "--strict", "--advice")), "8 skills", "no problems")
	wantIn(t, "test", succeed(t, command(t, dir, "test")), " 0 failed")
}

func TestTheSamplesScriptsPassTheirOwnTests(t *testing.T) {
	t.Parallel()
	cmd := exec.Command(testenv.Tool(t, cmp.Or(os.Getenv("PYTHON"), "python3")), "-m", "unittest", "discover", "-s", sample+"/tests")
	cmd.Env = append(os.Environ(), "PYTHONDONTWRITEBYTECODE=1")
	if got := finish(t, cmd); got.code != 0 {
		t.Errorf("the scripts' tests exited with %d:\n%s", got.code, got.stderr)
	}
}
