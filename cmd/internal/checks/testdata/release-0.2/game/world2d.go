package main

import (
	"fmt"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/recording"
)

// yard is a 2D world with a floor whose top is at y = 0.
type yard struct {
	*physics.World
	floor physics.BodyID
}

func newYard() yard {
	capacity := physics.Capacity{Bodies: 64, Particles: 64, GameBytes: 256}
	y := yard{World: must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: capacity}))}
	y.floor = must(y.CreateBody(physics.BodyDef{Position: geom.Pos{Y: -1}}))
	must(y.CreateShape(y.floor, geom.Box(100, 1), physics.ShapeDef{}))
	return y
}

func (y yard) drop(x, height float64, shape geom.Shape) (physics.BodyID, physics.Shape) {
	id := must(y.CreateBody(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{X: x, Y: height}}))
	return id, y.Shape(must(y.CreateShape(id, shape, physics.ShapeDef{})))
}

func (y yard) run(steps int) {
	for range steps {
		check(y.Step(dt, 4))
	}
}

type arrow struct {
	Body physics.BodyID
	Age  int16
}

type quiver struct {
	Arrows physics.List[arrow, [4]arrow]
	Dice   random.Source
}

// calls2D makes the calls of the 2D engine, and ends with a step that has events.
func calls2D() {
	y := newYard()
	defer y.Close()
	recorder := must(recording.Create("calls2d.rtr", y.World, recording.Options{CallSites: true}))
	y.SetGravity(geom.Vec{Y: -10})
	y.SetNoSleep(false)
	y.SetWind(physics.Wind{Velocity: geom.Vec{X: 1}, Drag: 0.01})
	check(y.SetGameData([]byte("level 1")))
	y.setBody()
	y.setJoints()
	y.pour()
	hero := y.walk()
	recorder.Label(hero.Body(), "hero")

	block := must(physics.GameOf[quiver](y.World))
	q := quiver{Dice: random.New(2)}
	for i := range 5 {
		id, shape := y.drop(float64(-20-i), 1, geom.Circle{Radius: 0.1})
		shape.SetOwner(y.CharacterOf(hero.Body()))
		q.Arrows.Append(arrow{Body: id, Age: int16(q.Dice.IntN(100))})
	}
	q.Arrows.Delete(0)
	block.Set(q)
	y.run(60)
	_, grounded := hero.Touching(physics.GroundSide)
	q = block.Get()
	fmt.Printf("2D: hero %.1f m tall, grounded %v, %d arrows, the first aged %d\n", hero.Height(), grounded, q.Arrows.Len(), q.Arrows.At(0).Age)

	ball, _ := y.drop(-40, 0.5, geom.Circle{Radius: 0.5})
	y.Body(ball).SetVelocity(geom.Vec{Y: -8})
	crate, _ := y.drop(-50, 5, geom.Box(0.5, 0.5))
	must(y.CreateJoint(physics.WeldDef{A: y.floor, B: crate, AnchorA: geom.Vec{X: -50, Y: 6}, BreakForce: 1}))
	press := must(y.CreateBody(physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{X: hero.Position().X, Y: 1.75}, Velocity: geom.Vec{Y: -20}}))
	must(y.CreateShape(press, geom.Box(5, 0.5), physics.ShapeDef{}))
	y.run(1)
	fmt.Println("2D: crushed", hero.Crushed(), "and", len(slices.Collect(y.JointBreaks())), "broken,", y.LastMisuse(), y.Validate())
	check(recorder.Close())
}

func (y yard) setBody() {
	id, shape := y.drop(10, 2, geom.Box(0.5, 0.5))
	shape.SetGeometry(geom.Capsule{A: geom.Vec{X: -0.5}, B: geom.Vec{X: 0.5}, Radius: 0.25})
	shape.SetDensity(2)
	shape.SetFriction(0.4)
	shape.SetRestitution(0.3)
	shape.SetRollingResistance(0.1)
	shape.SetConveyorSpeed(0.5)
	shape.SetFilter(physics.Filter{Group: 3})
	shape.SetSensor(false)
	shape.SetOneWay(false)
	shape.SetNoEvents(true)
	shape.SetUserData(11)
	y.Shape(must(y.CreateShape(id, geom.Circle{Radius: 1}, physics.ShapeDef{Sensor: true}))).Destroy()

	body := y.Body(id)
	body.SetType(physics.Kinematic)
	body.SetTargetPose(geom.Pos{X: 10, Y: 2.01}, 0.01, dt)
	body.SetType(physics.Dynamic)
	body.SetEnabled(true)
	body.SetPose(geom.Pos{X: 10, Y: 3}, 0.2)
	body.SetMassData(physics.MassData{Mass: 3, Inertia: 1})
	body.ResetMassData()
	body.SetDamping(0.1, 0.2)
	body.SetGravityScale(0.9)
	body.SetBullet(true)
	body.SetFixedRotation(false)
	body.SetLocks(true, false)
	body.SetNoSleep(true)
	body.SetDominance(1)
	body.SetUserData(12)
	body.SetSpin(1)
	body.ApplyImpulse(geom.Vec{Y: 0.1})
	body.ApplyImpulseAt(geom.Vec{Y: 0.1}, geom.Pos{X: 10.5, Y: 3})
	body.ApplyForce(geom.Vec{Y: 1})
	body.ApplyForceAt(geom.Vec{Y: 1}, geom.Pos{X: 9.5, Y: 3})
	body.ApplyTorque(1)
	body.DropThrough()
	body.Wake()

	glass, _ := y.drop(15, 0.5, geom.Box(0.5, 0.5))
	y.Body(must(y.Shatter(glass, physics.ShatterDef{Speed: 1}))[0]).Destroy()
	y.Explode(physics.ExplosionDef{Position: geom.Pos{X: 15}, Radius: 1, Falloff: 1, Impulse: 0.1})
	ledge := physics.ChainDef{Points: []geom.Vec{{X: 70, Y: 3}, {X: 75, Y: 4}, {X: 80, Y: 3}}}
	y.Chain(must(y.CreateChain(y.floor, ledge))).Destroy()
	y.Chain(must(y.CreateChain(y.floor, ledge))).SetUserData(13)
}

