package physics3d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestNothingFastPassesThroughAMesh(t *testing.T) {
	ground := gridMesh(60, 2, level)
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom3d.Vec { return geom3d.Vec{X: r.Float32() - 0.5, Y: r.Float32() - 0.5, Z: r.Float32() - 0.5} }
	for name, shape := range map[string]geom3d.Shape{"plate": geom3d.Box(0.5, 0.01, 0.5), "pellet": geom3d.Sphere{Radius: 0.01}} {
		for try := range 40 {
			w := onEarth(t)
			w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{})
			def := dynamicAt(0, float64(3+5*r.Float32()), 0)
			def.Rotation = geom3d.AxisAngle(random(), 7*r.Float32())
			def.Velocity = random().Scale(0.1).Sub(yAxis).Unit().Scale(300)
			def.Spin = random().Scale(200)
			body := w.Body(w.add(def, shape, physics3d.ShapeDef{}))
			for step := range 20 {
				w.run(1)
				if at := body.Position(); at.Y < 0 && max(at.X, -at.X, at.Z, -at.Z) < 59 {
					t.Fatalf("%s %d is at %v after step %d", name, try, at, step+1)
				}
			}
		}
	}
}

func TestOnlyABulletStopsAtABodyThatMoves(t *testing.T) {
	for _, isBullet := range []bool{false, true} {
		w := inSpace(t)
		w.add(dynamicAt(7, 0, 0), geom3d.Box(0.05, 2, 2), physics3d.ShapeDef{})
		def := dynamicAt(0, 0, 0)
		def.Velocity = xAxis.Scale(300)
		def.Bullet = isBullet
		pellet := w.Body(w.add(def, geom3d.Sphere{Radius: 0.05}, physics3d.ShapeDef{}))
		w.run(5)
		if passed := pellet.Position().X > 8; passed == isBullet {
			t.Errorf("as a bullet: %v, it ends at %v", isBullet, pellet.Position())
		}
	}
}

func TestShapesSlideOverSeamsWithoutABump(t *testing.T) {
	grounds := map[string]func(w testWorld){
		"boxes": func(w testWorld) {
			for x := range 14 {
				for z := range 4 {
					w.add(staticAt(float64(x)-1, -0.5, float64(z)-1), unitCube, slippery)
				}
			}
		},
		"a mesh": func(w testWorld) { w.add(physics3d.BodyDef{}, gridMesh(60, 0.5, level), slippery) },
		"a height field": func(w testWorld) {
			w.add(staticAt(-5, 0, -5), must(geom3d.NewHeightField(make([]float32, 41*41), 41, 0.5)), slippery)
		},
	}
	shapes := map[string]geom3d.Shape{
		"a box": geom3d.Box(0.4, 0.4, 0.4), "a ball": geom3d.Sphere{Radius: 0.4},
		"a capsule": geom3d.Capsule{A: geom3d.Vec{X: -0.3}, B: geom3d.Vec{X: 0.3}, Radius: 0.4},
	}
	for groundName, build := range grounds {
		for name, shape := range shapes {
			t.Run(name+" over "+groundName, func(t *testing.T) {
				for _, speed := range []float32{1, 5, 20} {
					w := onEarth(t)
					build(w)
					def := dynamicAt(0, 0.4, 0)
					def.Rotation = geom3d.AxisAngle(yAxis, speed-1)
					body := w.Body(w.add(def, shape, slippery))
					w.run(20)
					body.SetVelocity(geom3d.Vec{X: 1, Z: 0.1}.Unit().Scale(speed))
					hop := 0.0
					for range int(min(10/speed, 4) / dt) {
						w.run(1)
						hop = max(hop, body.Position().Y-0.4)
					}
					near(t, "the share of its speed that it keeps", body.Velocity().Len()/speed, 1, 0.01)
					near(t, "its highest hop", hop, 0, 0.01)
				}
			})
		}
	}
}

func TestTheFastEndOfALongBodyIsStopped(t *testing.T) {
	for phase := range 10 {
		w := inSpace(t)
		floor := w.Body(w.add(physics3d.BodyDef{}, gridMesh(40, 1, level), physics3d.ShapeDef{}))
		def := dynamicAt(0, 2+0.05*float64(phase), 0)
		def.Spin = zAxis.Scale(-6)
		id := w.add(def, unitCube, physics3d.ShapeDef{})
		tip := geom3d.Sphere{Center: xAxis.Scale(5), Radius: 0.05}
		must(w.CreateShape(id, tip, physics3d.ShapeDef{}))
		for range 10 {
			w.run(1)
			if at := floor.Pose().ToLocal(w.Body(id).Pose().ToWorld(tip.Center)); at.Y < 0 {
				t.Fatalf("in phase %d its tip is at %v", phase, at)
			}
		}
	}
}

