package engine

import (
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// follower shows a simulation's scratch the rows that a snapshot replaces, a page at a time, as a checkpoint's restore does.
type follower struct {
	scratch checkpoint.Scratch
	sieve   *workers.Sieve
	try     func(page int) bool // bound once, because binding a method allocates

	// These describe the table at hand.
	table     *schema.TableInfo
	old, next []byte
}

func newFollower(scratch checkpoint.Scratch, pool *workers.Pool) *follower {
	f := &follower{scratch: scratch, sieve: workers.NewSieve(pool)}
	f.try = f.follow
	return f
}

// show is given all the old and all the next rows of a table.
func (f *follower) show(table *schema.TableInfo, old, next []byte) {
	f.table = table
	f.old = old
	f.next = next
	pageSize := table.PageRows * table.Layout.Size
	pages := (max(len(old), len(next)) + pageSize - 1) / pageSize
	f.sieve.Run(pages, checkpoint.PageGrain, f.try, func(page int) {
		f.scratch.DropScratch(table.Index, page*table.PageRows, table.Page(old, int32(page)), table.Page(next, int32(page)))
	})
}

func (f *follower) follow(page int) (followed bool) {
	old, next := f.table.Page(f.old, int32(page)), f.table.Page(f.next, int32(page))
	return len(old) == len(next) && f.scratch.FollowRows(f.table.Index, page*f.table.PageRows, old, next)
}
