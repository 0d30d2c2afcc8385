package benchmarks3d

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

// contents is what a scene starts with.
type contents struct {
	dynamicBodies, shapes, joints, triangles int
	origins                                  geom3d.Bounds // of the dynamic bodies, to the centimeter
}

func contentsOf(w *physics3d.World) contents {
	c := contents{shapes: w.Counters().Shapes, joints: w.Counters().Joints}
	round := func(x float64) float32 { return float32(math.Round(100*x) / 100) }
	for id := range w.Bodies() {
		body := w.Body(id)
		if body.Type() != physics3d.Dynamic {
			continue
		}
		at := kit3d.Pos(round(body.Position().X), round(body.Position().Y), round(body.Position().Z))
		point := geom3d.Bounds{Min: at, Max: at}
		if c.dynamicBodies == 0 {
			c.origins = point
		}
		c.origins = c.origins.Union(point)
		c.dynamicBodies++
	}
	for id := range w.Shapes() {
		if mesh, isMesh := w.Shape(id).Geometry().(geom3d.Mesh); isMesh {
			c.triangles += mesh.TriangleCount()
		}
	}
	return c
}

func TestTheScenesStartWithBox3DsCountsAndPlaces(t *testing.T) {
	for scene, want := range map[*kit.Scene]contents{
		&LargePyramid: {5050, 1 + 5050, 0, 0, kit3d.Bounds(-49.5, 0.5, 0, 49.5, 99.5, 0)},
		&ManyPyramids: {10_780, 1 + 10_780, 0, 0, kit3d.Bounds(-76, 0.5, -76, 76, 9.5, 76)},
		&JointGrid:    {9900, 10_000, 19_800, 0, kit3d.Bounds(0, -99, 0, 99, -1, 0)},
		&Trees:        {50, 1 + 50*22, 0, 240_000, kit3d.Bounds(0, 1, -70, 0, 1, 77)},
		&Rain:         {30 * 14, 200 + 30*14, 30 * 13, 100 * (128 + 512), kit3d.Bounds(-67.5, 20, -67.5, -66, 20, 67.5)},
		&Junkyard:     {10_584, 6 + 10_584, 0, 0, kit3d.Bounds(-40, 25, -40, 40, 117, 40)},
		&Washer:       {8000, 41 + 8000, 0, 0, kit3d.Bounds(-8, 13, -8, 7.2, 28.2, 7.2)},
		&ConvexPile:   {5120, 1 + 5120, 0, 0, kit3d.Bounds(-16, 2, -16, 12, 318, 12)},
	} {
		_, w := scenetest.Start3D(t, scene)
		if got := contentsOf(w); got != want {
			t.Errorf("%s has %+v, want %+v", scene.Name, got, want)
		}
	}
}

func TestTheWavyGroundHasItsHeights(t *testing.T) {
	var b kit3d.Builder
	ground := WavyGround(&b, 60, 80)
	scenetest.Check(t, b.Err)
	for i := range ground.VertexCount() {
		v := ground.Vertex(i)
		want := 0.4 * math.Sin(0.2*math.Pi*float64(v.X+15)) * math.Sin(0.1*math.Pi*float64(v.Z+20))
		if math.Abs(float64(v.Y)-want) > 1e-4 {
			t.Fatalf("it has a vertex at %v, want a height of %v", v, want)
		}
	}
}

// A ray hits only the fronts of triangles, so on a ring that was inside out it would reach the far wall of the tube.
func TestARingsTrianglesFaceOutward(t *testing.T) {
	_, w := scenetest.Start3D(t, &Rain)
	for _, degrees := range []float32{30, 90, 160} {
		middle := tileCenter(5, 5).Add(onCircle(3.75, degrees, 0))
		for _, outward := range []geom3d.Vec{kit3d.AxisZ, kit3d.AxisZ.Neg(), onCircle(1, degrees, 0), onCircle(-1, degrees, 0)} {
			hit, found := w.CastRay(middle.Add(outward.Scale(2)), outward.Scale(-4), physics3d.Filter{})
			if !found || hit.Point.Sub(middle.Add(outward)).Len() > 0.15 || hit.Normal.Dot(outward) < 0.9 {
				t.Errorf("at %v°, a ray from the side %v finds %+v", degrees, outward, hit)
			}
		}
	}
}

func TestADollHasNineBallJointsAndFourHinges(t *testing.T) {
	const dolls = rainTiles * dollsOnTile
	_, w := scenetest.Start3D(t, &Rain)
	kinds := map[physics3d.JointKind]int{}
	for id := range w.Joints() {
		kinds[w.Joint(id).Kind()]++
	}
	if kinds[physics3d.SphericalJoint] != 9*dolls || kinds[physics3d.RevoluteJoint] != 4*dolls {
		t.Errorf("%d dolls have %v", dolls, kinds)
	}
}

func TestThePostGoesRoundTheYardByATenthOfADegreeAStep(t *testing.T) {
	p, w := scenetest.Start3D(t, &Junkyard)
	scenetest.Check(t, p.Run(0, 10))
	game, err := physics3d.GameOf[junkyardGame](w)
	scenetest.Check(t, err)
	want := geom3d.Pos{X: 35 * math.Cos(math.Pi/180), Z: -35 * math.Sin(math.Pi/180)}
	if at := w.Body(game.Get().Post).Position(); at.Sub(want).Len() > 1e-3 {
		t.Errorf("after ten steps it is at %v, want %v", at, want)
	}
}
