package physics_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func (l lab) shapeOf(body physics.BodyID) physics.Shape {
	return l.Shape(slices.Collect(l.Body(body).Shapes())[0])
}

func TestWhateverTakesAFloorAwayEndsItsContactOnceAndWakesItsLoad(t *testing.T) {
	for name, change := range map[string]func(physics.Body, physics.Shape){
		"destroy":  func(b physics.Body, _ physics.Shape) { b.Destroy() },
		"disable":  func(b physics.Body, _ physics.Shape) { b.SetEnabled(false) },
		"teleport": func(b physics.Body, _ physics.Shape) { b.SetPose(geom.Pos{X: 500}, 0) },
		"refilter": func(_ physics.Body, s physics.Shape) { s.SetFilter(physics.Filter{Mask: 2}) },
		"reshape":  func(_ physics.Body, s physics.Shape) { s.SetGeometry(geom.Circle{Center: geom.Vec{X: 9}, Radius: 1}) },
		"sensor":   func(_ physics.Body, s physics.Shape) { s.SetSensor(true) },
		"retype":   func(b physics.Body, _ physics.Shape) { b.SetType(physics.Kinematic); b.SetVelocity(geom.Vec{Y: -20}) },
	} {
		l := onEarth(t)
		floor, box := l.floor(), l.crate(0, 0.5)
		l.Body(floor).SetUserData(7)
		l.shapeOf(box).SetUserData(8)
		l.run(60)
		change(l.Body(floor), l.shapeOf(floor))
		open := 1
		for range 30 {
			l.run(1)
			open += len(slices.Collect(l.ContactBegins()))
			for e := range l.ContactEnds() {
				open--
				if e.BodyA != floor || e.BodyDataA != 7 || e.ShapeDataB != 8 {
					t.Errorf("%s: the end is %+v", name, e)
				}
			}
		}
		near(t, name+": contacts left open", float64(open), 0, 0)
		near(t, name+": speed of the load", l.Body(box).Velocity().Y, -5, 0.01)
	}
}

func TestADisabledBodyIsOutOfTheWorldUntilItIsEnabled(t *testing.T) {
	l := onEarth(t)
	l.floor()
	ghost, hanging := l.crate(0, 3), l.crate(0, 1.5)
	l.joint(physics.DistanceDef{A: ghost, B: hanging})
	l.Body(ghost).SetType(physics.Static)
	l.Body(ghost).SetEnabled(false)
	l.run(60)
	near(t, "what hung from it", l.Body(hanging).Position().Y, 0.5, 0.005)
	if found := l.OverlapPoint(geom.Pos{Y: 3}, physics.Filter{}, nil); len(found) != 0 || l.Body(ghost).Enabled() {
		t.Errorf("a query finds %v", found)
	}
	l.Body(ghost).SetEnabled(true)
	l.run(60)
	near(t, "what hangs from it again", l.Body(hanging).Position().Y, 1.5, 0.005)
	l.Body(ghost).SetType(physics.Dynamic)
	near(t, "its mass as a dynamic body", l.Body(ghost).Mass(), 1, 1e-6)
}

func TestALockedAxisHoldsUnderLoadAndLeavesTheOtherFree(t *testing.T) {
	l, def := newLab(t, physics.WorldDef{Gravity: gravity, NoSleep: true}), dynamicAt(0, 0)
	def.LockY, def.FixedRotation = true, true
	tray, load := l.Body(l.add(def, geom.Box(2, 0.5), physics.ShapeDef{})), l.Body(l.crate(0, 1))
	tray.ApplyImpulse(geom.Vec{X: 5, Y: 5})
	l.run(120)
	near(t, "tray's height", tray.Position().Y, 0, 0)
	near(t, "load's height", load.Position().Y, 1, 0.005)
	near(t, "their speed", load.Velocity().X, 1, 0.001)
}

func TestTheHigherBodyIsNotPushedByTheLower(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	king, anvil := l.Body(l.crate(0, 0)), l.Body(l.add(dynamicAt(3, 0), geom.Box(0.5, 0.5), physics.ShapeDef{Density: physics.Some(100)}))
	king.SetDominance(1)
	king.SetVelocity(geom.Vec{X: 1})
	anvil.SetVelocity(geom.Vec{X: -5})
	l.run(60)
	near(t, "the higher", king.Velocity().X, 1, 0)
	above(t, "the lower, driven ahead of it", anvil.Velocity().X, 0.999)
}

