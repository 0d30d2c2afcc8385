// Package solver moves the awake bodies through one step under their contacts and
// joints, by the soft step method: several substeps, each with one pass that
// pushes errors out and one that takes back the speed which that added.
//
// It reads the state, writes the constraints' impulses back to it, and leaves the
// bodies' new velocities and shifts in the scratch for its caller.
package solver

import (
	"cmp"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/workers"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// Solver holds the batches of one world.
type Solver struct {
	env     *lanes.Env
	workers *workers.Pool
	plan    plan

	substeps int
	extras   OptionalPasses
	fluid    func()

	impacts []Impact
	struck  atomic.Int64

	shared    *bench      // where all the workers solve group 0 together
	private   chan *bench // one for each worker, for the small groups
	smallTask workers.Task
}

// New returns a solver that works in env.
func New(env *lanes.Env, c *workers.Pool, capacity state.Capacity) *Solver {
	s := &Solver{env: env, workers: c, plan: newPlan(env, capacity), private: make(chan *bench, c.Size())}
	contacts, joints := int(capacity.Contacts), int(capacity.Joints)
	s.impacts = make([]Impact, contacts)
	s.shared = newBench(s, c, contacts, joints)
	if cap(s.plan.groups) > 1 {
		for range c.Size() {
			s.private <- newBench(s, workers.New(1), min(contacts, 2*groupSize), min(joints, 2*groupSize))
		}
	}
	s.smallTask = s.solveSmall
	return s
}

// Params returns the numbers for substeps of h.
func Params(h float32, world *state.World) lanes.Params {
	p := lanes.Params{H: h, InvH: 1 / h, WarmStartScale: 1, MaxSpin: tuning.MaxRotation / h, Gravity: world.Gravity, UpY: world.Up().Y}
	if world.Substep >= limit.MinTimeStep/(2*limit.Substeps) {
		p.WarmStartScale = h / world.Substep
	}
	// A spring needs several substeps to each of its swings.
	contactHertz := min(tuning.ContactHertz, float32(p.InvH*0.125))
	p.ContactSoftness = lanes.SpringSoftness(contactHertz, tuning.ContactDampingRatio, h)
	p.MinBias = -tuning.MaxPushSpeed / p.ContactSoftness.MassScale
	p.StaticSoftness = lanes.SpringSoftness(2*contactHertz, tuning.ContactDampingRatio, h)
	p.JointSoftness = lanes.SpringSoftness(min(tuning.JointHertz, float32(p.InvH*0.25)), tuning.JointDampingRatio, h)
	return p
}

// Solve runs the substeps. It refills env.BodyBatches with the awake bodies, in no
// fixed order.
func (s *Solver) Solve(load *ActiveSet, substeps int) {
	s.plan.update(load)
	s.substeps, s.extras, s.fluid = substeps, load.Passes, load.Fluid
	s.struck.Store(0)
	s.shared.solve(&s.plan.groups[0])
	s.workers.Run(len(s.plan.groups)-1, 1, s.smallTask)
}

func (s *Solver) solveSmall(lo, hi int) {
	b := <-s.private
	for i := lo; i < hi; i++ {
		b.solve(&s.plan.groups[1+i])
	}
	s.private <- b
}

// PointConstraints returns the joints that the last step solved as pins.
func (s *Solver) PointConstraints() []lanes.Indices { return s.plan.pointConstraints }

// Impact is a contact point that was stopped from closing fast.
type Impact struct {
	Contact, Point int32
	Speed          float32
}

// Impacts returns the last step's impacts, in slot order: of each contact, that of
// the faster point.
func (s *Solver) Impacts() []Impact {
	impacts := s.impacts[:s.struck.Load()]
	slices.SortFunc(impacts, func(a, b Impact) int { return cmp.Compare(a.Contact, b.Contact) })
	return impacts
}

func (s *Solver) storeContacts(e *lanes.Env, lo, hi int) {
	kernel.Fastest().StoreContacts(e, lo, hi)
	for i := lo; i < hi; i++ {
		b := &e.ContactBatches[i]
		for mask := b.Impacts; mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask) & 7
			impact := Impact{Contact: b.Contact[lane]}
			for k := range int32(2) {
				if speed := b.ApproachSpeed[k][lane]; b.Points[k].TotalImpulse[lane] > 0 && speed > impact.Speed {
					impact.Point, impact.Speed = k, speed
				}
			}
			if impact.Contact >= 0 {
				s.impacts[s.struck.Add(1)-1] = impact
			}
		}
	}
}
