package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAFastBodyStaysInARoomWithThinWalls(t *testing.T) {
	corners := []geom.Vec{{X: -3, Y: -3}, {X: 3, Y: -3}, {X: 3, Y: 3}, {X: -3, Y: 3}}
	rooms := map[string]func(testWorld){
		"boxes": func(w testWorld) {
			for i := range 4 {
				w.add(physics.BodyDef{Angle: float32(i) * math.Pi / 2}, geom.Box(3.1, 0.05).At(geom.Vec{Y: 3.05}, 0), physics.ShapeDef{})
			}
		},
		"segments": func(w testWorld) {
			for i := range 4 {
				w.add(physics.BodyDef{}, geom.Segment{A: corners[i], B: corners[(i+1)%4]}, physics.ShapeDef{})
			}
		},
		"a loop": func(w testWorld) { w.chain(physics.ChainDef{Points: corners, Loop: true}) },
	}
	shapes := []geom.Shape{
		geom.Circle{Radius: 0.05}, geom.Box(0.05, 0.05), geom.Box(0.5, 0.03),
		geom.Capsule{A: geom.Vec{X: -0.2}, B: geom.Vec{X: 0.2}, Radius: 0.05},
	}
	for name, room := range rooms {
		for _, shape := range shapes {
			for _, heading := range []float32{0.3, math.Pi / 4, 2} {
				w := onEarth(t)
				def := dynamicAt(0, 0)
				room(w)
				def.Velocity = geom.RotOf(heading).Apply(geom.Vec{X: 200})
				def.Spin = 20
				body := w.Body(w.add(def, shape, physics.ShapeDef{Restitution: 1, Friction: physics.Some(heading - 0.3)}))
				for range 10_000 {
					w.run(1)
					if p := body.Position(); max(math.Abs(p.X), math.Abs(p.Y)) > 3 {
						t.Fatalf("%+v heading %v left the room of %s at step %d", shape, heading, name, w.StepCount())
					}
				}
			}
		}
	}
}

func TestOnlyABulletStopsAtAThinMovingBody(t *testing.T) {
	for _, kind := range []physics.BodyType{physics.Dynamic, physics.Kinematic} {
		for _, bullet := range []bool{true, false} {
			w := newTestWorld(t, physics.WorldDef{})
			def := dynamicAt(-7.5, 0)
			plank := w.Body(w.add(physics.BodyDef{Type: kind}, geom.Box(0.05, 2), physics.ShapeDef{}))
			def.Velocity.X = 300
			def.Bullet = bullet
			shot := w.Body(w.add(def, geom.Circle{Radius: 0.05}, physics.ShapeDef{}))
			w.run(10)
			if stopped := shot.Position().X < plank.Position().X; stopped != bullet {
				t.Errorf("Bullet %v against body type %d: stopped is %v", bullet, kind, stopped)
			}
			if kind == physics.Dynamic {
				momentum := shot.Mass()*shot.Velocity().X + plank.Mass()*plank.Velocity().X
				near(t, "momentum", momentum, 300*float64(shot.Mass()), 1e-3)
			}
		}
	}
}

func TestABulletDoesNotPassThroughAThinWallThatIsComingAtIt(t *testing.T) {
	for _, speed := range []float32{6, 10, 60} {
		for start := 5.0; start < 7; start += 0.1 {
			w := newTestWorld(t, physics.WorldDef{})
			def := dynamicAt(start, 0)
			wall := w.Body(w.add(physics.BodyDef{Type: physics.Kinematic, Velocity: geom.Vec{X: speed}}, geom.Box(0.05, 2), physics.ShapeDef{}))
			def.Velocity.X = -100
			def.Bullet = true
			shot := w.Body(w.add(def, geom.Circle{Radius: 0.05}, physics.ShapeDef{}))
			w.run(30)
			above(t, "distance ahead of the wall", shot.Position().X-wall.Position().X, 0.09)
		}
	}
}

