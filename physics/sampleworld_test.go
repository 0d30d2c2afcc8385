package physics_test

import (
	"errors"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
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

// smallWalks returns the sampler, and what some random calls make of it.
func smallWalks(t testing.TB) (all []lab) {
	for seed := range uint64(5) {
		w := walker{lab: sampler(t), seed: seed}
		w.frames(15 * int(seed))
		all = append(all, w.lab)
	}
	return all
}

// crowd fills a world with enough of everything for each stage to be shared out.
func crowd(l lab) {
	previous := l.floor()
	for i := range 2400 {
		def := dynamicAt(float64(i%120*45)/100, float64(30+i/120*45)/100)
		def.Velocity.X, def.Bullet = float32(i%7*4-12), i%97 == 0
		shapes := []geom.Shape{geom.Box(0.2, 0.2), geom.Circle{Radius: 0.2}, geom.Box(0.1, 0.1).Rounded(0.1)}
		id := l.add(def, shapes[i%3], physics.ShapeDef{Restitution: float32(i%2) / 4})
		if i%4 != 0 && i%120 != 0 {
			l.joint(physics.RevoluteDef{A: previous, B: id, AnchorA: geom.Vec{X: 0.45}, Limit: i%2 == 0, Lower: -1, Upper: 1})
		}
		previous = id
	}
}

// read uses every kind of getter and query.
func read(l lab, buf []byte, shapes []physics.ShapeID, contacts []physics.Contact) (sum int) {
	n, _ := l.Snapshot(buf)
	_, _ = l.CastRay(geom.Pos{X: 3, Y: 12}, geom.Vec{X: 1, Y: -20}, physics.Filter{})
	sum = n + int(l.Hash()&1) + l.Counters().Touching + len(l.OverlapPoint(geom.Pos{X: 1, Y: 1}, physics.Filter{}, shapes))
	sum += len(l.OverlapBounds(geom.Bounds{}.Grow(2), physics.Filter{}, shapes))
	for id := range l.Bodies() {
		for shape := range l.Body(id).Shapes() {
			sum += l.Shape(shape).Geometry().Count + len(l.Body(id).Contacts(contacts))
		}
	}
	var hits [64]physics.CastHit
	var joints [8]physics.JointID
	probe, at := geom.Box(0.2, 0.3), geom.Pose{Position: geom.Pos{X: 1, Y: 12}}
	_, _ = l.CastShape(probe, at, geom.Vec{Y: -20}, physics.Filter{})
	_, _ = l.ClosestPoint(geom.Pos{Y: 3}, 2, physics.Filter{})
	sum += len(l.CastShapeAll(probe, at, geom.Vec{Y: -4}, physics.Filter{}, hits[:0])) + len(l.OverlapShape(probe, geom.Pose{}, physics.Filter{}, shapes))
	sum += len(l.CastRayAll(at.Position, geom.Vec{Y: -20}, physics.Filter{}, hits[:0]))
	for e := range l.BodyMoves() {
		sum += len(l.Body(e.Body).Joints(joints[:0]))
	}
	for range l.ContactHits() {
		sum++
	}
	for range l.ContactBegins() {
		sum++
	}
	return sum
}
