package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// slide returns how far a box goes down a slope in two seconds.
func slide(t *testing.T, degrees float64, half float32) float32 {
	l, angle := onEarth(t), float32(degrees*math.Pi/180)
	slope := l.add(physics.BodyDef{Angle: angle}, geom.Box(50, 1), physics.ShapeDef{})
	start := l.Body(slope).Pose().ToWorld(geom.Vec{Y: 1 + half})
	box := l.add(physics.BodyDef{Type: physics.Dynamic, Position: start, Angle: angle}, geom.Box(half, half), physics.ShapeDef{})
	l.run(120)
	return l.Body(box).Position().Sub(start).Len()
}

func TestABoxSlidesOnlyPastTheAngleOfFriction(t *testing.T) {
	for _, half := range []float32{0.5, 0.1, 3} {
		for _, sign := range []float64{1, -1} {
			near(t, "creep at 25°", slide(t, 25*sign, half), 0, 0.01)
			// s = g·(sin a − 0.6·cos a)·t²/2
			near(t, "slide at 35°", slide(t, 35*sign, half), 1.642, 0.03*1.642)
		}
	}
}

func TestADroppedBodyRisesByTheSquareOfItsRestitution(t *testing.T) {
	for _, shape := range []geom.Shape{geom.Circle{Radius: 0.5}, geom.Circle{Radius: 0.1}, geom.Box(0.5, 0.5)} {
		for _, height := range []float64{5, 12} {
			l := onEarth(t)
			l.floor()
			rest := float64(shape.Core().Radius + shape.Core().Points[2].Y)
			body := l.Body(l.add(dynamicAt(0, height+rest), shape, physics.ShapeDef{Restitution: 0.8}))
			for i := 0; body.Velocity().Y <= 0 && i < 200; i++ {
				l.run(1)
			}
			for body.Velocity().Y > 0 {
				l.run(1)
			}
			near(t, fmt.Sprintf("rise of a %T from %v m", shape, height), body.Position().Y-rest, 0.64*height, 0.03*0.64*height)
			near(t, "its spin", body.Spin(), 0, 0.2)
		}
	}
}

func TestASlowImpactDoesNotBounce(t *testing.T) {
	l := onEarth(t)
	l.floor()
	ball := l.Body(l.add(dynamicAt(0, 0.53), geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 1}))
	l.run(15)
	near(t, "speed after landing at 0.8 m/s", ball.Velocity().Len(), 0, 0.01)
}

func TestASlidingDiscEndsRollingAtTwoThirdsOfItsSpeed(t *testing.T) {
	for _, radius := range []float32{0.5, 0.1, 2} {
		for _, speed := range []float32{6, -0.3} {
			l := onEarth(t)
			l.floor()
			def := dynamicAt(0, float64(radius))
			def.Velocity.X = speed
			disc := l.Body(l.add(def, geom.Circle{Radius: radius}, physics.ShapeDef{}))
			l.run(300)
			want := float64(speed) * 2 / 3
			near(t, "speed", disc.Velocity().X, want, 0.01*math.Abs(want))
			near(t, "speed of its rim", -disc.Spin()*radius, want, 0.01*math.Abs(want))
		}
	}
}

func TestATowerStandsAndSleeps(t *testing.T) {
	l := onEarth(t)
	l.floor()
	var top physics.BodyID
	for i := range 15 {
		top = l.crate(0.02*float64(1-i%2*2), float64(i)+0.5)
	}
	l.run(600)
	above(t, "top box", l.Body(top).Position().Y, 14.4)
	if awake := l.Counters().AwakeBodies; awake != 0 {
		t.Errorf("%d boxes are still awake", awake)
	}
}

func TestAPyramidStandsAndSleepsWithinTwoSeconds(t *testing.T) {
	l := onEarth(t)
	l.floor()
	top := l.pyramid(20)
	for l.Counters().AwakeBodies > 0 && l.StepCount() <= 120 {
		l.run(1)
	}
	near(t, "steps until asleep", float64(l.StepCount()), 75, 45)
	above(t, "top box", l.Body(top).Position().Y, 19.4)
}

