// Package workers runs a loop on several goroutines. A step is a hundred short
// stages, so helpers spin from one to the next, and park only when no work has
// come for a while.
//
// Which goroutine runs which part varies from run to run. A task therefore
// writes only to places that its range of items owns.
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
	// linger is how long a helper spins for more work before it parks. It spans
	// a step's serial stages, and the snapshot and hash between two steps.
	linger = 400 * time.Microsecond
	// spins is how often a spinner looks for news between looks at the clock.
	spins = 2048
	// blocksEach is how many pieces a member's share is cut into, at most, so
	// that others can take over from a slow one.
	blocksEach = 8
)

// member is one goroutine's share of the running task. It has cache lines of
// its own, as its owner spins on it.
type member struct {
	share  atomic.Uint64 // unclaimed blocks: the first in the low half, the end in the high
	parked atomic.Bool
	wake   chan struct{}
	_      [128]byte
}

// Pool is the calling goroutine and its helpers.
type Pool struct {
	members []member
	stopped atomic.Bool
	helpers sync.WaitGroup
	_       [128]byte

	// The running task. A helper reads it only while it holds a claimed block.
	task         Task
	items, block int
	unfinished   atomic.Int64
}

// New returns a crew of the given size, or of as many as can run at once.
func New(size int) *Pool {
	c := &Pool{members: make([]member, max(1, min(size, runtime.GOMAXPROCS(0))))}
	for i := 1; i < len(c.members); i++ {
		c.members[i].wake = make(chan struct{}, 1)
		c.helpers.Go(func() { c.help(i) })
	}
	return c
}

// Size returns how many goroutines work, the caller's included.
func (c *Pool) Size() int { return len(c.members) }

// Close ends the helpers. After it, Run does all its work itself.
func (c *Pool) Close() {
	c.stopped.Store(true)
	for i := 1; i < len(c.members); i++ {
		c.members[i].rouse()
	}
	c.helpers.Wait()
	c.members = c.members[:1]
}

// Run does the items from 0 up to n, and returns when all are done. Grain is the
// fewest items that are worth handing to another core.
func (c *Pool) Run(n, grain int, task Task) {
	size := min(len(c.members), n/grain)
	if size < 2 {
		if n > 0 {
			task(0, n)
		}
		return
	}
	blocks := size * min(n/grain/size, blocksEach)
	c.task, c.items, c.block = task, n, (n+blocks-1)/blocks
	blocks = (n + c.block - 1) / c.block
	c.unfinished.Store(int64(blocks))
	// Each member gets the same stretch in every stage, which keeps that
	// stretch in its core's cache.
	for i := size - 1; i >= 0; i-- {
		m := &c.members[i]
		m.share.Store(uint64(blocks*i/size) | uint64(blocks*(i+1)/size)<<32)
		if m.parked.Load() {
			m.rouse()
		}
	}
	c.work(0)
	for waited := 1; c.unfinished.Load() != 0; waited++ {
		if waited%(256*spins) == 0 {
			time.Sleep(time.Microsecond) // the helper has lost its core: lend it this one
		}
	}
}

// work does a member's own share from the front, then the others' from the back.
func (c *Pool) work(self int) {
	done := int64(0)
	for i := range c.members {
		m := &c.members[(self+i)%len(c.members)]
		for block, ok := m.claim(i == 0); ok; block, ok = m.claim(i == 0) {
			c.task(block*c.block, min((block+1)*c.block, c.items))
			done++
		}
	}
	c.unfinished.Add(-done)
}

func (m *member) claim(front bool) (block int, ok bool) {
	for {
		share := m.share.Load()
		first, end := uint32(share), uint32(share>>32)
		switch {
		case first == end:
			return 0, false
		case front && m.share.CompareAndSwap(share, share+1):
			return int(first), true
		case !front && m.share.CompareAndSwap(share, share-1<<32):
			return int(end - 1), true
		}
	}
}

func (m *member) hasWork() bool {
	share := m.share.Load()
	return uint32(share) != uint32(share>>32)
}

func (m *member) rouse() {
	m.parked.Store(false)
	select {
	case m.wake <- struct{}{}:
	default:
	}
}

func (c *Pool) help(self int) {
	m := &c.members[self]
	for !c.stopped.Load() {
		able := c.workUntilIdle(self)
		m.parked.Store(true)
		if !able || !m.hasWork() {
			<-m.wake
		}
		m.parked.Store(false)
	}
}

// workUntilIdle works for as long as work keeps coming. On a thread that would compute other bits
// it reports false at once, and the others take over its share.
func (c *Pool) workUntilIdle(self int) (able bool) {
	mode, err := fpmode.Enter()
	if err != nil {
		return false
	}
	defer mode.Leave()
	for c.members[self].await() {
		c.work(self)
	}
	return true
}

// await spins until there is work, or reports false when none has come.
func (m *member) await() bool {
	var since time.Time
	for {
		for range spins {
			if m.hasWork() {
				return true
			}
		}
		if since.IsZero() {
			since = time.Now()
		} else if time.Since(since) > linger {
			return false
		}
	}
}
