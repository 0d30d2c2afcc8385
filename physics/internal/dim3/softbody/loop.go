package softbody

import (
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim3/softlanes"
)

// The fewest items of one soft body that are worth handing to a worker.
const (
	kernelGrain = 48  // batches, in a kernel
	batchGrain  = 32  // batches, in plain Go
	patchGrain  = 64  // nodes of the tree
	probeGrain  = 256 // probes, or particles that may need one
)

// loop shares a loop over one soft body's items among workers, as [constraint.Runner] shares a kernel.
type loop struct {
	workers *workers.Pool
	// These describe the running loop to its task, which is bound once because binding a method allocates.
	do   func(b *body, lo, hi int)
	task workers.Task
}

// init ties a soft body's kernels and loops to the workers. It must not be moved afterward.
func (b *body) init(team *workers.Pool) {
	b.Init(team)
	b.loop = loop{workers: team, task: func(lo, hi int) { b.loop.do(b, lo, hi) }}
}

// share does the items from 0 up to count. Each range must write only to what its own items own, and read nothing that
// another writes. While the workers are sharing whole soft bodies, the caller does all the items itself.
func (b *body) share(do func(b *body, lo, hi int), count, grain int) {
	b.loop.do = do
	b.loop.workers.Run(count, grain, b.loop.task)
}

// shareBatches is [body.share] for the batches of particles.
func (b *body) shareBatches(do func(b *body, lo, hi int)) {
	b.share(do, len(b.Env.Particles), batchGrain)
}

// particlesIn returns the range of the particles in a range of batches.
func (b *body) particlesIn(lo, hi int) (first, end int32) {
	return int32(lo * softlanes.Width), int32(min(hi*softlanes.Width, len(b.Env.Points)))
}
