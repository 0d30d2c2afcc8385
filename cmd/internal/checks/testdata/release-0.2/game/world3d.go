package main

import (
	"context"
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/physics/recording"
)

var (
	alongX = geom3d.Vec{X: 1}
	alongY = geom3d.Vec{Y: 1}
	alongZ = geom3d.Vec{Z: 1}
	cube   = geom3d.Box(0.5, 0.5, 0.5)
	marble = geom3d.Sphere{Radius: 0.5}
)

// field is a 3D world whose ground is the plane y = 0.
type field struct {
	*physics3d.World
	ground   physics3d.BodyID
	recorder *recording.Recorder
}

func newField() field {
	capacity := physics3d.Capacity{Bodies: 48, Chunks: 16, Particles: 200, GameBytes: 256}
	f := field{World: must(physics3d.NewWorld(physics3d.WorldDef{Gravity: geom3d.Vec{Y: -10}, Capacity: capacity, Workers: 2}))}
	f.ground = must(f.CreateBody(physics3d.BodyDef{}))
	must(f.CreateShape(f.ground, geom3d.Plane{}, physics3d.ShapeDef{}))
	return f
}

func recordedField(path string) field {
	f := newField()
	f.recorder = must(recording.CreateAny(path, f.World, recording.Options{CallSites: true, Facts: map[string]string{"map": "field"}}))
	return f
}

func (f field) finish() {
	check(f.LastMisuse())
	check(f.Validate())
	check(f.recorder.Close())
	f.Close()
}

func (f field) drop(x, height float64, shape geom3d.Shape) (physics3d.BodyID, physics3d.Shape) {
	id := must(f.CreateBody(physics3d.BodyDef{Type: physics3d.Dynamic, Position: geom3d.Pos{X: x, Y: height}}))
	return id, f.Shape(must(f.CreateShape(id, shape, physics3d.ShapeDef{})))
}

func (f field) run(steps int) {
	for range steps {
		check(f.Step(dt, 4))
	}
}

// bodies3D drops each kind of shape on each kind of ground.
func bodies3D() {
	f := recordedField("bodies3d.rtr")
	defer f.finish()
	materials := []geom3d.Material{{Friction: 0.6}, {Friction: 0.1}}
	deck := must(geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices:  []geom3d.Vec{{X: -2, Z: -2}, {X: -2, Z: 2}, {X: 2, Z: 2}, {X: 2, Z: -2}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
		Materials: materials, TriangleMaterials: []uint8{0, 1},
	}))
	plateau := must(geom3d.NewHeightFieldFrom(geom3d.HeightFieldDef{
		Heights: []float32{2, 2, 2, 2, 2, 2, 2, 2, 3}, Columns: 3, CellSize: 4,
		Materials: materials, CellMaterials: []uint8{1, 0, 0, 0}, Holes: []bool{false, false, true, false},
	}))
	must(f.CreateShape(f.ground, deck.At(geom3d.Vec{X: 10, Y: 1}, geom3d.NoRot()), physics3d.ShapeDef{}))
	must(f.CreateShape(f.ground, plateau.At(geom3d.Vec{X: 18, Z: -2}, geom3d.NoRot()), physics3d.ShapeDef{}))
	wedge := must(geom3d.NewHull([]geom3d.Vec{{X: -1, Z: -1}, {X: 1, Z: -1}, {Z: 1}, {Y: 0.5}}))
	shapes := []geom3d.Shape{
		cube, geom3d.Capsule{A: alongX.Neg(), B: alongX, Radius: 0.2}, must(geom3d.NewCylinder(0.5, 0.5, 8)), marble, wedge,
	}
	var dropped []physics3d.BodyID
	for i, shape := range shapes {
		id, _ := f.drop(float64(5*i), 3, shape)
		dropped = append(dropped, id)
	}
	f.recorder.Label(dropped[0], "crate")
	f.recorder.Draw(recording.Figure{Shape: recording.Arrow, A3D: geom3d.Pos{Y: 1, Z: 2}, B3D: geom3d.Pos{X: 3, Z: 4}, Color: color.NRGBA{R: 255, A: 255}})
	f.setBody()
	f.run(90)
	for _, id := range dropped {
		fmt.Printf("3D: body %d at %.1f m\n", id.Index(), f.Body(id).Position().Y)
	}
	ray, hit := f.CastRay(geom3d.Pos{X: 11.5, Y: 5, Z: -1}, alongY.Scale(-10), physics3d.Filter{})
	fmt.Printf("3D: ray %v at %.2f, triangle %d of material %d\n", hit, ray.Fraction, ray.Triangle, ray.Material)

	ball, _ := f.drop(-20, 0.5, marble)
	f.Body(ball).SetVelocity(alongY.Scale(-8))
	f.run(1)
}

