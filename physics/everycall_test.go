package physics_test

import (
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// This file has the tables that a new call, setting or kind of joint must join. The other tests
// find the API by reflection, and fail until these tables have:
//
//   - in moves, a row for each method that changes a world;
//   - in jointDefs, a def of each kind of joint;
//   - in validRanges, a pattern that matches each float argument.
//
// A setting that has a getter also belongs in TestEachSettingReadsBackAsItWasSet.

// moves is what a random walk does.
var moves = []move{
	{"World.CreateBody", 50, func(w walker) {
		def := physics.BodyDef{
			Type: physics.Dynamic, Position: w.position(), Angle: w.between(-4, 4), AngularDamping: w.between(0, 2),
			Bullet: w.oneIn(8), FixedRotation: w.oneIn(10), Asleep: w.oneIn(5),
		}
		if w.oneIn(8) {
			def.Type = physics.BodyType(w.rand.Uint32() % 2)
		}
		id, _ := w.CreateBody(def)
		w.addShape(id)
	}},
	{"World.CreateShape", 4, func(w walker) { w.addShape(w.bodyID()) }},
	{"World.CreateChain", 1, func(w walker) {
		_, _ = w.CreateChain(w.bodyID(), physics.ChainDef{Points: []geom.Vec{w.vec(2), w.vec(2), w.vec(2)}, Loop: w.oneIn(2)})
	}},
	{"World.CreateJoint", 14, func(w walker) {
		defs := w.jointDefs(w.bodyID(), w.bodyID())
		_, _ = w.CreateJoint(defs[w.rand.Uint32()%uint32(len(defs))])
	}},
	{"World.CreateCharacter", 5, func(w walker) {
		def := physics.CharacterDef{Position: w.position(), Box: w.oneIn(2), Solid: !w.oneIn(4), Pushable: w.oneIn(2), Disabled: w.oneIn(12)}
		if other := w.character(); other.Valid() && w.oneIn(2) {
			def.Position = other.Position().Add(geom.Vec{Y: 1.5}).Add(w.vec(0.7))
		}
		_, _ = w.CreateCharacter(def)
	}},
	{"World.CreateParticle", 3, func(w walker) { _, _ = w.CreateParticle(w.particleDef()) }},
	{"World.FillParticles", 8, func(w walker) { _, _ = w.FillParticles(w.shape(), w.particleDef()) }},
	{"Particle.Destroy", 3, func(w walker) { w.particle().Destroy() }},
	{"Particle.SetVelocity", 1, func(w walker) { w.particle().SetVelocity(w.vec(90)) }},
	{"Particle.SetLifetime", 1, func(w walker) { w.particle().SetLifetime(w.between(0.1, 1)) }},
	{"Particle.SetUserData", 1, func(w walker) { w.particle().SetUserData(w.rand.Uint64()) }},
	{"World.CreateVolume", 2, func(w walker) {
		at := w.position()
		_, _ = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: at, Max: at}.Grow(3), Density: physics.Some(max(w.between(-1, 3), 0))})
	}},
	{"Volume.Destroy", 1, func(w walker) { w.volume().Destroy() }},
	{"Volume.SetSurface", 1, func(w walker) { w.volume().SetSurface(w.position().Y) }},
	{"Volume.SetFlow", 1, func(w walker) { w.volume().SetFlow(w.vec(2)) }},
	{"Volume.SetUserData", 1, func(w walker) { w.volume().SetUserData(w.rand.Uint64()) }},
	{"World.Shatter", 1, func(w walker) { _, _ = w.Shatter(w.bodyID(), physics.ShatterDef{Speed: 1}) }},
	{"World.Explode", 1, func(w walker) {
		w.Explode(physics.ExplosionDef{Position: w.position(), Radius: 1, Falloff: 3, Impulse: 2})
	}},
	{"World.SetWind", 1, func(w walker) {
		w.SetWind(physics.Wind{Velocity: w.vec(5), Drag: max(w.between(-2, 1), 0), Gust: 0.5, GustHertz: 1})
	}},
	{"World.SetGameData", 1, func(w walker) { _ = w.SetGameData(append(w.GameData(nil), byte(w.rand.Uint32()))) }},
	{"Body.SetType", 2, func(w walker) { w.body().SetType(physics.BodyType(min(w.rand.Uint32()%5, 2))) }},
	{"Body.SetEnabled", 2, func(w walker) { w.body().SetEnabled(!w.oneIn(3)) }},
	{"Body.SetDamping", 1, func(w walker) { w.body().SetDamping(w.between(0, 2), w.between(0, 2)) }},
	{"Body.SetGravityScale", 1, func(w walker) { w.body().SetGravityScale(w.between(0, 2)) }},
	{"Body.SetBullet", 1, func(w walker) { w.body().SetBullet(w.oneIn(2)) }},
	{"Body.SetFixedRotation", 1, func(w walker) { w.body().SetFixedRotation(w.oneIn(2)) }},
	{"Body.SetLocks", 1, func(w walker) { w.body().SetLocks(w.oneIn(3), w.oneIn(3)) }},
	{"Body.SetNoSleep", 1, func(w walker) { w.body().SetNoSleep(w.oneIn(4)) }},
	{"Body.SetDominance", 1, func(w walker) { w.body().SetDominance(uint8(w.rand.Uint32() % 3)) }},
	{"Body.SetUserData", 1, func(w walker) { w.body().SetUserData(w.rand.Uint64()) }},
	{"Body.SetMassData", 1, func(w walker) {
		w.body().SetMassData(physics.MassData{Mass: w.between(0.1, 3), Center: w.vec(0.3), Inertia: 1})
	}},
	{"Body.ResetMassData", 1, func(w walker) { w.body().ResetMassData() }},
	{"Body.DropThrough", 4, func(w walker) { w.body().DropThrough() }},
	{"Body.SetTargetPose", 1, func(w walker) { w.body().SetTargetPose(w.position(), w.between(-4, 4), 2) }},
	{"Shape.SetGeometry", 2, func(w walker) { w.anyShape().SetGeometry(w.shape()) }},
	{"Shape.SetDensity", 1, func(w walker) { w.anyShape().SetDensity(w.between(0, 3)) }},
	{"Shape.SetFriction", 1, func(w walker) { w.anyShape().SetFriction(w.between(0, 1)) }},
	{"Shape.SetRestitution", 1, func(w walker) { w.anyShape().SetRestitution(w.between(0, 1)) }},
	{"Shape.SetRollingResistance", 1, func(w walker) { w.anyShape().SetRollingResistance(w.between(0, 1)) }},
	{"Shape.SetConveyorSpeed", 1, func(w walker) { w.anyShape().SetConveyorSpeed(w.between(-2, 2)) }},
	{"Shape.SetFilter", 1, func(w walker) { w.anyShape().SetFilter(physics.Filter{Group: int32(w.rand.Uint32()%3) - 1}) }},
	{"Shape.SetSensor", 1, func(w walker) { w.anyShape().SetSensor(w.oneIn(3)) }},
	{"Shape.SetOneWay", 3, func(w walker) { w.anyShape().SetOneWay(!w.oneIn(4)) }},
	{"Shape.SetNoEvents", 1, func(w walker) { w.anyShape().SetNoEvents(w.oneIn(2)) }},
	{"Shape.SetUserData", 1, func(w walker) { w.anyShape().SetUserData(w.rand.Uint64()) }},
	{"Joint.SetAnchors", 1, func(w walker) { w.joint().SetAnchors(w.vec(1), w.vec(1)) }},
	{"Joint.SetReferenceAngle", 1, func(w walker) { w.joint().SetReferenceAngle(w.between(-4, 4)) }},
	{"Joint.SetLength", 1, func(w walker) { w.joint().SetLength(w.between(0, 9)) }},
	{"Joint.SetLimit", 1, func(w walker) { w.joint().SetLimit(w.oneIn(2), 0, w.between(0, 3)) }},
	{"Joint.SetMotor", 1, func(w walker) { w.joint().SetMotor(w.oneIn(2)) }},
	{"Joint.SetMaxForce", 1, func(w walker) { w.joint().SetMaxForce(w.between(0, 50)) }},
	{"Joint.SetMaxTorque", 1, func(w walker) { w.joint().SetMaxTorque(w.between(0, 9)) }},
	{"Joint.SetSpring", 1, func(w walker) { w.joint().SetSpring(w.spring()) }},
	{"Joint.SetAngularSpring", 1, func(w walker) { w.joint().SetAngularSpring(w.spring()) }},
	{"Joint.SetRatio", 1, func(w walker) { w.joint().SetRatio(w.between(-2, 2)) }},
	{"Joint.SetBreakLimits", 1, func(w walker) { w.joint().SetBreakLimits(w.between(0, 50), 0) }},
	{"Joint.SetCollideConnected", 1, func(w walker) { w.joint().SetCollideConnected(w.oneIn(2)) }},
	{"Joint.SetUserData", 1, func(w walker) { w.joint().SetUserData(w.rand.Uint64()) }},
	{"Character.SetVelocity", 5, func(w walker) { w.character().SetVelocity(w.vec(7)) }},
	{"Character.SetPosition", 1, func(w walker) { w.character().SetPosition(w.position()) }},
	{"Character.DropThrough", 1, func(w walker) { w.character().DropThrough() }},
	{"Character.SetHeight", 2, func(w walker) { w.character().SetHeight(w.between(0.5, 2.5)) }},
	{"Character.SetEnabled", 2, func(w walker) { w.character().SetEnabled(!w.oneIn(4)) }},
	{"Character.SetSolid", 1, func(w walker) { w.character().SetSolid(!w.oneIn(4)) }},
	{"Character.SetPushable", 1, func(w walker) { w.character().SetPushable(w.oneIn(2)) }},
	{"Character.SetKnockbackDamping", 1, func(w walker) { w.character().SetKnockbackDamping(w.between(0, 9)) }},
	{"Character.ApplyImpulse", 2, func(w walker) { w.character().ApplyImpulse(w.vec(9)) }},
	{"Shape.SetOwner", 2, func(w walker) { w.anyShape().SetOwner(pick(w, w.Characters())) }},
	{"World.CreateShape", 1, func(w walker) { _, _ = w.CreateShape(w.character().Body(), w.shape(), physics.ShapeDef{Sensor: true}) }},
	{"World.CreateJoint", 1, func(w walker) { // A character hangs from the bowl.
		bowl := nth(w.Bodies(), 0)
		_, _ = w.CreateJoint(physics.DistanceDef{
			A: bowl, B: w.character().Body(), AnchorA: geom.Vec{Y: 9}, Limit: w.oneIn(2), Upper: 6, Spring: w.spring(), BreakForce: 60,
		})
	}},
	{"Character.Destroy", 1, func(w walker) { w.character().Destroy() }},
	{"Character.SetSettings", 1, func(w walker) {
		w.character().SetSettings(physics.CharacterSettings{MaxSlope: w.between(0, 1.5), StepHeight: 0.4, Mass: 1, PushForce: 40, GravityScale: 1})
	}},
	{"World.SetGravity", 1, func(w walker) { w.SetGravity(gravity.Add(w.vec(2))) }},
	{"World.SetNoSleep", 1, func(w walker) { w.SetNoSleep(w.oneIn(6)) }},
	{"Body.Destroy", 7, func(w walker) { w.body().Destroy() }},
	{"Body.SetPose", 2, func(w walker) { w.body().SetPose(w.position(), w.between(-4, 4)) }},
	{"Body.Wake", 1, func(w walker) { w.body().Wake() }},
	{"Body.SetVelocity", 2, func(w walker) { w.body().SetVelocity(w.vec(60)) }},
	{"Body.SetSpin", 1, func(w walker) { w.body().SetSpin(w.between(-30, 30)) }},
	{"Body.ApplyImpulse", 1, func(w walker) { w.body().ApplyImpulse(w.vec(3)) }},
	{"Body.ApplyImpulseAt", 1, func(w walker) { w.body().ApplyImpulseAt(w.vec(1), w.position()) }},
	{"Body.ApplyForce", 1, func(w walker) { w.body().ApplyForce(w.vec(50)) }},
	{"Body.ApplyForceAt", 1, func(w walker) { w.body().ApplyForceAt(w.vec(9), w.position()) }},
	{"Body.ApplyTorque", 1, func(w walker) { w.body().ApplyTorque(w.between(-9, 9)) }},
	{"Shape.Destroy", 2, func(w walker) { w.anyShape().Destroy() }},
	{"Chain.Destroy", 6, func(w walker) {
		if chain := w.anyShape().Chain(); chain.Index() > 0 {
			w.Chain(chain).Destroy()
		}
	}},
	{"Chain.SetUserData", 1, func(w walker) { w.Chain(w.anyShape().Chain()).SetUserData(w.rand.Uint64()) }},
	{"Joint.Destroy", 3, func(w walker) { w.joint().Destroy() }},
	{"Joint.SetTarget", 2, func(w walker) { w.joint().SetTarget(w.position()) }},
	{"Joint.SetMotorSpeed", 2, func(w walker) { w.joint().SetMotorSpeed(w.between(-5, 5)) }},
	{"Game.Set", 3, func(w walker) {
		game, err := physics.GameOf[walkState](w.World)
		w.check(err)
		state := game.Get()
		state.Frames++
		state.Last = w.bodyID()
		state.Trail[state.Frames%3] = w.vec(1)
		state.Odd = !state.Odd
		if !state.Recent.Append(state.Last) {
			state.Recent.Delete(0)
		}
		game.Set(state)
	}},
}

