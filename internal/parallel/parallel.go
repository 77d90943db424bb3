// Package parallel shares one budget of workers among nested loops, so that
// ten folds keep ten cores busy and a single fold can still use them all.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// A pool holds a token for each idle worker.
type pool chan struct{}

type poolKey struct{}

// With returns a context whose loops use at most workers goroutines in all,
// counting the caller. Zero means one for each processor.
func With(ctx context.Context, workers int) context.Context {
	if workers < 1 {
		workers = runtime.GOMAXPROCS(0)
	}
	idle := make(pool, workers)
	for range workers - 1 {
		idle <- struct{}{}
	}
	return context.WithValue(ctx, poolKey{}, idle)
}

// For calls do for 0 to n−1, in no fixed order, on the caller and on whatever
// workers are or become idle. After an error it starts no more calls, and
// returns the error with the lowest index. A context that did not come from
// With has a worker for each processor.
func For(ctx context.Context, n int, do func(i int) error) error {
	return Limited(ctx, n, n, do)
}

// Limited is For with at most limit calls in flight.
func Limited(ctx context.Context, n, limit int, do func(i int) error) error {
	idle, ok := ctx.Value(poolKey{}).(pool)
	if !ok {
		return Limited(With(ctx, 0), n, limit, do)
	}
	var (
		next     atomic.Int64
		mu       sync.Mutex
		first    error
		firstAt  = n
		helpers  sync.WaitGroup
		finished = make(chan struct{})
		finish   = sync.OnceFunc(func() { close(finished) })
	)
	work := func() {
		defer finish()
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			err := ctx.Err()
			if err == nil {
				err = do(i)
			}
			if err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < firstAt {
					first, firstAt = err, i
				}
				mu.Unlock()
			}
		}
	}
	extra := min(n, limit, cap(idle)) - 1
	if extra < 1 {
		work()
		return first
	}
	for range extra {
		helpers.Go(func() {
			select {
			case <-idle:
				work()
				idle <- struct{}{}
			case <-finished:
			}
		})
	}
	work()
	Wait(ctx, helpers.Wait)
	return first
}

// Wait calls block, and lends the caller's worker to other loops until it returns.
func Wait(ctx context.Context, block func()) {
	idle, _ := ctx.Value(poolKey{}).(pool)
	select {
	case idle <- struct{}{}:
		defer func() { <-idle }()
	default:
	}
	block()
}

// Chunks calls do on consecutive ranges of at most size items that cover 0 to n.
func Chunks(ctx context.Context, n, size int, do func(from, to int) error) error {
	return For(ctx, (n+size-1)/size, func(i int) error { return do(i*size, min(n, (i+1)*size)) })
}

// Workers returns the most goroutines that the context's loops may use.
func Workers(ctx context.Context) int {
	if idle, ok := ctx.Value(poolKey{}).(pool); ok {
		return cap(idle)
	}
	return runtime.GOMAXPROCS(0)
}
