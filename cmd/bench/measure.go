//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// measure is what one run cost, and what it printed.
type measure struct {
	wall      time.Duration
	peakBytes int64
	output    string
}

func command(dir string, words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = dir
	return cmd
}

// run times a command, which must end with 0 or with one of the given codes.
func (b *bench) run(cmd *exec.Cmd, codes ...int) measure {
	if b.err != nil {
		return measure{}
	}
	started := time.Now()
	output, err := cmd.CombinedOutput()
	m := measure{wall: time.Since(started), output: string(output)}
	if err != nil && !slices.Contains(codes, cmd.ProcessState.ExitCode()) {
		b.keep(fmt.Errorf("run %q: %w\n%s", cmd.Args, err, output))
		return m
	}
	if m.peakBytes = cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS != "darwin" {
		m.peakBytes <<= 10
	}
	return m
}

// median repeats a run, and returns the middle one by time with the highest peak of all.
func (b *bench) median(run func(n int) measure) measure {
	runs := make([]measure, max(b.Runs, 1))
	var peak int64
	for n := range runs {
		runs[n] = run(n)
		peak = max(peak, runs[n].peakBytes)
	}
	slices.SortFunc(runs, func(a, b measure) int { return cmp.Compare(a.wall, b.wall) })
	middle := runs[len(runs)/2]
	middle.peakBytes = peak
	return middle
}

func (b *bench) megabytesIn(dir string) float64 {
	var bytes int64
	b.keep(filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			bytes += info.Size()
		}
		return err
	}))
	return float64(bytes) / 1e6
}

func ratio[T ~int64](a, b T) float64 { return float64(a) / float64(b) }
