package sim

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/bitset"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// An island is the bodies that touching contacts and joints tie together, static
// ones aside. It sleeps when all of them have been still for long enough, and
// wakes whole. Islands follow from the constraints, so none is stored: one is
// walked when it wakes, or when it may have become ready to sleep.
type islands struct {
	// suspects holds a body of every island that may be ready: one that has just
	// grown drowsy, or has lost a tie.
	suspects bitset.Set
	walked   bitset.Set // the bodies of the present walk
	restless bitset.Set // those found to share an island with one that is not drowsy
	queue    []int32
}

func newIslands(bodies int) islands {
	return islands{suspects: bitset.New(bodies), walked: bitset.New(bodies), restless: bitset.New(bodies), queue: make([]int32, 0, bodies)}
}

// eachNeighbour visits the bodies that a body is tied to, in no fixed order.
func (s *Sim) eachNeighbour(body int32, visit func(other int32)) {
	for shape := range s.shapesOf.Of(body) {
		for c := range s.contactsOf.At(shape) {
			if s.contacts.bonded.Has(c) {
				visit(s.env.ContactInfos[c].BodyA ^ s.env.ContactInfos[c].BodyB ^ body)
			}
		}
	}
	for _, other := range s.jointsOf.At(body) {
		visit(other)
	}
}

// wake restarts a body's wait for sleep, and wakes its island.
func (s *Sim) wake(body int32) {
	s.wakeLater(body)
	s.spreadWaking()
}

// wakeAround also wakes what a static body holds up.
func (s *Sim) wakeAround(body int32) {
	s.wakeLater(body)
	s.eachNeighbour(body, s.wakeLater)
	s.spreadWaking()
}

// wakeNear wakes what a body's shapes have come to overlap by a call.
func (s *Sim) wakeNear(body int32) {
	for i := range s.shapesOf.Of(body) {
		shape := &s.Shapes[i]
		s.EachNear(s.Bounds(i), &shape.Surface, func(j int32) {
			if other := &s.Shapes[j]; !shape.Sensor && !other.Sensor && s.ShouldCollide(shape, other) {
				s.wakeLater(other.Body)
			}
		})
	}
	s.spreadWaking()
}

func (s *Sim) wakeLater(body int32) {
	b := &s.Bodies[body]
	b.SleepTime = 0
	if b.Asleep {
		b.Asleep = false
		s.setAwake(body, true)
		s.islands.queue = append(s.islands.queue, body)
	}
}

func (s *Sim) spreadWaking() {
	for next := 0; next < len(s.islands.queue); next++ {
		s.eachNeighbour(s.islands.queue[next], s.wakeLater)
	}
	s.reclassifyQueue()
}

// reclassifyQueue sorts the constraints of bodies that have woken or fallen asleep.
func (s *Sim) reclassifyQueue() {
	for _, body := range s.islands.queue {
		for shape := range s.shapesOf.Of(body) {
			for c := range s.contactsOf.At(shape) {
				s.classifyContact(c)
			}
		}
		for j := range s.jointsOf.At(body) {
			s.classifyJoint(j)
		}
	}
	s.islands.queue = s.islands.queue[:0]
}

// tire advances a body's wait for sleep, and reports whether that has just ended.
// Being pushed out of an overlap counts as moving. A kinematic body must be quite
// still, or sleep would stop a slow platform.
func (s *Sim) tire(i int32) bool {
	b, shift, reach := &s.Bodies[i], &s.env.DeltaPositions[i], s.extents[i].outer
	speed := b.Velocity.Len() + float32(geom.Abs(b.Spin)*reach)
	moved := shift.Linear.Len() + float32(geom.Abs(shift.Angular)*reach)
	switch {
	case speed > tuning.SleepSpeed || moved > 2*tuning.SleepSpeed*s.dt || b.Type == state.Kinematic && (speed > 0 || b.Spin != 0):
		b.SleepTime = 0
	case b.SleepTime < tuning.SleepTime:
		b.SleepTime = min(b.SleepTime+s.dt, tuning.SleepTime)
		return b.SleepTime == tuning.SleepTime
	}
	return false
}

func (s *Sim) drowsy(body int32) bool {
	return s.Bodies[body].SleepTime >= tuning.SleepTime && !s.Bodies[body].NoSleep
}

// sleepIslands puts to sleep each island whose bodies are all drowsy.
func (s *Sim) sleepIslands() {
	is := &s.islands
	if !s.World.Row.NoSleep {
		for body := range is.suspects.All() {
			if s.awake.Has(body) && s.drowsy(body) && !is.restless.Has(body) {
				s.trySleep(body)
			}
		}
	}
	is.suspects.Clear()
	is.restless.Clear()
}

func (s *Sim) trySleep(from int32) {
	is, ready := &s.islands, true
	enter := func(body int32) {
		switch {
		case !s.awake.Has(body) || is.walked.Has(body):
		case !s.drowsy(body) || is.restless.Has(body):
			ready = false
		default:
			is.walked.Add(body)
			is.queue = append(is.queue, body)
		}
	}
	enter(from)
	for next := 0; ready && next < len(is.queue); next++ {
		s.eachNeighbour(is.queue[next], enter)
	}
	for _, body := range is.queue {
		is.walked.Remove(body)
		if b := &s.Bodies[body]; ready {
			b.Asleep, b.Velocity, b.Spin = true, geom.Vec{}, 0
			s.setAwake(body, false)
		} else {
			is.restless.Add(body)
		}
	}
	if !ready {
		is.queue = is.queue[:0]
	}
	s.reclassifyQueue()
}
