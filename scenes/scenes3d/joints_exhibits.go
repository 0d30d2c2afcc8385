package scenes3d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// vec is short for the many points of this package's models.
var vec = kit3d.Vec

// stand builds one exhibit of [Joints]. Its points count from the middle of the stand's top.
// Every body starts upright, so a point in a body's frame is that point less the body's own.
type stand struct {
	*kit3d.Builder
	origin geom3d.Pos
	base   physics3d.BodyID // static, at the origin
	hue    uint64
}

// part creates a moving part, which stays awake.
func (s stand) part(at geom3d.Vec, shapes ...geom3d.Shape) physics3d.BodyID {
	def := physics3d.BodyDef{Type: physics3d.Dynamic, Position: s.origin.Add(at), NoSleep: true}
	return s.Body(def, physics3d.ShapeDef{UserData: s.hue}, shapes...)
}

// frame adds fixed bars, from each of some points to the next.
func (s stand) frame(points ...geom3d.Vec) {
	for i := 1; i < len(points); i++ {
		s.Shapes(s.base, physics3d.ShapeDef{UserData: role.Stone}, geom3d.Capsule{A: points[i-1], B: points[i], Radius: 0.07})
	}
}

// gantry adds a bar across the stand at a height, on two posts.
func (s stand) gantry(height float32) {
	s.frame(vec(-2, 0, 0), vec(-2, height, 0), vec(2, height, 0), vec(2, 0, 0))
}

// disc returns a cylinder about the z axis.
func (s stand) disc(radius, halfWidth float32) geom3d.Hull {
	return s.Cylinder(radius, halfWidth, 20).At(geom3d.Vec{}, geom3d.AxisAngle(kit3d.AxisX, math.Pi/2))
}

// spokes returns copies of a box at a radius, evenly round the z axis.
func spokes(count int, radius float32, box geom3d.Cuboid) (shapes []geom3d.Shape) {
	for i := range count {
		turn := geom3d.AxisAngle(kit3d.AxisZ, 2*math.Pi*float32(i)/float32(count))
		shapes = append(shapes, box.At(turn.Apply(vec(radius, 0, 0)), turn))
	}
	return shapes
}

func (s stand) windmill() {
	hub := vec(0, 2.2, 0.3)
	s.frame(vec(0, 0, 0), vec(0, 2.2, 0), hub)
	sails := s.part(hub, append(spokes(4, 0.95, geom3d.Box(0.75, 0.2, 0.04)), s.disc(0.3, 0.1))...)
	s.World.Body(sails).SetUserData(role.Protected) // The setting of the motor needs this joint.
	s.Joint(physics3d.RevoluteDef{A: s.base, B: sails, AnchorA: hub, Motor: true, MotorSpeed: 1.5, MaxTorque: 5})
}

func (s stand) chain() {
	const height, links, length = 3.2, 4, 0.55
	s.gantry(height)
	above, anchor := s.base, vec(0, height, 0)
	for i := range links {
		depth := float32((float32(i) + 0.5) * length)
		var shape geom3d.Shape = geom3d.Capsule{A: vec(0, -0.17, 0), B: vec(0, 0.17, 0), Radius: 0.12}
		if i == links-1 {
			shape = geom3d.Sphere{Center: vec(0, -0.1, 0), Radius: 0.36}
		}
		link := s.part(vec(0, height-depth, 0), shape)
		s.World.Body(link).SetVelocity(vec(0.7, 0, 1).Scale(depth))
		s.Joint(physics3d.SphericalDef{
			A: above, B: link, AnchorA: anchor, AnchorB: vec(0, length/2, 0),
			Axis: kit3d.AxisY, ConeLimit: true, ConeAngle: 0.9,
		})
		above, anchor = link, vec(0, -length/2, 0)
	}
}

func (s stand) lift() {
	s.frame(vec(-0.6, 0, -0.9), vec(-0.6, 3.2, -0.9), vec(0.6, 3.2, -0.9), vec(0.6, 0, -0.9))
	bottom := vec(0, 0.3, 0)
	deck := s.part(bottom, geom3d.Box(0.9, 0.08, 0.8))
	s.Dynamic(s.origin.Add(vec(0, 0.78, 0)), role.Crate, geom3d.Box(0.4, 0.4, 0.4))
	s.Joint(physics3d.PrismaticDef{
		A: s.base, B: deck, AnchorA: bottom, Axis: kit3d.AxisY,
		Limit: true, Upper: 2.4, Motor: true, MaxForce: 100, UserData: role.Exhibit,
	})
}

