package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/diag"
)

// dirArgument is the folder that most commands take.
type dirArgument struct {
	Dir string `arg:"" default:"." help:"A repository, a folder in one, or one skill."`
}

// dirFlag is the same, for the commands whose argument is something else.
type dirFlag struct {
	Dir string `default:"." placeholder:"DIR" help:"The folder that holds the skills."`
}

type buildCommand struct {
	dirArgument
	Output    string `short:"o" default:"${output}" placeholder:"DIR" help:"The folder to write, ${output} by default. Its old site is replaced."`
	BaseURL   string `placeholder:"URL" help:"The site's public address, for feeds, the sitemap and the marketplace."`
	Strict    bool   `help:"Treat warnings as errors."`
	KeepGoing bool   `help:"Exit with 0 even if skills with errors are left out."`
	NoCache   bool   `help:"Neither read nor write the cache."`
	Timings   bool   `help:"Print the time that each stage took."`
}

func (*buildCommand) Help() string {
	return `A skill with an error is left out and named, the rest is written, and the exit code is 1.

Examples:

  skillmanac build
  skillmanac build . -o site --base-url https://team.github.io/skills`
}

func (c *buildCommand) Run(ctx context.Context) error {
	started := time.Now()
	var stages progress
	options := build.Options{Dir: c.Dir, Strict: c.Strict, Progress: stages.update}
	if !c.NoCache {
		options.CacheDir = cacheDir()
	}
	if c.BaseURL != "" {
		var err error
		if options.BaseURL, err = config.BaseURL(c.BaseURL); err != nil {
			return fmt.Errorf("--base-url: %w", err)
		}
	}
	target := build.Target{Dir: c.Output, KeepGoing: c.KeepGoing}
	for _, find := range []func() (string, error){os.Getwd, os.UserHomeDir} {
		if dir, err := find(); err == nil {
			target.Protected = append(target.Protected, dir)
		}
	}
	var result build.Result
	err := withProject(ctx, options, func(project *build.Project) (err error) {
		result, err = project.Build(ctx, target)
		return err
	})
	if stages.end(); err != nil {
		return err
	}
	c.summarise(result, time.Since(started))
	if c.Timings {
		for _, t := range stages.timings {
			say("%-10s %7.3f s", t.stage, t.took.Seconds())
		}
	}
	if diag.Count(result.Diagnostics, diag.Error) > 0 && !c.KeepGoing {
		return errContent
	}
	return nil
}

func (c *buildCommand) summarise(result build.Result, took time.Duration) {
	shown := errorsAmong(result.Diagnostics)
	for _, d := range result.Diagnostics {
		// Check cannot foresee the first, and the second is about where the build runs.
		if d.Severity == diag.Warning && (d.Rule == "site-too-large" || d.Rule == "shallow-clone") {
			shown = append(shown, d)
		}
	}
	printDiagnostics(shown)
	if !result.Written {
		say("Every skill has errors, so the site in %s is left as it was.", c.Output)
		return
	}
	say("Built %s into %s: %s, %.1f MB, in %.2f s.", count(result.Published, "skill"), c.Output,
		count(result.Files, "file"), float64(result.Bytes)/1e6, took.Seconds())
	if result.LeftOut > 0 {
		say("Left out %s with errors.", count(result.LeftOut, "skill"))
	}
	if result.Unpublished > 0 {
		say("Passed over %s marked as draft or internal, or excluded.", count(result.Unpublished, "skill"))
	}
	if result.Withheld > 0 {
		say("Withheld the content of %s that held a secret.", count(result.Withheld, "old revision"))
	}
	if warnings := diag.Count(result.Diagnostics, diag.Warning); warnings > 0 {
		say("Found %s; run \"skillmanac check\" for the list.", count(warnings, "warning"))
	}
}
