package physics_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// sampler builds a small world with rows in every table, and dead slots. Body 0 is
// the floor, 1 and 2 are a stack, and 3 hangs from it by joint 0.
func sampler(t testing.TB) lab {
	l := newLab(t, physics.WorldDef{
		Gravity:  gravity,
		Capacity: physics.Capacity{Bodies: 12, Shapes: 16, Contacts: 24, Joints: 4, Chains: 2, Particles: 8, Volumes: 2, GameBytes: 64},
	})
	l.floor()
	l.crate(0, 0.5)
	top := l.crate(0, 1.5)
	ball := l.add(dynamicAt(3, 0.3), geom.Circle{Radius: 0.3}, physics.ShapeDef{Restitution: 0.5})
	l.joint(physics.DistanceDef{A: top, B: ball})
	l.joint(physics.MouseDef{Body: ball, Target: geom.Pos{X: 3}})
	l.add(staticAt(3, 0), geom.Circle{Radius: 1}, physics.ShapeDef{Sensor: true})
	l.chain(physics.ChainDef{Points: []geom.Vec{{X: -9, Y: 1}, {X: -8}, {X: -7, Y: 1}}})
	doomed := []physics.BodyID{l.crate(6, 0.5), l.crate(8, 0.5)}
	l.crate(10, 0.5)
	l.character(physics.CharacterDef{Position: geom.Pos{X: -3}})
	l.Body(ball).SetVelocity(geom.Vec{Y: -2}) // a hit
	l.joint(physics.WeldDef{A: doomed[0], B: doomed[1], AnchorA: geom.Vec{X: 2}, BreakForce: 1})
	l.Body(doomed[1]).ApplyForce(geom.Vec{X: 50}) // a break
	l.fill(geom.Box(0.14, 0.1), physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{X: -1, Y: 0.1}})
	l.particle(physics.ParticleDef{Position: geom.Pos{X: -0.55, Y: 0.05}, Lifetime: 9})
	l.volume(physics.VolumeDef{Bounds: box(9, 0, 11, 0.4)})
	game, err := physics.GameOf[walkState](l.World)
	l.check(errors.Join(err, l.SetGameData([]byte("data"))))
	game.Set(walkState{Frames: 7, Last: top})
	l.run(1)
	for _, id := range doomed {
		l.Body(id).Destroy()
	}
	return l
}

// refuses checks that a call fails with a kind of error, and leaves the world as it was.
func (l lab) refuses(what string, kind error, misuses int, call func() error) error {
	l.t.Helper()
	before, counters := l.snapshot(), l.Counters()
	counters.Misuses += misuses
	err := call()
	if !errors.Is(err, kind) {
		l.t.Fatalf("%s: the error is %v, want %v", what, err, kind)
	}
	if err != nil && strings.Contains(err.Error(), "the snapshot is damaged") {
		l.t.Fatalf("%s: the checksum refused it, so the checks behind that were not tried: reseal it", what)
	}
	if !bytes.Equal(before, l.snapshot()) || l.Counters() != counters {
		l.t.Fatalf("%s: the refusal changed the world, or counted wrong: %+v", what, l.Counters())
	}
	return err
}

