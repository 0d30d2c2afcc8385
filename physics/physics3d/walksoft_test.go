package physics3d_test

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file puts soft bodies in the worlds that the contract is tried on.

// withSoftRoom gives a walk room for a few small soft bodies.
func withSoftRoom(capacity physics3d.Capacity) physics3d.Capacity {
	capacity.Particles = 48
	capacity.SoftBodies = 4
	capacity.Anchors = 5
	return capacity
}

var (
	walkRope       = must(geom3d.NewRope(xAxis.Neg(), xAxis, 5))
	walkBall       = must(geom3d.NewSoftBall(0.5, 1))
	walkSoftMeshes = []geom3d.SoftMesh{walkRope, walkBall, sheet(1.5, 4), must(geom3d.NewLattice(geom3d.Vec{X: 0.4, Y: 0.3, Z: 0.3}, 3, 2, 2))}
)

var softMoves = []move{
	{"World.CreateSoftBody", 6, func(w walker) {
		def := physics3d.SoftBodyDef{
			Position: w.position(), Rotation: w.rotation(), Radius: physics.Some(w.between(0.01, 0.1)), Stiffness: max(w.between(-200, 200), 0),
			Bending: max(w.between(-1, 1), 0), SelfCollision: w.oneIn(3), SleepSpeed: physics.Some(1),
		}
		mesh := anyOf(w, walkSoftMeshes)
		if mesh == walkBall {
			def.Pressure = w.between(0.5, 1.2)
		}
		if w.oneIn(3) {
			def.Pins = []int{0, 3}
		}
		_, _ = w.CreateSoftBody(mesh, def)
	}},
	{"World.SetSoftSubsteps", 1, func(w walker) { w.SetSoftSubsteps(int(w.rand.Uint32() % 4)) }},
	{"SoftBody.Destroy", 3, func(w walker) { w.anySoft().Destroy() }},
	{"SoftBody.Wake", 1, func(w walker) { w.anySoft().Wake() }},
	{"SoftBody.SetPose", 1, func(w walker) { w.anySoft().SetPose(w.position(), w.rotation()) }},
	{"SoftBody.MoveBy", 1, func(w walker) { w.anySoft().MoveBy(w.vec(1)) }},
	{"SoftBody.SetVelocity", 1, func(w walker) { w.anySoft().SetVelocity(w.vec(9)) }},
	{"SoftBody.ApplyImpulse", 1, func(w walker) { w.anySoft().ApplyImpulse(w.vec(3)) }},
	{"SoftBody.SetMass", 1, func(w walker) { w.anySoft().SetMass(w.between(0.1, 3)) }},
	{"SoftBody.SetRadius", 1, func(w walker) { w.anySoft().SetRadius(w.between(0.01, 0.1)) }},
	{"SoftBody.SetFriction", 1, func(w walker) { w.anySoft().SetFriction(w.between(0, 1)) }},
	{"SoftBody.SetStiffness", 1, func(w walker) { w.anySoft().SetStiffness(max(w.between(-99, 99), 0), w.between(0, 9), w.between(0, 1)) }},
	{"SoftBody.SetPressure", 1, func(w walker) { w.anySoft().SetPressure(max(w.between(-1.5, 1.5), 0)) }},
	{"SoftBody.SetDamping", 1, func(w walker) {
		soft := w.anySoft()
		internal := max(w.between(-5, 5), 0)
		soft.SetDamping(w.between(0, 2), internal)
	}},
	{"SoftBody.SetGravityScale", 1, func(w walker) { w.anySoft().SetGravityScale(w.between(0, 2)) }},
	{"SoftBody.SetDragScale", 1, func(w walker) { w.anySoft().SetDragScale(w.between(0, 2)) }},
	{"SoftBody.SetSleepSpeed", 1, func(w walker) { w.anySoft().SetSleepSpeed(w.between(0, 2)) }},
	{"SoftBody.SetSelfCollision", 1, func(w walker) { w.anySoft().SetSelfCollision(w.oneIn(2)) }},
	{"SoftBody.SetNoTethers", 1, func(w walker) { w.anySoft().SetNoTethers(w.oneIn(2)) }},
	{"SoftBody.SetNoSleep", 1, func(w walker) { w.anySoft().SetNoSleep(w.oneIn(4)) }},
	{"SoftBody.SetFilter", 1, func(w walker) { w.anySoft().SetFilter(physics3d.Filter{Group: int32(w.rand.Uint32()%3) - 1}) }},
	{"SoftBody.SetUserData", 1, func(w walker) { w.anySoft().SetUserData(w.rand.Uint64()) }},

	{"Particle.SetPosition", 1, func(w walker) { w.anyParticle().SetPosition(w.position()) }},
	{"Particle.SetVelocity", 1, func(w walker) { w.anyParticle().SetVelocity(w.vec(9)) }},
	{"Particle.ApplyImpulse", 1, func(w walker) { w.anyParticle().ApplyImpulse(w.vec(1)) }},
	{"Particle.SetPinned", 2, func(w walker) { w.anyParticle().SetPinned(w.oneIn(2)) }},

	{"World.CreateAnchor", 5, func(w walker) {
		def := physics3d.AnchorDef{SoftBody: w.softID(), Particle: int(w.rand.Uint32() % 6), MaxForce: max(w.between(-40, 20), 0)}
		if !w.oneIn(3) {
			def.Body = w.bodyID()
		}
		_, _ = w.CreateAnchor(def)
	}},
	{"Anchor.Destroy", 1, func(w walker) { w.anyAnchor().Destroy() }},
	{"Anchor.SetTarget", 2, func(w walker) { w.anyAnchor().SetTarget(w.position()) }},
	{"Anchor.SetPoint", 2, func(w walker) { w.anyAnchor().SetPoint(w.vec(1)) }},
	{"Anchor.SetMaxForce", 1, func(w walker) { w.anyAnchor().SetMaxForce(max(w.between(-20, 20), 0)) }},
	{"Anchor.SetUserData", 1, func(w walker) { w.anyAnchor().SetUserData(w.rand.Uint64()) }},
}