func (y yard) setJoints() {
	a, _ := y.drop(20, 5, geom.Box(0.5, 0.5))
	b, _ := y.drop(23, 5, geom.Box(0.5, 0.5))
	c, _ := y.drop(26, 5, geom.Box(0.5, 0.5))
	join := func(def physics.JointDef) physics.Joint { return y.Joint(must(y.CreateJoint(def))) }
	join(physics.PulleyDef{A: a, B: b, GroundA: geom.Pos{X: 20, Y: 8}, GroundB: geom.Pos{X: 23, Y: 8}, Length: 6, Ratio: 1}).SetRatio(1.1)

	hinge := join(physics.RevoluteDef{A: y.floor, B: c})
	hinge.SetAnchors(geom.Vec{X: 26, Y: 6}, geom.Vec{})
	hinge.SetReferenceAngle(0.1)
	hinge.SetLimit(true, -1, 1)
	hinge.SetMotor(true)
	hinge.SetMotorSpeed(0.5)
	hinge.SetMaxTorque(10)
	hinge.SetSpring(physics.Spring{Hertz: 1, DampingRatio: 0.5})
	hinge.SetBreakLimits(1000, 1000)
	hinge.SetCollideConnected(true)
	hinge.SetUserData(14)

	join(physics.DistanceDef{A: b, B: c, Length: 2}).SetLength(3)
	mouse := join(physics.MouseDef{Body: a, Target: geom.Pos{X: 20, Y: 5}})
	mouse.SetTarget(geom.Pos{X: 20, Y: 5.5})
	mouse.SetMaxForce(5)
	weld := join(physics.WeldDef{A: a, B: b})
	weld.SetAngularSpring(physics.Spring{Hertz: 2})
	weld.Destroy()
}

func (y yard) pour() {
	def := physics.VolumeDef{Bounds: geom.Bounds{Min: geom.Pos{X: 30}, Max: geom.Pos{X: 40, Y: 5}}}
	y.Volume(must(y.CreateVolume(def))).Destroy()
	pond := y.Volume(must(y.CreateVolume(def)))
	pond.SetSurface(3)
	pond.SetFlow(geom.Vec{X: 0.5})
	pond.SetUserData(15)
	y.drop(35, 3, geom.Box(1, 0.25))

	must(y.FillParticles(geom.Box(0.2, 0.2), physics.ParticleDef{Kind: physics.ElasticParticle, Position: geom.Pos{X: 50, Y: 0.5}}))
	y.Particle(must(y.CreateParticle(physics.ParticleDef{Position: geom.Pos{X: 55, Y: 1}}))).Destroy()
	drop := y.Particle(must(y.CreateParticle(physics.ParticleDef{Position: geom.Pos{X: 55, Y: 1}})))
	drop.SetVelocity(geom.Vec{X: 1})
	drop.SetLifetime(10)
	drop.SetUserData(16)
}

func (y yard) walk() physics.Character {
	y.Character(must(y.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: -9, Y: 1}}))).Destroy()
	must(y.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: -3, Y: 1}, Solid: true}))
	hero := y.Character(must(y.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: -6, Y: 1}, Box: true})))
	hero.SetPosition(geom.Pos{X: -5, Y: 1})
	hero.SetSettings(hero.Settings())
	hero.SetHeight(1.2)
	hero.SetSolid(true)
	hero.SetPushable(true)
	hero.SetEnabled(true)
	hero.SetKnockbackDamping(3)
	hero.SetVelocity(geom.Vec{X: 3})
	hero.ApplyImpulse(geom.Vec{X: 1})
	hero.DropThrough()
	return hero
}