func (f field) setBody() {
	f.SetGravity(geom3d.Vec{Y: -10})
	f.SetNoSleep(false)
	check(f.SetGameData([]byte("level 2")))
	id, shape := f.drop(-10, 2, marble)
	shape.SetGeometry(must(geom3d.NewCylinder(0.4, 0.3, 6)))
	shape.SetDensity(2)
	shape.SetFriction(0.4)
	shape.SetRestitution(0.3)
	shape.SetRollingResistance(0.1)
	shape.SetConveyorVelocity(alongZ)
	shape.SetFilter(physics3d.Filter{Group: 3})
	shape.SetSensor(false)
	shape.SetOneWay(false)
	shape.SetNoEvents(true)
	shape.SetUserData(21)
	f.Shape(must(f.CreateShape(id, cube, physics3d.ShapeDef{Sensor: true}))).Destroy()

	body := f.Body(id)
	body.SetType(physics3d.Kinematic)
	body.SetTargetPose(geom3d.Pos{X: -10, Y: 2.01}, geom3d.NoRot(), dt)
	body.SetType(physics3d.Dynamic)
	body.SetEnabled(true)
	body.SetPose(geom3d.Pos{X: -10, Y: 3}, geom3d.AxisAngle(alongZ, 0.2))
	body.SetMassData(physics3d.MassData{Mass: 3, Inertia: geom3d.Diagonal(geom3d.Vec{X: 1, Y: 1.5, Z: 2})})
	body.ResetMassData()
	body.SetDamping(0.1, 0.2)
	body.SetGravityScale(0.9)
	body.SetBullet(true)
	body.SetFixedRotation(false)
	body.SetLocks(true, false, false)
	body.SetSpinLocks(false, true, false)
	body.SetNoSleep(true)
	body.SetSleepSpeed(0.1)
	body.SetDominance(1)
	body.SetUserData(22)
	body.SetSpin(alongX)
	body.ApplyImpulse(alongY.Scale(0.1))
	body.ApplyImpulseAt(alongY.Scale(0.1), geom3d.Pos{X: -10.2, Y: 3})
	body.ApplyForce(alongZ)
	body.ApplyForceAt(alongY, geom3d.Pos{X: -9.8, Y: 3})
	body.ApplyTorque(alongZ)
	body.DropThrough()
	body.Wake()

	spare, _ := f.drop(-15, 1, cube)
	f.Body(spare).Destroy()
	f.Explode(physics3d.ExplosionDef{Position: geom3d.Pos{X: -11, Y: 3}, Radius: 1, Falloff: 1, Impulse: 0.1})
}

// branches3D takes a run back to a checkpoint, to a snapshot and by a branch, and has a call refused.
func branches3D() {
	f := newField()
	defer f.Close()
	recorder := recording.RecordAny(f.World, recording.Options{CallSites: true})
	crate, _ := f.drop(0, 3, cube)
	ring := must(physics.NewCheckpointRing(f.World, 2))
	f.run(10)
	ring.Save(10)
	saved := make([]byte, f.SnapshotSize())
	must(f.Snapshot(saved))
	f.run(10)
	straight := f.Hash()

	// Only a call that is taken back names this hull.
	check(ring.Restore(10))
	f.drop(5, 3, must(geom3d.NewCylinder(1, 1, 5)))
	f.run(5)
	check(f.Restore(saved))
	f.run(10)
	fmt.Println("3D: the same after going back:", f.Hash() == straight)

	cursor := must(recorder.Run().Cursor())
	defer cursor.Close()
	check(cursor.Seek(15))
	future := must(recorder.Branch(cursor))
	recorder.Note("another way")
	f.Body(crate).ApplyImpulse(alongX)
	f.Body(physics3d.BodyID{}).Wake()
	f.run(15)
	found := must(recording.Compare(context.Background(), future, recorder.Run()))
	fmt.Println("3D: the branch parts at step", found.Step, "by", found.CallB.Name)

	// A state that the run has never been in is stored whole.
	other := newField()
	defer other.Close()
	other.drop(0, 9, marble)
	other.run(30)
	saved = make([]byte, other.SnapshotSize())
	must(other.Snapshot(saved))
	check(f.Restore(saved))
	f.run(5)
	check(recorder.Run().Save(context.Background(), "branches3d.rtr", recording.Recording))
	check(recorder.Close())
}