// softID mostly spares the rope of [testWorld.layRope], so that it sleeps, and is woken by what changes around it.
func (w walker) softID() physics3d.SoftBodyID {
	id := pickID(w, w.SoftBodies())
	if w.SoftBody(id).UserData() == laidRope && !w.oneIn(40) {
		return physics3d.SoftBodyID{}
	}
	return id
}

// laidRope is the user data of that rope.
const laidRope = 77

func (w walker) anySoft() physics3d.SoftBody { return w.SoftBody(w.softID()) }
func (w walker) anyParticle() physics3d.Particle {
	return w.anySoft().Particle(int(w.rand.Uint32() % 6))
}
func (w walker) anyAnchor() physics3d.Anchor { return w.Anchor(pickID(w, w.Anchors())) }

// layRope puts one on the plane of a walk, away from the bodies, where it soon sleeps.
func (w testWorld) layRope() {
	w.soft(walkRope, physics3d.SoftBodyDef{Position: geom3d.Pos{X: 12, Y: -0.48}, SleepSpeed: physics.Some(1), UserData: laidRope})
}

// addSampleSoftBodies gives the sample world a dead slot of each kind, a pinned rope that is tied to a body, and a ball.
func (w testWorld) addSampleSoftBodies(body physics3d.BodyID) {
	rope, _ := w.soft(walkRope, physics3d.SoftBodyDef{Position: geom3d.Pos{X: 4, Y: 1.8}, Pins: []int{4}})
	doomed, _ := w.soft(walkRope, physics3d.SoftBodyDef{})
	w.soft(walkBall, physics3d.SoftBodyDef{Position: geom3d.Pos{Y: 0.45, Z: 4}, Pressure: 1})
	w.anchor(rope, 0, body)
	w.anchor(doomed, 0, body)
	w.SoftBody(doomed).Destroy()
}

// addCrowdSoftBodies gives the crowd enough particles for the workers to share whole soft bodies.
func (w testWorld) addCrowdSoftBodies() {
	for i := range 3 {
		w.soft(sheet(2, 14), physics3d.SoftBodyDef{Position: geom3d.Pos{X: float64(i), Y: 1.5 + float64(i)/16}, Bending: 0.01, Pins: []int{i}})
	}
}

const crowdParticles = 3 * 14 * 14