// jointDefs returns a random def of each kind of joint, in the order of the kinds.
func (w walker) jointDefs(a, b physics.BodyID) []physics.JointDef {
	anchor := w.vec(1)
	on := w.oneIn(2)
	return []physics.JointDef{
		physics.RevoluteDef{A: a, B: b, AnchorA: anchor, CollideConnected: w.oneIn(2), Limit: on, Lower: -1, Upper: 2, Motor: w.oneIn(2), MaxTorque: 5},
		physics.DistanceDef{A: a, B: b, AnchorA: anchor, Limit: on, Upper: 4},
		physics.MouseDef{Body: a, Anchor: anchor, Target: w.position()},
		physics.PrismaticDef{A: a, B: b, Axis: anchor, Limit: on, Upper: 2, BreakForce: 400},
		physics.WheelDef{A: a, B: b, AnchorA: anchor, Spring: w.spring(), Motor: on, MaxTorque: 3},
		physics.WeldDef{A: a, B: b, AnchorB: anchor, AngularSpring: w.spring(), BreakTorque: 50},
		physics.MotorDef{A: a, B: b, Offset: anchor, MaxForce: 30, MaxTorque: 9},
		physics.FilterDef{A: a, B: b},
		physics.GearDef{A: a, B: b, Ratio: w.between(-3, 3)},
		physics.PulleyDef{A: a, B: b, GroundA: w.position(), GroundB: w.position(), Ratio: 2},
		physics.RatchetDef{A: a, B: b, Pitch: w.between(-1, 1)},
	}
}