// flight3D saves the end of a run, which has forgotten the call that made its hull.
func flight3D() {
	f := newField()
	defer f.Close()
	recorder := recording.RecordAny(f.World, recording.Options{Keep: time.Second})
	f.drop(0, 3, must(geom3d.NewCylinder(1, 1, 7)))
	f.run(400)
	fmt.Println("3D: the flight recorder has forgotten the start:", recorder.Run().First() > 0)
	check(recorder.Run().Save(context.Background(), "flight3d.rtr", recording.Recording))
	check(recorder.Close())
}

// joints3D makes a joint of each kind, and ends with a step in which one breaks.
func joints3D() {
	f := recordedField("joints3d.rtr")
	defer f.finish()
	var x float64
	// next returns a new body in the air, and its place on the ground's body.
	next := func() (physics3d.BodyID, geom3d.Vec) {
		x += 3
		id, _ := f.drop(x, 5, cube)
		return id, geom3d.Vec{X: float32(x), Y: 5}
	}
	join := func(def physics3d.JointDef) physics3d.Joint { return f.Joint(must(f.CreateJoint(def))) }
	spring := physics3d.Spring{Hertz: 5, DampingRatio: 1}

	body, at := next()
	hinge := join(physics3d.RevoluteDef{A: f.ground, B: body, Axis: alongZ})
	hinge.SetAnchors(at, geom3d.Vec{})
	hinge.SetFrames(hinge.Frames())
	hinge.SetReferenceAngle(0.1)
	hinge.SetLimit(true, -1, 1)
	hinge.SetMotor(true)
	hinge.SetMotorSpeed(0.5)
	hinge.SetMaxTorque(10)
	hinge.SetSpring(spring)
	hinge.SetBreakLimits(1000, 1000)
	hinge.SetCollideConnected(true)
	hinge.SetUserData(31)
	join(physics3d.FilterDef{A: f.ground, B: body}).Destroy()
	hinged := body

	body, at = next()
	join(physics3d.DistanceDef{A: f.ground, B: body, AnchorA: at.Add(alongY), Length: 1}).SetLength(2)
	join(physics3d.GearDef{A: hinged, B: body, Axis: alongZ, Ratio: 1}).SetRatio(2)
	body, at = next()
	join(physics3d.PrismaticDef{A: f.ground, B: body, AnchorA: at, Axis: alongY, Limit: true, Lower: -1, Upper: 1}).SetMaxForce(2)
	join(physics3d.FilterDef{A: hinged, B: body})
	body, at = next()
	socket := join(physics3d.SphericalDef{A: f.ground, B: body, AnchorA: at, Axis: alongY, Spring: spring})
	socket.SetConeLimit(true, 0.5)
	socket.SetFrictionTorque(0.1)
	socket.SetTargetRotation(geom3d.AxisAngle(alongX, 0.2))
	join(physics3d.ParallelDef{A: f.ground, B: body, Axis: alongY, Spring: spring})
	body, at = next()
	join(physics3d.WeldDef{A: f.ground, B: body, AnchorA: at}).SetAngularSpring(spring)
	body, at = next()
	join(physics3d.WheelDef{A: f.ground, B: body, AnchorA: at, Axis: alongY, Axle: alongZ, Spring: spring}).SetSteering(true, 0.3, 10)
	body, at = next()
	join(physics3d.MotorDef{A: f.ground, B: body, Offset: at, MaxForce: 100, MaxTorque: 100})
	body, at = next()
	join(physics3d.SixAxisDef{A: f.ground, B: body, AnchorA: at}).SetFreedoms(
		[3]physics3d.Freedom{1: {Free: true, Limit: true, Lower: -2}}, [3]physics3d.Freedom{{Free: true, Spring: spring}})
	body, _ = next()
	join(physics3d.MouseDef{Body: body, Target: geom3d.Pos{X: x, Y: 5}}).SetTarget(geom3d.Pos{X: x, Y: 6})
	other, _ := next()
	body, _ = next()
	join(physics3d.PulleyDef{A: other, B: body, GroundA: geom3d.Pos{X: x - 3, Y: 8}, GroundB: geom3d.Pos{X: x, Y: 8}, Length: 6, Ratio: 1})

	f.run(90)
	for id := range f.Joints() {
		_, held := f.Joint(id).Bodies()
		fmt.Printf("3D: %v joint at %.0f m\n", f.Joint(id).Kind(), f.Body(held).Position().Y)
	}
	body, at = next()
	join(physics3d.WeldDef{A: f.ground, B: body, AnchorA: at, BreakForce: 1})
	f.run(1)
	fmt.Println("3D:", len(slices.Collect(f.JointBreaks())), "broken")
}