var brokenSoftBodies = []brokenStructure{
	{"a soft body with no mesh", "not a soft mesh", func(f forgery) { f.SoftBodies.Rows[0].Digest[0]++ }},
	{"a soft body made of a hull", "not a soft mesh", func(f forgery) { f.SoftBodies.Rows[0].Digest = f.shape(sampleHull).Digest }},
	{"a soft body short of a particle", "its mesh has 5", func(f forgery) { f.SoftBodies.Rows[0].Count-- }},
	{"particles past the table", "reach past", func(f forgery) { f.SoftBodies.Rows[2].First = math.MaxInt32 }},
	{"two soft bodies on one row", "belongs to soft body 0", func(f forgery) { f.SoftBodies.Rows[2].First-- }},
	{"a particle of no soft body", "is not live", func(f forgery) {
		f.Particles.Add(f.Particles.Rows[0])
		f.Particles.Rows[17].SoftBody = 1
	}},
	{"a particle too many", "not among the rows", func(f forgery) { f.Particles.Add(f.Particles.Rows[0]) }},
	{"a particle out of bounds", "outside its soft body's bounds", func(f forgery) { f.Particles.Rows[1].Position.Y += 9 }},
	{"a pin that moves", "has a velocity", func(f forgery) { f.Particles.Rows[4].Velocity.X = 1 }},
	{"a soft sleeper that moves", "asleep, and moving", func(f forgery) { f.SoftBodies.Rows[0].Asleep = true }},
	{"a soft body with no mass", "mass 0 is below", func(f forgery) { f.SoftBodies.Rows[0].Mass = 0 }},
	{"a rope under pressure", "closed cloth", func(f forgery) { f.SoftBodies.Rows[0].Pressure = 1 }},
	{"a live soft body in the free list", "SoftBodies", func(f forgery) { f.FreeSoftBodies.Row.Head = 1 }},
	{"a live anchor in the free list", "Anchors", func(f forgery) { f.FreeAnchors.Row.Head = 1 }},
	{"an anchor on no soft body", "its soft body, 1, is not live", func(f forgery) { f.Anchors.Rows[0].SoftBody = 1 }},
	{"an anchor on no particle", "no particle 5", func(f forgery) { f.Anchors.Rows[0].Particle = 5 }},
	{"an anchor on no body", "its body, 98, is not live", func(f forgery) { f.Anchors.Rows[0].Body = 99 }},
	{"an anchor with a body and a target", "no target", func(f forgery) { f.Anchors.Rows[0].Target.X = 1 }},
}

var extremeSoftMeshes = []geom3d.SoftMesh{
	walkRope, walkBall, must(geom3d.NewSoftBall(farthest, 1)), must(geom3d.NewSoftBall(0.001, 1)), sheet(farthest, 3), sheet(1e-5, 3),
	must(geom3d.NewRope(geom3d.Vec{X: -farthest}, geom3d.Vec{X: farthest}, 4)),
	must(geom3d.NewNet([]geom3d.Vec{{}, {}, {X: 1e-30}, {Y: 1}}, []uint32{0, 1, 1, 2, 2, 3})),
	must(geom3d.NewLattice(geom3d.Vec{X: farthest, Y: farthest, Z: farthest}, 2, 2, 2)),
	must(geom3d.NewLattice(geom3d.Vec{X: 0.001, Y: 0.001, Z: 0.001}, 2, 2, 2)),
	must(geom3d.NewLattice(geom3d.Vec{X: farthest, Y: 1e-9, Z: 1}, 2, 2, 2)),
}

// addSoftBodies adds two, each with an anchor or two on some of the bodies.
func (c extremeBuilder) addSoftBodies(bodies []physics3d.BodyID) {
	stiffness := func() float32 { return c.oneOf(0, 0, 1e-45, 1, physics.MaxForce) }
	for range 2 {
		mesh := anyOf(c.walker, extremeSoftMeshes)
		def := physics3d.SoftBodyDef{
			Position: c.position(), Rotation: c.rotation(), Velocity: c.vec(physics.MaxSpeed), Pins: anyOf(c.walker, [][]int{nil, {0}, {0, 3}}),
			Mass: physics.Some(c.oneOf(physics.MinMass, 1, physics.MaxMass)), Radius: physics.Some(c.oneOf(physics.MinRadius, farthest)),
			Friction: physics.Some(c.oneOf(0, physics.MaxCoefficient)), Stiffness: stiffness(), Shear: stiffness(), Bending: stiffness(),
			Damping: physics.Some(c.oneOf(0, physics.MaxRate)), LinearDamping: c.oneOf(0, 0, physics.MaxRate), SelfCollision: c.oneIn(2),
			GravityScale: physics.Some(c.signed(physics.MaxGravityScale)), DragScale: physics.Some(c.oneOf(0, 1e-45, physics.MaxCoefficient)),
		}
		if mesh.Closed() && mesh.Kind() == geom3d.ClothMesh {
			def.Pressure = c.oneOf(0, 1e-45, 1, physics.MaxCoefficient)
		}
		id, soft := c.soft(mesh, def)
		for particle := 1; particle < 3; particle++ {
			// An anchor starts where its particle is, which must be within reach of the body.
			body, position := anyOf(c.walker, append(slices.Clone(bodies), physics3d.BodyID{})), soft.Particle(particle).Position()
			soft.Particle(particle).SetPosition(c.Body(body).Position())
			anchor := c.anchor(id, particle, body)
			soft.Particle(particle).SetPosition(position)
			anchor.SetMaxForce(stiffness())
			if c.Body(body).Valid() {
				anchor.SetPoint(c.vec(farthest))
			} else {
				anchor.SetTarget(c.position())
			}
		}
	}
}

