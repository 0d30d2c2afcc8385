// Package workers runs a loop on several goroutines, with work stealing. A step is about a hundred
// short stages, so workers spin from one to the next, and park only when no work has come for a while.
//
// Which worker runs which items varies from run to run. A task must therefore write only to places
// that its range of items owns. The package itself touches nothing but its own memory.
package workers

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/retrace/retrace/physics/internal/core/fpmode"
)

// Task does the items from lo up to hi.
type Task func(lo, hi int)

const (
	// spinTime is how long a worker spins for more work before it parks. It spans a step's serial
	// stages, and the snapshot and hash between two steps.
	spinTime = 400 * time.Microsecond
	// spinsPerClockRead is how often a spinning worker looks for work between looks at the clock.
	spinsPerClockRead = 2048
	// spinsPerSleep is how often the caller looks whether the others are done before it sleeps briefly.
	spinsPerSleep = 256 * spinsPerClockRead
	// maxBlocksPerWorker is the most blocks that a worker's share is cut into, so that others can
	// steal from a slow one.
	maxBlocksPerWorker = 8
)

// cachePadding keeps the fields on either side of it out of each other's cache lines.
type cachePadding [128]byte

// Pool is a set of workers. Worker 0 is whichever goroutine calls [Pool.Run], and each of the
// others has a goroutine of its own. A goroutine that finds the pool in use does its task alone.
type Pool struct {
	workers    []worker
	stopped    atomic.Bool
	goroutines sync.WaitGroup
	_          cachePadding

	inUse atomic.Bool
	// These describe the running task. A worker reads them only while it holds a claimed block.
	task      Task
	items     int
	blockSize int

	unfinishedBlocks atomic.Int64
}

// New returns a pool of the given size, or of as many workers as can run at once if that is fewer.
func New(size int) *Pool {
	size = max(1, min(size, runtime.GOMAXPROCS(0)))
	p := &Pool{workers: make([]worker, size)}
	for i := 1; i < size; i++ {
		p.workers[i].wakeups = make(chan struct{}, 1)
		p.goroutines.Go(func() { p.serve(i) })
	}
	return p
}

// Size returns how many workers there are, the caller included.
func (p *Pool) Size() int { return len(p.workers) }

// Close ends the pool's goroutines. After it, Run does all the work on the caller's.
func (p *Pool) Close() {
	p.stopped.Store(true)
	for i := 1; i < len(p.workers); i++ {
		p.workers[i].wake()
	}
	p.goroutines.Wait()
	p.workers = p.workers[:1]
}

// Run does the items from 0 up to n, and returns when all are done. Grain is the fewest items that
// are worth handing to another core.
func (p *Pool) Run(n, grain int, task Task) {
	workers := min(len(p.workers), n/grain)
	if workers < 2 || p.inUse.Swap(true) {
		if n > 0 {
			task(0, n)
		}
		return
	}
	wantedBlocks := workers * min(n/grain/workers, maxBlocksPerWorker)
	p.task = task
	p.items = n
	p.blockSize = divideUp(n, wantedBlocks)
	blocks := divideUp(n, p.blockSize)
	p.unfinishedBlocks.Store(int64(blocks))

	// Each worker gets the same part of the items in every stage, which keeps that part in its
	// core's cache.
	for i := workers - 1; i >= 0; i-- {
		p.workers[i].assign(blocks*i/workers, blocks*(i+1)/workers)
	}
	p.work(0)
	for spins := 1; p.unfinishedBlocks.Load() != 0; spins++ {
		if spins%spinsPerSleep == 0 {
			// A worker has probably lost its core in the middle of a block. Sleeping lends it this one.
			time.Sleep(time.Microsecond)
		}
	}
	p.inUse.Store(false)
}

func divideUp(n, by int) int { return (n + by - 1) / by }

// work does a worker's own blocks from the front, and then steals the others' from the back.
func (p *Pool) work(self int) {
	var done int64
	for i := range p.workers {
		owner := &p.workers[(self+i)%len(p.workers)]
		fromFront := i == 0
		for {
			block, ok := owner.claim(fromFront)
			if !ok {
				break
			}
			lo := block * p.blockSize
			p.task(lo, min(lo+p.blockSize, p.items))
			done++
		}
	}
	p.unfinishedBlocks.Add(-done)
}

// serve is the life of a worker's goroutine.
func (p *Pool) serve(self int) {
	w := &p.workers[self]
	for !p.stopped.Load() {
		canWork := p.workUntilIdle(self)
		// The worker says that it is parked before it looks for work once more, and assign does the
		// reverse. So at least one of the two sees the other, and no work is missed.
		w.parked.Store(true)
		if !canWork || !w.hasWork() {
			<-w.wakeups
		}
		w.parked.Store(false)
	}
}

// workUntilIdle works for as long as work keeps coming. On a thread whose floating-point mode would
// give other bits, it reports false at once, and the others steal its blocks.
func (p *Pool) workUntilIdle(self int) (canWork bool) {
	mode, err := fpmode.Enter()
	if err != nil {
		return false
	}
	defer mode.Leave()
	for p.workers[self].spinForWork() {
		p.work(self)
	}
	return true
}

// worker is one goroutine's share of the running task. It has cache lines of its own, because that
// goroutine spins on it.
type worker struct {
	// unclaimed is a range of blocks. It is packed into one word so that one compare-and-swap can
	// claim a block from either end.
	unclaimed atomic.Uint64
	parked    atomic.Bool
	wakeups   chan struct{}
	_         cachePadding
}

func packRange(first, end uint32) uint64            { return uint64(first) | uint64(end)<<32 }
func unpackRange(packed uint64) (first, end uint32) { return uint32(packed), uint32(packed >> 32) }

// assign gives the worker the blocks from first up to end.
func (w *worker) assign(first, end int) {
	w.unclaimed.Store(packRange(uint32(first), uint32(end)))
	if w.parked.Load() {
		w.wake()
	}
}

// claim takes the first or the last of the worker's unclaimed blocks, if it has any.
func (w *worker) claim(fromFront bool) (block int, ok bool) {
	for {
		old := w.unclaimed.Load()
		first, end := unpackRange(old)
		if first == end {
			return 0, false
		}
		if fromFront {
			block = int(first)
			first++
		} else {
			end--
			block = int(end)
		}
		claimed := w.unclaimed.CompareAndSwap(old, packRange(first, end))
		if claimed {
			return block, true
		}
	}
}

func (w *worker) hasWork() bool {
	first, end := unpackRange(w.unclaimed.Load())
	return first != end
}

func (w *worker) wake() {
	w.parked.Store(false)
	select {
	case w.wakeups <- struct{}{}:
	default: // a wake-up is already waiting
	}
}

// spinForWork spins until there is work, or reports false if none has come in spinTime.
func (w *worker) spinForWork() bool {
	var since time.Time // the clock is first read after one round of spins, which is often enough
	for {
		for range spinsPerClockRead {
			if w.hasWork() {
				return true
			}
		}
		if since.IsZero() {
			since = time.Now()
		} else if time.Since(since) > spinTime {
			return false
		}
	}
}