// validRanges gives each float argument's range by the first pattern that its path matches. A path
// is such as "World.CreateBody#0.Spin" or "Joint[Gear].SetRatio#0", where #0 is the first parameter.
// The figures are written out, and not taken from the engine, so that a wrong tag or constant shows.
var validRanges = []struct {
	pattern string
	validRange
}{
	{`Revolute.*(\.Lower|SetLimit#1)$`, lowerLimit(-1e5, 1e5)},
	{`Revolute.*(\.Upper|SetLimit#2)$`, upperLimit(-1e5, 1e5)},
	{`Distance.*(\.Lower|SetLimit#1)$`, lowerLimit(0, 1e9)},
	{`Distance.*(\.Upper|SetLimit#2)$`, upperLimit(0, 1e9)},
	{`(\.Lower|SetLimit#1)$`, lowerLimit(-1e9, 1e9)},
	{`(\.Upper|SetLimit#2)$`, upperLimit(-1e9, 1e9)},
	{`Pulley.*(\.|Set)Ratio(#0)?$`, validRange{lo: 1e-3, hi: 1e3, sample: 2}},
	{`(\.|Set)Ratio(#0)?$`, validRange{lo: -1e3, hi: 1e3, minMagnitude: 1e-3, sample: 2}},
	{`\.Pitch$`, validRange{lo: -1e5, hi: 1e5, minMagnitude: 1e-3, sample: 2}},
	{`ReferenceAngle|\.Phase$|\[Motor\]#0\.Angle$`, plusOrMinus(1e5)},
	{`Length(#0)?$`, upTo(1e9)},

	{`\.Bounds\.Min\.`, lowerLimit(-math.MaxFloat64, math.MaxFloat64)},
	{`\.Bounds\.Max\.`, upperLimit(-math.MaxFloat64, math.MaxFloat64)},
	{`SetSurface`, anyFinite},
	{`Lifetime`, upTo(1e5)},
	{`\.Particles\.Radius$`, validRange{lo: 0.005, hi: 1e5}},
	{`\.Particles\.(Pressure|Damping|Viscosity|Tension|Powder|Spring|Elastic)$`, upTo(1e3)},

	{`CreateCharacter#0\.Height$|SetHeight#0$`, validRange{lo: 0.01, hi: 1e5, closedLo: true, sample: 1e5}},
	{`CreateCharacter#0\.Radius$`, validRange{lo: 0.005, hi: 5e4, closedHi: true, sample: 0.005}},
	{`\.MaxSlope$`, validRange{hi: math.Pi / 2, closedHi: true}},
	{`Character.*\.Mass$`, upTo(1e12)},
	{`\.Mass$`, validRange{lo: 1e-9, hi: 1e12, sample: 2}},
	{`\.Inertia$`, validRange{lo: 1e-12, hi: 1e24, sample: 2}},

	{`Step#0$|SetTargetPose#2$`, validRange{lo: 1e-6, hi: 10, sample: dt}},
	{`\.(Position|Target|Ground[AB]|Axis)\.[XY]$|\.Angle$|(Pose#[01]|(SetPosition|SetTarget)#0|At#1)(\.[XY])?$`, anyFinite},
	{`Velocity|Spin|Speed|Flow`, plusOrMinus(1e5)},
	{`GravityScale`, plusOrMinus(1e3)},
	{`Gravity`, plusOrMinus(1e6)},
	{`Friction|DampingRatio|RollingResistance`, upTo(1e3)},
	{`Damping|Drag$|Hertz$`, upTo(1e6)},
	{`Restitution|\.Gust$`, validRange{hi: 1, closedHi: true}},
	{`Density`, upTo(1e6)},
	{`Apply(Force|Torque)`, plusOrMinus(1e20)},
	{`Force|Torque|BreakLimits`, upTo(1e20)},
	{`Impulse`, plusOrMinus(1e15)},
	{`\[Circle\](#\d)?\.Radius$`, validRange{lo: 0.005, hi: 1e5}},
	{`\.(Radius|Falloff|StepHeight|SnapDistance)$`, upTo(1e5)},
	{`(Anchor[AB]?|Anchors#[01]|\.Offset|\.Center|\.[AB]|(Points|Vertices)\[\d\])\.[XY]$`, plusOrMinus(1e5)},
}

