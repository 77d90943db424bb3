package parallel

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestNestedLoopsDoEverythingWithinTheBudget(t *testing.T) {
	for _, workers := range []int{1, 3} {
		ctx := With(t.Context(), workers)
		var busy, calls atomic.Int64
		err := For(ctx, 5, func(int) error {
			return For(ctx, 50, func(int) error {
				defer busy.Add(-1)
				if n := busy.Add(1); n > int64(workers) {
					return fmt.Errorf("%d at once", n)
				}
				runtime.Gosched()
				calls.Add(1)
				return nil
			})
		})
		if err != nil || calls.Load() != 250 {
			t.Errorf("%d workers: %d calls, error %v", workers, calls.Load(), err)
		}
	}
}

func TestTheFirstErrorIsReturned(t *testing.T) {
	err := For(With(t.Context(), 4), 100, func(i int) error {
		if i >= 7 {
			return fmt.Errorf("%d", i)
		}
		return nil
	})
	if err == nil || err.Error() != "7" {
		t.Errorf("got %v, want 7", err)
	}
}
