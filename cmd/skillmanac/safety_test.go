//go:build unix

package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/skillmanac/skillmanac/build/testenv"
)

var (
	kills   = flag.Int("kills", 12, "how many builds TestAKilledBuildLeavesAWholeSite stops")
	killDir = flag.String("kill-dir", "", "the catalogue that it builds, instead of a made-up one")
)

// twoSites is a catalogue that builds into either of two sites, by its base URL.
type twoSites struct {
	*testing.T
	dir, out, cache string
	want            [2]map[string]string
	took            time.Duration
}

func newTwoSites(t *testing.T, dir string) *twoSites {
	if dir == "" {
		dir = t.TempDir()
		for i := range 30 {
			name := fmt.Sprint("skill-", i)
			testenv.Write(t, dir, files{name + "/SKILL.md": testenv.Skill(name, "", "A."), name + "/data.txt": strings.Repeat("A line of data.\n", 2000)})
		}
	}
	s := &twoSites{T: t, dir: dir, out: filepath.Join(t.TempDir(), "site"), cache: t.TempDir()}
	for which := range s.want {
		started := time.Now()
		succeed(t, s.build(which))
		s.took, s.want[which] = time.Since(started), readTree(t, s.out)
	}
	return s
}

func (s *twoSites) build(which int, before ...string) *exec.Cmd {
	args := append(slices.Clone(before), "skillmanac", "build", s.dir, "-o", s.out, "--keep-going", "--base-url", fmt.Sprintf("https://site%d.example/", which))
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Env = append(os.Environ(), cacheVariable+"="+s.cache)
	return cmd
}

// current returns which site the output holds, and fails if it is neither.
func (s *twoSites) current() int {
	s.Helper()
	got := readTree(s, s.out)
	if maps.Equal(got, s.want[0]) {
		return 0
	}
	wantSameTree(s, got, s.want[1])
	return 1
}

// wantRecovery checks that the next build works and leaves nothing beside the site.
func (s *twoSites) wantRecovery() {
	s.Helper()
	next := 1 - s.current()
	succeed(s, s.build(next))
	wantSameTree(s, readTree(s, s.out), s.want[next])
	if beside, _ := os.ReadDir(filepath.Dir(s.out)); len(beside) != 1 {
		s.Errorf("beside the site is %v, want nothing", beside)
	}
}

func TestAKilledBuildLeavesAWholeSite(t *testing.T) {
	t.Parallel()
	s, random := newTwoSites(t, *killDir), rand.New(rand.NewPCG(1, 2))
	stopped := 0
	for i := range *kills {
		cmd := s.build(1 - s.current())
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// The moment is the input here, so this is a sleep and not a wait for an event.
		time.Sleep(time.Duration(random.Float64() * float64(s.took)))
		signal := syscall.SIGKILL
		if *killDir == "" && i%4 == 3 {
			signal = syscall.SIGINT
		}
		if _ = cmd.Process.Signal(signal); cmd.Wait() != nil {
			stopped++
		}
	}
	if t.Logf("stopped %d of %d builds before they ended", stopped, *kills); stopped == 0 {
		t.Error("every build ended before it was stopped")
	}
	s.wantRecovery()
}

func TestTwoBuildsAtOnceDoNotMix(t *testing.T) {
	t.Parallel()
	s := newTwoSites(t, "")
	builds := []*exec.Cmd{s.build(0), s.build(1), s.build(0), s.build(1)}
	for _, cmd := range builds {
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
	}
	for _, cmd := range builds {
		if err := cmd.Wait(); err != nil {
			t.Error(err)
		}
	}
	s.wantRecovery()
}

// onFullDisk comes before a command, and makes every write past the first blocks of a file fail.
func onFullDisk(blocks int) []string {
	return []string{"sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$@"`, blocks), "sh"}
}

func TestAFullDiskLeavesTheOldSite(t *testing.T) {
	t.Parallel()
	s := newTwoSites(t, "")
	if got := finish(t, s.build(0, onFullDisk(16)...)); got.code != exitFault || s.current() != 1 {
		t.Errorf("build = %+v, want a failure and the old site", got)
	}
	s.wantRecovery()
}

func TestAnUnreadableFileLeavesTheOldSite(t *testing.T) {
	t.Parallel()
	s := newTwoSites(t, "")
	var unprivileged []string
	if os.Geteuid() == 0 {
		unprivileged = []string{testenv.Tool(t, "setpriv"), "--bounding-set=-dac_override,-dac_read_search"}
	}
	for _, name := range []string{"skill-7/data.txt", "skill-8"} {
		file := filepath.Join(s.dir, name)
		info, _ := os.Stat(file)
		if err := os.Chmod(file, 0); err != nil {
			t.Fatal(err)
		}
		if got := finish(t, s.build(0, unprivileged...)); got.code != exitFault || !strings.Contains(got.stderr, name) || s.current() != 1 {
			t.Errorf("build = %+v, want a failure that names %s, and the old site", got, name)
		}
		if err := os.Chmod(file, info.Mode()); err != nil {
			t.Fatal(err)
		}
	}
	s.wantRecovery()
}

func TestFixOnAFullDiskKeepsTheFile(t *testing.T) {
	t.Parallel()
	dir, want := t.TempDir(), files{"tides/SKILL.md": "\uFEFF" + testenv.Skill("tides", "", strings.Repeat("A line.\n", 1000))}
	testenv.Write(t, dir, want)
	args := append(onFullDisk(1), "skillmanac", "check", "--fix", dir)
	cmd := exec.Command(args[0], args[1:]...)
	if cmd.Env = command(t, "").Env; finish(t, cmd).code != exitFault {
		t.Error("check --fix did not fail")
	}
	wantSameTree(t, readTree(t, dir), want)
}
