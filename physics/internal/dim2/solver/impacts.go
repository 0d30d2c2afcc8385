package solver

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/constraint"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
)

// Impacts returns the last step's impacts, in slot order. A contact has at most one, which is that
// of its faster point.
func (s *Solver) Impacts() []constraint.Impact { return s.impacts.Sorted() }

// collectImpacts lists the impacts of some batches. Several workers may call it at once.
func (s *Solver) collectImpacts(batches []lanes.ContactBatch) {
	for i := range batches {
		batch := &batches[i]
		for mask := batch.Impacts; mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask)
			isSpare := batch.Contact[lane] < 0
			if !isSpare {
				s.impacts.Add(fastestImpact(batch, lane))
			}
		}
	}
}

// fastestImpact returns the impact of the fastest of a contact's points that were pushed back.
func fastestImpact(batch *lanes.ContactBatch, lane int) constraint.Impact {
	impact := constraint.Impact{Contact: batch.Contact[lane]}
	for point := range batch.Points {
		speed := batch.ApproachSpeed[point][lane]
		if batch.Points[point].TotalImpulse[lane] > 0 && speed > impact.Speed {
			impact.Point = int32(point)
			impact.Speed = speed
		}
	}
	return impact
}