// swing hangs a seat from two rods, and a ball from a spring.
func (s stand) swing() {
	const height = 3.2
	s.gantry(height)
	seat := s.part(vec(-0.7, 1, 0), geom3d.Box(0.7, 0.07, 0.3))
	s.World.Body(seat).SetVelocity(vec(0, 0, 2.5))
	for _, x := range []float32{-0.6, 0.6} {
		s.Joint(physics3d.DistanceDef{A: s.base, B: seat, AnchorA: vec(x-0.7, height, 0), AnchorB: vec(x, 0.2, 0)})
	}
	ball := s.part(vec(1.1, 2.2, 0), geom3d.Sphere{Radius: 0.35})
	s.Joint(physics3d.DistanceDef{A: s.base, B: ball, AnchorA: vec(1.1, height, 0), Spring: physics3d.Spring{Hertz: 0.65}})
}

// pulley hangs two equal weights. One is also on a spring to the stand, which keeps them moving.
func (s stand) pulley() {
	const height = 3.2
	s.gantry(height)
	left := s.part(vec(-1, 2.1, 0), geom3d.Box(0.35, 0.35, 0.35))
	right := s.part(vec(1, 0.8, 0), geom3d.Box(0.35, 0.35, 0.35))
	s.Joint(physics3d.PulleyDef{
		A: left, B: right, AnchorA: vec(0, 0.35, 0), AnchorB: vec(0, 0.35, 0),
		GroundA: s.origin.Add(vec(-1, height, 0)), GroundB: s.origin.Add(vec(1, height, 0)),
	})
	s.Joint(physics3d.DistanceDef{
		A: s.base, B: left, AnchorA: vec(-1, 0, 0), Length: 1.45, Spring: physics3d.Spring{Hertz: 0.5}, CollideConnected: true,
	})
}

func (s stand) gears() {
	gear := func(x, radius float32, teeth int, driven bool) physics3d.BodyID {
		hub := vec(x, 1.5, 0.3)
		s.frame(vec(x, 0, 0), vec(x, 1.5, 0), hub)
		wheel := s.part(hub, append(spokes(teeth, radius, geom3d.Box(0.12, 0.08, 0.1)), s.disc(radius-0.1, 0.12))...)
		s.Joint(physics3d.RevoluteDef{A: s.base, B: wheel, AnchorA: hub, Motor: driven, MotorSpeed: 0.8, MaxTorque: 10})
		return wheel
	}
	// One has a tooth towards the other and one a gap, since its count of teeth is odd.
	s.Joint(physics3d.GearDef{A: gear(-0.7, 1.2, 18, true), B: gear(1.1, 0.6, 9, false), Ratio: -2})
}

func (s stand) springboard() {
	const height, planks, length = 1.7, 4, 0.8
	s.Shapes(s.base, physics3d.ShapeDef{UserData: role.Stone}, geom3d.Box(0.25, 0.95, 0.5).At(vec(-1.75, 0.95, 0), geom3d.NoRot()))
	before, anchor := s.base, vec(-1.5, height, 0)
	for i := range planks {
		plank := s.part(vec(float32(float32(i)*length)-1.1, height, 0), geom3d.Box(length/2, 0.07, 0.45))
		s.Joint(physics3d.WeldDef{
			A: before, B: plank, AnchorA: anchor, AnchorB: vec(-length/2, 0, 0),
			AngularSpring: physics3d.Spring{Hertz: 32, DampingRatio: 0.3},
		})
		before, anchor = plank, vec(length/2, 0, 0)
	}
}

// ghostPendulum swings a ball through a block, which all else can hit.
func (s stand) ghostPendulum() {
	pivot := vec(0, 2.8, 0)
	s.gantry(pivot.Y)
	block := s.Dynamic(s.origin.Add(vec(0, 0.6, 0)), role.Crate, geom3d.Box(0.25, 0.6, 0.7))
	ball := s.part(vec(-1.4, 1.4, 0), geom3d.Sphere{Radius: 0.35})
	s.Joint(physics3d.DistanceDef{A: s.base, B: ball, AnchorA: pivot})
	s.Joint(physics3d.FilterDef{A: block, B: ball})
}

