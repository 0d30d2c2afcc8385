package physics3d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// onSlope puts a box on a slope that falls toward a heading, turned about the slope's normal. It returns how
// far the box has gone after two seconds, in the slope's frame, whose x is downhill.
func onSlope(t *testing.T, box geom3d.Cuboid, degrees, heading, facing float32) geom3d.Vec {
	w := onEarth(t)
	slope := geom3d.AxisAngle(yAxis, heading).Mul(geom3d.AxisAngle(zAxis, -degrees*math.Pi/180))
	w.add(physics3d.BodyDef{Rotation: slope}, geom3d.Box(20, 1, 20).At(yAxis.Neg(), geom3d.Quat{}), physics3d.ShapeDef{})
	start := geom3d.Pos{}.Add(slope.Apply(yAxis.Scale(box.HalfSize.Y)))
	body := physics3d.BodyDef{Type: physics3d.Dynamic, Position: start, Rotation: slope.Mul(geom3d.AxisAngle(yAxis, facing))}
	id := w.add(body, box, physics3d.ShapeDef{})
	w.run(120)
	return slope.Undo(w.Body(id).Position().Sub(start))
}

func TestABoxStaysOnAGentleSlopeAndSlidesStraightDownASteepOne(t *testing.T) {
	for _, box := range []geom3d.Cuboid{unitCube, geom3d.Box(1, 0.25, 0.4)} {
		for i := range 6 {
			heading, facing := 0.9*float32(i), 0.4*float32(i)
			t.Run(fmt.Sprint(box.HalfSize, i), func(t *testing.T) {
				near(t, "the creep on 25°", onSlope(t, box, 25, heading, facing).Len(), 0, 0.005)
				slid := onSlope(t, box, 35, heading, facing)
				near(t, "the way down 35°", slid.X, 1.642, 0.03*1.642)
				near(t, "the way across it", slid.Z, 0, 0.01)
			})
		}
	}
}

func TestASlidingBallEndsRollingAtFiveSeventhsOfItsSpeed(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	def := dynamicAt(0, 0.5, 0)
	def.Velocity = geom3d.Vec{X: 0.6, Z: 0.8}.Scale(7)
	ball := w.Body(w.add(def, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{}))
	w.run(120)
	near(t, "its speed", ball.Velocity().Len(), 5, 0.05)
	near(t, "its spin", ball.Spin().Len(), 10, 0.1)
}

func TestFrictionStopsABoxThatTwists(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	def := dynamicAt(0, 0.5, 0)
	def.Spin = yAxis.Scale(20)
	box := w.Body(w.add(def, unitCube, physics3d.ShapeDef{}))
	w.run(30)
	// Its corners brake it with 0.6 · 10 N · √½ m, and its moment is a sixth.
	near(t, "its spin after half a second", box.Spin().Y, 20-0.5*6*6*math.Sqrt(0.5), 0.2)
	w.run(30)
	near(t, "its spin after a second", box.Spin().Len(), 0, 0.001)
}

func TestRollingResistanceStopsABall(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	def := dynamicAt(0, 0.5, 0)
	def.Velocity, def.Spin = xAxis.Scale(2), zAxis.Scale(-4)
	ball := w.Body(w.add(def, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{RollingResistance: 0.14}))
	w.run(60)
	// The torque slows a solid ball by 0.14 · 10 / 1.4 m/s².
	near(t, "its speed after a second", ball.Velocity().X, 1, 0.03)
	w.run(120)
	if ball.Awake() {
		t.Errorf("it still moves at %v", ball.Velocity())
	}
}

func TestAConveyorCarriesABoxAlongItsTurnedSurface(t *testing.T) {
	w := onEarth(t)
	belt := staticAt(0, -1, 0)
	belt.Rotation = geom3d.AxisAngle(yAxis, math.Pi/2)
	w.add(belt, geom3d.Box(20, 1, 20), physics3d.ShapeDef{ConveyorVelocity: geom3d.Vec{X: 0.02, Y: 5}})
	box := w.Body(w.crate(0, 0.5, 0))
	w.run(120)
	near(t, "its error from the belt's velocity", box.Velocity().Sub(geom3d.Vec{Z: -0.02}).Len(), 0, 1e-3)
}

func TestEachTriangleOfAMeshHasItsOwnFriction(t *testing.T) {
	w := onEarth(t)
	ground := must(geom3d.NewMeshFrom(geom3d.MeshDef{
		Vertices:          []geom3d.Vec{{X: -9, Z: -5}, {X: -9, Z: 5}, {Z: -5}, {Z: 5}, {X: 9, Z: -5}, {X: 9, Z: 5}},
		Indices:           []uint32{0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5},
		Materials:         []geom3d.Material{{Friction: 0}, {Friction: 1}},
		TriangleMaterials: []uint8{0, 0, 1, 1},
	}))
	w.add(physics3d.BodyDef{}, ground, physics3d.ShapeDef{})
	def := dynamicAt(-6, 0.1, 0)
	def.Velocity = xAxis.Scale(4)
	box := w.Body(w.add(def, geom3d.Box(0.2, 0.1, 0.2), physics3d.ShapeDef{Friction: physics.Some(0.25)}))
	w.run(60)
	near(t, "its speed on ice", box.Velocity().X, 4, 0.01)
	w.run(120)
	near(t, "where friction of 0.5 stops it", box.Position().X, 1.6, 0.25)
	if contacts := box.Contacts(nil); len(contacts) != 1 || contacts[0].Material != 1 || contacts[0].Triangle < 2 {
		t.Errorf("its contacts are %+v", contacts)
	}
}
