package physics3d_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/internal/enginetest"
	"github.com/retrace/retrace/physics/physics3d"
)

// extremeBuilder adds objects whose numbers it draws from the ends of their ranges.
type extremeBuilder struct{ walker }

func (c extremeBuilder) oneOf(values ...float32) float32 { return anyOf(c.walker, values) }
func (c extremeBuilder) signed(most float32) float32     { return c.oneOf(-most, 0, 1, most) }

func (c extremeBuilder) vec(most float32) geom3d.Vec {
	return geom3d.Vec{X: c.signed(most), Y: c.signed(most), Z: c.signed(most)}
}

func (c extremeBuilder) rotation() geom3d.Quat {
	return anyOf(c.walker, []geom3d.Quat{{}, {X: 1}, {Y: 1e-45, W: 1e-45}, {X: 1e-7, W: 1}, {X: math.MaxFloat32, Z: math.MaxFloat32, W: 1}, c.walker.rotation()})
}

func (c extremeBuilder) position() geom3d.Pos {
	return geom3d.Pos{
		X: anyOf(c.walker, []float64{0, 0, 0, 0, 0, 0, 0.004, 0.004, 1e5, 1e7, math.MaxFloat64, -math.MaxFloat64}),
		Y: anyOf(c.walker, []float64{0, 0, 0, 0.009, -1e5}),
		Z: anyOf(c.walker, []float64{0, 0, 0.001}),
	}
}

const farthest = physics.MaxLocalLength

var (
	extremeHulls    = []geom3d.Hull{tetrahedron(0.01), tetrahedron(farthest)}
	extremeSurfaces = []geom3d.Shape{
		geom3d.Plane{}, geom3d.Plane{Normal: geom3d.Vec{X: math.MaxFloat32, Y: 1e-45}, Point: geom3d.Vec{X: farthest}},
		fourSidedPit(0.01, 0.01), fourSidedPit(farthest, farthest), fourSidedPit(farthest, 0.01), eggCrate(3, geom3d.MinHeightFieldCellSize), eggCrate(3, farthest/2),
	}
)

func (c extremeBuilder) convex() geom3d.Shape {
	const thinnest = geom3d.MinHalfSize
	return anyOf(c.walker, []geom3d.Shape{
		geom3d.Sphere{Radius: physics.MinRadius},
		geom3d.Sphere{Center: c.vec(farthest), Radius: c.oneOf(physics.MinRadius, farthest)},
		geom3d.Capsule{A: geom3d.Vec{X: -farthest}, B: geom3d.Vec{X: farthest}, Radius: c.oneOf(physics.MinRadius, farthest)},
		geom3d.Capsule{B: geom3d.Vec{Y: 0.001}, Radius: physics.MinRadius},
		geom3d.Box(thinnest, thinnest, thinnest),
		geom3d.Box(c.oneOf(thinnest, farthest), c.oneOf(thinnest, farthest), c.oneOf(thinnest, farthest)),
		geom3d.Box(farthest, farthest, farthest).At(c.vec(farthest), c.rotation()),
		anyOf(c.walker, extremeHulls),
		anyOf(c.walker, extremeHulls).At(c.vec(farthest), c.rotation()),
	})
}

func (c extremeBuilder) addBody() physics3d.BodyID {
	def := physics3d.BodyDef{
		Type: physics3d.BodyType(min(c.rand.Uint32()%6, 2)), Position: c.position(), Rotation: c.rotation(),
		Velocity: c.vec(physics.MaxSpeed), Spin: c.vec(physics.MaxSpeed), Bullet: c.oneIn(4), FixedRotation: c.oneIn(8),
		LockX: c.oneIn(8), LockY: c.oneIn(8), LockSpinZ: c.oneIn(8), Dominance: uint8(c.rand.Uint32() % 5 / 4),
		LinearDamping: c.oneOf(0, physics.MaxRate), AngularDamping: c.oneOf(0, 0, physics.MaxRate),
		GravityScale: physics.Some(c.signed(physics.MaxGravityScale)),
	}
	shape := c.convex()
	if def.Type != physics3d.Dynamic && !c.oneIn(3) {
		shape = anyOf(c.walker, extremeSurfaces)
	}
	id := c.add(def, shape, physics3d.ShapeDef{
		Density:  physics.Some(c.oneOf(0, 1e-30, 1, physics.MaxDensity)),
		Friction: physics.Some(c.oneOf(0, physics.MaxCoefficient)), Restitution: c.oneOf(0, 1),
		RollingResistance: c.oneOf(0, 0, physics.MaxCoefficient), ConveyorVelocity: c.vec(physics.MaxSpeed), Sensor: c.oneIn(12),
	})
	if def.Type == physics3d.Dynamic && c.oneIn(3) {
		moment := func() float32 { return c.oneOf(0, physics.MinInertia, physics.MinInertia, 1, physics.MaxInertia) }
		c.Body(id).SetMassData(physics3d.MassData{
			Mass: c.oneOf(physics.MinMass, physics.MaxMass), Center: c.vec(farthest),
			Inertia: geom3d.Diagonal(geom3d.Vec{X: moment(), Y: moment(), Z: moment()}),
		})
	}
	return id
}

