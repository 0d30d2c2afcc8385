package physics_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// sampleWorld builds a small world with rows in every table, and dead slots. Body 0 is
// the floor, 1 and 2 are a stack, and 3 is tied to the stack by joint 0. Shape 5 is a link of a chain.
func sampleWorld(t testing.TB) testWorld {
	w := newTestWorld(t, physics.WorldDef{
		Gravity:  gravity,
		Capacity: physics.Capacity{Bodies: 12, Shapes: 16, Contacts: 24, Joints: 4, Chains: 2, Particles: 8, Volumes: 2, GameBytes: 64},
	})
	floor := w.floor()
	w.crate(0, 0.5)
	top := w.crate(0, 1.5)
	ball := w.add(dynamicAt(3, 0.3), geom.Circle{Radius: 0.3}, physics.ShapeDef{Restitution: 0.5})
	w.joint(physics.DistanceDef{A: top, B: ball})
	w.joint(physics.MouseDef{Body: ball, Target: geom.Pos{X: 3}})
	w.add(staticAt(3, 0), geom.Circle{Radius: 1}, physics.ShapeDef{Sensor: true})
	w.chain(physics.ChainDef{Points: []geom.Vec{{X: -9, Y: 1}, {X: -8}, {X: -7, Y: 1}}})
	destroyed := []physics.BodyID{w.crate(6, 0.5), w.crate(8, 0.5)}
	w.crate(10, 0.5)
	w.character(physics.CharacterDef{Position: geom.Pos{X: -3}})
	overhead := geom.Circle{Center: w.Body(floor).Pose().ToLocal(geom.Pos{X: -3, Y: 1.9}), Radius: 0.2}
	w.check(errorOf(w.CreateShape(floor, overhead, physics.ShapeDef{}))) // makes a crush event
	w.Body(ball).SetVelocity(geom.Vec{Y: -2})                            // makes a hit event
	w.joint(physics.WeldDef{A: destroyed[0], B: destroyed[1], AnchorA: geom.Vec{X: 2}, BreakForce: 1})
	w.Body(destroyed[1]).ApplyForce(geom.Vec{X: 50}) // makes a break event
	w.fill(geom.Box(0.14, 0.1), physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{X: -1, Y: 0.1}})
	w.particle(physics.ParticleDef{Position: geom.Pos{X: -0.55, Y: 0.05}, Lifetime: 9})
	w.volume(physics.VolumeDef{Bounds: boundsOf(9, 0, 11, 0.4)})
	game, err := physics.GameOf[walkState](w.World)
	w.check(errors.Join(err, w.SetGameData([]byte("data"))))
	state := walkState{Frames: 7, Last: top}
	state.Recent.Append(top)
	game.Set(state)
	w.run(1)
	for _, id := range destroyed {
		w.Body(id).Destroy()
	}
	return w
}

// walkedSamples returns the sample world as it is built, and after walks of four lengths.
func walkedSamples(t testing.TB) (all []physics.AnyWorld) {
	for seed := range uint64(5) {
		w := walker{testWorld: sampleWorld(t), seed: seed}
		w.frames(15 * int(seed))
		all = append(all, w.World)
	}
	return all
}

// buildCrowd fills a world with enough of everything for the workers to share each stage of a step.
func buildCrowd(w testWorld) {
	previous := w.floor()
	for i := range 2400 {
		row, column := i/120, i%120
		def := dynamicAt(float64(column*45)/100, float64(30+row*45)/100)
		def.Velocity.X = float32(i%7*4 - 12)
		def.Bullet = i%97 == 0
		shapes := []geom.Shape{geom.Box(0.2, 0.2), geom.Circle{Radius: 0.2}, geom.Box(0.1, 0.1).Rounded(0.1)}
		id := w.add(def, shapes[i%3], physics.ShapeDef{Restitution: float32(i%2) / 4})
		if i%4 != 0 && column != 0 {
			w.joint(physics.RevoluteDef{A: previous, B: id, AnchorA: geom.Vec{X: 0.45}, Limit: i%2 == 0, Lower: -1, Upper: 1})
		}
		previous = id
	}
}

// readEverything uses every kind of getter and query, and returns a sum of what they give. It works in
// the caller's buffers, so that it need not allocate.
func readEverything(w testWorld, buf []byte, shapes []physics.ShapeID, contacts []physics.Contact) (sum int) {
	n, _ := w.Snapshot(buf)
	_, _ = w.CastRay(geom.Pos{X: 3, Y: 12}, geom.Vec{X: 1, Y: -20}, physics.Filter{})
	sum = n + int(w.Hash()&1) + w.Counters().Touching + len(w.OverlapPoint(geom.Pos{X: 1, Y: 1}, physics.Filter{}, shapes))
	sum += len(w.OverlapBounds(geom.Bounds{}.Grow(2), physics.Filter{}, shapes))
	for id := range w.Bodies() {
		for shape := range w.Body(id).Shapes() {
			sum += w.Shape(shape).Geometry().Count + len(w.Body(id).Contacts(contacts))
		}
	}
	var hits [64]physics.CastHit
	var joints [8]physics.JointID
	probe := geom.Box(0.2, 0.3)
	at := geom.Pose{Position: geom.Pos{X: 1, Y: 12}}
	_, _ = w.CastShape(probe, at, geom.Vec{Y: -20}, physics.Filter{})
	_, _ = w.ClosestPoint(geom.Pos{Y: 3}, 2, physics.Filter{})
	sum += len(w.CastShapeAll(probe, at, geom.Vec{Y: -4}, physics.Filter{}, hits[:0])) + len(w.OverlapShape(probe, geom.Pose{}, physics.Filter{}, shapes))
	sum += len(w.CastRayAll(at.Position, geom.Vec{Y: -20}, physics.Filter{}, hits[:0]))
	for e := range w.BodyMoves() {
		sum += len(w.Body(e.Body).Joints(joints[:0]))
	}
	for id := range w.Characters() {
		c := w.Character(id)
		if _, found := c.Touching(physics.WallSide); found || c.Fits(c.Height()+1) {
			sum += c.Shape().Index()
		}
	}
	for range w.CharacterTouchBegins() {
		sum++
	}
	for range w.CharacterCrushes() {
		sum++
	}
	for range w.ContactHits() {
		sum++
	}
	for range w.ContactBegins() {
		sum++
	}
	return sum
}