// checkSlidesOnLanding sends a frictionless shape at the floor, and checks that it covers most of its way in every step.
func (w testWorld) checkSlidesOnLanding(shape geom.Shape, from geom.Pos, velocity geom.Vec) {
	w.t.Helper()
	def := physics.BodyDef{Type: physics.Dynamic, Position: from, Velocity: velocity, FixedRotation: true}
	body := w.Body(w.add(def, shape, physics.ShapeDef{Friction: physics.Some(0)}))
	defer body.Destroy()
	for step := range 20 {
		before := body.Position().X
		w.run(1)
		if share := (body.Position().X - before) / (float64(velocity.X) * dt); share < 0.8 || body.Position().Y < 0 {
			w.t.Fatalf("%+v from %v at %v covers %.2f of its way in step %d, and is at %v", shape, from, velocity, share, step, body.Position())
		}
	}
}

func TestAFastBodySlidesOnThroughTheStepInWhichItLands(t *testing.T) {
	onBox, onChain := onEarth(t), onEarth(t)
	onBox.floor()
	var points []geom.Vec
	for x := -25; x <= 25; x++ {
		points = append(points, geom.Vec{X: float32(x)})
	}
	_, err := onChain.CreateChain(onChain.bareBody(physics.BodyDef{}), physics.ChainDef{Points: points})
	onChain.check(err)
	shapes := []geom.Shape{
		geom.Circle{Radius: 0.02}, geom.Circle{Radius: 0.05}, geom.Circle{Radius: 0.25}, geom.Circle{Radius: 0.5},
		geom.Box(0.25, 0.25), regularPolygon(onBox, 8, 0.3),
	}
	for _, shape := range shapes {
		for _, velocity := range []geom.Vec{{X: 20, Y: -5}, {X: -60, Y: -20}, {X: 8, Y: -30}} {
			for phase := range 100 {
				from := geom.Pos{X: float64(phase) / 100, Y: 1 + float64(phase%8)/16}
				onBox.checkSlidesOnLanding(shape, from, velocity)
				onChain.checkSlidesOnLanding(shape, from, velocity)
			}
		}
	}
}

func TestABodyThatLandsAtTheEndOfATileIsNotStoppedByTheNext(t *testing.T) {
	w := onEarth(t)
	for x := -25; x <= 25; x++ {
		w.add(staticAt(float64(x), -0.5), geom.Box(0.5, 0.5), physics.ShapeDef{})
	}
	w.checkSlidesOnLanding(regularPolygon(w, 8, 0.3), geom.Pos{Y: 1}, geom.Vec{X: 20, Y: -5})
	w.checkSlidesOnLanding(geom.Circle{Radius: 0.5}, geom.Pos{Y: 4.0 / 3}, geom.Vec{X: 60, Y: -20})
}

func TestASensorSeesEachFastBodyThatCrossesIt(t *testing.T) {
	for _, speed := range []float32{30, 60, 120, 1000} {
		for _, sensorMoves := range []bool{false, true} {
			for phase := range 20 {
				w := newTestWorld(t, physics.WorldDef{})
				ball := dynamicAt(-3-float64(phase)*float64(speed)*dt/20, 0)
				sensor := physics.BodyDef{Type: physics.Kinematic}
				if sensorMoves {
					sensor.Velocity.X = -speed
				} else {
					ball.Velocity.X = speed
					sensor.Type = physics.Static
				}
				w.add(sensor, geom.Box(0.05, 1), physics.ShapeDef{Sensor: true})
				w.add(ball, geom.Circle{Radius: 0.1}, physics.ShapeDef{})
				ball.Position.Y = 1.15 // this one just misses
				w.add(ball, geom.Circle{Radius: 0.1}, physics.ShapeDef{})
				events := ""
				for range 15 {
					w.run(1)
					for range w.SensorEnds() {
						events += "end "
					}
					for range w.SensorBegins() {
						events += "begin "
					}
				}
				if events != "begin end " {
					t.Errorf("at %v m/s, in phase %d, with a sensor that moves: %v, the events are %q", speed, phase, sensorMoves, events)
				}
			}
		}
	}
}