func TestAHeavyBoxRestsOnALightOne(t *testing.T) {
	l := onEarth(t)
	l.floor()
	l.crate(0, 0.5)
	heavy := l.add(dynamicAt(0, 2.5), geom.Box(0.5, 0.5), physics.ShapeDef{Density: physics.Some(100)})
	l.run(300)
	above(t, "heavy box", l.Body(heavy).Position().Y, 1.43)
}

func TestEveryKindOfShapeRestsOnEveryKindOfGround(t *testing.T) {
	triangle, err := geom.Hull([]geom.Vec{{X: -0.5, Y: -0.3}, {X: 0.5, Y: -0.3}, {Y: 0.4}})
	if err != nil {
		t.Fatal(err)
	}
	left, right := geom.Vec{X: -5}, geom.Vec{X: 5}
	grounds := []geom.Shape{
		geom.Segment{A: left, B: right}, geom.Segment{A: right, B: left},
		geom.Capsule{A: geom.Vec{X: -5, Y: -1}, B: geom.Vec{X: 5, Y: -1}, Radius: 1},
		geom.Box(5, 1).At(geom.Vec{Y: -1}, 0), geom.Box(5, 1).At(geom.Vec{Y: -1.5}, 0).Rounded(0.5),
	}
	shapes := []geom.Shape{
		geom.Circle{Radius: 0.3}, geom.Capsule{A: geom.Vec{X: -1}, B: geom.Vec{X: 1}, Radius: 0.3},
		geom.Box(0.7, 0.3), geom.Box(0.7, 0.1).Rounded(0.2), triangle,
	}
	for _, ground := range grounds {
		for _, shape := range shapes {
			l, def := onEarth(t), dynamicAt(1, 2)
			l.add(physics.BodyDef{}, ground, physics.ShapeDef{})
			def.Angle, def.AngularDamping = 0.2, 1
			body := l.Body(l.add(def, shape, physics.ShapeDef{}))
			l.run(240)
			if y := body.Position().Y; math.Abs(y-0.3) > 0.005 || body.Awake() {
				t.Errorf("%+v on %+v is at height %v, awake: %v", shape, ground, y, body.Awake())
			}
		}
	}
}

func TestBoxesWakeAndFallWhenTheirFloorIsDestroyed(t *testing.T) {
	l := onEarth(t)
	floor := l.floor()
	boxes := []physics.BodyID{l.crate(0, 0.5), l.crate(0, 1.5), l.crate(5, 0.5)}
	l.run(120)
	if l.Counters().AwakeBodies != 0 {
		t.Fatal("the boxes did not fall asleep")
	}
	l.Body(floor).Destroy()
	l.run(60)
	for i, start := range []float64{0.5, 1.5, 0.5} {
		near(t, "fall", start-l.Body(boxes[i]).Position().Y, 5, 0.05)
	}
}

func TestAnIslandSleepsAndWakesWholeAndAlone(t *testing.T) {
	l := onEarth(t)
	l.floor()
	bottom, top, aside := l.Body(l.crate(0, 0.5)), l.Body(l.crate(0, 1.5)), l.Body(l.crate(5, 0.5))
	for range 90 {
		top.Wake()
		l.run(1)
	}
	if !bottom.Awake() || aside.Awake() {
		t.Errorf("under a restless box, awake: %v; away from it, awake: %v", bottom.Awake(), aside.Awake())
	}
	l.run(40)
	if bottom.Awake() || top.Awake() {
		t.Fatal("the stack did not fall asleep once it was left alone")
	}
	top.ApplyImpulse(geom.Vec{X: 0.1})
	if !bottom.Awake() || aside.Awake() {
		t.Errorf("after a nudge, the box below is awake: %v; the one aside: %v", bottom.Awake(), aside.Awake())
	}
}

func TestASlowKinematicPlatformCarriesItsLoadWithoutSleeping(t *testing.T) {
	l := onEarth(t)
	def := physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: -0.5}, Velocity: geom.Vec{X: 0.02, Y: 0.01}}
	l.add(def, geom.Box(2, 0.5), physics.ShapeDef{})
	box := l.Body(l.crate(0, 0.5))
	l.run(600)
	near(t, "x", box.Position().X, 0.2, 0.005)
	near(t, "y", box.Position().Y, 0.6, 0.005)
}

