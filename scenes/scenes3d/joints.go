package scenes3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

// Joints shows every kind of joint, each on a stand of its own.
var Joints = kit.Scene{
	Name:      "joints3d",
	About:     "Every kind of joint, at work. Drag a part to feel what its joint allows.",
	Settings:  []kit.Setting{kit3d.GravitySetting, kit3d.MotorSetting},
	Inputs:    jointsScript,
	NudgeGame: fault.ChangeGame(func(g *jointsGame) { g.Clock = math.Nextafter(g.Clock, math.Inf(1)) }),
	Form: &kit3d.Form{
		View:   jointsView,
		Labels: exhibitLabels(),
		Def: physics3d.WorldDef{
			Gravity:  geom3d.Vec{Y: -10},
			Capacity: physics3d.Capacity{Bodies: 64, Shapes: 192, Joints: 64, GameBytes: 64},
		},
		Build:   buildJoints,
		NewRule: jointsRule,
		Toys:    kit.Toys{Size: 0.7},
	},

	ScreenshotStep: 100,
}

var jointsView = kit3d.View{Bounds: kit3d.Bounds(-11.5, 0, -9, 11.5, 2, 9.4), Pitch: 0.68}

type jointsGame struct {
	Clock float64 // s
}

// exhibits are in the order of reading, from the back row to the front.
var exhibits = []struct {
	name  string
	x, z  float32 // of its stand
	build func(stand)
}{
	{"revolute", -11.2, -7, stand.windmill},
	{"spherical", -5.6, -7, stand.chain},
	{"prismatic", 0, -7, stand.lift},
	{"distance", 5.6, -7, stand.swing},
	{"pulley", 11.2, -7, stand.pulley},
	{"gear", -8.4, 0, stand.gears},
	{"weld", -2.8, 0, stand.springboard},
	{"filter", 2.8, 0, stand.ghostPendulum},
	{"six-axis", 8.4, 0, stand.bobbin},
	{"wheel", -8.4, 7, stand.cart},
	{"parallel", -2.8, 7, stand.top},
	{"motor", 2.8, 7, stand.drone},
	{"mouse", 8.4, 7, stand.leash},
}

const (
	standHalf   = 2.4 // m
	standHeight = 0.2 // m
)

func exhibitLabels() (labels []kit3d.Label) {
	for _, e := range exhibits {
		labels = append(labels, kit3d.Label{At: kit3d.Pos(e.x, standHeight, e.z+standHalf-0.1), Text: e.name})
	}
	return labels
}

func buildJoints(b *kit3d.Builder) {
	b.Ground(100)
	for i, e := range exhibits {
		origin := kit3d.Pos(e.x, standHeight, e.z)
		slab := geom3d.Box(standHalf, standHeight/2, standHalf).At(vec(0, -standHeight/2, 0), geom3d.NoRot())
		e.build(stand{Builder: b, origin: origin, base: b.Static(origin, role.Steel, slab), hue: role.Hue(i)})
	}
	b.Check(kit.SetGame(b.World, jointsGame{}))
}

// jointsRule works the exhibits that a joint's own motor cannot. It finds them by their joints'
// role, so a part that the user has deleted is simply not found.
func jointsRule(w *physics3d.World) (kit.Rule, error) {
	const period = 4 // s
	block, err := physics3d.GameOf[jointsGame](w)
	return func(_ kit.Input, dt float32) error {
		game := block.Get()
		game.Clock += float64(dt)
		block.Set(game)
		turn := geom3d.AxisAngle(kit3d.AxisY, calc.Phase(game.Clock, period))
		for id := range w.Joints() {
			if joint := w.Joint(id); joint.UserData() == role.Exhibit {
				workExhibit(joint, turn)
			}
		}
		return nil
	}, err
}

// workExhibit sets a joint's goal from a rotation that goes steadily round the y axis.
func workExhibit(joint physics3d.Joint, turn geom3d.Quat) {
	round := turn.Apply(kit3d.AxisX)
	switch joint.Kind() {
	case physics3d.PrismaticJoint:
		joint.SetMotorSpeed(-1.7 * round.Z)
	case physics3d.MotorJoint:
		joint.SetAnchors(droneHome.AddScaled(round, orbitRadius), geom3d.Vec{})
		joint.SetTargetRotation(turn)
	case physics3d.MouseJoint:
		last := exhibits[len(exhibits)-1]
		joint.SetTarget(kit3d.Pos(last.x, standHeight, last.z).Add(leashHome.AddScaled(round, orbitRadius)))
	default:
	}
}

// jointsScript bends the springboard and lets it go, every five seconds.
func jointsScript(seed, step uint64) kit.Input {
	const period, grab, drop = 300, 120, 170
	tip := kit3d.Pos(-1.5, 1.75, 0)
	to := kit3d.RandomIn(kit3d.Bounds(-1.8, 0.5, -0.3, -1.5, 0.9, 0.3), seed, step/period)
	return jointsView.DragAlong(step%period, grab, drop, tip, to)
}
