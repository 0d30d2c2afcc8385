package solver

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/retrace/retrace/physics/internal/dim3/lanes"
)

// Impact is a contact point that was closing fast, and that the solver stopped.
type Impact struct {
	Contact, Point int32
	Speed          float32 // of approach, in m/s
}

// Impacts returns the last step's impacts, in slot order. A contact has at most one, which is that
// of its fastest point.
func (s *Solver) Impacts() []Impact {
	impacts := s.impacts[:s.impactCount.Load()]
	slices.SortFunc(impacts, func(a, b Impact) int { return cmp.Compare(a.Contact, b.Contact) })
	return impacts
}

// collectImpacts lists the impacts of some batches. Several workers may call it at once.
func (s *Solver) collectImpacts(batches []lanes.ContactBatch) {
	for i := range batches {
		batch := &batches[i]
		for mask := batch.Impacts; mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask)
			isSpare := batch.Contact[lane] < 0
			if !isSpare {
				at := s.impactCount.Add(1) - 1
				s.impacts[at] = fastestImpact(batch, lane)
			}
		}
	}
}

// fastestImpact returns the impact of the fastest of a contact's points that were pushed back.
func fastestImpact(batch *lanes.ContactBatch, lane int) Impact {
	impact := Impact{Contact: batch.Contact[lane]}
	for point := range batch.Points {
		speed := batch.ApproachSpeed[point][lane]
		if batch.TotalImpulse[point][lane] > 0 && speed > impact.Speed {
			impact.Point = int32(point)
			impact.Speed = speed
		}
	}
	return impact
}