func TestTheWalkMakesEveryKindOfJoint(t *testing.T) {
	defs := zeroJointDefs()
	for i, def := range defs {
		kind := physics.JointKind(i + 1)
		if strings.ToLower(variantName(reflect.TypeOf(def))) != kind.String() {
			t.Errorf("jointDefs has a %T in the place of the kind %v", def, kind)
		}
	}
	// Only a kind that does not exist prints as its number.
	next := len(defs) + 1
	if name := physics.JointKind(next).String(); name != strconv.Itoa(next) {
		t.Errorf("jointDefs lacks the kind %s", name)
	}
}

func TestTheWalkMakesEveryCallThatChangesAWorld(t *testing.T) {
	writer := regexp.MustCompile(`^(Create|Destroy|Set|Apply|Wake|Shatter|Fill)`)
	for name, handle := range map[string]reflect.Type{
		"World": reflect.TypeFor[*physics.World](), "Body": reflect.TypeFor[physics.Body](),
		"Shape": reflect.TypeFor[physics.Shape](), "Chain": reflect.TypeFor[physics.Chain](),
		"Particle": reflect.TypeFor[physics.Particle](), "Volume": reflect.TypeFor[physics.Volume](),
		"Character": reflect.TypeFor[physics.Character](),
		"Joint":     reflect.TypeFor[physics.Joint](), "Game": reflect.TypeFor[physics.Game[walkState]](),
	} {
		for method := range handle.Methods() {
			if method.Name == "Close" || method.Name == "Settings" {
				continue
			}
			// A method that returns nothing is there for its effect.
			writes := method.Type.NumOut() == 0 || writer.MatchString(method.Name)
			walked := slices.ContainsFunc(moves, func(m move) bool { return m.method == name+"."+method.Name })
			if writes && !walked {
				t.Errorf("the walk never calls %s.%s", name, method.Name)
			}
		}
	}
}

