package scenes2d

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

// Joints shows every kind of joint.
var Joints = kit.Scene{
	Name:  "joints",
	About: "All eleven kinds of joint. Pull on each to feel what it allows. The last rod snaps.",
	Settings: []kit.Setting{
		kit2d.GravitySetting,
		kit.InGame(kit.Setting{Name: "To and fro", Unit: "rad/s", Max: 5, Step: 0.25},
			func(g *jointsGame) *float32 { return &g.Rate }),
	},
	Inputs: jointsScript,
	Form: &kit2d.Form{
		View:   calc.Bounds(-16, -1, 16, 19.5),
		Labels: exhibitLabels(),
		Def: physics.WorldDef{
			Gravity:  geom.Vec{Y: -10},
			Capacity: physics.Capacity{Bodies: 64, Joints: 32, GameBytes: 128},
			NoSleep:  true,
		},
		Build: func(b *kit2d.Builder) {
			g := jointsGame{Rate: 1.5}
			b.Floor(60)
			for i, e := range exhibits {
				e.build(&g, b, exhibitCenter(i))
			}
			b.Check(kit.SetGame(b.World, g))
		},
		NewRule: jointsRule,
	},

	ScreenshotStep: 45,
}

// jointsGame is the game block of the joints: the exhibits that are moved to and fro.
type jointsGame struct {
	Slider     physics.JointID // the prismatic joint
	Hand       physics.JointID // the mouse joint
	Crank      physics.JointID // the ratchet's revolute joint
	Bucket     physics.BodyID
	HandHome   geom.Pos
	BucketHome geom.Pos
	Phase      float32 // rad
	Rate       float32 // rad/s
}

var exhibits = [...]struct {
	name  string
	build func(*jointsGame, *kit2d.Builder, geom.Pos)
}{
	{"revolute", (*jointsGame).revolute},
	{"distance: rod, spring", (*jointsGame).distance},
	{"prismatic", (*jointsGame).prismatic},
	{"wheel", (*jointsGame).wheel},
	{"weld: rigid, soft", (*jointsGame).weld},
	{"motor", (*jointsGame).motor},
	{"mouse", (*jointsGame).mouse},
	{"filter", (*jointsGame).filter},
	{"gear", (*jointsGame).gear},
	{"ratchet", (*jointsGame).ratchet},
	{"pulley", (*jointsGame).pulley},
	{"breaks at 200 N", (*jointsGame).breakable},
}

// exhibitCenter returns the middle of an exhibit's place, which is 8 m wide and 6 m high.
func exhibitCenter(i int) geom.Pos {
	return geom.Pos{X: float64(8*(i%4) - 12), Y: float64(15 - 6*(i/4))}
}

func exhibitLabels() (labels []kit2d.Label) {
	for i, e := range exhibits {
		labels = append(labels, kit2d.Label{At: calc.Offset(exhibitCenter(i), 0, -2.7), Text: e.name})
	}
	return labels
}

func (*jointsGame) revolute(b *kit2d.Builder, at geom.Pos) {
	link := geom.Capsule{B: geom.Vec{X: 1.1}, Radius: 0.22}
	at = calc.Offset(at, 0, 0.6)
	crank := b.Dynamic(at, link)
	flail := b.Dynamic(at.Add(link.B), link)
	b.Joint(physics.RevoluteDef{A: b.Static(at), B: crank, Motor: true, MotorSpeed: 1.5, MaxTorque: 100})
	b.Joint(physics.RevoluteDef{A: crank, B: flail, AnchorA: link.B})
}

func (*jointsGame) distance(b *kit2d.Builder, at geom.Pos) {
	b.Joint(physics.DistanceDef{
		A: b.Static(calc.Offset(at, -1.3, 2.3)),
		B: b.Dynamic(calc.Offset(at, -2.6, -0.4), geom.Circle{Radius: 0.45}),
	})
	b.Joint(physics.DistanceDef{
		A:       b.Static(calc.Offset(at, 1.8, 2.3)),
		B:       b.Dynamic(calc.Offset(at, 1.8, 0.2), geom.Box(0.5, 0.5)),
		AnchorB: geom.Vec{Y: 0.5},
		Spring:  physics.Spring{Hertz: 0.6},
	})
}

// sliderTravel is how far the prismatic joint goes from its start, in meters.
const sliderTravel = 4

