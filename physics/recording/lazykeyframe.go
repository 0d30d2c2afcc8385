package recording

import (
	"github.com/retrace/retrace/physics/internal/core/checkpoint"
	"github.com/retrace/retrace/physics/internal/core/engine"
)

// checkpointKeyframe is a [history.LazyKeyframe].
type checkpointKeyframe struct {
	core       *engine.Core
	checkpoint checkpoint.Checkpoint
	pool       *checkpointPool
}

func (k *checkpointKeyframe) Size() int { return k.core.Spec.Snapshots.BodySize(&k.checkpoint) }

func (k *checkpointKeyframe) Write(buf []byte) {
	k.core.Spec.Snapshots.WriteBody(buf, &k.core.Simulation.Stores().Capacities, &k.checkpoint)
}

func (k *checkpointKeyframe) Release() {
	k.checkpoint.Release()
	k.pool.spare = append(k.pool.spare, k)
}

// checkpointPool reuses keyframes, so that a recorder that has filled its length allocates nothing.
type checkpointPool struct{ spare []*checkpointKeyframe }

// take returns a keyframe of the present state.
func (p *checkpointPool) take(core *engine.Core) *checkpointKeyframe {
	if len(p.spare) == 0 {
		p.spare = append(p.spare, &checkpointKeyframe{core: core, pool: p})
	}
	k := p.spare[len(p.spare)-1]
	p.spare = p.spare[:len(p.spare)-1]
	core.Tracker().Save(&k.checkpoint)
	return k
}