func TestABodyThatLandsAtTheEndOfATileIsNotStoppedByTheNext(t *testing.T) {
	w := onEarth(t)
	for x := range 30 {
		w.add(staticAt(float64(x), -0.5, 0), geom3d.Box(0.5, 0.5, 2), slippery)
		w.add(staticAt(float64(x), 0, 10), gridMesh(2, 0.5, level), slippery)
	}
	for _, shape := range []geom3d.Shape{geom3d.Sphere{Radius: 0.5}, geom3d.Sphere{Radius: 0.05}, geom3d.Box(0.25, 0.25, 0.25)} {
		for _, velocity := range []geom3d.Vec{{X: 20, Y: -5}, {X: 60, Y: -20}} {
			for phase := range 400 {
				def := dynamicAt(float64(phase%200)/200, 1+float64(phase%16)/48, float64(phase/200*10))
				def.Velocity = velocity
				body := w.Body(w.add(def, shape, slippery))
				for step := range 18 {
					before := body.Position().X
					w.run(1)
					if share := (body.Position().X - before) / (float64(velocity.X) * dt); share < 0.8 {
						t.Errorf("%+v from %v at %v covers %.2f of its way in step %d", shape, def.Position, velocity, share, step)
						break
					}
				}
				body.Destroy()
			}
		}
	}
}

func TestAChainThatLandsFastStaysTogether(t *testing.T) {
	const links, half = 12, 0.15
	link := geom3d.Capsule{A: xAxis.Scale(-0.1), B: xAxis.Scale(0.1), Radius: 0.05}
	for _, tilt := range []float32{0, 0.1, 0.4, 0.8} {
		var widest float32
		var highest float64
		for phase := range 8 {
			w := onEarth(t)
			w.floor(physics3d.ShapeDef{})
			rotation := geom3d.AxisAngle(zAxis, tilt)
			var chain []physics3d.BodyID
			for i := range links {
				def := dynamicAt(0, 0.5+0.021*float64(phase), 0)
				def.Position = def.Position.Add(rotation.Apply(xAxis.Scale(2 * half * float32(i))))
				def.Rotation = rotation
				def.Velocity = yAxis.Scale(-10)
				chain = append(chain, w.add(def, link, physics3d.ShapeDef{}))
				if i > 0 {
					must(w.CreateJoint(physics3d.SphericalDef{A: chain[i-1], B: chain[i], AnchorA: xAxis.Scale(half), AnchorB: xAxis.Scale(-half)}))
				}
			}
			for range 30 {
				w.run(1)
				for i := 1; i < links; i++ {
					end, start := w.Body(chain[i-1]).Pose().ToWorld(xAxis.Scale(half)), w.Body(chain[i]).Pose().ToWorld(xAxis.Scale(-half))
					widest = max(widest, start.Sub(end).Len())
				}
			}
			highest = max(highest, w.Body(chain[links-1]).Position().Y)
		}
		near(t, "the widest gap at a joint", widest, 0, 0.04)
		near(t, "the height of its last link", highest, 0, 1)
	}
}

func TestAStopHoldsBackOnlyWhatAJointHolds(t *testing.T) {
	const speed, height, give = 30, 0.2, 0.025
	// firstFall returns how far a chassis falls in the step in which the ball that is joined to it is stopped.
	firstFall := func(join func(chassis, ball physics3d.BodyID) physics3d.JointDef) float64 {
		w := inSpace(t)
		w.floor(physics3d.ShapeDef{})
		def := dynamicAt(0, 0.1+height, 0)
		def.Velocity = yAxis.Scale(-speed)
		ball := w.add(def, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{})
		def.Position.Y += 2
		chassis := w.add(def, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{})
		must(w.CreateJoint(join(chassis, ball)))
		w.run(1)
		return def.Position.Y - w.Body(chassis).Position().Y
	}
	anchor := yAxis.Scale(-2)
	for name, c := range map[string]struct {
		axis, axle geom3d.Vec
		want       float64
	}{
		"along its travel":       {yAxis, zAxis, speed * dt},
		"along the wheel's axle": {xAxis, yAxis, height + give},
		"across both lines":      {xAxis, zAxis, height + give},
	} {
		near(t, "the fall on a wheel "+name, firstFall(func(chassis, ball physics3d.BodyID) physics3d.JointDef {
			return physics3d.WheelDef{A: chassis, B: ball, AnchorA: anchor, Axis: c.axis, Axle: c.axle}
		}), c.want, 0.01)
		near(t, "the fall on a slider "+name, firstFall(func(chassis, ball physics3d.BodyID) physics3d.JointDef {
			return physics3d.PrismaticDef{A: chassis, B: ball, AnchorA: anchor, Axis: c.axis}
		}), c.want, 0.01)
	}
}