// creatures3D has characters and a car, and ends with a step that crushes.
func creatures3D() {
	f := recordedField("creatures3d.rtr")
	defer f.finish()
	spawn := func(def physics3d.CharacterDef) physics3d.Character { return f.Character(must(f.CreateCharacter(def))) }
	spawn(physics3d.CharacterDef{Position: geom3d.Pos{X: -9, Y: 1}}).Destroy()
	spawn(physics3d.CharacterDef{Position: geom3d.Pos{X: -3, Y: 1}, Solid: true, Box: true})
	hero := spawn(physics3d.CharacterDef{Position: geom3d.Pos{X: -6, Y: 1}})
	hero.SetPosition(geom3d.Pos{X: -5, Y: 1})
	hero.SetSettings(hero.Settings())
	hero.SetHeight(1.2)
	hero.SetSolid(true)
	hero.SetPushable(true)
	hero.SetEnabled(true)
	hero.SetKnockbackDamping(3)
	hero.SetVelocity(alongX.Scale(3))
	hero.ApplyImpulse(alongX)
	hero.DropThrough()
	_, shot := f.drop(-5, 1, geom3d.Sphere{Radius: 0.1})
	shot.SetOwner(f.CharacterOf(hero.Body()))

	chassis, hull := f.drop(5, 0.6, geom3d.Box(2, 0.25, 1))
	hull.SetDensity(300)
	def := physics3d.VehicleDef{Body: chassis}
	for _, at := range []geom3d.Vec{{X: 1.3, Z: -0.8}, {X: 1.3, Z: 0.8}, {X: -1.3, Z: -0.8}, {X: -1.3, Z: 0.8}} {
		def.Wheels = append(def.Wheels, physics3d.WheelSettings{Position: at.AddScaled(alongY, -0.3)})
	}
	f.Vehicle(must(f.CreateVehicle(def))).Destroy()
	car := f.Vehicle(must(f.CreateVehicle(def)))
	car.SetSettings(car.Settings())
	car.SetGear(1)
	car.SetUserData(41)
	car.Wheel(0).SetSettings(car.Wheel(0).Settings())
	car.Wheel(1).SetSpin(1)
	car.SetInput(physics3d.VehicleInput{Throttle: 1, Steer: 0.2})

	f.run(60)
	_, grounded := hero.Touching(physics3d.GroundSide)
	fmt.Printf("3D: hero %.1f m tall, grounded %v; car moving %v, grounded %v\n", hero.Height(), grounded, car.Speed() > 1, car.Grounded())

	press := must(f.CreateBody(physics3d.BodyDef{Type: physics3d.Kinematic, Position: geom3d.Pos{X: -5, Y: 1.75}, Velocity: alongY.Scale(-20)}))
	must(f.CreateShape(press, geom3d.Box(5, 0.5, 5), physics3d.ShapeDef{}))
	f.run(1)
	fmt.Println("3D: crushed", hero.Crushed())
}