func TestABrokenStructureIsRefusedWithItsReason(t *testing.T) {
	between := func(st *state.State, a, b int32) *state.Contact {
		return &st.Contacts[slices.IndexFunc(st.Contacts, func(c state.Contact) bool {
			return min(c.ShapeA, c.ShapeB) == a && max(c.ShapeA, c.ShapeB) == b
		})]
	}
	for reason, damage := range map[string]func(*state.State){
		"does not end at its tail":     func(st *state.State) { st.Bodies[7].NextFree = 7 },
		"not a dead slot":              func(st *state.State) { st.FreeBodies.Row.Head = 1 },
		"dead and not empty":           func(st *state.State) { st.Bodies[6].Mass = 1 },
		"the free list counts":         func(st *state.State) { st.Chains[0] = state.Chain{Slot: pool.Slot{Generation: 2}} },
		"is not of unit length":        func(st *state.State) { st.Bodies[1].Rotation.Cos = 0.5 },
		"mass 0 is below":              func(st *state.State) { st.Bodies[1].Mass = 0 },
		"it is not dynamic":            func(st *state.State) { st.Bodies[0].Mass = 1 },
		"static or asleep":             func(st *state.State) { st.Bodies[0].Spin = 1 },
		"its body, 6, is not live":     func(st *state.State) { st.Shapes[1].Body = 6 },
		"cannot be a link":             func(st *state.State) { st.Shapes[1].Chain = 1 },
		"not convex":                   func(st *state.State) { st.Shapes[1].Points[2] = geom.Vec{X: -0.2, Y: -0.2} },
		"out of its broad-phase box":   func(st *state.State) { st.Bodies[1].Position.X = 5 },
		"two contacts with shape":      func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 2, ShapeB: 1}) },
		"cannot touch":                 func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 0, ShapeB: 5}) },
		"shapes, 0 and 7, are not":     func(st *state.State) { st.Contacts.Add(state.Contact{ShapeA: 0, ShapeB: 7}) },
		"is the last":                  func(st *state.State) { st.Contacts.Add(state.Contact{}) },
		"its normal":                   func(st *state.State) { between(st, 1, 2).Normal = geom.Vec{} },
		"its slack":                    func(st *state.State) { between(st, 1, 2).Slack = 1 },
		"used twice on one body":       func(st *state.State) { between(st, 1, 2).Color = between(st, 0, 1).Color },
		"is used twice":                func(st *state.State) { st.Joints[0].Color = between(st, 1, 2).Color },
		"a sleeping body to an":        func(st *state.State) { b := &st.Bodies[1]; b.Asleep, b.Velocity, b.Spin = true, geom.Vec{}, 0 },
		"bodies, 2 and 6, are not":     func(st *state.State) { st.Joints[0].BodyB = 6 },
		"both ends are on body":        func(st *state.State) { st.Joints[0].BodyB = 2 },
		"that never was":               func(st *state.State) { st.Events[0].BodyA.Index = 11 },
		"is not its own":               func(st *state.State) { st.Characters[0].Body = 1 },
		"none moves body 1":            func(st *state.State) { st.Bodies[1].Character = true },
		"not kinematic, upright":       func(st *state.State) { st.Bodies[9].NoSleep = false },
		"touches, and is passing":      func(st *state.State) { between(st, 1, 2).Color = state.Passing },
		"Breaks[0]: it names":          func(st *state.State) { st.Breaks[0].Joint.Index = 3 },
		"live and has a free link":     func(st *state.State) { st.Bodies[1].NextFree = 7 },
		"its rotation is fixed":        func(st *state.State) { st.Bodies[1].FixedRotation, st.Bodies[1].Spin = true, 1 },
		"asleep, and static":           func(st *state.State) { st.Bodies[0].Asleep = true },
		"inertia 1e-13 is below":       func(st *state.State) { st.Bodies[1].Inertia = 1e-13 },
		"Chains[0]: its body":          func(st *state.State) { st.Chains[0].Body = 6 },
		"a point past its count":       func(st *state.State) { st.Shapes[1].Points[7].X = 1 },
		"not a bare segment":           func(st *state.State) { st.Shapes[5].Radius = 1e-3 },
		"has no points":                func(st *state.State) { st.Shapes[3].Count = 0 },
		"is not a solid capsule":       func(st *state.State) { st.Shapes[10].Sensor = true },
		"Characters[0]: it names":      func(st *state.State) { st.Characters[0].Ground = pool.ID{Index: 15, Generation: 1} },
		"is dead, and has points":      func(st *state.State) { st.Contacts.Add(state.Contact{Count: 1}) },
		"not solved, and has points":   func(st *state.State) { between(st, 3, 4).Color = 1 },
		"not solved, and has impulses": func(st *state.State) { between(st, 3, 4).Rolling = 1 },
		"and holds a second":           func(st *state.State) { between(st, 1, 2).Count = 1 },
		"is not a kind of joint":       func(st *state.State) { st.Joints[0].Kind = 0 },
		"to the world names two":       func(st *state.State) { st.Joints[1].BodyA = 1 },
		"the axis has the length 0":    func(st *state.State) { st.Joints[0].Kind = state.Prismatic },
		"neither spring nor elastic":   func(st *state.State) { st.Particles[0].Kind = 0 },
		"that is tied back to it":      func(st *state.State) { st.Particles[0].Neighbors[3] = 2 },
		"Particles: 1 slots are dead":  func(st *state.State) { st.Particles[len(st.Particles)-1] = state.Particle{} },
		"Volumes: slot 0 is dead and":  func(st *state.State) { st.Volumes[0].Generation++ },
		"lies past bounds.max":         func(st *state.State) { st.Volumes[0].Bounds.Min.X = 99 },
		"a second shape":               func(st *state.State) { st.Shapes.Add(st.Shapes[10]) },
		"body 9 has no shape": func(st *state.State) {
			st.Shapes[10].Body = 0
			st.Shapes[10].FatAABB = st.Shapes[0].FatAABB.Grow(9)
			st.Contacts = nil
		},
		"it is not an end":          func(st *state.State) { st.Queued[0].Kind = state.ContactBegin },
		"more ends are queued":      func(st *state.State) { st.Queued = append(st.Queued, slices.Repeat(st.Queued[:1], 20)...) },
		"ends in a zero":            func(st *state.State) { st.Game.Add(0) },
		"not printable":             func(st *state.State) { st.GameNames[0] = 0x1b },
		"Bodies[2]: velocity.x NaN": func(st *state.State) { st.Bodies[2].Velocity.X = float32(math.NaN()) },
		"Shapes[1]: density 2e+06":  func(st *state.State) { st.Shapes[1].Density = 2e6 },
	} {
		l, damaged := sampler(t), sampler(t)
		damage(sim.Of(damaged.World).State)
		mentions(t, l.refuses(reason, physics.ErrFormat, 0, func() error { return l.Restore(damaged.snapshot()) }), reason)
		mentions(t, damaged.Validate(), reason)
	}
}

