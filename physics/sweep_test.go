package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestAFastBodyStaysInARoomWithThinWalls(t *testing.T) {
	corners := []geom.Vec{{X: -3, Y: -3}, {X: 3, Y: -3}, {X: 3, Y: 3}, {X: -3, Y: 3}}
	rooms := map[string]func(lab){
		"boxes": func(l lab) {
			for i := range 4 {
				l.add(physics.BodyDef{Angle: float32(i) * math.Pi / 2}, geom.Box(3.1, 0.05).At(geom.Vec{Y: 3.05}, 0), physics.ShapeDef{})
			}
		},
		"segments": func(l lab) {
			for i := range 4 {
				l.add(physics.BodyDef{}, geom.Segment{A: corners[i], B: corners[(i+1)%4]}, physics.ShapeDef{})
			}
		},
		"a loop": func(l lab) { l.chain(physics.ChainDef{Points: corners, Loop: true}) },
	}
	shapes := []geom.Shape{
		geom.Circle{Radius: 0.05}, geom.Box(0.05, 0.05), geom.Box(0.5, 0.03),
		geom.Capsule{A: geom.Vec{X: -0.2}, B: geom.Vec{X: 0.2}, Radius: 0.05},
	}
	for name, room := range rooms {
		for _, shape := range shapes {
			for _, heading := range []float32{0.3, math.Pi / 4, 2} {
				l, def := onEarth(t), dynamicAt(0, 0)
				room(l)
				def.Velocity, def.Spin = geom.RotOf(heading).Apply(geom.Vec{X: 200}), 20
				body := l.Body(l.add(def, shape, physics.ShapeDef{Restitution: 1, Friction: physics.Some(heading - 0.3)}))
				for range 10_000 {
					l.run(1)
					if p := body.Position(); max(math.Abs(p.X), math.Abs(p.Y)) > 3 {
						t.Fatalf("%+v heading %v left the room of %s at step %d", shape, heading, name, l.StepCount())
					}
				}
			}
		}
	}
}

func TestOnlyABulletStopsAtAThinMovingBody(t *testing.T) {
	for _, kind := range []physics.BodyType{physics.Dynamic, physics.Kinematic} {
		for _, bullet := range []bool{true, false} {
			l, def := newLab(t, physics.WorldDef{}), dynamicAt(-7.5, 0)
			plank := l.Body(l.add(physics.BodyDef{Type: kind}, geom.Box(0.05, 2), physics.ShapeDef{}))
			def.Velocity.X, def.Bullet = 300, bullet
			shot := l.Body(l.add(def, geom.Circle{Radius: 0.05}, physics.ShapeDef{}))
			l.run(10)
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
			l, def := newLab(t, physics.WorldDef{}), dynamicAt(start, 0)
			wall := l.Body(l.add(physics.BodyDef{Type: physics.Kinematic, Velocity: geom.Vec{X: speed}}, geom.Box(0.05, 2), physics.ShapeDef{}))
			def.Velocity.X, def.Bullet = -100, true
			shot := l.Body(l.add(def, geom.Circle{Radius: 0.05}, physics.ShapeDef{}))
			l.run(30)
			above(t, "distance ahead of the wall", shot.Position().X-wall.Position().X, 0.09)
		}
	}
}