func TestEachSettingReadsBackAsItWasSet(t *testing.T) {
	w := sampleWorld(t)
	id := nth(w.Bodies(), 1)
	b := w.Body(id)
	s := w.shapeOf(id)
	spring := physics.Spring{Hertz: 3, DampingRatio: 0.5}
	j := w.joint(physics.RevoluteDef{A: id, B: nth(w.Bodies(), 2)})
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
	chain := w.Chain(w.Shape(nth(w.Shapes(), 5)).Chain())
	hero := w.Character(nth(w.Characters(), 0))
	roundTrip(t, chain.SetUserData, chain.UserData, 16)
	roundTrip(t, chain.SetUserData, w.Shape(nth(chain.Links(), 1)).UserData, 17)
	roundTrip(t, w.Body(hero.Body()).SetUserData, w.Body(hero.Body()).UserData, 18)
	roundTrip(t, hero.SetSettings, hero.Settings, physics.CharacterSettings{StepHeight: 19})
	roundTrip(t, hero.SetSolid, hero.Solid, true)
	roundTrip(t, hero.SetPushable, hero.Pushable, true)
	roundTrip(t, hero.SetKnockbackDamping, hero.KnockbackDamping, 20)
	roundTrip(t, func(height float32) { hero.SetHeight(height) }, hero.Height, 1.1)
	roundTrip(t, hero.SetEnabled, hero.Enabled, false)
	roundTrip(t, s.SetOwner, s.Owner, nth(w.Characters(), 0))
	roundTrip(t, w.SetWind, w.Wind, physics.Wind{Drag: 15})
	roundTrip(t, func(data string) { w.check(w.SetGameData([]byte(data))) }, func() string { return string(w.GameData(nil)) }, "saved\x00")
	if err := w.SetGameData(make([]byte, 65)); !errors.Is(err, physics.ErrCapacity) || w.LastMisuse() != nil {
		t.Errorf("too much data gives %v, and the last misuse is %v", err, w.LastMisuse())
	}
}

// roundTrip checks that a setting has another value at first, and this one once it is set.
func roundTrip[T comparable](t *testing.T, set func(T), get func() T, value T) {
	t.Helper()
	before := get()
	set(value)
	if before == value || get() != value {
		t.Errorf("it was %v, and is %v after setting %v", before, get(), value)
	}
}