// bobbin bounces along a pole and is driven round it. Its other four freedoms are locked.
func (s stand) bobbin() {
	start := vec(0, 2.5, 0)
	s.frame(vec(0, 0, 0), vec(0, 3, 0))
	bobbin := s.part(start, s.Cylinder(0.5, 0.3, 6), geom3d.Box(1.1, 0.08, 0.12), geom3d.Box(0.12, 0.08, 1.1))
	s.Joint(physics3d.SixAxisDef{
		A: s.base, B: bobbin, AnchorA: start, Frame: geom3d.RotationBetween(kit3d.AxisX, kit3d.AxisY),
		Linear:  [3]physics3d.Freedom{{Spring: physics3d.Spring{Hertz: 0.55}, Limit: true, Lower: -2.1, Upper: 0.3}},
		Angular: [3]physics3d.Freedom{{Motor: true, MotorSpeed: 2, MaxForce: 5}},
	})
}

// cart drives in a circle, since its front wheels are steered.
func (s stand) cart() {
	const radius, halfBase, halfTrack = 0.25, 0.45, 0.45
	middle := vec(halfBase, 0.4, 1.15)
	cab := geom3d.Box(0.3, 0.12, 0.26).At(vec(-0.15, 0.24, 0), geom3d.NoRot())
	chassis := s.part(middle, geom3d.Box(0.7, 0.12, 0.3), cab)
	for _, x := range []float32{-halfBase, halfBase} {
		for _, z := range []float32{-halfTrack, halfTrack} {
			hub := vec(x, radius-middle.Y, z)
			wheel := s.Body(physics3d.BodyDef{Type: physics3d.Dynamic, Position: s.origin.Add(middle.Add(hub))},
				physics3d.ShapeDef{Density: physics.Some(2), Friction: physics.Some(1.5), UserData: role.Chalk}, geom3d.Sphere{Radius: radius})
			front := x > 0
			// Each front wheel points along its own circle about the middle of the stand (Ackermann steering).
			steering := geom.Atan2(2*halfBase, middle.Z+z)
			s.Joint(physics3d.WheelDef{
				A: chassis, B: wheel, AnchorA: hub, Spring: physics3d.Spring{Hertz: 5, DampingRatio: 0.7},
				Motor: !front, MotorSpeed: -4 * (middle.Z + z), MaxTorque: 1,
				Steering: front, TargetSteering: steering, MaxSteeringTorque: 10,
			})
		}
	}
}

// top stands on its tip, where it would fall over but for its joint.
func (s stand) top() {
	points := []geom3d.Vec{{}}
	for i := range 8 {
		turn := geom3d.AxisAngle(kit3d.AxisY, float32(i)*math.Pi/4)
		points = append(points, turn.Apply(vec(0.9, 1.1, 0)), turn.Apply(vec(0.6, 1.45, 0)))
	}
	top := s.part(geom3d.Vec{}, s.Hull(points...), geom3d.Capsule{A: vec(0, 1.4, 0), B: vec(0, 2, 0), Radius: 0.1})
	s.World.Body(top).SetSpin(vec(1, 3, 0))
	s.Joint(physics3d.ParallelDef{A: s.base, B: top, Spring: physics3d.Spring{Hertz: 2, DampingRatio: 0.1}, CollideConnected: true})
}

// The motor joint and the mouse joint lead their bodies round a circle about these points.
var (
	droneHome = vec(0, 1.4, 0)
	leashHome = vec(0, 2.2, 0)
)

const orbitRadius = 1.1 // m

func (s stand) drone() {
	start := droneHome.Add(vec(orbitRadius, 0, 0))
	drone := s.part(start, geom3d.Box(0.2, 0.15, 0.7), geom3d.Box(0.8, 0.04, 0.22))
	s.Joint(physics3d.MotorDef{
		A: s.base, B: drone, Offset: start, MaxForce: 30, MaxTorque: 15, CollideConnected: true, UserData: role.Exhibit,
	})
}

func (s stand) leash() {
	target := leashHome.Add(vec(orbitRadius, 0, 0))
	corner := vec(0.4, 0.4, 0.4)
	cube := s.part(target.Sub(corner), geom3d.Box(0.4, 0.4, 0.4))
	s.World.Body(cube).SetDamping(0, 1)
	s.Joint(physics3d.MouseDef{
		Body: cube, Anchor: corner, Target: s.origin.Add(target),
		Spring: physics3d.Spring{Hertz: 1.5, DampingRatio: 0.7}, UserData: role.Exhibit,
	})
}
