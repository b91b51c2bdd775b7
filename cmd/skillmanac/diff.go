package main

import (
	"context"
	"os"

	"github.com/skillmanac/skillmanac/build"
)

type diffCommand struct {
	Ref string `arg:"" help:"A branch, tag or commit. The review starts where HEAD parted from it."`
	dirFlag
	Format string `default:"text" enum:"text,markdown,json" placeholder:"FORMAT" help:"One of ${enum}."`
}

func (*diffCommand) Help() string {
	return `Changes that are not yet committed count too.

Examples:

  skillmanac diff main
  skillmanac diff HEAD --format markdown`
}

func (c *diffCommand) Run(ctx context.Context) error {
	return withProject(ctx, build.Options{Dir: c.Dir, CacheDir: cacheDir()}, func(project *build.Project) error {
		changes, err := project.Compare(ctx, c.Ref)
		switch {
		case err != nil:
			return err
		case c.Format == "json":
			return changes.WriteJSON(os.Stdout)
		case c.Format == "markdown":
			return changes.WriteMarkdown(os.Stdout)
		}
		return changes.WriteText(os.Stdout)
	})
}
