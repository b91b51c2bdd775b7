package main

import (
	"context"
	"fmt"
	"os"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/trigger"
)

type testCommand struct {
	dirArgument
	Cases          string `placeholder:"FILE" help:"Run the cases in this file, instead of those that the catalogue holds."`
	Format         string `default:"text" enum:"text,json" placeholder:"FORMAT" help:"One of ${enum}."`
	UpdateBaseline bool   `help:"Record today's failures in skillmanac-baseline.json, so that only new ones fail."`
}

func (*testCommand) Help() string {
	return trigger.Caveat + `

Examples:

  skillmanac test
  skillmanac test --update-baseline`
}

func (c *testCommand) Run(ctx context.Context) error {
	return withProject(ctx, build.Options{Dir: c.Dir, CacheDir: cacheDir()}, func(project *build.Project) error {
		state, err := project.Load(ctx)
		if err != nil {
			return err
		}
		outcome, err := state.Test(c.Cases)
		if err != nil {
			return err
		}
		// With cases missing, a new baseline would forget their recorded failures.
		if c.UpdateBaseline && len(outcome.Diagnostics) == 0 {
			if err := project.RecordBaseline(outcome); err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "Recorded %s in %s.\n", count(outcome.Failed, "failing case"), trigger.BaselineFile)
		}
		baseline, err := project.Baseline()
		if err != nil {
			return err
		}
		if outcome = outcome.Against(baseline); c.Format == "json" {
			err = outcome.WriteJSON(os.Stdout)
		} else {
			err = outcome.WriteText(os.Stdout)
		}
		if err == nil && !outcome.OK() {
			return errContent
		}
		return err
	})
}
