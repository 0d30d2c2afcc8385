package physics3d_test

import (
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// pit is a hollow of so many facets that a shape in it touches more than it can have contacts with.
type pit struct {
	name string
	mesh geom3d.Mesh
	drop float64 // a height at which each shape of the tests is clear of it
}

func fromAxis(x, z float32) float32 { return geom.Sqrt(float32(x*x) + float32(z*z)) }

func funnels() []pit {
	cone := func(slope float32) func(x, z float32) float32 {
		return func(x, z float32) float32 { return slope * fromAxis(x, z) }
	}
	return []pit{
		{"coarse funnel", gridMesh(16, 0.25, cone(2)), 2},
		{"fine funnel", gridMesh(40, 0.1, cone(2)), 2},
		{"steep funnel", gridMesh(20, 0.15, cone(5)), 4},
	}
}

// expectSettles drops a shape into a pit, a little off its middle, and holds that it comes to sleep there.
func expectSettles(t *testing.T, r *rand.Rand, into pit, shape geom3d.Shape, def physics3d.ShapeDef) {
	t.Helper()
	w := newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: physics3d.Capacity{Bodies: 2, Shapes: 2, Contacts: 8}})
	w.add(physics3d.BodyDef{}, into.mesh, physics3d.ShapeDef{})
	start := dynamicAt((r.Float64()-0.5)/5, into.drop, (r.Float64()-0.5)/5)
	start.Rotation = geom3d.AxisAngle(geom3d.Vec{X: r.Float32(), Y: r.Float32(), Z: r.Float32()}, 3*r.Float32())
	body := w.Body(w.add(start, shape, def))
	for step := 0; step < 900 && body.Awake(); step++ {
		w.run(1)
	}
	if body.Awake() || body.Position().Y < 0.3 {
		t.Errorf("a %T in the %s is at %v, with a velocity of %v", shape, into.name, body.Position(), body.Velocity())
	}
	for _, contact := range body.Contacts(nil) {
		for _, point := range contact.Points[:contact.Count] {
			if point.Separation < -0.02 {
				t.Errorf("a %T is %v deep in the %s", shape, -point.Separation, into.name)
			}
		}
	}
}

func TestABallThatIsWedgedInAFunnelSleeps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, funnel := range funnels() {
		for range 5 {
			expectSettles(t, r, funnel, geom3d.Sphere{Radius: 0.5}, physics3d.ShapeDef{})
		}
	}
}

// Here a round shape can roll to and fro, which only rolling resistance ends soon.
func TestEveryConvexShapeSettlesInPitsAndGrooves(t *testing.T) {
	groove := func(x, z float32) float32 { return float32(1.5*geom.Abs(x+z/2)) + geom.Abs(z-x/2)/4 }
	pits := append(funnels(),
		pit{"oval funnel", gridMesh(24, 0.17, func(x, z float32) float32 { return fromAxis(2*x, z) }), 2},
		pit{"slanted groove", gridMesh(24, 0.2, groove), 2},
		pit{"bowl that the ball just fits", gridMesh(40, 0.08, func(x, z float32) float32 { return 0.9 * fromAxis(x, z) * fromAxis(x, z) }), 1},
	)
	shapes := []geom3d.Shape{
		geom3d.Sphere{Radius: 0.5},
		geom3d.Capsule{A: yAxis.Scale(-0.25), B: yAxis.Scale(0.25), Radius: 0.35},
		geom3d.Box(0.35, 0.35, 0.35),
		must(geom3d.NewCylinder(0.4, 0.3, 12)),
	}
	r := rand.New(rand.NewPCG(3, 4))
	for _, into := range pits {
		for _, shape := range shapes {
			for range 3 {
				expectSettles(t, r, into, shape, physics3d.ShapeDef{RollingResistance: 0.02})
			}
		}
	}
}