// extremeWorld builds a world of extremes.
func extremeWorld(t testing.TB, seed uint64) testWorld {
	c := extremeBuilder{walker{rand: rand.New(rand.NewPCG(seed, 0))}}
	capacity := physics3d.Capacity{Bodies: 10, Shapes: 10, Contacts: 80, Particles: 200, SoftBodies: 2, Anchors: 4, Geometries: 15}
	if seed%3 == 0 {
		capacity.Shapes += 3 // for grids and their fragments
		capacity.Chunks = 6
	}
	c.testWorld = newTestWorld(t, physics3d.WorldDef{Gravity: c.vec(physics.MaxAcceleration), Capacity: capacity})
	bodies := []physics3d.BodyID{c.addBody()}
	for len(bodies) < 8 {
		body := c.addBody()
		if seed%2 == 1 && c.oneIn(2) {
			c.addJoint(anyOf(c.walker, bodies), body)
		}
		bodies = append(bodies, body)
	}
	if capacity.Chunks > 0 {
		c.addGrids(bodies[:3])
	}
	if seed%5 < 1 {
		c.addSoftBodies(bodies)
	}
	if seed%4 >= 2 {
		c.addWaterAndWind()
	}
	if seed%3 != 0 {
		c.addCharacters()
	}
	return c.testWorld
}

// extremeFrame strikes an [extremeWorld] as hard as calls can, and steps it.
func extremeFrame(w testWorld, seed uint64) {
	c := extremeBuilder{walker{testWorld: w, rand: rand.New(rand.NewPCG(seed, 1+w.StepCount()))}}
	c.anyOfAll().ApplyImpulseAt(c.vec(physics.MaxImpulse), c.position())
	c.anyOfAll().ApplyForceAt(c.vec(physics.MaxForce), c.position())
	c.anyOfAll().ApplyTorque(c.vec(physics.MaxForce))
	c.anyOfAll().SetTargetPose(c.position(), c.rotation(), c.oneOf(physics.MinTimeStep, physics.MaxTimeStep))
	c.Explode(physics3d.ExplosionDef{Position: c.position(), Radius: 1, Falloff: farthest, Impulse: c.signed(physics.MaxImpulse)})
	c.carve()
	// A long step scatters the bodies, so some are brought back.
	c.anyOfAll().SetPose(c.position(), c.rotation())
	c.anyOfAll().SetPose(c.position(), c.rotation())
	c.strikeCharacters()
	seconds := c.oneOf(physics.MinTimeStep, physics.MinTimeStep, dt, dt, physics.MaxTimeStep)
	if err := c.Step(seconds, anyOf(c.walker, []int{1, 4, physics.MaxSubsteps})); !errors.Is(err, physics.ErrCapacity) {
		c.check(err)
	}
}

func (c extremeBuilder) anyOfAll() physics3d.Body {
	isCharacter := func(id physics3d.BodyID) bool { return c.Character(c.CharacterOf(id)).Valid() }
	return c.Body(anyOf(c.walker, slices.DeleteFunc(slices.Collect(c.Bodies()), isCharacter)))
}

func TestNoStepOverflowsAtTheCornersOfTheRanges(t *testing.T) {
	var failures, touching int
	for seed := range 100 * *walks {
		var w testWorld
		raised := fpflags.During(func() { w = extremeWorld(t, seed) })
		err := w.LastMisuse()
		for w.StepCount() < 10 && raised == "" && err == nil {
			raised = fpflags.During(func() {
				extremeFrame(w, seed)
				readEverything(w.World, new(readBuffers))
			})
			err = errors.Join(w.LastMisuse(), w.Restore(w.snapshot()))
			touching += w.Counters().Touching
		}
		if raised != "" || err != nil {
			t.Errorf("world %d, step %d raised %q, and leaves %v", seed, w.StepCount(), raised, err)
			failures++
		}
		if failures > 10 {
			t.FailNow()
		}
	}
	if touching < 2000*int(*walks) {
		t.Errorf("only %d contacts touched", touching)
	}
}

func TestNoStepOverflowsFromASnapshotWithItsFieldsAtTheirEnds(t *testing.T) {
	enginetest.CheckFieldsAtTheirEnds(t, subject(), walkedSamples(t), 50**walks)
}

func TestMassVelocityAndSpinAreHeldToTheirRanges(t *testing.T) {
	w := inSpace(t)
	ball := func(x float64, radius, density float32) physics3d.Body {
		return w.Body(w.add(dynamicAt(x, 0, 0), geom3d.Sphere{Radius: radius}, physics3d.ShapeDef{Density: physics.Some(density)}))
	}
	giant := ball(1e6, physics.MaxLocalLength, physics.MaxDensity)
	speck := ball(0, physics.MinRadius, 1e-30)
	near(t, "the giant's mass over the limit", giant.Mass()/physics.MaxMass, 1, 0)
	near(t, "its moment over the limit", giant.MassData().Inertia[1][1]/physics.MaxInertia, 1, 1e-6)
	near(t, "the speck's mass over the limit", speck.Mass()/physics.MinMass, 1, 0)
	near(t, "its moment over the limit", speck.MassData().Inertia[1][1]/physics.MinInertia, 1, 1e-6)

	speck.ApplyImpulseAt(geom3d.Vec{X: physics.MaxImpulse}, geom3d.Pos{Y: -1e30})
	near(t, "its speed after the hardest blow", speck.Velocity().X, physics.MaxSpeed, 0)
	near(t, "its spin", speck.Spin().Z, physics.MaxSpeed, 0)
	w.check(w.LastMisuse())
}
