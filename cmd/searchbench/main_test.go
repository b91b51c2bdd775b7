package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillmanac/skillmanac/build/testenv"
	"github.com/skillmanac/skillmanac/build/text"
)

func writeSet(t *testing.T, name, queries string) (folder string) {
	folder = filepath.Join(t.TempDir(), name)
	testenv.Write(t, folder, testenv.Files{
		"skills/README.md":      "Not a skill.",
		"skills/tides/SKILL.md": "---\nname: tides\ndescription: Lists high and low water for a harbour. Not for eclipses.\n---\n",
		"skills/luna/SKILL.md":  "---\nname: moon\ndescription: Gives the phase over a harbour. 查询月相。\n---\n",
		"queries.jsonl":         queries,
	})
	return folder
}

func TestRunScoresBothRankersAndAveragesTheSets(t *testing.T) {
	var out strings.Builder
	err := run(&out, "en", []string{
		writeSet(t, "mixed", `{"query": "high water", "skill": "tides"}
{"query": "今晚的月相", "skill": "moon"}
{"query": "low water in the harbour", "skill": "luna"}
{"query": "zebra", "skill": "tides"}`),
		// Only Bleve ranks a skill for what it excludes.
		writeSet(t, "excluded", `{"query": "eclipses", "skill": "tides"}`),
	})
	const want = "mixed 2 4 50.0 75.0 0.625 50.0 75.0 0.625 " +
		"excluded 2 1 0.0 0.0 0.000 100.0 100.0 1.000 " +
		"Mean of sets 25.0 37.5 0.312 75.0 87.5 0.812"
	if _, rows, _ := strings.Cut(out.String(), "\n"); err != nil || text.OneLine(rows) != want {
		t.Errorf("run = %v, and wrote\n%s\nwant the rows %s", err, &out, want)
	}
}

func TestRunRefusesABadSet(t *testing.T) {
	for queries, want := range map[string]string{
		`{"query": "a", "skill": "sun"}`: "queries.jsonl:1",
		"\n{":                            "queries.jsonl:2",
		"":                               "no query",
	} {
		if err := run(new(strings.Builder), "en", []string{writeSet(t, "bad", queries)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("run with %q = %v, want %q", queries, err, want)
		}
	}
}