func (g *jointsGame) prismatic(b *kit2d.Builder, at geom.Pos) {
	const tilt = 0.5 // rad
	at = calc.Offset(at, -1.8, -0.8)
	g.Slider = b.Joint(physics.PrismaticDef{
		A:    b.Body(physics.BodyDef{Position: at, Angle: tilt}, physics.ShapeDef{}),
		B:    b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at, Angle: tilt}, physics.ShapeDef{}, geom.Box(0.7, 0.5)),
		Axis: geom.Vec{X: 1}, Limit: true, Upper: sliderTravel, Motor: true, MaxForce: 60,
	})
}

func (*jointsGame) wheel(b *kit2d.Builder, at geom.Pos) {
	slick := physics.ShapeDef{Friction: physics.Some(0)}
	b.Body(physics.BodyDef{Type: physics.Kinematic, Position: calc.Offset(at, 0, -1.1), Spin: 1.5}, slick,
		geom.Capsule{A: geom.Vec{X: -0.6}, B: geom.Vec{X: 0.6}, Radius: 0.3})
	b.Joint(physics.WheelDef{
		A: b.Static(calc.Offset(at, 0, 2.6)), B: b.Dynamic(at, geom.Circle{Radius: 0.8}), Axis: geom.Vec{Y: -1},
		Spring: physics.Spring{Hertz: 0.3, DampingRatio: 0.5}, Limit: true, Lower: 1, Upper: 2.7,
		Motor: true, MotorSpeed: -3, MaxTorque: 20,
	})
}

func (*jointsGame) weld(b *kit2d.Builder, at geom.Pos) {
	for row, spring := range []physics.Spring{{}, {Hertz: 9, DampingRatio: 0.05}} {
		root := calc.Offset(at, -2.4, float32(3-2*row)/2)
		before := b.Static(root, geom.Box(0.2, 0.45).At(geom.Vec{X: -0.2}, 0))
		anchor := geom.Vec{}
		for i := range 3 {
			plank := b.Dynamic(calc.Offset(root, float32(3*i)/2, 0), geom.Box(0.75, 0.22).At(geom.Vec{X: 0.75}, 0))
			b.Joint(physics.WeldDef{A: before, B: plank, AnchorA: anchor, AngularSpring: spring})
			before = plank
			anchor = geom.Vec{X: 1.5}
		}
	}
}

func (*jointsGame) motor(b *kit2d.Builder, at geom.Pos) {
	at = calc.Offset(at, 0, 0.3)
	offset := geom.Vec{X: 1.6}
	b.Joint(physics.MotorDef{
		A: b.Body(physics.BodyDef{Type: physics.Kinematic, Position: at, Spin: 1}, physics.ShapeDef{}, geom.Box(0.35, 0.35)),
		B: b.Dynamic(at.Add(offset), geom.Box(0.5, 0.5)), Offset: offset, MaxForce: 60, MaxTorque: 20,
	})
}

func (g *jointsGame) mouse(b *kit2d.Builder, at geom.Pos) {
	g.HandHome = calc.Offset(at, 0, 1.2)
	corner := geom.Vec{X: 0.4, Y: 0.4}
	box := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: g.HandHome.Add(corner.Neg()), AngularDamping: 3},
		physics.ShapeDef{}, geom.Box(0.5, 0.5))
	g.Hand = b.Joint(physics.MouseDef{
		Body:     box,
		Anchor:   corner,
		Target:   g.HandHome,
		Spring:   physics.Spring{Hertz: 0.8, DampingRatio: 0.7},
		UserData: role.Exhibit,
	})
}

func (*jointsGame) filter(b *kit2d.Builder, at geom.Pos) {
	var bobs [2]physics.BodyID
	for i, x := range [...]float32{-2, 2} {
		bobs[i] = b.Dynamic(calc.Offset(at, x, 0), geom.Circle{Radius: 0.6})
		b.Joint(physics.DistanceDef{A: b.Static(calc.Offset(at, 0, 2.3)), B: bobs[i]})
	}
	b.Joint(physics.FilterDef{A: bobs[0], B: bobs[1]})
}

