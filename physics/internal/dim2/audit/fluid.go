package audit

import (
	"errors"
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// CheckFluid verifies what the ranges of the particles' settings cannot.
func CheckFluid(f *state.Fluid) error {
	if f.Radius < limit.MinRadius {
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", f.Radius, limit.MinRadius)
	}
	return nil
}

// checkParticle checks that each of a particle's ties is to another of its kind, which has the opposite tie.
func (a *Auditor) checkParticle(i int32) error {
	particles := a.state.Particles.Rows
	p := &particles[i]
	if p.Neighbors == [state.Sides]int32{} {
		return nil
	}
	if p.Kind&state.SoftBody == 0 {
		return errors.New("it has ties, and is neither spring nor elastic")
	}
	for side, otherPlus1 := range p.Neighbors {
		if otherPlus1 == 0 {
			continue
		}
		other := otherPlus1 - 1
		tiedBack := other != i && pool.LiveAt(particles, other) && particles[other].Neighbors[state.Opposite(side)] == i+1
		if !tiedBack || particles[other].Kind != p.Kind {
			return fmt.Errorf("particle %d is not one of its kind that is tied back to it", other)
		}
	}
	return nil
}
