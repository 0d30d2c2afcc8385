package physics3d_test

import (
	"iter"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// meshRoom returns a cube of twelve triangles that face inward.
func meshRoom(half float32) geom3d.Mesh {
	var corners []geom3d.Vec
	for i := range 8 {
		corners = append(corners, geom3d.Vec{X: float32(i&1*2 - 1), Y: float32(i&2 - 1), Z: float32(i&4/2 - 1)}.Scale(half))
	}
	return must(geom3d.NewMesh(corners, []uint32{
		0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7,
		0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6,
		0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
	}))
}

func TestAFastBodyOfAnyKindStaysInARoomOfTriangles(t *testing.T) {
	for kind := range 16 {
		c := clutter{inSpace(t), rand.New(rand.NewPCG(3, uint64(kind))), geom3d.Pos{}}
		c.add(physics3d.BodyDef{}, meshRoom(4), physics3d.ShapeDef{})
		body := c.Body(c.add(dynamicAt(0, 0, 0), c.shape(kind%4), physics3d.ShapeDef{Restitution: float32(kind / 4 % 2)}))
		body.SetBullet(kind >= 8)
		for step := range 300 {
			if step%10 == 0 {
				body.SetVelocity(c.vector(200))
				body.SetSpin(c.vector(30))
			}
			c.run(1)
			if !(geom3d.Bounds{}).Grow(4).ContainsPoint(body.Center()) {
				t.Fatalf("body %d has left the room in step %d, for %v", kind, step, body.Center())
			}
		}
	}
}

func TestABulletDoesNotPassThroughAKinematicMeshThatIsComingAtIt(t *testing.T) {
	for _, speed := range []float32{20, 100, 300} {
		w := inSpace(t)
		wall := w.Body(w.add(physics3d.BodyDef{Type: physics3d.Kinematic, Velocity: yAxis.Scale(speed)}, gridMesh(2, 2, level), physics3d.ShapeDef{}))
		def := dynamicAt(0.3, 12.3, 0.1)
		def.Bullet = true
		def.Velocity = yAxis.Scale(-100)
		bullet := w.Body(w.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{}))
		w.run(20)
		if bullet.Position().Y < wall.Position().Y {
			t.Errorf("at %v m/s the wall is at %v, and the bullet at %v", speed, wall.Position(), bullet.Position())
		}
	}
}

func TestABodyWithAllItsLocksIsAsHardAsAWall(t *testing.T) {
	w := onEarth(t)
	def := dynamicAt(0, 0, 0)
	def.LockX, def.LockY, def.LockZ, def.FixedRotation = true, true, true, true
	shelf := w.Body(w.add(def, unitCube, physics3d.ShapeDef{Density: physics.Some(0.001)}))
	load := w.Body(w.add(dynamicAt(0.2, 2, 0.1), unitCube, physics3d.ShapeDef{Density: physics.Some(1000)}))
	w.run(90)
	expectPlace(t, "the shelf", shelf.Position(), geom3d.Pos{}, 0)
	expectPlace(t, "its load", load.Position(), geom3d.Pos{X: 0.2, Y: 1, Z: 0.1}, 0.02)
}

func TestAStepHoldsSpeedAndSpinToTheirLimitsAndKeepsTheirDirections(t *testing.T) {
	w := inSpace(t)
	body := w.Body(w.crate(0, 0, 0))
	direction := geom3d.Vec{X: 1, Y: -2, Z: 2}.Unit()
	body.SetVelocity(direction.Scale(1e4))
	body.SetSpin(direction.Scale(1e4))
	w.run(1)
	expectVec(t, "the velocity", body.Velocity(), direction.Scale(400), 0.01)
	expectVec(t, "the spin", body.Spin(), direction.Scale(math.Pi/4/(dt/4)), 0.01)
}

// stir makes one random change to a body of a crowd.
func (c clutter) stir(body physics3d.BodyID) {
	b, shape := c.Body(body), c.Shape(c.soleShape(body))
	switch c.dice.IntN(8) {
	case 0:
		b.SetPose(c.origin.Add(c.vector(2)), c.rotation())
	case 1:
		b.SetEnabled(!b.Enabled())
	case 2:
		shape.SetSensor(!shape.Sensor() && c.dice.IntN(2) == 0)
	case 3:
		shape.SetGeometry(c.shape(c.dice.IntN(4)))
	case 4:
		shape.SetFilter(physics3d.Filter{Category: 1 + c.dice.Uint64N(3)})
	default:
		b.SetVelocity(c.vector(40))
	}
}

