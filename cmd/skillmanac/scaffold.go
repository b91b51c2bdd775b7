package main

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/config"
	"github.com/skillmanac/skillmanac/build/forge"
	"github.com/skillmanac/skillmanac/build/git"
	"github.com/skillmanac/skillmanac/build/scaffold"
)

type initCommand struct {
	dirArgument
	Host   *string `enum:"github,gitlab,none" placeholder:"HOST" help:"Where the site is published: github, gitlab or none. The default follows the origin remote."`
	Source string  `placeholder:"URL" help:"The git URL from which the workflow installs skillmanac. The default is where this program came from."`
	Commit string  `placeholder:"HASH" help:"The commit to install, in full. The default is this program's own."`
}

func (*initCommand) Help() string {
	return `Files that exist are kept as they are.

Examples:

  skillmanac init
  skillmanac init skills --host gitlab`
}

func (c *initCommand) Run(ctx context.Context) error {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	dir, err := build.Folder(c.Dir)
	if err != nil {
		return err
	}
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return err
	}
	repo = cmp.Or(repo, &git.Repository{})
	setup := scaffold.Catalogue{
		Dir: c.Dir, Prefix: repo.Prefix, Host: scaffold.GitHub, Schema: config.Schema(build.Vocabulary()),
		Source: cmp.Or(c.Source, ownSource(ctx)), Commit: cmp.Or(c.Commit, ownCommit()),
	}
	if c.Host != nil {
		setup.Host = *c.Host
	} else if forge.New(repo.Remote, "", "", "").Kind == scaffold.GitLab {
		setup.Host = scaffold.GitLab
	}
	outcomes, err := setup.Write()
	if sayOutcomes(outcomes); err == nil {
		sayNextSteps(setup)
	}
	return err
}

func sayNextSteps(setup scaffold.Catalogue) {
	say("")
	say("Preview the site with \"skillmanac serve\".")
	switch setup.Host {
	case scaffold.GitHub:
		say("To publish it, choose Settings > Pages > Source: GitHub Actions, then commit and push.")
	case scaffold.GitLab:
		say("To publish it, commit and push.")
	default:
		return
	}
	if setup.Source == "" {
		say("This program does not know its git URL, so set the repository's variable SKILLMANAC_SOURCE to it, or give init --source.")
	}
	if setup.Commit == "" {
		say("This program does not know its commit, so set the repository's variable SKILLMANAC_COMMIT to one, or give init --commit.")
	}
}

func sayOutcomes(outcomes []scaffold.Outcome) {
	for _, outcome := range outcomes {
		if outcome.Written {
			say("Wrote %s", outcome.Path)
		} else {
			say("Kept %s as it is", outcome.Path)
		}
	}
}

type newCommand struct {
	Name string `arg:"" help:"Lower-case letters, digits and hyphens."`
	dirFlag
}

func (*newCommand) Help() string {
	return `The skill goes into the folder "skills" if there is one, and is in the language of the settings.

Examples:

  skillmanac new release-notes`
}

func (c *newCommand) Run(ctx context.Context) error {
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	return withProject(ctx, build.Options{Dir: c.Dir}, func(project *build.Project) error {
		settings, err := project.Settings()
		if err != nil {
			return err
		}
		outcomes, err := scaffold.Skill{Name: c.Name, Language: settings.Language, Today: time.Now()}.Write(c.Dir)
		sayOutcomes(outcomes)
		return err
	})
}
