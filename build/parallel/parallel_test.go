package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"testing"
)

func TestTheLowestFailureIsReportedThoughItEndsLast(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	failed := make(chan bool)
	results, err := Map(t.Context(), 100, func(i int) (bool, error) {
		if i == 0 {
			<-failed
		} else {
			close(failed)
		}
		return true, fmt.Errorf("job %d", i)
	})
	if err == nil || err.Error() != "job 0" || results[2] {
		t.Errorf("Map() = %v, %v, want two jobs and the error of the first", results, err)
	}
}

func TestCancellingIsNeverTakenForSuccess(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Map(ctx, 100, func(int) (bool, error) { cancel(); return true, nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("Map() = %v, want %v", err, context.Canceled)
	}
}
