package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/report"
)

type checkCommand struct {
	dirArgument
	Format  string  `default:"text" enum:"text,json,sarif,github" placeholder:"FORMAT" help:"One of ${enum}."`
	Strict  bool    `help:"Treat warnings as errors."`
	Fix     bool    `help:"First make the safe repairs: quote broken YAML values, add a missing name, remove a byte order mark."`
	Advice  bool    `help:"Also give advice on craft. It never fails the check."`
	Profile *string `enum:"default,spec" placeholder:"PROFILE" help:"With spec, every breach of the specification is an error."`
}

func (*checkCommand) Help() string {
	return `The exit code is 1 if there are errors.

Examples:

  skillmanac check --advice
  skillmanac check --fix
  skillmanac check --strict --format github`
}

func (c *checkCommand) Run(ctx context.Context) error {
	options := build.Options{Dir: c.Dir, CacheDir: cacheDir(), Strict: c.Strict, Advice: c.Advice}
	if c.Profile != nil {
		options.Profile = *c.Profile
	}
	return withProject(ctx, options, func(project *build.Project) error {
		if c.Fix {
			repairs, err := project.Fix(ctx)
			for _, repair := range repairs {
				fmt.Fprintln(os.Stderr, report.Line("Fixed "+repair.Path+": "+strings.Join(repair.Changes, "; ")))
			}
			if err != nil && build.AsMistakes(err) == nil { // The check reports those, in the format asked for.
				return err
			}
		}
		diagnostics, skills, err := project.Check(ctx)
		if err != nil {
			return err
		} else if err := c.write(diagnostics, skills, project.Prefix()); err != nil {
			return err
		} else if diag.Count(diagnostics, diag.Error) > 0 {
			return errContent
		}
		return nil
	})
}

func (c *checkCommand) write(diagnostics []diag.Diagnostic, skills int, prefix string) (err error) {
	switch c.Format {
	case "json":
		return report.JSON(os.Stdout, diagnostics)
	case "sarif":
		return report.SARIF(os.Stdout, diagnostics, report.Options{Prefix: prefix, Version: version()})
	case "github":
		err = report.GitHub(os.Stdout, diagnostics, prefix)
	default:
		err = report.Text(os.Stdout, diagnostics, wantsColour(os.Stdout))
	}
	say("Checked %s: %s.", count(skills, "skill"), tally(diagnostics))
	return err
}
