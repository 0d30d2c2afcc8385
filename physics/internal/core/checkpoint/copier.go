package checkpoint

import (
	"bytes"

	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/simd"
)

const (
	// pagesPerWorker is how many pages each worker is given in one round, at most.
	pagesPerWorker = 256
	// PageGrain is the fewest pages that are worth handing to another core.
	PageGrain = 32
)

// Scratch is what a world derives from its tables. It is shown each run of rows that a restore is about to replace,
// from a first row on. It may read those rows and itself, but not the state, which is half replaced meanwhile.
type Scratch interface {
	// FollowRows reports whether it has followed the change by writing only what belongs to those rows alone. Several workers
	// may call it at once. There are as many old rows as next ones.
	FollowRows(table, first int, old, next []byte) (followed bool)
	// DropScratch is called for all other rows, in order. The old or the next rows may be fewer than the others.
	DropScratch(table, first int, old, next []byte)
}

// copier moves pages between a table and its trees, a round at a time. The workers hash, compare and copy.
// Only the caller's goroutine changes a tree.
type copier struct {
	pool    *workers.Pool
	sieve   *workers.Sieve
	scratch Scratch // only during a restore

	// These describe the round under way.
	table     *table
	jobs      []pageJob
	rows, old []byte // the table's, and during a restore those that it had
	stream    simd.Stream

	// These are bound once, because binding a method allocates.
	saveTask   workers.Task
	tryRestore func(job int) bool
}

// pageJob is one page to be saved or restored.
type pageJob struct {
	page int32
	// leaf is what the page is restored from, or a spare one that it may be saved in.
	leaf *node
	// These are for saving.
	needsHash, changed bool
}

func newCopier(pool *workers.Pool) *copier {
	c := &copier{pool: pool, sieve: workers.NewSieve(pool), jobs: make([]pageJob, 0, pagesPerWorker*pool.Size())}
	c.saveTask = c.fillLeaves
	c.tryRestore = c.restoreIfFollowed
	return c
}

// beginSaving must precede the pages of a table, of which there are about so many.
func (c *copier) beginSaving(t *table, pages int) {
	c.table = t
	c.rows = t.store.Bytes()
	c.stream = simd.NewStream(pages * t.pages.pageSize)
}

// save puts a page in the table's base, at the latest in [copier.finishSaving].
func (c *copier) save(page int32, needsHash bool) {
	c.jobs = append(c.jobs, pageJob{page: page, leaf: c.table.pages.newLeaf(), needsHash: needsHash})
	if len(c.jobs) == cap(c.jobs) {
		c.finishSaving()
	}
}

func (c *copier) finishSaving() {
	t := c.table
	c.pool.Run(len(c.jobs), PageGrain, c.saveTask)
	for _, job := range c.jobs {
		t.setHash(job.page, job.leaf.hash)
		if job.changed {
			t.pages.put(&t.base, job.page, job.leaf)
		} else {
			t.pages.release(job.leaf)
		}
	}
	c.endRound()
}

// fillLeaves copies each page as soon as it has been hashed, while it is in the cache. It skips one that has
// been written without being changed.
func (c *copier) fillLeaves(lo, hi int) {
	t := c.table
	for i := lo; i < hi; i++ {
		job := &c.jobs[i]
		data := t.info.Page(c.rows, job.page)
		job.leaf.hash = t.hashes[job.page]
		if job.needsHash {
			job.leaf.hash = snapshot.PageHash(t.info, job.page, data)
		}
		saved := t.pages.find(t.base, job.page)
		job.changed = saved.hash != job.leaf.hash || !bytes.Equal(saved.data, data)
		if job.changed {
			job.leaf.data = job.leaf.data[:len(data)]
			c.stream.Copy(job.leaf.data, data)
		}
	}
	c.stream.End()
}

// beginRestoring gives a table the number of rows that it is to have.
func (c *copier) beginRestoring(t *table, rows int) {
	c.table = t
	c.old = t.store.Bytes()
	t.store.Resize(rows)
	c.rows = t.store.Bytes()
}

// restore replaces a page by a leaf's rows, at the latest in [copier.finishRestoring].
func (c *copier) restore(page int32, leaf *node) {
	c.table.setHash(page, leaf.hash)
	c.jobs = append(c.jobs, pageJob{page: page, leaf: leaf})
	if len(c.jobs) == cap(c.jobs) {
		c.finishRestoring()
	}
}

func (c *copier) finishRestoring() {
	info := c.table.info
	c.sieve.Run(len(c.jobs), PageGrain, c.tryRestore, func(i int) {
		job := &c.jobs[i]
		c.scratch.DropScratch(info.Index, int(job.page)*info.PageRows, info.Page(c.old, job.page), job.leaf.data)
		copy(info.Page(c.rows, job.page), job.leaf.data)
	})
	c.endRound()
}

func (c *copier) restoreIfFollowed(i int) (restored bool) {
	info := c.table.info
	if i+1 < len(c.jobs) { // Pages are scattered, so the processor cannot guess the next.
		simd.Prefetch(c.jobs[i+1].leaf.data)
		simd.Prefetch(info.Page(c.old, c.jobs[i+1].page))
	}
	job := &c.jobs[i]
	rows := info.Page(c.old, job.page)
	if len(rows) != len(job.leaf.data) || !c.scratch.FollowRows(info.Index, int(job.page)*info.PageRows, rows, job.leaf.data) {
		return false
	}
	copy(rows, job.leaf.data)
	return true
}

func (c *copier) endRound() {
	clear(c.jobs) // so that it keeps no leaf alive
	c.jobs = c.jobs[:0]
}
