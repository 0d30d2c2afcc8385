package scenes

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var joints = Scene{
	Name:   "joints",
	About:  "All eleven kinds of joint. Pull on each to feel what it allows. The last rod snaps.",
	View:   view(-16, -1, 16, 19.5),
	Labels: exhibitLabels(),
	Settings: []Setting{
		gravitySetting,
		inGame(Setting{Name: "To and fro", Unit: "rad/s", Max: 5, Step: 0.25}, func(g *gallery) *float32 { return &g.Rate }),
	},
	def: physics.WorldDef{
		Gravity:  geom.Vec{Y: -10},
		Capacity: physics.Capacity{Bodies: 64, Joints: 32, GameBytes: 128},
		NoSleep:  true,
	},
	build: func(b *builder) {
		g := gallery{Rate: 1.5}
		b.floor(60)
		for i, e := range exhibits {
			e.build(&g, b, stand(i))
		}
		begin(b, g)
	},
	rule:   galleryRule,
	script: galleryScript,
}

// gallery is the game block of the joints: the exhibits that are moved to and fro.
type gallery struct {
	Slider, Hand, Crank physics.JointID
	Bucket              physics.BodyID
	HandHome            geom.Pos
	BucketHome          geom.Pos
	Phase               float32 // rad
	Rate                float32 // rad/s
}

var exhibits = [...]struct {
	name  string
	build func(*gallery, *builder, geom.Pos)
}{
	{"revolute", (*gallery).revolute},
	{"distance: rod, spring", (*gallery).distance},
	{"prismatic", (*gallery).prismatic},
	{"wheel", (*gallery).wheel},
	{"weld: rigid, soft", (*gallery).weld},
	{"motor", (*gallery).motor},
	{"mouse", (*gallery).mouse},
	{"filter", (*gallery).filter},
	{"gear", (*gallery).gear},
	{"ratchet", (*gallery).ratchet},
	{"pulley", (*gallery).pulley},
	{"breaks at 200 N", (*gallery).brittle},
}

// stand returns the middle of an exhibit's place, which is 8 m wide and 6 m high.
func stand(i int) geom.Pos { return geom.Pos{X: float64(8*(i%4) - 12), Y: float64(15 - 6*(i/4))} }

func exhibitLabels() (labels []Label) {
	for i, e := range exhibits {
		labels = append(labels, Label{off(stand(i), 0, -2.7), e.name})
	}
	return labels
}

func off(p geom.Pos, x, y float32) geom.Pos { return p.Add(geom.Vec{X: x, Y: y}) }

func (*gallery) revolute(b *builder, at geom.Pos) {
	link := geom.Capsule{B: geom.Vec{X: 1.1}, Radius: 0.22}
	at = off(at, 0, 0.6)
	crank, flail := b.loose(at, link), b.loose(at.Add(link.B), link)
	b.joint(physics.RevoluteDef{A: b.fixed(at), B: crank, Motor: true, MotorSpeed: 1.5, MaxTorque: 100})
	b.joint(physics.RevoluteDef{A: crank, B: flail, AnchorA: link.B})
}

func (*gallery) distance(b *builder, at geom.Pos) {
	b.joint(physics.DistanceDef{A: b.fixed(off(at, -1.3, 2.3)), B: b.loose(off(at, -2.6, -0.4), geom.Circle{Radius: 0.45})})
	b.joint(physics.DistanceDef{
		A: b.fixed(off(at, 1.8, 2.3)), B: b.loose(off(at, 1.8, 0.2), geom.Box(0.5, 0.5)), AnchorB: geom.Vec{Y: 0.5},
		Spring: physics.Spring{Hertz: 0.6},
	})
}

// sliderTravel is how far the prismatic joint goes from its start, in metres.
const sliderTravel = 4

func (g *gallery) prismatic(b *builder, at geom.Pos) {
	const tilt = 0.5 // rad
	at = off(at, -1.8, -0.8)
	g.Slider = b.joint(physics.PrismaticDef{
		A:    b.body(physics.BodyDef{Position: at, Angle: tilt}, physics.ShapeDef{}),
		B:    b.body(physics.BodyDef{Type: physics.Dynamic, Position: at, Angle: tilt}, physics.ShapeDef{}, geom.Box(0.7, 0.5)),
		Axis: geom.Vec{X: 1}, Limit: true, Upper: sliderTravel, Motor: true, MaxForce: 60,
	})
}

func (*gallery) wheel(b *builder, at geom.Pos) {
	slick := physics.ShapeDef{Friction: physics.Some(0)}
	b.body(physics.BodyDef{Type: physics.Kinematic, Position: off(at, 0, -1.1), Spin: 1.5}, slick,
		geom.Capsule{A: geom.Vec{X: -0.6}, B: geom.Vec{X: 0.6}, Radius: 0.3})
	b.joint(physics.WheelDef{
		A: b.fixed(off(at, 0, 2.6)), B: b.loose(at, geom.Circle{Radius: 0.8}), Axis: geom.Vec{Y: -1},
		Spring: physics.Spring{Hertz: 0.3, DampingRatio: 0.5}, Limit: true, Lower: 1, Upper: 2.7,
		Motor: true, MotorSpeed: -3, MaxTorque: 20,
	})
}