func TestOneSleeplessBodyKeepsOnlyItsIslandAwake(t *testing.T) {
	l := onEarth(t)
	l.floor()
	under, sleepless, aside := l.crate(0, 0.5), l.crate(0, 1.5), l.crate(5, 0.5)
	l.Body(sleepless).SetNoSleep(true)
	asleep := 0
	for range 90 {
		l.run(1)
		for e := range l.BodyMoves() {
			if e.FellAsleep && e.Body == aside {
				asleep++
			}
		}
	}
	moves := slices.Collect(l.BodyMoves())
	if asleep != 1 || len(moves) != 2 || moves[0].Body != under || moves[0].Pose != l.Body(under).Pose() {
		t.Errorf("the box aside fell asleep %d times, and the moves are %+v", asleep, moves)
	}
}

func TestMassDataThatIsSetOutlastsShapesUntilItIsReset(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	id := l.crate(0, 0)
	b, set := l.Body(id), physics.MassData{Mass: 4, Center: geom.Vec{X: 1}, Inertia: 2}
	b.SetMassData(set)
	l.shapeOf(id).SetDensity(9)
	b.ApplyImpulseAt(geom.Vec{Y: 1}, geom.Pos{})
	if b.MassData() != set || b.Velocity().Y != 0.25 || b.Spin() != -0.5 {
		t.Errorf("it has %+v, and moves at %v and %v", b.MassData(), b.Velocity(), b.Spin())
	}
	b.ResetMassData()
	near(t, "mass", b.Mass(), 9, 1e-5)
}

func TestAKinematicBodyReachesItsTargetPose(t *testing.T) {
	l := onEarth(t)
	b := l.Body(l.add(physics.BodyDef{Type: physics.Kinematic, Angle: 3}, geom.Box(1, 1), physics.ShapeDef{}))
	b.SetTargetPose(geom.Pos{X: 2, Y: -1}, -3, 0.5)
	near(t, "spin, the short way", b.Spin(), 2*(2*math.Pi-6), 1e-4)
	l.run(30)
	near(t, "distance", b.Position().Sub(geom.Pos{X: 2, Y: -1}).Len(), 0, 1e-4)
	near(t, "angle", b.Angle(), -3, 1e-4)
}

func TestRollingResistanceBrakesADisc(t *testing.T) {
	l, def := onEarth(t), dynamicAt(0, 0.5)
	l.floor()
	def.Velocity.X, def.Spin = 3, -6
	disc := l.Body(l.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{RollingResistance: 0.15}))
	l.run(120)
	near(t, "speed", disc.Velocity().X, 1, 0.02) // a torque of 0.15·r·mg on 1.5·m·r² takes 1 m/s each second
	l.run(120)
	near(t, "speed once it has stopped", disc.Velocity().X, 0, 1e-4)
}