func TestIdsSurviveARestoreAndNeverNameANewTenant(t *testing.T) {
	l := onEarth(t)
	first, second := l.crate(0, 0), l.crate(5, 0)
	l.Body(second).Destroy()
	l.Body(first).Destroy()
	saved := l.snapshot()
	reused := l.crate(9, 0)
	if reused.Index() != second.Index() || l.Body(second).Valid() || l.Body(second).Position() != (geom.Pos{}) {
		t.Errorf("slot %d was reused first; the stale id is valid: %v", reused.Index(), l.Body(second).Valid())
	}
	l.check(l.Restore(saved))
	if again := l.crate(9, 0); again != reused || l.Counters().Misuses != 0 {
		t.Errorf("after a restore the id is %v, not %v", again, reused)
	}
}

func TestEachChangeShowsInItsOwnHashPartAlone(t *testing.T) {
	for want, change := range map[string]func(lab){
		"world":    func(l lab) { sim.Of(l.World).World.Row.Gravity.X = 1 },
		"bodies":   func(l lab) { l.Body(slices.Collect(l.Bodies())[1]).SetSpin(1) },
		"contacts": func(l lab) { sim.Of(l.World).Contacts[0].Impulses[0].Normal++ },
		"joints":   func(l lab) { sim.Of(l.World).Joints[0].Length++ },
		"game":     func(l lab) { game, _ := physics.GameOf[walkState](l.World); game.Set(walkState{}) },
	} {
		l := sampler(t)
		before := l.HashParts()
		change(l)
		if before.Diff(l.HashParts()).String() != want || l.HashParts().Sum() != l.Hash() {
			t.Errorf("a change of %s shows in %q", want, before.Diff(l.HashParts()))
		}
	}
	if small := newLab(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Bodies: 3}}); small.Hash() != onEarth(t).Hash() {
		t.Error("capacities change the hash")
	}
}
