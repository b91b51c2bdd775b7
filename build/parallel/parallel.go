// Package parallel spreads numbered jobs over all cores, so that neither the
// results nor the error reported depend on how the jobs were timed.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Map runs job for 0 to n-1, starting them in that order, and returns the
// results by number. After a failure it starts no more, and returns the error
// of the lowest job that failed.
func Map[T any](ctx context.Context, n int, job func(i int) (T, error)) ([]T, error) {
	results, failures := make([]T, n), make([]error, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			if results[i], failures[i] = job(i); failures[i] != nil {
				next.Store(int64(n))
			}
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	return results, cmp.Or(ctx.Err(), cmp.Or(failures...))
}