func (*gallery) weld(b *builder, at geom.Pos) {
	for row, spring := range []physics.Spring{{}, {Hertz: 9, DampingRatio: 0.05}} {
		root := off(at, -2.4, float32(3-2*row)/2)
		before, anchor := b.fixed(root, geom.Box(0.2, 0.45).At(geom.Vec{X: -0.2}, 0)), geom.Vec{}
		for i := range 3 {
			plank := b.loose(off(root, float32(3*i)/2, 0), geom.Box(0.75, 0.22).At(geom.Vec{X: 0.75}, 0))
			b.joint(physics.WeldDef{A: before, B: plank, AnchorA: anchor, AngularSpring: spring})
			before, anchor = plank, geom.Vec{X: 1.5}
		}
	}
}

func (*gallery) motor(b *builder, at geom.Pos) {
	at, offset := off(at, 0, 0.3), geom.Vec{X: 1.6}
	b.joint(physics.MotorDef{
		A: b.body(physics.BodyDef{Type: physics.Kinematic, Position: at, Spin: 1}, physics.ShapeDef{}, geom.Box(0.35, 0.35)),
		B: b.loose(at.Add(offset), geom.Box(0.5, 0.5)), Offset: offset, MaxForce: 60, MaxTorque: 20,
	})
}

func (g *gallery) mouse(b *builder, at geom.Pos) {
	g.HandHome = off(at, 0, 1.2)
	corner := geom.Vec{X: 0.4, Y: 0.4}
	box := b.body(physics.BodyDef{Type: physics.Dynamic, Position: g.HandHome.Add(corner.Neg()), AngularDamping: 3}, physics.ShapeDef{}, geom.Box(0.5, 0.5))
	g.Hand = b.joint(physics.MouseDef{Body: box, Anchor: corner, Target: g.HandHome, Spring: physics.Spring{Hertz: 0.8, DampingRatio: 0.7}, UserData: roleExhibit})
}

func (*gallery) filter(b *builder, at geom.Pos) {
	var bobs [2]physics.BodyID
	for i, x := range [...]float32{-2, 2} {
		bobs[i] = b.loose(off(at, x, 0), geom.Circle{Radius: 0.6})
		b.joint(physics.DistanceDef{A: b.fixed(off(at, 0, 2.3)), B: bobs[i]})
	}
	b.joint(physics.FilterDef{A: bobs[0], B: bobs[1]})
}

func (*gallery) gear(b *builder, at geom.Pos) {
	left, right := off(at, -0.9, 0.2), off(at, 1.5, 0.2)
	large, small := b.loose(left, geom.Circle{Radius: 1.6}), b.loose(right, geom.Circle{Radius: 0.8})
	b.joint(physics.RevoluteDef{A: b.fixed(left), B: large, Motor: true, MotorSpeed: 1, MaxTorque: 30})
	b.joint(physics.RevoluteDef{A: b.fixed(right), B: small})
	b.joint(physics.GearDef{A: large, B: small, Ratio: -2})
}

// ratchet is rocked both ways by its hinge's motor, and so turns one way by fits.
func (g *gallery) ratchet(b *builder, at geom.Pos) {
	at = off(at, 0, 0.2)
	post, wheel := b.fixed(at), b.loose(at, geom.Box(1.6, 0.25), geom.Box(0.25, 1.6), geom.Circle{Radius: 0.9})
	g.Crank = b.joint(physics.RevoluteDef{A: post, B: wheel, Motor: true, MaxTorque: 30})
	b.joint(physics.RatchetDef{A: post, B: wheel, Pitch: math.Pi / 5})
}

func (g *gallery) pulley(b *builder, at geom.Pos) {
	g.BucketHome = off(at, -1.2, -0.3)
	top := geom.Vec{Y: 0.5}
	g.Bucket = b.loose(g.BucketHome, geom.Box(0.5, 0.5))
	weight := b.body(physics.BodyDef{Type: physics.Dynamic, Position: off(at, 1.2, -0.3), LinearDamping: 1}, physics.ShapeDef{}, geom.Box(0.5, 0.5))
	b.joint(physics.PulleyDef{
		A: g.Bucket, B: weight, AnchorA: top, AnchorB: top, GroundA: off(at, -1.2, 2.4), GroundB: off(at, 1.2, 2.4), Ratio: 1,
	})
}

func (*gallery) brittle(b *builder, at geom.Pos) {
	weight := b.body(physics.BodyDef{Type: physics.Dynamic, Position: at}, physics.ShapeDef{UserData: roleWood}, geom.Box(0.5, 0.5))
	b.joint(physics.DistanceDef{A: b.fixed(off(at, 0, 2.3)), B: weight, AnchorB: geom.Vec{Y: 0.5}, BreakForce: 200})
}

func galleryRule(w *physics.World) (rule, error) {
	block, err := physics.GameOf[gallery](w)
	return func(_ Input, dt float32) error {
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
			gap := off(g.BucketHome, 0, sin).Sub(bucket.Position())
			bucket.ApplyForce(gap.Scale(30).AddScaled(bucket.Velocity(), -6))
		}
		block.Set(g)
		return nil
	}, err
}

// brittleGrab is the step at which the script takes hold of the rod that snaps.
const brittleGrab = 300

// galleryScript wrenches the large gear, and then the weight on the brittle rod.
func galleryScript(seed, step uint64) Input {
	const pull = 30 // steps
	for _, tug := range [...]struct {
		start uint64
		at    geom.Pos
	}{{120, off(stand(8), -2, 0.2)}, {brittleGrab, stand(11)}} {
		switch {
		case step == tug.start:
			return Input{Drag: DragStart, Pointer: tug.at}
		case step > tug.start && step < tug.start+pull:
			return Input{Drag: DragMove, Pointer: off(tug.at, roll(seed, tug.start), -1.5)}
		case step == tug.start+pull:
			return Input{Drag: DragEnd}
		}
	}
	return Input{}
}