func TestABodySlidesOverAbuttingTilesWithoutCatching(t *testing.T) {
	for _, shape := range gliders {
		for _, speed := range []float32{1, 5, -12, 45} {
			l := onEarth(t)
			for x := -100; x <= 100; x++ {
				l.add(staticAt(float64(x), -0.5), geom.Box(0.5, 0.5), physics.ShapeDef{})
			}
			glide(t, l, shape, speed)
		}
	}
}

func TestARoundBodyLandsAndRestsOnTheCornerOfALedge(t *testing.T) {
	for _, speed := range []float32{0, 5, 40} {
		l, def := onEarth(t), dynamicAt(0.05, 0.51+float64(speed)/20)
		l.add(staticAt(-1, -1), geom.Box(1, 1), physics.ShapeDef{})
		def.Velocity.Y, def.FixedRotation = -speed, true
		ball := l.Body(l.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{}))
		l.run(90)
		near(t, "distance from the corner", ball.Position().Sub(geom.Pos{}).Len(), 0.5, 0.002)
		if ball.Awake() {
			t.Errorf("from %v m/s, it does not come to rest", speed)
		}
	}
}

// glide slides a frictionless shape of half height 0.5 along y = 0.
func glide(t *testing.T, l lab, shape geom.Shape, speed float32) {
	t.Helper()
	def := dynamicAt(0, 0.5)
	def.Velocity.X = speed
	body, hop := l.Body(l.add(def, shape, physics.ShapeDef{Friction: physics.Some(0)})), 0.0
	for range 120 {
		l.run(1)
		hop = max(hop, math.Abs(body.Position().Y-0.5))
	}
	what := fmt.Sprintf("%T at %v m/s: ", shape, speed)
	near(t, what+"hop", hop, 0, 0.01)
	near(t, what+"share of speed kept", body.Velocity().X/speed, 1, 0.01)
	near(t, what+"share of distance gone", body.Position().X/float64(2*speed), 1, 0.01)
}

func TestAStackFarFromTheOriginBehavesAsAtTheOrigin(t *testing.T) {
	settle := func(origin geom.Pos) (offsets []geom.Vec) {
		l := onEarth(t)
		l.add(staticAt(origin.X, origin.Y-1), geom.Box(20, 1), physics.ShapeDef{})
		for i := range 10 {
			l.crate(origin.X+0.03125*float64(i%3), origin.Y+0.625+1.125*float64(i))
		}
		l.run(300)
		for id := range l.Bodies() {
			offsets = append(offsets, l.Body(id).Position().Sub(origin))
		}
		return offsets
	}
	here, there := settle(geom.Pos{}), settle(geom.Pos{X: 1e7, Y: -1e7})
	for i := range here {
		near(t, "difference", here[i].Sub(there[i]).Len(), 0, 0.001)
	}
}

func TestForcesImpulsesAndDampingFollowNewton(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	slab := func(y float64, def physics.BodyDef) physics.Body {
		def.Type, def.Position.Y = physics.Dynamic, y
		return l.Body(l.add(def, geom.Box(1, 0.5), physics.ShapeDef{})) // 2 kg, 5/6 kg·m²
	}
	struck, pushed, turned := slab(0, physics.BodyDef{}), slab(100, physics.BodyDef{}), slab(200, physics.BodyDef{})
	damped := slab(300, physics.BodyDef{Velocity: geom.Vec{X: 1}, Spin: 1, LinearDamping: 1, AngularDamping: 2})
	locked := slab(400, physics.BodyDef{FixedRotation: true})

	struck.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{X: 1})
	for range 60 {
		pushed.ApplyForce(geom.Vec{X: 4})
		turned.ApplyTorque(5)
		locked.ApplyForceAt(geom.Vec{X: 4}, geom.Pos{Y: 401})
		l.run(1)
	}
	near(t, "struck: speed", struck.Velocity().Y, 0.5, 1e-5)
	near(t, "struck: angle", struck.Angle(), 1.2, 1e-4)
	near(t, "pushed: speed", pushed.Velocity().X, 2, 1e-4)
	near(t, "turned: spin", turned.Spin(), 6, 1e-3)
	near(t, "damped: speed", damped.Velocity().X, math.Exp(-1), 0.002)
	near(t, "damped: spin", damped.Spin(), math.Exp(-2), 0.002)
	near(t, "locked: spin", locked.Spin(), 0, 0)
	l.run(1)
	near(t, "pushed: speed once the force has ended", pushed.Velocity().X, 2, 1e-4)
}

