package build

import (
	"context"
	"fmt"
	"sync"

	"github.com/skillmanac/skillmanac/build/diag"
	"github.com/skillmanac/skillmanac/build/history"
	"github.com/skillmanac/skillmanac/build/source"
)

// past is git's log, which is read in the background while the files are.
type past struct {
	key string
	// wait returns a nil log for a folder with no commits.
	wait func() (*history.Log, []history.Departure, error)
}

// noPast stands in where there is no history, or none is wanted.
func noPast() *past {
	return &past{wait: func() (*history.Log, []history.Departure, error) { return nil, nil, nil }}
}

// startPast starts to read the log, unless the last load's still holds.
func (p *Project) startPast(ctx context.Context, filter source.Filter) *past {
	repo, store, rootName := p.repo, p.store, p.rootName()
	if repo == nil || repo.Head == "" {
		return noPast()
	}
	key := fmt.Sprintf("%s %t %q", repo.Head, repo.Shallow, filter)
	if p.past != nil && p.past.key == key {
		if _, _, err := p.past.wait(); err == nil {
			return p.past
		}
	}
	var log *history.Log
	var departures []history.Departure
	read := sync.OnceValue(func() error {
		commits, err := repo.Log(ctx)
		if err == nil {
			log, err = history.NewLog(ctx, repo, store, filter, commits)
		}
		if err == nil {
			departures, err = log.Departures(rootName)
		}
		return err
	})
	go read() //nolint:errcheck // wait returns the error.
	p.past = &past{key, func() (*history.Log, []history.Departure, error) {
		err := read()
		return log, departures, err
	}}
	return p.past
}

// checkClone warns of a clone that lacks part of its history.
func (p *Project) checkClone() []diag.Diagnostic {
	d := diag.Diagnostic{Rule: "shallow-clone", Severity: diag.Warning, Path: source.Root, Line: 1}
	switch {
	case p.repo != nil && p.repo.Shallow:
		d.Message = "this clone is shallow, so older revisions, releases and dates are missing"
		d.Hint = "check out with fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab, or run git fetch --unshallow"
	case p.repo != nil && p.repo.Partial:
		d.Message = "this clone is partial, so revisions whose files it has not fetched are missing"
		d.Hint = "check out with fetch-depth: 0 and no filter or sparse checkout"
	default:
		return nil
	}
	return []diag.Diagnostic{d}
}