func TestAHitHasItsPointNormalAndSpeedUnlessEventsAreOff(t *testing.T) {
	l := onEarth(t)
	ball := l.add(dynamicAt(2, 5.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{})
	l.add(dynamicAt(9, 5.5), geom.Circle{Radius: 0.5}, physics.ShapeDef{NoEvents: true})
	l.floor()
	var hits []physics.HitEvent
	var begins []physics.TouchEvent
	for range 120 {
		l.run(1)
		hits, begins = slices.AppendSeq(hits, l.ContactHits()), slices.AppendSeq(begins, l.ContactBegins())
	}
	if len(hits) != 1 || len(begins) != 1 || hits[0].TouchEvent != begins[0] || hits[0].BodyA != ball {
		t.Fatalf("the hits are %+v, and the begins %+v", hits, begins)
	}
	near(t, "speed", hits[0].Speed, 10, 0.2)
	near(t, "normal", hits[0].Normal.Y, -1, 1e-6)
	near(t, "point", hits[0].Point.Sub(geom.Pos{X: 2}).Len(), 0, 0.05)
}

func TestWindDragsByWidthAndGustsWithinItsShare(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	sail := l.Body(l.add(dynamicAt(0, 0), geom.Box(0.25, 1), physics.ShapeDef{})) // 1 kg, 2 m across the wind
	l.SetWind(physics.Wind{Velocity: geom.Vec{X: 8}, Drag: 0.25})
	l.run(120)
	near(t, "speed", sail.Velocity().X, 8*(1-math.Exp(-1)), 0.02)

	l.SetWind(physics.Wind{Velocity: geom.Vec{X: 8}, Drag: physics.MaxRate, Gust: 0.5, GustHertz: 1})
	least, most := inf, -inf
	for range 600 {
		l.run(1)
		least, most = min(least, l.WindAt(geom.Pos{}).X), max(most, l.WindAt(geom.Pos{}).X)
		if v := sail.Velocity().X; v < 3.99 || v > 12.01 {
			t.Fatalf("the sail overshoots the wind, at %v m/s", v)
		}
	}
	near(t, "lull", least, 4.25, 0.25)
	near(t, "gust", most, 11.75, 0.25)
}

func TestAnExplosionStrikesByWidthAndFadesWithDistance(t *testing.T) {
	l := newLab(t, physics.WorldDef{})
	ball := func(x, y float64, category uint64) physics.Body {
		def := dynamicAt(x, y)
		def.Asleep = true
		return l.Body(l.add(def, geom.Circle{Radius: 1}, physics.ShapeDef{Filter: physics.Filter{Category: category}}))
	}
	inside, halfway, outside, masked := ball(2.5, 0, 1), ball(0, -5, 1), ball(5.1, 5.1, 1), ball(-2.5, 0, 2)
	l.Explode(physics.ExplosionDef{Radius: 2, Falloff: 4, Impulse: math.Pi, Mask: 1})
	near(t, "inside", inside.Velocity().X, 2, 1e-5)
	near(t, "halfway", halfway.Velocity().Y, -1, 1e-5)
	if outside.Awake() || masked.Awake() {
		t.Error("it woke what it should not strike")
	}
}

func TestShatteringKeepsMassAndMomentumOrChangesNothing(t *testing.T) {
	l, def := newLab(t, physics.WorldDef{Capacity: physics.Capacity{Bodies: 4}}), dynamicAt(3, 0)
	def.Velocity, def.Spin, def.UserData = geom.Vec{X: 2}, 3, 5
	whole := l.add(def, geom.Box(1, 1), physics.ShapeDef{Density: physics.Some(2), Restitution: 0.5})
	shatter := func(pieces ...geom.Shape) func() error {
		return func() error { return second(l.Shatter(whole, physics.ShatterDef{Pieces: pieces})) }
	}
	mentions(t, l.refuses("a bad piece", physics.ErrInvalid, 1, shatter(geom.Box(1, 1), geom.Segment{})), "Shatter: piece 1")
	_ = l.refuses("too many pieces", physics.ErrCapacity, 0, shatter(slices.Repeat([]geom.Shape{geom.Box(1, 1)}, 5)...))

	pieces, err := l.Shatter(whole, physics.ShatterDef{Speed: 1})
	if err != nil || len(pieces) != 4 || l.Body(whole).Valid() {
		t.Fatalf("it makes %d pieces, with %v", len(pieces), err)
	}
	var mass, momentum, angular float32
	for _, id := range pieces {
		b := l.Body(id)
		arm := b.Center().Sub(def.Position)
		mass, momentum = mass+b.Mass(), momentum+b.Mass()*b.Velocity().X
		angular += b.MassData().Inertia*b.Spin() + b.Mass()*arm.Cross(b.Velocity())
		near(t, "speed outward", b.Velocity().Sub(def.Velocity).Dot(arm.Unit()), 1, 1e-5)
		if b.UserData() != 5 || l.shapeOf(id).Restitution() != 0.5 {
			t.Error("a piece lost its settings")
		}
	}
	near(t, "mass", mass, 8, 1e-5)
	near(t, "momentum", momentum, 16, 1e-4)
	near(t, "angular momentum", angular, 16, 1e-4)
}

func TestEachSettingReadsBackAsItWasSet(t *testing.T) {
	l := sampler(t)
	id := slices.Collect(l.Bodies())[1]
	b, s, spring := l.Body(id), l.shapeOf(id), physics.Spring{Hertz: 3, DampingRatio: 0.5}
	j := l.joint(physics.RevoluteDef{A: id, B: slices.Collect(l.Bodies())[2]})
	roundTrip(t, b.SetGravityScale, b.GravityScale, 2)
	roundTrip(t, b.SetBullet, b.Bullet, true)
	roundTrip(t, b.SetFixedRotation, b.FixedRotation, true)
	roundTrip(t, b.SetNoSleep, b.NoSleep, true)
	roundTrip(t, b.SetDominance, b.Dominance, 3)
	roundTrip(t, b.SetUserData, b.UserData, 4)
	roundTrip(t, b.SetType, b.Type, physics.Kinematic)
	roundTrip(t, s.SetDensity, s.Density, 5)
	roundTrip(t, s.SetFriction, s.Friction, 6)
	roundTrip(t, s.SetRestitution, s.Restitution, 0.7)
	roundTrip(t, s.SetRollingResistance, s.RollingResistance, 8)
	roundTrip(t, s.SetConveyorSpeed, s.ConveyorSpeed, 9)
	roundTrip(t, s.SetFilter, s.Filter, physics.Filter{Category: 2, Mask: 3, Group: 4})
	roundTrip(t, s.SetSensor, s.Sensor, true)
	roundTrip(t, s.SetOneWay, s.OneWay, true)
	roundTrip(t, s.SetNoEvents, s.NoEvents, true)
	roundTrip(t, s.SetUserData, s.UserData, 10)
	roundTrip(t, j.SetReferenceAngle, j.ReferenceAngle, 11)
	roundTrip(t, j.SetMotor, j.Motor, true)
	roundTrip(t, j.SetMotorSpeed, j.MotorSpeed, 12)
	roundTrip(t, j.SetMaxTorque, j.MaxTorque, 13)
	roundTrip(t, j.SetSpring, j.Spring, spring)
	roundTrip(t, j.SetCollideConnected, j.CollideConnected, true)
	roundTrip(t, j.SetUserData, j.UserData, 14)
	chain, hero := l.Chain(l.Shape(slices.Collect(l.Shapes())[5]).Chain()), l.Character(slices.Collect(l.Characters())[0])
	roundTrip(t, chain.SetUserData, chain.UserData, 16)
	roundTrip(t, chain.SetUserData, l.Shape(slices.Collect(chain.Links())[1]).UserData, 17)
	roundTrip(t, l.Body(hero.Body()).SetUserData, l.Body(hero.Body()).UserData, 18)
	roundTrip(t, hero.SetSettings, hero.Settings, physics.CharacterSettings{StepHeight: 19})
	roundTrip(t, l.SetWind, l.Wind, physics.Wind{Drag: 15})
	roundTrip(t, func(data string) { l.check(l.SetGameData([]byte(data))) }, func() string { return string(l.GameData(nil)) }, "saved\x00")
	if err := l.SetGameData(make([]byte, 65)); !errors.Is(err, physics.ErrCapacity) || l.LastMisuse() != nil {
		t.Errorf("too much data gives %v, and the last misuse is %v", err, l.LastMisuse())
	}
}

func roundTrip[T comparable](t *testing.T, set func(T), get func() T, value T) {
	t.Helper()
	before := get()
	set(value)
	if before == value || get() != value {
		t.Errorf("it was %v, and is %v after setting %v", before, get(), value)
	}
}

func TestALockedBodyIsAsHardAsAWall(t *testing.T) {
	for _, density := range []float32{1, 100} {
		l, def := newLab(t, physics.WorldDef{}), dynamicAt(-2, 0)
		l.add(physics.BodyDef{Type: physics.Dynamic, LockX: true, FixedRotation: true}, geom.Box(0.5, 0.5), physics.ShapeDef{})
		def.Velocity.X = 5
		ball := l.Body(l.add(def, geom.Circle{Radius: 0.5}, physics.ShapeDef{Restitution: 1, Density: physics.Some(density)}))
		l.run(60)
		near(t, "rebound", ball.Velocity().X, -5, 0.01)
	}
}

func TestASleeperWakesForWhatWouldMoveIt(t *testing.T) {
	// Each sets a scene for a box that was made asleep at (0, 0.5), and returns the change.
	for name, scene := range map[string]func(l lab, box physics.BodyID) func(){
		"its floor goes": func(l lab, _ physics.BodyID) func() { return l.Body(l.floor()).Destroy },
		"a door moves into it": func(l lab, _ physics.BodyID) func() {
			door := l.Body(l.add(staticAt(9, 0.5), geom.Box(0.5, 0.5), physics.ShapeDef{}))
			return func() { door.SetPose(geom.Pos{X: 0.7, Y: 0.5}, 0) }
		},
		"it gains a weight on its hinge": func(l lab, box physics.BodyID) func() {
			l.joint(physics.RevoluteDef{A: l.add(staticAt(0, 0.5), nil, physics.ShapeDef{}), B: box})
			return func() {
				l.check(second(l.CreateShape(box, geom.Circle{Center: geom.Vec{X: 2}, Radius: 0.5}, physics.ShapeDef{})))
			}
		},
	} {
		l, def := onEarth(t), dynamicAt(0, 0.5)
		def.Asleep = true
		box := l.add(def, geom.Box(0.5, 0.5), physics.ShapeDef{})
		change := scene(l, box)
		l.run(5)
		before := l.Body(box).Awake()
		change()
		if before || !l.Body(box).Awake() {
			t.Errorf("when %s, awake goes from %v to %v", name, before, l.Body(box).Awake())
		}
	}
}
