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

// CheckVolume verifies what the ranges of a volume's fields cannot.
func CheckVolume(v *state.VolumeSettings) error {
	if v.Bounds.Min.X > v.Bounds.Max.X || v.Bounds.Min.Y > v.Bounds.Max.Y {
		return fault.New(fault.ErrInvalid, "bounds.min %v lies past bounds.max %v", v.Bounds.Min, v.Bounds.Max)
	}
	return nil
}

func (a *Auditor) particle(i int32) error {
	p := &a.st.Particles[i]
	if p.Neighbors == [state.Sides]int32{} {
		return nil
	}
	if p.Kind&state.SoftBody == 0 {
		return errors.New("it has ties, and is neither spring nor elastic")
	}
	for side, tie := range p.Neighbors {
		if tie == 0 {
			continue
		}
		if other := tie - 1; other == i || !pool.LiveAt(a.st.Particles, other) ||
			a.st.Particles[other].Neighbors[state.Opposite(side)] != i+1 || a.st.Particles[other].Kind != p.Kind {
			return fmt.Errorf("particle %d is not one of its kind that is tied back to it", other)
		}
	}
	return nil
}
