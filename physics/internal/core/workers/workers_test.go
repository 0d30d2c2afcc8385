package workers

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// newPool returns a pool of the given size, however few cores the machine has.
func newPool(t *testing.T, size int) *Pool {
	t.Helper()
	before := runtime.GOMAXPROCS(size)
	p := New(size)
	t.Cleanup(func() {
		p.Close()
		runtime.GOMAXPROCS(before)
	})
	if p.Size() != size {
		t.Skipf("this platform runs %d goroutines at once, not %d", p.Size(), size)
	}
	return p
}

func expectEachItemOnce(t *testing.T, p *Pool, n, grain int) {
	t.Helper()
	visits := make([]atomic.Int32, n)
	p.Run(n, grain, func(lo, hi int) {
		if lo < 0 || lo >= hi || hi > n {
			t.Errorf("a task of %d items was given the range from %d to %d", n, lo, hi)
			return
		}
		for i := lo; i < hi; i++ {
			visits[i].Add(1)
		}
	})
	for i := range visits {
		if got := visits[i].Load(); got != 1 {
			t.Fatalf("%d workers did item %d of %d, at the grain %d, %d times", p.Size(), i, n, grain, got)
		}
	}
}

func TestEachItemRunsOnceAtAnySizeAndGrain(t *testing.T) {
	for _, size := range []int{1, 2, 3, 8} {
		t.Run("", func(t *testing.T) {
			p := newPool(t, size)
			for _, grain := range []int{1, 2, 7, 64} {
				for n := range 140 {
					expectEachItemOnce(t, p, n, grain)
				}
				expectEachItemOnce(t, p, 10007, grain)
			}
		})
	}
}

func TestWorkOfUnderTwoGrainsIsNotSplit(t *testing.T) {
	var calls atomic.Int32
	newPool(t, 2).Run(127, 64, func(_, _ int) { calls.Add(1) })
	if calls.Load() != 1 {
		t.Errorf("the task was called %d times", calls.Load())
	}
}

func TestAParkedWorkerWakesForWork(t *testing.T) {
	p := newPool(t, 2)
	for range 3 {
		for !p.workers[1].parked.Load() {
			time.Sleep(spinTime)
		}
		// The two items can meet only if two goroutines run them at once.
		meeting := make(chan struct{})
		p.Run(2, 1, func(_, _ int) {
			select {
			case meeting <- struct{}{}:
			case <-meeting:
			case <-time.After(10 * time.Second):
				t.Error("no other worker came")
			}
		})
		if t.Failed() {
			return
		}
	}
}

func TestTheBlocksOfASlowWorkerAreStolen(t *testing.T) {
	const n = 2 * maxBlocksPerWorker
	var done atomic.Int32
	restDone := make(chan struct{})
	newPool(t, 2).Run(n, 1, func(lo, _ int) {
		if lo == 0 {
			// The rest of this worker's share is done only if the other takes it.
			select {
			case <-restDone:
			case <-time.After(10 * time.Second):
				t.Errorf("only %d of the other %d items were done", done.Load(), n-1)
			}
			return
		}
		count := done.Add(1)
		if count == n-1 {
			close(restDone)
		}
	})
}

func TestAClosedPoolRunsAllTheWorkItself(t *testing.T) {
	p := newPool(t, 3)
	p.Close()
	if p.Size() != 1 {
		t.Errorf("it has %d workers", p.Size())
	}
	expectEachItemOnce(t, p, 100, 1)
}

func TestGoroutinesThatFindThePoolInUseWorkAlone(t *testing.T) {
	p := newPool(t, 3)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			for range 50 {
				expectEachItemOnce(t, p, 500, 10)
			}
		})
	}
	callers.Wait()
}

func TestASievesWorkersTryEachItemAndLeaveTheRestInOrder(t *testing.T) {
	const n = 2*sieveRound + 100
	for _, size := range []int{1, 3} {
		tries := make([]int, n)
		var left []int
		NewSieve(newPool(t, size)).Run(n, 16, func(item int) bool {
			tries[item]++
			return item%7 != 0
		}, func(item int) { left = append(left, item) })
		if slices.Min(tries) != 1 || slices.Max(tries) != 1 || len(left) != (n+6)/7 {
			t.Errorf("%d workers try items %d to %d times, and leave %d", size, slices.Min(tries), slices.Max(tries), len(left))
		}
		for i, item := range left {
			if item != 7*i {
				t.Fatalf("%d workers leave item %d in turn %d", size, item, i)
			}
		}
	}
}
