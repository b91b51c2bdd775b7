package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// Commit is a commit on the first-parent line, with what it changed.
type Commit struct {
	Hash    string
	Date    time.Time // When it was committed, in the committer's zone.
	Author  string
	Subject string
	// Boundary marks the oldest commit of a shallow clone, which seems to add
	// every file and says nothing of when any of them changed.
	Boundary bool
	Changes  []Entry // Each file's new state, against the first parent.
}

// Log returns the first-parent commits that changed the folder, oldest first.
// It leaves renames undetected: git would have to read every blob to find them.
func (r *Repository) Log(ctx context.Context) ([]Commit, error) {
	args := []string{
		"-c", "log.follow=false", "log", "--first-parent", "--full-history", "--diff-merges=first-parent", "--root",
		"--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--no-color", "--no-notes", "--no-show-signature",
		"--ignore-submodules=none", "-O" + os.DevNull, "--encoding=UTF-8", "--format=%H %P%x00%cI%x00%an%x00%s", r.Head, "--",
	}
	if r.Prefix != "" {
		args = append(args, ".")
	}
	out, err := r.run(ctx, nil, args...)
	if err != nil && r.Partial { // It lacks old trees, and so knows no more than a shallow clone.
		files, err := r.Tree(ctx, r.Head)
		return []Commit{{Hash: r.Head, Boundary: true, Changes: files}}, err
	} else if err != nil {
		return nil, err
	}
	return parseLog(string(out), r.Shallow)
}

// parseLog reads fields by position, so no name or subject can pass for structure.
func parseLog(out string, shallow bool) ([]Commit, error) {
	next := func() (field string) {
		field, out, _ = strings.Cut(out, "\x00")
		return field
	}
	var commits []Commit
	for out != "" {
		first := strings.TrimPrefix(next(), "\n")
		fields := strings.Fields(first)
		switch isChange := strings.HasPrefix(first, ":"); {
		case isChange && len(fields) == 5 && len(commits) > 0: // Two modes, two hashes and a status.
			last := &commits[len(commits)-1]
			last.Changes = append(last.Changes, Entry{Mode: parseMode(fields[1]), ID: fields[3], Path: next()})
		case !isChange && len(fields) > 0:
			date, _ := time.Parse(time.RFC3339, next()) // A broken date is shown as none.
			commits = append(commits, Commit{
				Hash: fields[0], Boundary: shallow && len(fields) == 1, Date: date, Author: next(), Subject: next(),
			})
		default:
			return nil, fmt.Errorf("git log: unexpected record %q", first)
		}
	}
	slices.Reverse(commits)
	return commits, nil
}
