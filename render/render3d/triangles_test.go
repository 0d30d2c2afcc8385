package render3d_test

import (
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d"
)

// wavySheet returns the triangles of a level square of 2 m about a place, with waves of some height along x.
func wavySheet(middle geom3d.Pos, height float64) (vertices []geom3d.Pos, indices []uint32) {
	mesh := must(geom3d.NewCloth(vec(-1, 0, -1), vec(2, 0, 0), vec(0, 0, 2), 30, 30))
	for i := range mesh.ParticleCount() {
		p := mesh.Point(i)
		p.Y = float32(height * math.Sin(3*float64(p.X)))
		vertices = append(vertices, middle.Add(p))
	}
	return vertices, mesh.Indices(nil)
}

func TestTrianglesShowFromBothSidesWhereEachFrameHasThem(t *testing.T) {
	var list render3d.List
	var renderer render3d.Renderer
	middle := pos(1e7, 0, 0)
	for frame, pitch := range []float64{1.2, -1.2, 1.2} {
		height := 0.1 * float64(frame)
		vertices, indices := wavySheet(middle, height)
		list.Reset()
		list.Triangles(vertices, indices, dynamic, 7)
		clear(vertices)
		camera := render3d.Camera{Target: middle, Distance: 4, Pitch: pitch, View: image.Rect(0, 0, 80, 80)}
		draw(&renderer, &list, camera)
		for x := 25; x < 55; x++ {
			hit, ok := renderer.Pick(center(x, 40))
			if off := hit.Position.Y - height*math.Sin(3*(hit.Position.X-middle.X)); !ok || hit.ID != 7 || math.Abs(off) > 0.003 {
				t.Fatalf("frame %d shows %+v at pixel %d", frame, hit, x)
			}
		}
	}
}

func TestTrianglesCastAShadowWhicheverWayTheyFaceAndAreRefilledWithoutAllocating(t *testing.T) {
	camera := render3d.Camera{Distance: 5, Pitch: 0.3, View: image.Rect(0, 0, 120, 90)}
	darkPixels := func(vertices []geom3d.Pos, indices []uint32) (count int) {
		var list render3d.List
		fill := func() {
			list.Reset()
			list.Shape(geom3d.Plane{}, at(0, 0, 0), dynamic, 1)
			list.Triangles(vertices, indices, dynamic, 2)
		}
		if allocations := testing.AllocsPerRun(1, fill); allocations != 0 {
			t.Errorf("refilling the list allocates %v times", allocations)
		}
		var renderer render3d.Renderer
		lit, shaded := draw(&render3d.Renderer{NoShadows: true}, &list, camera), draw(&renderer, &list, camera)
		for i := range 120 * 90 {
			if hit, _ := renderer.Pick(center(i%120, i/120)); hit.ID == 1 && channelGap(lit.RGBAAt(i%120, i/120), shaded.RGBAAt(i%120, i/120)) > 20 {
				count++
			}
		}
		return count
	}
	vertices, indices := wavySheet(pos(0, 1, 0), 0)
	up := darkPixels(vertices, indices)
	for i := 0; i < len(indices); i += 3 {
		indices[i], indices[i+1] = indices[i+1], indices[i]
	}
	// A triangle that names no vertex or a bad one, and a stray index, are left out.
	vertices = append(vertices, pos(math.NaN(), 0, 0))
	down := darkPixels(vertices, append(indices, 0, 1, 900, 0, 1, math.MaxUint32, 5))
	if up < 100 || max(up-down, down-up) > 5 {
		t.Errorf("the shadow has %d pixels, and %d when the triangles face down", up, down)
	}
}
