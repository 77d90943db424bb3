package job

import (
	"context"
	"sync"

	"github.com/tenfold/tenfold/internal/parallel"
)

// Shared is a value that several jobs read.
type Shared interface {
	// Free drops the value. It is made again if it is needed again.
	Free()
}

// A Lazy is a shared value that is made when a job first needs it, so that a
// run with nothing left to do prepares nothing.
type Lazy[T any] struct {
	make    func(ctx context.Context) (T, error)
	mu      sync.Mutex
	current *attempt[T]
}

type attempt[T any] struct {
	done  chan struct{}
	value T
	err   error
}

// NewLazy returns a value that the function makes.
func NewLazy[T any](maker func(ctx context.Context) (T, error)) *Lazy[T] {
	return &Lazy[T]{make: maker}
}

// Get returns the value. A caller that has to wait for it lends its worker to the one making it.
func (l *Lazy[T]) Get(ctx context.Context) (T, error) {
	l.mu.Lock()
	a, first := l.current, l.current == nil
	if first {
		a = &attempt[T]{done: make(chan struct{})}
		l.current = a
	}
	l.mu.Unlock()
	if first {
		a.value, a.err = l.make(ctx)
		close(a.done)
	}
	select {
	case <-a.done:
	default:
		parallel.Wait(ctx, func() { <-a.done })
	}
	return a.value, a.err
}

// Free implements Shared.
func (l *Lazy[T]) Free() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.current = nil
}
