package overlay

import (
	"iter"

	"github.com/retrace/retrace/physics/recording"
)

// BodyID is the id of a body of any engine.
type BodyID interface {
	comparable
	recording.ID
}

// Ring is the part of a [Trail] that is the same for every engine: where each body was, in each of
// the last steps. The zero value knows of none.
type Ring[ID BodyID, Pos any] struct {
	steps [TrailSteps + 1]ringStep[ID, Pos]
}

type ringStep[ID BodyID, Pos any] struct {
	step   uint64
	noted  bool
	bodies []bodyPlace[ID, Pos] // by index
}

type bodyPlace[ID BodyID, Pos any] struct {
	id ID
	at Pos
}

func (r *Ring[ID, Pos]) slot(step uint64) *ringStep[ID, Pos] {
	return &r.steps[step%uint64(len(r.steps))]
}

// Has implements [Trail].
func (r *Ring[ID, Pos]) Has(step uint64) bool {
	s := r.slot(step)
	return s.noted && s.step == step
}

// Forget implements [Trail].
func (r *Ring[ID, Pos]) Forget() { *r = Ring[ID, Pos]{} }

// Fill remembers the places of a step's bodies, which come in the order of their slots.
func (r *Ring[ID, Pos]) Fill(step uint64, bodies iter.Seq2[ID, Pos]) {
	s := r.slot(step)
	*s = ringStep[ID, Pos]{step: step, noted: true, bodies: s.bodies[:0]}
	for id, at := range bodies {
		for len(s.bodies) < id.Index() {
			s.bodies = append(s.bodies, bodyPlace[ID, Pos]{})
		}
		s.bodies = append(s.bodies, bodyPlace[ID, Pos]{id, at})
	}
}

// Known returns how many steps of the trail behind a step are remembered.
func (r *Ring[ID, Pos]) Known(now uint64) (steps int) {
	for age := uint64(1); age <= min(TrailSteps, now); age++ {
		if r.Has(now - age) {
			steps++
		}
	}
	return steps
}

// Behind visits the places that a body had before a step, the latest first. With each comes the alpha
// to draw it in, which fades with age.
func (r *Ring[ID, Pos]) Behind(id ID, now uint64) iter.Seq2[uint8, Pos] {
	return func(yield func(uint8, Pos) bool) {
		for age := uint64(1); age <= min(TrailSteps, now); age++ {
			if !r.Has(now - age) {
				continue
			}
			then := r.slot(now - age).bodies
			existed := id.Index() < len(then) && then[id.Index()].id == id
			if !existed || !yield(uint8(190-age*170/TrailSteps), then[id.Index()].at) {
				return
			}
		}
	}
}