func TestGravityScalesAndSpeedIsCapped(t *testing.T) {
	l, def := onEarth(t), dynamicAt(0, 0)
	def.GravityScale = physics.Some(-0.5)
	balloon, rocket := l.Body(l.add(def, nil, physics.ShapeDef{})), l.Body(l.crate(10, 0))
	rocket.SetVelocity(geom.Vec{X: 3000, Y: 4000})
	l.run(1)
	near(t, "rocket", rocket.Velocity().Len(), 400, 0.5)
	near(t, "balloon", balloon.Velocity().Y, 5*dt, 1e-6)
}

func TestMassIsThatOfTheShapes(t *testing.T) {
	const pi = math.Pi
	for _, c := range []struct {
		shape                  geom.Shape
		mass, inertia, centerX float64
	}{
		{geom.Circle{Center: geom.Vec{X: 3}, Radius: 2}, 4 * pi, 8 * pi, 3},
		{geom.Box(1, 2).At(geom.Vec{X: -1}, 1), 8, 8 * 20.0 / 12, -1},
		// A 2×2 square, and half discs whose centroids lie 4/3π past its ends.
		{geom.Capsule{A: geom.Vec{X: 1}, B: geom.Vec{X: 3}, Radius: 1}, 4 + pi, 8.0/3 + pi*(1.5+8/(3*pi)), 2},
		{geom.Box(1, 1).Rounded(1), 12 + pi, 8.0/3 + 4*(2*5.0/12+2*2.25) + pi*(2.5+16/(3*pi)), 0},
		{geom.Segment{B: geom.Vec{X: 1}}, 1, 0, 0},
	} {
		l := onEarth(t)
		body := l.Body(l.add(dynamicAt(0, 0), c.shape, physics.ShapeDef{}))
		near(t, fmt.Sprintf("mass of a %T", c.shape), body.Mass(), c.mass, 1e-5*c.mass)
		near(t, "inertia", body.MassData().Inertia, c.inertia, 1e-5*c.inertia)
		near(t, "centre", body.Center().X, c.centerX, 1e-5)
	}
	l := onEarth(t)
	planet := l.add(dynamicAt(0, 0), geom.Circle{Radius: 1e5}, physics.ShapeDef{Density: physics.Some(1e6)})
	near(t, "mass held to its range", l.Body(planet).Mass(), physics.MaxMass, 1e5)
}

func TestFiltersDecideWhatCollides(t *testing.T) {
	for _, c := range []struct {
		floor, box physics.Filter
		lands      bool
	}{
		{lands: true},
		{physics.Filter{Category: 4}, physics.Filter{}, true},
		{physics.Filter{Category: 4}, physics.Filter{Mask: 3}, false},
		{physics.Filter{Mask: 2}, physics.Filter{}, false},
		{physics.Filter{Group: -1}, physics.Filter{Group: -1}, false},
		{physics.Filter{Group: -1}, physics.Filter{Group: -2}, true},
		{physics.Filter{Group: 1, Mask: 2}, physics.Filter{Group: 1}, true},
	} {
		l := onEarth(t)
		l.add(staticAt(0, -1), geom.Box(5, 1), physics.ShapeDef{Filter: c.floor})
		box := l.add(dynamicAt(0, 30), geom.Box(0.5, 0.5), physics.ShapeDef{Filter: c.box})
		l.run(200)
		if landed := l.Body(box).Position().Y > 0; landed != c.lands {
			t.Errorf("box %+v on floor %+v: landed is %v", c.box, c.floor, landed)
		}
	}
}

func TestABodyWithMoreContactsThanColorsHoldsThemAll(t *testing.T) {
	l := onEarth(t)
	l.floor()
	l.add(dynamicAt(0, 0.5), geom.Box(60, 0.5), physics.ShapeDef{})
	var boxes []physics.BodyID
	for i := range 80 {
		boxes = append(boxes, l.crate(1.4*float64(i-40), 2))
	}
	l.run(120)
	for _, box := range boxes {
		if y := l.Body(box).Position().Y; math.Abs(y-1.5) > 0.01 {
			t.Errorf("box %d is at height %v", box.Index(), y)
		}
	}
}