// matter3D has soft bodies, voxels, water and wind, and ends with a step in which a fragment falls.
func matter3D() {
	f := recordedField("matter3d.rtr")
	defer f.finish()
	f.SetWind(physics3d.Wind{Velocity: alongZ, Drag: 0.01, Gust: 0.5, GustHertz: 1})
	def := physics3d.VolumeDef{Bounds: geom3d.Bounds{Min: geom3d.Pos{X: 30, Z: -5}, Max: geom3d.Pos{X: 40, Y: 5, Z: 5}}}
	f.Volume(must(f.CreateVolume(def))).Destroy()
	pond := f.Volume(must(f.CreateVolume(def)))
	pond.SetSurface(3)
	pond.SetFlow(alongX.Scale(0.5))
	pond.SetUserData(51)
	raft, planks := f.drop(35, 3, geom3d.Box(1, 0.25, 1))
	planks.SetDensity(pond.Density() / 2)

	cloth := f.soften()
	tower := f.Voxels(must(f.CreateVoxels(f.ground, physics3d.VoxelsDef{CellSize: 0.25, Offset: alongX.Scale(-10)}, physics3d.ShapeDef{})))
	check(tower.Fill(geom3d.Cell{}, geom3d.Cell{X: 1, Y: 19, Z: 1}, 1))
	check(tower.Write(geom3d.Cell{X: 2}, geom3d.Cell{X: 4}, []uint16{2, 3, 4}))
	check(tower.Set(geom3d.Cell{X: 5}, 5))
	f.Carve(physics3d.CarveDef{Position: geom3d.Pos{X: -9.75, Y: 5, Z: 0.25}, Radius: 0.3})
	f.drop(-9, 1, marble)
	f.run(45)
	tower.Clear(geom3d.Cell{Y: 4}, geom3d.Cell{X: 1, Y: 4, Z: 1})
	f.run(1)
	fmt.Printf("3D: raft at %.0f m; cloth of %d, pinned %v; %d cells stand, %d fragment\n", f.Body(raft).Position().Y,
		cloth.ParticleCount(), cloth.Particle(0).Pinned(), tower.Count(), len(slices.Collect(f.FragmentEvents())))
}

// soften adds soft bodies of each kind, and returns the cloth.
func (f field) soften() physics3d.SoftBody {
	add := func(mesh geom3d.SoftMesh, x float64) physics3d.SoftBodyID {
		return must(f.CreateSoftBody(mesh, physics3d.SoftBodyDef{Position: geom3d.Pos{X: x, Y: 1}}))
	}
	f.SetSoftSubsteps(2)
	line := must(geom3d.NewRope(alongY, geom3d.Vec{}, 5))
	f.SoftBody(add(line, 0)).Destroy()
	add(must(geom3d.NewLattice(geom3d.Vec{X: 0.3, Y: 0.3, Z: 0.3}, 2, 2, 2)), 5)
	f.SoftBody(add(must(geom3d.NewSoftBall(0.4, 1)), 10)).SetPressure(20)

	rope := add(line, 15)
	weight, _ := f.drop(15, 0.8, geom3d.Sphere{Radius: 0.1})
	anchor := func(particle int, body physics3d.BodyID) physics3d.Anchor {
		return f.Anchor(must(f.CreateAnchor(physics3d.AnchorDef{SoftBody: rope, Particle: particle, Body: body})))
	}
	anchor(1, weight).Destroy()
	anchor(0, physics3d.BodyID{}).SetTarget(geom3d.Pos{X: 15, Y: 2.1})
	knot := anchor(line.ParticleCount()-1, weight)
	knot.SetPoint(alongY.Scale(0.2))
	knot.SetMaxForce(100)
	knot.SetUserData(52)

	cloth := f.SoftBody(add(must(geom3d.NewCloth(geom3d.Vec{}, alongX, alongZ, 4, 4)), 20))
	cloth.SetPose(geom3d.Pos{X: 20, Y: 2}, geom3d.AxisAngle(alongY, 0.1))
	cloth.MoveBy(alongZ)
	cloth.SetVelocity(alongY)
	cloth.ApplyImpulse(alongX.Scale(0.1))
	cloth.SetMass(2)
	cloth.SetRadius(0.04)
	cloth.SetFriction(0.3)
	cloth.SetStiffness(1000, 100, 1)
	cloth.SetDamping(0.1, 0.2)
	cloth.SetGravityScale(0.9)
	cloth.SetDragScale(2)
	cloth.SetSleepSpeed(0.1)
	cloth.SetSelfCollision(true)
	cloth.SetNoTethers(true)
	cloth.SetNoSleep(true)
	cloth.SetFilter(physics3d.Filter{Group: 4})
	cloth.SetUserData(53)
	cloth.Wake()
	cloth.Particle(0).SetPinned(true)
	corner := cloth.Particle(15)
	corner.SetPosition(corner.Position().Add(alongY.Scale(0.1)))
	corner.SetVelocity(alongZ)
	corner.ApplyImpulse(alongY.Scale(0.01))
	return cloth
}
