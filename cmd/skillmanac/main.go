// Skillmanac turns a git repository of Agent Skills into a static site.
//
// This package is the only one that knows of flags, the environment, the
// terminal and exit codes.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/report"
	"github.com/skillmanac/skillmanac/build/scaffold"
)

type commands struct {
	Build      buildCommand      `cmd:"" help:"Check the skills and write the site."`
	Serve      serveCommand      `cmd:"" help:"Preview the site, reloading on every save."`
	Check      checkCommand      `cmd:"" help:"List what is wrong with the skills, and how to mend it."`
	Test       testCommand       `cmd:"" help:"Run the routing cases: does each request reach its skill?"`
	Search     searchCommand     `cmd:"" help:"Find skills by what you would say to an agent."`
	Diff       diffCommand       `cmd:"" help:"Review how the skills changed since a branch or commit."`
	Init       initCommand       `cmd:"" help:"Write the settings and a workflow that publishes the site."`
	New        newCommand        `cmd:"" help:"Start a skill, with a changelog and routing cases."`
	Completion completionCommand `cmd:"" help:"Print the completion script for a shell."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Turn a git repository of Agent Skills into a site where people search, read, review and install them.

To start, run this in the folder that holds your skills:

  skillmanac serve`

// The exit codes.
const (
	exitDone        = 0
	exitContent     = 1 // The content has errors, or tests failed.
	exitFault       = 2 // The call or the machine was at fault.
	exitInterrupted = 130
)

// errContent ends a command that has already said what is wrong with the content.
var errContent = errors.New("the content has errors")

func newParser() *kong.Kong {
	return kong.Must(&commands{}, kong.Name("skillmanac"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 100}),
		kong.Vars{"version": "skillmanac " + version(), "output": scaffold.DefaultOutput, "port": defaultPort})
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	defer runtime.KeepAlive(newBallast())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second Ctrl-C does not wait for the clearing up.
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	parsed, err := newParser().Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "skillmanac: %s\nRun \"skillmanac --help\" for the commands and their flags.\n", report.Line(err.Error()))
		return exitFault
	}
	parsed.BindTo(ctx, (*context.Context)(nil))
	switch err := parsed.Run(); {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "skillmanac: interrupted")
		return exitInterrupted
	case errors.Is(err, errContent):
		return exitContent
	default:
		return explain(err)
	}
}

// explain prints an error and returns the exit code for it.
func explain(err error) int {
	if mistakes := build.AsMistakes(err); mistakes != nil {
		printDiagnostics(mistakes)
		return exitContent
	}
	fmt.Fprintln(os.Stderr, "skillmanac:", report.Line(err.Error()))
	return exitFault
}
