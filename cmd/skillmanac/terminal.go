package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/report"
)

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func wantsColour(file *os.File) bool { return isTerminal(file) && os.Getenv("NO_COLOR") == "" }

// printDiagnostics writes to standard error, where a failure has nowhere to be reported.
func printDiagnostics(diagnostics []diag.Diagnostic) {
	_ = report.Text(os.Stderr, diagnostics, wantsColour(os.Stderr))
}

func errorsAmong(diagnostics []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diagnostics), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// say prints one line that may hold authors' text.
func say(format string, values ...any) { fmt.Println(report.Line(fmt.Sprintf(format, values...))) }

// count returns a number with its noun, as in "1 skill" and "2 skills".
func count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatInt(int64(n), 10) + " " + noun
}

// tally counts diagnostics in words, as in "1 error, 2 warnings".
func tally(diagnostics []diag.Diagnostic) string {
	var parts []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning} {
		if n := diag.Count(diagnostics, severity); n > 0 {
			parts = append(parts, count(n, string(severity)))
		}
	}
	if n := diag.Count(diagnostics, diag.Advice); n > 0 {
		parts = append(parts, count(n, "piece")+" of advice")
	}
	if len(parts) == 0 {
		return "no problems"
	}
	return strings.Join(parts, ", ")
}

// progress times the stages of a build and, on a terminal, draws a bar for each.
type progress struct {
	bar     *progressbar.ProgressBar
	started time.Time // When the last of the timings did.
	timings []timing
}

type timing struct {
	stage build.Stage
	took  time.Duration
}

func (p *progress) update(stage build.Stage, done, total int) {
	if done == 0 {
		p.end()
		p.started, p.timings = time.Now(), append(p.timings, timing{stage: stage})
		if isTerminal(os.Stderr) {
			p.bar = newBar(stage, total)
		}
	} else if p.bar != nil {
		_ = p.bar.Set(done)
	}
}

// end stops the clock and clears the bar.
func (p *progress) end() {
	if last := len(p.timings) - 1; last >= 0 && p.timings[last].took == 0 {
		p.timings[last].took = time.Since(p.started)
	}
	if p.bar != nil {
		_ = p.bar.Finish()
		p.bar = nil
	}
}

func newBar(stage build.Stage, total int) *progressbar.ProgressBar {
	options := []progressbar.Option{
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(fmt.Sprintf("%-10s", stage)), progressbar.OptionSetWidth(30),
		progressbar.OptionThrottle(50 * time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionUseANSICodes(true),
	}
	if total == 0 {
		return progressbar.NewOptions(-1, options...) // A spinner.
	}
	return progressbar.NewOptions(total, append(options, progressbar.OptionShowCount())...)
}