// softCalls returns the calls on a ball that touches the first crate, on one of its particles, and on both kinds of anchor.
func (w apiWorld) softCalls() (calls []apiCall) {
	id, ball := w.soft(walkBall, physics3d.SoftBodyDef{Position: geom3d.Pos{X: -0.9, Y: 0.5}})
	calls = append(calls, w.callsOn("SoftBody", reflect.ValueOf(ball))...)
	calls = append(calls, w.callsOn("Particle", reflect.ValueOf(ball.Particle(2)))...)
	onWorld := w.callsOn("Anchor", reflect.ValueOf(w.anchor(id, 0, physics3d.BodyID{})))
	onBody := w.callsOn("Anchor", reflect.ValueOf(w.anchor(id, 1, w.crates[0])))
	calls = append(calls, slices.DeleteFunc(onWorld, func(c apiCall) bool { return c.name == "Anchor.SetPoint" })...)
	return append(calls, slices.DeleteFunc(onBody, func(c apiCall) bool { return c.name == "Anchor.SetTarget" })...)
}

// readSoftBodies returns a number that follows from what the soft bodies and the anchors answer.
func readSoftBodies(w *physics3d.World) (count int) {
	for id := range w.SoftBodies() {
		soft := w.SoftBody(id)
		hit, _ := w.CastRaySoft(soft.Center().Add(yAxis), geom3d.Vec{X: 0.1, Y: -3}, physics3d.Filter{})
		if soft.Volume() > soft.Particle(0).Mass() || soft.Velocity().Y > 0 {
			count += 1 + hit.Face
		}
	}
	for id := range w.Anchors() {
		if w.Anchor(id).Target().Y > 1 {
			count++
		}
	}
	return count
}

func TestTheWalksReachSoftBodiesThatSleepAndAnchorsThatPull(t *testing.T) {
	var sleepers, pulls int
	for _, seed := range []uint64{0, 1, 3, 6} {
		w := startWalk(t, seed)
		for range 200 {
			w.frames(1)
			sleepers += w.Counters().SoftBodies - w.Counters().AwakeSoftBodies
			for id := range w.Anchors() {
				if anchor := w.Anchor(id); w.Body(anchor.Body()).Type() == physics3d.Dynamic && anchor.Force().Len() > 0 {
					pulls++
				}
			}
		}
	}
	if sleepers < 10 || pulls < 100 {
		t.Errorf("only %d sleepers and %d pulls", sleepers, pulls)
	}
}

func TestStaleSoftBodiesParticlesAndAnchorsAnswerZeroAndRefuseEveryChange(t *testing.T) {
	w := softWorld(t, gravity)
	build := func() (physics3d.SoftBody, physics3d.Anchor) {
		id, rope := w.soft(walkRope, physics3d.SoftBodyDef{})
		return rope, w.anchor(id, 0, physics3d.BodyID{})
	}
	rope, anchor := build()
	rope.Destroy()
	tenant, _ := build()
	hash := w.Hash()
	for _, handle := range []any{rope, anchor, rope.Particle(0), tenant.Particle(5), tenant.Particle(-1)} {
		for method, bound := range reflect.ValueOf(handle).Methods() {
			var args []reflect.Value
			for parameter := range bound.Type().Ins() {
				args = append(args, reflect.Zero(parameter))
			}
			misuses := w.Counters().Misuses
			results := bound.Call(args)
			for _, result := range results {
				if !result.IsZero() && result.Type() != reflect.TypeFor[physics3d.Particle]() {
					t.Errorf("%T.%s answers %v", handle, method.Name, result)
				}
			}
			if isSetter := len(results) == 0; isSetter != (w.Counters().Misuses == misuses+1) || w.Hash() != hash {
				t.Errorf("%T.%s changed the world, or counted wrong", handle, method.Name)
			}
		}
	}
}

func TestThePageOnSoftBodiesGivesTheirBytes(t *testing.T) {
	page := string(must(os.ReadFile("../../docs/3d/soft-bodies.md")))
	w := softWorld(t, gravity)
	grownBy := func(add func()) int {
		before := w.SnapshotSize()
		add()
		return w.SnapshotSize() - before
	}
	rope, _ := w.soft(walkRope, physics3d.SoftBodyDef{})
	w.soft(walkBall, physics3d.SoftBodyDef{})
	ofFive := grownBy(func() { w.soft(walkRope, physics3d.SoftBodyDef{}) })
	ofTwelve := grownBy(func() { w.soft(walkBall, physics3d.SoftBodyDef{}) })
	particle := (ofTwelve - ofFive) / 7
	anchor := grownBy(func() { w.anchor(rope, 0, physics3d.BodyID{}) })
	for object, bytes := range map[string]int{"a particle": particle, "a soft body": ofFive - 5*particle, "an anchor": anchor} {
		if row := fmt.Sprintf("| %s | %d |", object, bytes); !strings.Contains(page, row) {
			t.Errorf("docs/3d/soft-bodies.md lacks this row:\n%s", row)
		}
	}
}
