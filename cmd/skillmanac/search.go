package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/search"
	"github.com/skillmanac/skillmanac/build/text"
)

type searchCommand struct {
	Query []string `arg:"" help:"A request, or - to read one from each line of standard input."`
	dirFlag
	JSON  bool   `help:"Print one line of JSON for each request."`
	Limit int    `default:"10" placeholder:"N" help:"The most results for a request, 10 by default."`
	Tag   string `placeholder:"TAG" help:"Only skills with this tag."`
	Group string `placeholder:"GROUP" help:"Only skills in this group."`
}

func (*searchCommand) Help() string {
	return `The results are those of the site's search box.

Examples:

  skillmanac search "turn this spreadsheet into a Markdown table"
  skillmanac search 帮我写今天的日报 --json`
}

func (c *searchCommand) Run(ctx context.Context) error {
	var searcher *search.Reader
	err := withProject(ctx, build.Options{Dir: c.Dir, CacheDir: cacheDir()}, func(project *build.Project) error {
		state, err := project.Load(ctx)
		if err == nil {
			searcher = state.Searcher()
		}
		return err
	})
	if err != nil {
		return err
	} else if query := strings.Join(c.Query, " "); query != "-" {
		return c.answer(searcher, query)
	}
	defer context.AfterFunc(ctx, func() { os.Exit(exitInterrupted) })() // Nothing else ends a wait for input.
	for lines := bufio.NewReader(text.NewReader(os.Stdin)); ; {
		line, err := lines.ReadString('\n')
		if line != "" {
			if err := c.answer(searcher, strings.TrimRight(line, "\r\n")); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (c *searchCommand) answer(searcher *search.Reader, query string) error {
	results := searcher.Search(query, search.Filter{Tag: c.Tag, Group: c.Group, Limit: c.Limit})
	if c.JSON {
		return writeResults(query, results)
	}
	if len(results.Hits) == 0 {
		say("No skill matches %q.", query)
	} else if results.Weak {
		say("No skill matches %q well. The nearest are:", query)
	}
	for i, hit := range results.Hits {
		if hit.Deprecated {
			hit.ID += " (deprecated)"
		}
		say("%2d. %s: %s", i+1, hit.ID, text.OneLine(hit.Summary))
		if hit.Why != "" && hit.Why != hit.Summary {
			say("    matched: %s", text.OneLine(hit.Why))
		}
		if hit.NotFor != "" {
			say("    but it is not for: %s", text.OneLine(hit.NotFor))
		}
	}
	return nil
}

func writeResults(query string, results search.Results) error {
	type result struct {
		ID    string `json:"id"`
		Name  string `json:"name"`
		Score int    `json:"score"`
	}
	answer := struct {
		Query   string   `json:"query"`
		Results []result `json:"results"`
		Weak    bool     `json:"weak,omitempty"`
	}{query, []result{}, results.Weak}
	for _, hit := range results.Hits {
		answer.Results = append(answer.Results, result{hit.ID, hit.Name, hit.Score})
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}
