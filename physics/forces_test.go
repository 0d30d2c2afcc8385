package physics_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestForcesImpulsesAndDampingFollowNewton(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	slab := func(y float64, def physics.BodyDef) physics.Body {
		def.Type = physics.Dynamic
		def.Position.Y = y
		return w.Body(w.add(def, geom.Box(1, 0.5), physics.ShapeDef{})) // 2 kg, 5/6 kg·m²
	}
	struck := slab(0, physics.BodyDef{})
	pushed := slab(100, physics.BodyDef{})
	turned := slab(200, physics.BodyDef{})
	damped := slab(300, physics.BodyDef{Velocity: geom.Vec{X: 1}, Spin: 1, LinearDamping: 1, AngularDamping: 2})
	locked := slab(400, physics.BodyDef{FixedRotation: true})

	struck.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{X: 1})
	for range 60 {
		pushed.ApplyForce(geom.Vec{X: 4})
		turned.ApplyTorque(5)
		locked.ApplyForceAt(geom.Vec{X: 4}, geom.Pos{Y: 401})
		w.run(1)
	}
	near(t, "struck: speed", struck.Velocity().Y, 0.5, 1e-5)
	near(t, "struck: angle", struck.Angle(), 1.2, 1e-4)
	near(t, "pushed: speed", pushed.Velocity().X, 2, 1e-4)
	near(t, "turned: spin", turned.Spin(), 6, 1e-3)
	near(t, "damped: speed", damped.Velocity().X, math.Exp(-1), 0.002)
	near(t, "damped: spin", damped.Spin(), math.Exp(-2), 0.002)
	near(t, "locked: spin", locked.Spin(), 0, 0)
	w.run(1)
	near(t, "pushed: speed once the force has ended", pushed.Velocity().X, 2, 1e-4)
}

func TestGravityScalesAndSpeedIsCapped(t *testing.T) {
	w := onEarth(t)
	def := dynamicAt(0, 0)
	def.GravityScale = physics.Some(-0.5)
	balloon := w.Body(w.bareBody(def))
	rocket := w.Body(w.crate(10, 0))
	rocket.SetVelocity(geom.Vec{X: 3000, Y: 4000})
	w.run(1)
	near(t, "rocket", rocket.Velocity().Len(), 400, 0.5)
	near(t, "balloon", balloon.Velocity().Y, 5*dt, 1e-6)
}

func TestWindDragsByWidthAndGustsWithinItsShare(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	sail := w.Body(w.add(dynamicAt(0, 0), geom.Box(0.25, 1), physics.ShapeDef{})) // 1 kg, 2 m across the wind
	w.SetWind(physics.Wind{Velocity: geom.Vec{X: 8}, Drag: 0.25})
	w.run(120)
	near(t, "speed", sail.Velocity().X, 8*(1-math.Exp(-1)), 0.02)

	w.SetWind(physics.Wind{Velocity: geom.Vec{X: 8}, Drag: physics.MaxRate, Gust: 0.5, GustHertz: 1})
	least, most := inf, -inf
	for range 600 {
		w.run(1)
		least = min(least, w.WindAt(geom.Pos{}).X)
		most = max(most, w.WindAt(geom.Pos{}).X)
		if v := sail.Velocity().X; v < 3.99 || v > 12.01 {
			t.Fatalf("the sail overshoots the wind, at %v m/s", v)
		}
	}
	near(t, "lull", least, 4.25, 0.25)
	near(t, "gust", most, 11.75, 0.25)
}

func TestAnExplosionStrikesByWidthAndFadesWithDistance(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	ball := func(x, y float64, category uint64) physics.Body {
		def := dynamicAt(x, y)
		def.Asleep = true
		return w.Body(w.add(def, geom.Circle{Radius: 1}, physics.ShapeDef{Filter: physics.Filter{Category: category}}))
	}
	inside := ball(2.5, 0, 1)
	halfway := ball(0, -5, 1)
	outside := ball(5.1, 5.1, 1)
	masked := ball(-2.5, 0, 2)
	w.Explode(physics.ExplosionDef{Radius: 2, Falloff: 4, Impulse: math.Pi, Mask: 1})
	near(t, "inside", inside.Velocity().X, 2, 1e-5)
	near(t, "halfway", halfway.Velocity().Y, -1, 1e-5)
	if outside.Awake() || masked.Awake() {
		t.Error("it woke what it should not strike")
	}
}
