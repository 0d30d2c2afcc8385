package constraint

import (
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/workers"
)

// These are the fewest batches that are worth handing to another worker.
const (
	LightGrain = 64 // in a kernel that does little with each
	HeavyGrain = 16 // in a kernel that prepares or solves constraints
)

// Runner shares the batches of one kernel at a time among workers. Env is what an engine's kernels are handed.
type Runner[Env any] struct {
	Env Env

	workers *workers.Pool
	// These describe the running kernel to its task, which is bound once because binding a method allocates.
	kernel func(e *Env, lo, hi int)
	first  int
	task   workers.Task
}

// Init ties a runner to its workers. It must not be moved afterward.
func (r *Runner[Env]) Init(pool *workers.Pool) {
	r.workers = pool
	r.task = func(lo, hi int) { r.kernel(&r.Env, r.first+lo, r.first+hi) }
}

// Run runs a kernel on count batches from the first.
func (r *Runner[Env]) Run(kernel func(e *Env, lo, hi int), first, count, grain int) {
	r.kernel = kernel
	r.first = first
	r.workers.Run(count, grain, r.task)
}

// RunOnColor runs a kernel on the batches of one color. Constraints of the overflow color may share
// bodies, so they stay on one worker, and the kernel must take them one at a time.
func (r *Runner[Env]) RunOnColor(kernel func(e *Env, lo, hi int), ranges *ColorRanges, color int) {
	grain := HeavyGrain
	if color == OverflowColor {
		grain = limit.Slots // no color has enough batches to be split by this
	}
	first, batches := ranges.OfColor(color)
	r.Run(kernel, first, batches, grain)
}