func (*jointsGame) gear(b *kit2d.Builder, at geom.Pos) {
	left, right := calc.Offset(at, -0.9, 0.2), calc.Offset(at, 1.5, 0.2)
	large := b.Dynamic(left, geom.Circle{Radius: 1.6})
	small := b.Dynamic(right, geom.Circle{Radius: 0.8})
	b.Joint(physics.RevoluteDef{A: b.Static(left), B: large, Motor: true, MotorSpeed: 1, MaxTorque: 30})
	b.Joint(physics.RevoluteDef{A: b.Static(right), B: small})
	b.Joint(physics.GearDef{A: large, B: small, Ratio: -2})
}

// ratchet is rocked both ways by its hinge's motor, and so turns one way, in steps.
func (g *jointsGame) ratchet(b *kit2d.Builder, at geom.Pos) {
	at = calc.Offset(at, 0, 0.2)
	post := b.Static(at)
	wheel := b.Dynamic(at, geom.Box(1.6, 0.25), geom.Box(0.25, 1.6), geom.Circle{Radius: 0.9})
	g.Crank = b.Joint(physics.RevoluteDef{A: post, B: wheel, Motor: true, MaxTorque: 30})
	b.Joint(physics.RatchetDef{A: post, B: wheel, Pitch: math.Pi / 5})
}

func (g *jointsGame) pulley(b *kit2d.Builder, at geom.Pos) {
	g.BucketHome = calc.Offset(at, -1.2, -0.3)
	top := geom.Vec{Y: 0.5}
	g.Bucket = b.Dynamic(g.BucketHome, geom.Box(0.5, 0.5))
	weight := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: calc.Offset(at, 1.2, -0.3), LinearDamping: 1},
		physics.ShapeDef{}, geom.Box(0.5, 0.5))
	b.Joint(physics.PulleyDef{
		A:       g.Bucket,
		B:       weight,
		AnchorA: top,
		AnchorB: top,
		GroundA: calc.Offset(at, -1.2, 2.4),
		GroundB: calc.Offset(at, 1.2, 2.4),
		Ratio:   1,
	})
}

func (*jointsGame) breakable(b *kit2d.Builder, at geom.Pos) {
	weight := b.Body(physics.BodyDef{Type: physics.Dynamic, Position: at},
		physics.ShapeDef{UserData: role.Wood}, geom.Box(0.5, 0.5))
	b.Joint(physics.DistanceDef{A: b.Static(calc.Offset(at, 0, 2.3)), B: weight, AnchorB: geom.Vec{Y: 0.5}, BreakForce: 200})
}

func jointsRule(w *physics.World) (kit.Rule, error) {
	block, err := physics.GameOf[jointsGame](w)
	return func(_ kit.Input, dt float32) error {
		g := block.Get()
		g.Phase += float32(g.Rate * dt)
		if g.Phase >= 2*math.Pi {
			g.Phase -= 2 * math.Pi
		}
		sin, cos := geom.SinCos(g.Phase)
		// The user may have deleted any of these.
		if slider := w.Joint(g.Slider); slider.Valid() {
			slider.SetMotorSpeed(4 * sin)
		}
		if crank := w.Joint(g.Crank); crank.Valid() {
			crank.SetMotorSpeed(2 * sin)
		}
		if hand := w.Joint(g.Hand); hand.Valid() {
			hand.SetTarget(g.HandHome.Add(geom.Vec{X: 2, Y: cos}.Scale(sin)))
		}
		if bucket := w.Body(g.Bucket); bucket.Valid() {
			gap := calc.Offset(g.BucketHome, 0, sin).Sub(bucket.Position())
			bucket.ApplyForce(gap.Scale(30).AddScaled(bucket.Velocity(), -6))
		}
		block.Set(g)
		return nil
	}, err
}

// breakableGrab is the step at which the script takes hold of the rod that snaps.
const breakableGrab = 300

// jointsScript pulls on the large gear, and then the weight on the breakable rod.
func jointsScript(seed, step uint64) kit.Input {
	const pull = 30 // steps
	for _, tug := range [...]struct {
		start uint64
		at    geom.Pos
	}{{120, calc.Offset(exhibitCenter(8), -2, 0.2)}, {breakableGrab, exhibitCenter(11)}} {
		switch {
		case step == tug.start:
			return kit.Input{Drag: kit.DragStart, Pointer: tug.at}
		case step > tug.start && step < tug.start+pull:
			return kit.Input{Drag: kit.DragMove, Pointer: calc.Offset(tug.at, calc.Random(seed, tug.start), -1.5)}
		case step == tug.start+pull:
			return kit.Input{Drag: kit.DragEnd}
		}
	}
	return kit.Input{}
}
