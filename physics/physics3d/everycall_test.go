package physics3d_test

import (
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// moves is what a random walk does. A test fails until it has a row for each method that changes a world.
var moves = append([]move{
	{"World.CreateBody", 40, func(w walker) {
		def := physics3d.BodyDef{
			Type: physics3d.Dynamic, Position: w.position(), Rotation: w.rotation(), AngularDamping: w.between(0, 2),
			Bullet: w.oneIn(8), FixedRotation: w.oneIn(10), Asleep: w.oneIn(5),
			SleepSpeed: physics.Some(1), // so that many fall asleep within a quiet period
		}
		if w.oneIn(7) {
			def.Type = physics3d.BodyType(w.rand.Uint32() % 2)
		}
		id, _ := w.CreateBody(def)
		w.addShape(id)
	}},
	{"World.CreateShape", 4, func(w walker) { w.addShape(w.bodyID()) }},
	{"World.Explode", 1, func(w walker) {
		w.Explode(physics3d.ExplosionDef{Position: w.position(), Radius: 1, Falloff: 3, Impulse: 0.5})
	}},
	{"World.SetGravity", 1, func(w walker) { w.SetGravity(gravity.Add(w.vec(2))) }},
	{"World.SetNoSleep", 1, func(w walker) { w.SetNoSleep(w.oneIn(6)) }},
	{"World.SetGameData", 1, func(w walker) { _ = w.SetGameData(append(w.GameData(nil), byte(w.rand.Uint32()))) }},

	{"Body.Destroy", 14, func(w walker) { w.anyBody().Destroy() }},
	{"Body.SetType", 3, func(w walker) { w.anyBody().SetType(physics3d.BodyType(min(w.rand.Uint32()%4, 2))) }},
	{"Body.SetEnabled", 2, func(w walker) { w.anyBody().SetEnabled(!w.oneIn(3)) }},
	{"Body.SetDamping", 1, func(w walker) { w.anyBody().SetDamping(w.between(0, 2), w.between(0, 2)) }},
	{"Body.SetGravityScale", 1, func(w walker) { w.anyBody().SetGravityScale(w.between(0, 2)) }},
	{"Body.SetBullet", 1, func(w walker) { w.anyBody().SetBullet(w.oneIn(2)) }},
	{"Body.SetFixedRotation", 1, func(w walker) { w.anyBody().SetFixedRotation(w.oneIn(2)) }},
	{"Body.SetLocks", 1, func(w walker) { w.anyBody().SetLocks(w.oneIn(3), w.oneIn(3), w.oneIn(3)) }},
	{"Body.SetSpinLocks", 1, func(w walker) { w.anyBody().SetSpinLocks(w.oneIn(3), w.oneIn(3), w.oneIn(3)) }},
	{"Body.SetNoSleep", 1, func(w walker) { w.anyBody().SetNoSleep(w.oneIn(4)) }},
	{"Body.SetSleepSpeed", 1, func(w walker) { w.anyBody().SetSleepSpeed(w.between(0, 0.5)) }},
	{"Body.SetDominance", 1, func(w walker) { w.anyBody().SetDominance(uint8(w.rand.Uint32() % 3)) }},
	{"Body.SetUserData", 1, func(w walker) { w.anyBody().SetUserData(w.rand.Uint64()) }},
	{"Body.SetMassData", 2, func(w walker) {
		product := w.between(-0.1, 0.1)
		inertia := geom3d.Mat3{{w.between(0.2, 1), product, 0}, {product, w.between(0.2, 1), 0}, {0, 0, max(w.between(-0.2, 1), 0)}}
		w.anyBody().SetMassData(physics3d.MassData{Mass: w.between(0.1, 3), Center: w.vec(0.3), Inertia: inertia})
	}},
	{"Body.ResetMassData", 1, func(w walker) { w.anyBody().ResetMassData() }},
	{"Body.SetPose", 2, func(w walker) { w.anyBody().SetPose(w.position(), w.rotation()) }},
	{"Body.SetTargetPose", 1, func(w walker) { w.anyBody().SetTargetPose(w.position(), w.rotation(), 2) }},
	{"Body.Wake", 1, func(w walker) { w.anyBody().Wake() }},
	{"Body.SetVelocity", 3, func(w walker) { w.anyBody().SetVelocity(w.vec(40).Sub(geom3d.Vec{Y: 20})) }},
	{"Body.SetSpin", 1, func(w walker) { w.anyBody().SetSpin(w.vec(30)) }},
	{"Body.ApplyImpulse", 1, func(w walker) { w.anyBody().ApplyImpulse(w.vec(1)) }},
	{"Body.ApplyImpulseAt", 1, func(w walker) { w.anyBody().ApplyImpulseAt(w.vec(0.3), w.position()) }},
	{"Body.ApplyForce", 1, func(w walker) { w.anyBody().ApplyForce(w.vec(20)) }},
	{"Body.ApplyForceAt", 1, func(w walker) { w.anyBody().ApplyForceAt(w.vec(4), w.position()) }},
	{"Body.ApplyTorque", 1, func(w walker) { w.anyBody().ApplyTorque(w.vec(4)) }},

	{"Shape.Destroy", 2, func(w walker) { w.bodyShape().Destroy() }},
	{"Shape.SetGeometry", 6, func(w walker) {
		shape := w.bodyShape()
		shape.SetGeometry(w.shapeFor(shape.Body()))
	}},
	// The ground's contacts go on, from one kind of surface to another.
	{"Shape.SetGeometry", 1, func(w walker) {
		ground := w.Shape(slices.Collect(w.Shapes())[0])
		ground.SetGeometry(anyOf(w, walkGrounds))
		if w.oneIn(5) {
			ground.SetGeometry(geom3d.Plane{})
		}
	}},
	{"Shape.SetDensity", 1, func(w walker) { w.anyShape().SetDensity(w.between(0, 3)) }},
	{"Shape.SetFriction", 1, func(w walker) { w.anyShape().SetFriction(w.between(0, 1)) }},
	{"Shape.SetRestitution", 1, func(w walker) { w.anyShape().SetRestitution(w.between(0, 1)) }},
	{"Shape.SetRollingResistance", 1, func(w walker) { w.anyShape().SetRollingResistance(max(w.between(-1, 1), 0)) }},
	{"Shape.SetConveyorVelocity", 1, func(w walker) { w.bodyShape().SetConveyorVelocity(w.vec(2)) }},
	{"Shape.SetFilter", 1, func(w walker) { w.anyShape().SetFilter(physics3d.Filter{Group: int32(w.rand.Uint32()%3) - 1}) }},
	{"Shape.SetSensor", 1, func(w walker) { w.bodyShape().SetSensor(w.oneIn(2)) }},
	{"Shape.SetNoEvents", 1, func(w walker) { w.anyShape().SetNoEvents(w.oneIn(2)) }},
	{"Shape.SetUserData", 1, func(w walker) { w.anyShape().SetUserData(w.rand.Uint64()) }},

	{"Game.Set", 2, func(w walker) {
		game, err := physics3d.GameOf[walkState](w.World)
		w.check(err)
		state := game.Get()
		state.Frames++
		state.Last = w.bodyID()
		state.Trail[state.Frames%2] = w.vec(1)
		state.Facing = w.rotation()
		state.Odd = !state.Odd
		if !state.Recent.Append(state.Last) {
			state.Recent.Delete(0)
		}
		game.Set(state)
	}},
}, slices.Concat(jointMoves, waterMoves, vehicleMoves, voxelMoves, characterMoves, softMoves)...)

func TestTheWalkMakesEveryCallThatChangesAWorld(t *testing.T) {
	writer := regexp.MustCompile(`^(Create|Destroy|Set[A-Z]|Apply|Wake)`)
	for name, handle := range map[string]reflect.Type{
		"World": reflect.TypeFor[*physics3d.World](), "Body": reflect.TypeFor[physics3d.Body](),
		"Shape": reflect.TypeFor[physics3d.Shape](), "Joint": reflect.TypeFor[physics3d.Joint](),
		"Volume":  reflect.TypeFor[physics3d.Volume](),
		"Voxels":  reflect.TypeFor[physics3d.Voxels](),
		"Vehicle": reflect.TypeFor[physics3d.Vehicle](), "VehicleWheel": reflect.TypeFor[physics3d.VehicleWheel](),
		"Character": reflect.TypeFor[physics3d.Character](),
		"Game":      reflect.TypeFor[physics.Game[walkState]](),
		"SoftBody":  reflect.TypeFor[physics3d.SoftBody](), "Particle": reflect.TypeFor[physics3d.Particle](), "Anchor": reflect.TypeFor[physics3d.Anchor](),
	} {
		for method := range handle.Methods() {
			// A method that returns nothing is there for its effect.
			writes := method.Type.NumOut() == 0 && method.Name != "Close" || writer.MatchString(method.Name)
			walked := slices.ContainsFunc(moves, func(m move) bool { return m.method == name+"."+method.Name })
			if writes && !walked {
				t.Errorf("the walk never calls %s.%s", name, method.Name)
			}
		}
	}
}
