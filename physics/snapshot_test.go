package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

func TestABrokenStructureIsRefusedWithItsReason(t *testing.T) {
	between := func(st *state.State, a, b int32) *state.Contact {
		return &st.Contacts.Rows[slices.IndexFunc(st.Contacts.Rows, func(c state.Contact) bool {
			return min(c.ShapeA, c.ShapeB) == a && max(c.ShapeA, c.ShapeB) == b
		})]
	}
	putToSleep := func(b *state.Body) {
		b.Asleep = true
		b.Velocity = geom.Vec{}
		b.Spin = 0
	}
	for reason, damage := range map[string]func(*state.State){
		"does not end at its tail":     func(st *state.State) { st.Bodies.Rows[7].NextFree = 7 },
		"not a dead slot":              func(st *state.State) { st.FreeBodies.Row.Head = 1 },
		"dead and not empty":           func(st *state.State) { st.Bodies.Rows[6].Mass = 1 },
		"the free list counts":         func(st *state.State) { st.Chains.Rows[0] = state.Chain{Slot: pool.Slot{Generation: 2}} },
		"is not of unit length":        func(st *state.State) { st.Bodies.Rows[1].Rotation.Cos = 0.5 },
		"mass 0 is below":              func(st *state.State) { st.Bodies.Rows[1].Mass = 0 },
		"it is not dynamic":            func(st *state.State) { st.Bodies.Rows[0].Mass = 1 },
		"static or asleep":             func(st *state.State) { st.Bodies.Rows[0].Spin = 1 },
		"its body, 6, is not live":     func(st *state.State) { st.Shapes.Rows[1].Body = 6 },
		"cannot be a link":             func(st *state.State) { st.Shapes.Rows[1].Chain = 1 },
		"not convex":                   func(st *state.State) { st.Shapes.Rows[1].Points[2] = geom.Vec{X: -0.2, Y: -0.2} },
		"out of its broad-phase box":   func(st *state.State) { st.Bodies.Rows[1].Position.X = 5 },
		"two contacts with shape":      func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 2, ShapeB: 1}) },
		"cannot touch":                 func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 0, ShapeB: 5}) },
		"shapes, 0 and 7, are not":     func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 0, ShapeB: 7}) },
		"is the last":                  func(st *state.State) { st.Contacts.Add(state.Contact{}) },
		"its normal":                   func(st *state.State) { between(st, 1, 2).Normal = geom.Vec{} },
		"its slack":                    func(st *state.State) { between(st, 1, 2).Slack = 1 },
		"used twice on one body":       func(st *state.State) { between(st, 1, 2).Color = between(st, 0, 1).Color },
		"is used twice":                func(st *state.State) { st.Joints.Rows[0].Color = between(st, 1, 2).Color },
		"a sleeping body to an":        func(st *state.State) { putToSleep(&st.Bodies.Rows[1]) },
		"bodies, 2 and 6, are not":     func(st *state.State) { st.Joints.Rows[0].BodyB = 6 },
		"both ends are on body":        func(st *state.State) { st.Joints.Rows[0].BodyB = 2 },
		"that never was":               func(st *state.State) { st.Events.Rows[0].BodyA.Index = 11 },
		"is not its own":               func(st *state.State) { st.Characters.Rows[0].Body = 1 },
		"none moves body 1":            func(st *state.State) { st.Bodies.Rows[1].Character = true },
		"not kinematic, upright":       func(st *state.State) { st.Bodies.Rows[9].NoSleep = false },
		"touches, and is passing":      func(st *state.State) { between(st, 1, 2).Color = state.Passing },
		"Breaks[0]: it names":          func(st *state.State) { st.Breaks.Rows[0].Joint.Index = 3 },
		"live and has a free link":     func(st *state.State) { st.Bodies.Rows[1].NextFree = 7 },
		"asleep, and static":           func(st *state.State) { st.Bodies.Rows[0].Asleep = true },
		"inertia 1e-13 is below":       func(st *state.State) { st.Bodies.Rows[1].Inertia = 1e-13 },
		"Chains[0]: its body":          func(st *state.State) { st.Chains.Rows[0].Body = 6 },
		"a point past its count":       func(st *state.State) { st.Shapes.Rows[1].Points[7].X = 1 },
		"not a bare segment":           func(st *state.State) { st.Shapes.Rows[5].Radius = 1e-3 },
		"has no points":                func(st *state.State) { st.Shapes.Rows[3].Count = 0 },
		"has no solid shape":           func(st *state.State) { st.Shapes.Rows[10].Sensor = true },
		"is not the capsule or box":    func(st *state.State) { st.Characters.Rows[0].Box = true },
		"high, and its character 2":    func(st *state.State) { st.Characters.Rows[0].Height = 2 },
		"its owner, body 1,":           func(st *state.State) { st.Shapes.Rows[3].Owner = 2 },
		"Touches[0]: it names":         func(st *state.State) { st.Touches.Rows[0].Other = pool.ID{Index: 5, Generation: 1} },
		"has more than 8 touches":      func(st *state.State) { st.Touches.Append(slices.Repeat(st.Touches.Rows[:1], 8)) },
		"Crushes[1]: it names":         func(st *state.State) { st.Crushes.Add(state.Crush{}) },
		"Characters[0]: it names":      func(st *state.State) { st.Characters.Rows[0].Ground = pool.ID{Index: 15, Generation: 1} },
		"is dead, and has points":      func(st *state.State) { st.Contacts.Add(state.Contact{Count: 1}) },
		"not solved, and has points":   func(st *state.State) { between(st, 3, 4).Color = 1 },
		"not solved, and has impulses": func(st *state.State) { between(st, 3, 4).Rolling = 1 },
		"and holds a second":           func(st *state.State) { between(st, 1, 2).Count = 1 },
		"is not a kind of joint":       func(st *state.State) { st.Joints.Rows[0].Kind = 0 },
		"to the world names two":       func(st *state.State) { st.Joints.Rows[1].BodyA = 1 },
		"the axis has the length 0":    func(st *state.State) { st.Joints.Rows[0].Kind = state.Prismatic },
		"neither spring nor elastic":   func(st *state.State) { st.Particles.Rows[0].Kind = 0 },
		"that is tied back to it":      func(st *state.State) { st.Particles.Rows[0].Neighbors[3] = 2 },
		"Particles: 1 slots are dead":  func(st *state.State) { st.Particles.Rows[st.Particles.Len()-1] = state.Particle{} },
		"Volumes: slot 0 is dead and":  func(st *state.State) { st.Volumes.Rows[0].Generation++ },
		"lies past bounds.max":         func(st *state.State) { st.Volumes.Rows[0].Bounds.Min.X = 99 },
		"a second solid shape":         func(st *state.State) { st.Shapes.Add(st.Shapes.Rows[10]) },
		"its rotation is fixed": func(st *state.State) {
			st.Bodies.Rows[1].FixedRotation = true
			st.Bodies.Rows[1].Spin = 1
		},
		"body 9 has no solid shape": func(st *state.State) {
			st.Shapes.Rows[10].Body = 0
			st.Shapes.Rows[10].FatAABB = st.Shapes.Rows[0].FatAABB.Grow(9)
			st.Contacts.Rows = nil
		},
		"it is not an end": func(st *state.State) { st.Queued.Rows[0].Kind = state.ContactBegin },
		"more ends are queued": func(st *state.State) {
			st.Queued.Rows = append(st.Queued.Rows, slices.Repeat(st.Queued.Rows[:1], 20)...)
		},
		"ends in a zero":            func(st *state.State) { st.Game.Add(0) },
		"not printable":             func(st *state.State) { st.GameNames.Rows[0] = 0x1b },
		"Bodies[2]: velocity.x NaN": func(st *state.State) { st.Bodies.Rows[2].Velocity.X = float32(math.NaN()) },
		"Shapes[1]: density 2e+06":  func(st *state.State) { st.Shapes.Rows[1].Density = 2e6 },
	} {
		w, damaged := sampleWorld(t), sampleWorld(t)
		damage(sim.Of(damaged.World).State)
		mentions(t, w.refuses(reason, physics.ErrFormat, 0, func() error { return w.Restore(damaged.snapshot()) }), reason)
		mentions(t, damaged.Validate(), reason)
	}
}

// A restore does not check that every overlapping pair has a contact, since finding the pairs takes
// more than linear time. So a world must cope with a snapshot that lacks some.
func TestASnapshotThatLacksContactsStepsAlikeWhateverTheWorldDidBefore(t *testing.T) {
	for seed := range walkCount() {
		w := startWalk(t, seed)
		w.frames(90)
		forged := w.clone()
		st := sim.Of(forged.World)
		firstLive := slices.IndexFunc(st.Contacts.Rows, func(c state.Contact) bool { return c.Live() })
		st.Contacts.Rows = st.Contacts.Rows[:firstLive+1]
		w.frames(150)
		w.check(w.Restore(forged.snapshot()))
		w.checkStepsLikeACopy(30)
	}
}

func TestARestoreNeedsTheSameParticleRadius(t *testing.T) {
	fine := newTestWorld(t, physics.WorldDef{Particles: physics.ParticleSettings{Radius: 0.02}})
	w := newTestWorld(t, physics.WorldDef{})
	mentions(t, w.refuses("another radius", physics.ErrFormat, 0, func() error { return w.Restore(fine.snapshot()) }), "particle radius")
	near(t, "the radius of a world made from that snapshot", fine.clone().ParticleRadius(), 0.02, 1e-9)
}
