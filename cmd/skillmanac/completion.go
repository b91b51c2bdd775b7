package main

import (
	_ "embed"
	"os"
	"strings"
	"text/template"

	"github.com/alecthomas/kong"
)

//go:embed completion.tmpl
var completionScripts string

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

func (*completionCommand) Help() string {
	return `Add the line for your shell to its start-up file:

  eval "$(skillmanac completion bash)"
  eval "$(skillmanac completion zsh)"
  skillmanac completion fish | source`
}

func (c *completionCommand) Run(parsed *kong.Context) error {
	words := template.FuncMap{"words": func(list string) string { return strings.ReplaceAll(list, ",", " ") }}
	return template.Must(template.New("").Funcs(words).Parse(completionScripts)).ExecuteTemplate(os.Stdout, c.Shell, parsed.Model.Children)
}
