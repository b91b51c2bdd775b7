// Searchbench scores the ranking of skillmanac beside that of a Bleve index.
//
//	go run ./cmd/searchbench SET...
//
// A set is a folder with skills/<name>/SKILL.md and queries.jsonl, which has one
// {"query", "skill"} on each line.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/skillmanac/skillmanac/build/search"
)

func main() {
	language := flag.String("language", "en", "the catalogues' language")
	flag.Parse()
	if err := run(os.Stdout, *language, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "searchbench:", err)
		os.Exit(2)
	}
}

func run(w io.Writer, language string, folders []string) error {
	if len(folders) == 0 {
		return errors.New("name one or more folders, each with skills/<name>/SKILL.md and queries.jsonl")
	}
	analyser, err := search.NewAnalyser(language)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Set\tSkills\tQueries\tTop-1\tTop-5\tMRR\tBleve top-1\tBleve top-5\tBleve MRR")
	var ourMean, bleveMean figures
	for _, folder := range folders {
		s, err := readSet(folder)
		if err != nil {
			return err
		}
		ours := s.score(s.ranker(analyser))
		theirs, err := s.scoreBleve()
		if err != nil {
			return fmt.Errorf("rank %s with Bleve: %w", folder, err)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%s\t%s\n", s.name, len(s.skills), len(s.cases), ours, theirs)
		ourMean.add(ours, len(folders))
		bleveMean.add(theirs, len(folders))
	}
	fmt.Fprintf(table, "Mean of sets\t\t\t%s\t%s\n", ourMean, bleveMean)
	return table.Flush()
}

// figures are the shares of queries whose skill is first or among the first
// five, and the mean reciprocal rank.
type figures struct{ top1, top5, mrr float64 }

// add adds one of n parts of a mean.
func (f *figures) add(part figures, n int) {
	f.top1 += part.top1 / float64(n)
	f.top5 += part.top5 / float64(n)
	f.mrr += part.mrr / float64(n)
}

func (f figures) String() string {
	return fmt.Sprintf("%.1f\t%.1f\t%.3f", 100*f.top1, 100*f.top5, f.mrr)
}

// score judges a ranker, which returns the IDs of its results in order.
func (s *set) score(rank func(query string) []string) (mean figures) {
	for _, c := range s.cases {
		var f figures
		if place := 1 + slices.Index(rank(c.Query), c.Skill); place > 0 {
			f.mrr = 1 / float64(place)
			if place == 1 {
				f.top1 = 1
			}
			if place <= 5 {
				f.top5 = 1
			}
		}
		mean.add(f, len(s.cases))
	}
	return mean
}