func TestInACrowdNoOverlapIsMissedAndEveryBeginGetsOneEnd(t *testing.T) {
	c := clutter{onEarth(t), rand.New(rand.NewPCG(5, 6)), geom3d.Pos{}}
	c.add(physics3d.BodyDef{}, meshRoom(4), physics3d.ShapeDef{})
	var crowd []physics3d.BodyID
	for i := range 20 {
		def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: c.origin.Add(c.vector(2.5))}
		crowd = append(crowd, c.add(def, c.shape(i%4), physics3d.ShapeDef{}))
	}

	type pair [2]physics3d.ShapeID
	touching := map[pair]bool{}
	begins := 0
	follow := func(events iter.Seq[physics3d.TouchEvent], begin bool) {
		for e := range events {
			if touching[pair{e.ShapeA, e.ShapeB}] == begin {
				t.Fatalf("step %d has a second begin or end of %+v", c.StepCount(), e)
			}
			touching[pair{e.ShapeA, e.ShapeB}] = begin
			touching[pair{e.ShapeB, e.ShapeA}] = begin
			if begin {
				begins++
			}
		}
	}
	step := func() {
		c.run(1)
		follow(c.ContactEnds(), false)
		follow(c.SensorEnds(), false)
		follow(c.ContactBegins(), true)
		follow(c.SensorBegins(), true)
	}

	for range 400 {
		c.stir(crowd[c.dice.IntN(len(crowd))])
		// Touches are found at the start of a step, so they are those of the poses before it.
		var overlapping []pair
		for _, body := range crowd {
			shape := c.Shape(c.soleShape(body))
			for _, other := range c.OverlapShape(shape.Geometry(), c.Body(body).Pose(), anyShape, nil) {
				isOfCrowd := other.Index() > 0
				if isOfCrowd && other != c.soleShape(body) && c.Body(body).Enabled() && !shape.Sensor() {
					overlapping = append(overlapping, pair{c.soleShape(body), other})
				}
			}
		}
		step()
		for _, p := range overlapping {
			if !touching[p] {
				t.Fatalf("step %d misses that %v overlap", c.StepCount(), p)
			}
		}
	}
	for body := range c.Bodies() {
		c.Body(body).Destroy()
	}
	step()
	for p, stillTouch := range touching {
		if stillTouch {
			t.Errorf("%v never ended", p)
		}
	}
	if begins < 200 {
		t.Errorf("there were only %d begins", begins)
	}
}

func TestNoArgumentInRangeGivesAQueryAnAnswerThatIsNotFinite(t *testing.T) {
	inClutter(t, func(c clutter) {
		c.add(physics3d.BodyDef{Position: c.origin.Add(yAxis.Scale(-9))}, geom3d.Plane{}, physics3d.ShapeDef{})
		sizes := []float32{0, 1e-40, 1e-20, 1e-3, 1, 1e5, physics.MaxReach}
		extreme := func() geom3d.Vec {
			pick := func() float32 { return sizes[c.dice.IntN(len(sizes))] * float32(1-2*c.dice.IntN(2)) }
			return geom3d.Vec{X: pick(), Y: pick(), Z: pick()}
		}
		probes := []geom3d.Shape{
			geom3d.Sphere{Radius: 0.005}, geom3d.Sphere{Radius: 1e5}, geom3d.Box(1e5, geom3d.MinHalfSize, 1e5),
			geom3d.Capsule{A: xAxis.Scale(-1e5), B: yAxis.Scale(1e5), Radius: 0.005}, c.shape(3),
		}
		for i := range 1000 {
			by := extreme()
			from := geom3d.Pose{Position: c.place().Add(by.Scale(-float32(i%3) / 2)), Rotation: c.rotation()}
			if i%50 == 0 {
				from.Position.Y = math.MaxFloat64
			}
			hits := c.CastRayAll(from.Position, by, anyShape, nil)
			hits = c.CastShapeAll(probes[i%len(probes)], from, by, anyShape, hits)
			for _, hit := range hits {
				isUnit := math.Abs(float64(hit.Normal.Len())-1) < 1e-3
				if !isUnit || !(hit.Fraction >= 0 && hit.Fraction <= 1) || !(hit.Point.Sub(c.origin).Len() < 2*physics.MaxReach) {
					t.Fatalf("a cast of %v from %v by %v gives %+v", probes[i%len(probes)], from, by, hit)
				}
			}
			nearest, found := c.ClosestPoint(from.Position, float32(math.Inf(1)), anyShape)
			isInside := nearest.Distance == 0 && nearest.Point == from.Position
			isOutside := nearest.Distance > 0 && nearest.Distance < 2*physics.MaxReach && nearest.Point.Sub(c.origin).Len() < 2*physics.MaxReach
			if found && !isInside && !isOutside {
				t.Fatalf("the nearest point to %v is %+v", from.Position, nearest)
			}
		}
	})
}
