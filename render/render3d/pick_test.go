package render3d_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

func center(x, y int) render.Point { return render.Point{X: float32(x) + 0.5, Y: float32(y) + 0.5} }

func randomPixel(r *rand.Rand, view image.Rectangle) (x, y int) {
	return view.Min.X + r.IntN(view.Dx()), view.Min.Y + r.IntN(view.Dy())
}

// traceScreen returns what the ray through a point enters beyond the near plane.
func traceScreen(all objects, c render3d.Camera, p render.Point) entry {
	eye, direction := c.Ray(p)
	return all.trace(eye, direction, c.ToWorld(p, c.Distance/100).Sub(eye).Len())
}

// checkPicks compares some pixels with the ray tracer, and returns how many show a shape.
func checkPicks(t *testing.T, r *rand.Rand, all objects, c render3d.Camera, pixels int) (hits int) {
	t.Helper()
	renderer := render3d.Renderer{NoShadows: true}
	draw(&renderer, all.list(dynamic), c)
	for range pixels {
		p := center(randomPixel(r, c.View))
		got, ok := renderer.Pick(p)
		distance := got.Position.Sub(c.Eye()).Len()
		// The tracer works in float32, so at an outline it may be right only a little to one side.
		agrees := slices.ContainsFunc([]render.Point{{}, {X: 0.02}, {X: -0.02}, {Y: 0.02}, {Y: -0.02}}, func(nudge render.Point) bool {
			want := traceScreen(all, c, render.Point{X: p.X + nudge.X, Y: p.Y + nudge.Y})
			if want.id == 0 || !ok {
				return want.id == 0 && !ok
			}
			allowed := 2e-4 * max(distance, 1) / max(0.01, -got.Normal.Dot(got.Position.Sub(c.Eye()).Unit()))
			sameDistance := want.distance-distance < allowed && distance-want.distance < allowed
			return got.ID == want.id && sameDistance && got.Normal.Dot(want.normal) > 0.999
		})
		if !agrees {
			t.Fatalf("%v shows %+v at %v m, but its ray enters %+v", p, got, distance, traceScreen(all, c, p))
		}
		if ok {
			hits++
		}
	}
	return hits
}

func TestEachPixelShowsWhatItsRayEntersFirst(t *testing.T) {
	for name, c := range map[string]struct {
		middle          geom3d.Pos
		count           int
		distance, angle float64
	}{
		"from outside":        {count: 40, distance: 16},
		"from among them":     {count: 40, distance: 2, angle: 1.8},
		"far from the origin": {count: 40, distance: 16, middle: pos(1e7, -3e7, 2e7)},
		"in a pile of layers": {count: 700, distance: 70, angle: 0.2},
		"through a long lens": {count: 40, distance: 300, angle: 0.04},
	} {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 1))
			hits, pixels := 0, 0
			for range 6 {
				camera := render3d.Camera{
					Target: c.middle, Distance: c.distance, FieldOfView: c.angle,
					Yaw: 7 * r.Float64(), Pitch: 3*r.Float64() - 1.5, View: image.Rect(-20, 35, 270, 180),
				}
				count := min(8*4000/c.count, 600)
				hits += checkPicks(t, r, randomObjects(r, c.count, c.middle, 5), camera, count)
				pixels += count
			}
			if hits < pixels/10 {
				t.Errorf("only %d of %d pixels show a shape", hits, pixels)
			}
		})
	}
}

func TestTheNearPlaneCutsShapesOpen(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	camera := render3d.Camera{Distance: 200, FieldOfView: 2, View: image.Rect(0, 0, 200, 150)} // It cuts at 2 m.
	for range 10 {
		checkPicks(t, r, randomObjects(r, 30, camera.Eye().Add(vec(0, 0, -2.5)), 3), camera, 500)
	}
}

func TestHugeFloorsReachFromBehindTheEyeToTheHorizon(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for _, floor := range []geom3d.Shape{
		geom3d.Plane{Normal: vec(0, 1, 0)},
		geom3d.Plane{Normal: vec(0.1, 3, -0.2), Point: vec(0, -0.01, 0)},
		geom3d.Box(1e5, 1, 1e5).At(vec(0, -1, 0), geom3d.Quat{}),
	} {
		for _, distance := range []float64{0.3, 10} {
			camera := render3d.Camera{Target: pos(0, 0.1, 0), Distance: distance, Yaw: 1, Pitch: 0.2, View: image.Rect(0, 0, 300, 201)}
			if hits := checkPicks(t, r, objects{{floor, at(0, 0, 0)}}, camera, 1000); hits < 600 || hits > 900 {
				t.Errorf("%d of 1000 pixels show %+v", hits, floor)
			}
		}
	}
}

func TestSurfacesShowTheirOwnTriangles(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	def := geom3d.HeightFieldDef{Columns: 9, CellSize: 0.7}
	for range 9 * 6 {
		def.Heights = append(def.Heights, r.Float32())
	}
	for range 8 * 5 {
		def.Holes = append(def.Holes, r.IntN(6) == 0)
	}
	field := must(geom3d.NewHeightFieldFrom(def)).At(vec(-3, 0, -2), geom3d.AxisAngle(vec(0, 1, 0), 0.3))
	ring := torus(10, 6).At(vec(0, 1, 0), geom3d.AxisAngle(vec(1, 0, 0), 1))
	for range 6 {
		all := objects{{field, randomPose(r, pos(0, 0, 0), 1)}, {ring, randomPose(r, pos(0, 0, 0), 1)}, {stairMesh(), randomPose(r, pos(0, 0, 0), 1)}}
		camera := render3d.Camera{Distance: 10, Yaw: 7 * r.Float64(), Pitch: r.Float64(), View: image.Rect(0, 0, 200, 150)}
		if hits := checkPicks(t, r, all, camera, 500); hits < 50 {
			t.Errorf("only %d pixels show a surface", hits)
		}
	}
}

func TestCoarseLevelsLeaveNoCracksAndStayNearTheSurface(t *testing.T) {
	const side = 200
	height := func(x, z float64) float64 { return 4*math.Sin(x/9)*math.Cos(z/13) + 0.3*math.Sin(x/1.3+z/1.7) }
	var heights []float32
	for i := range (side + 1) * (side + 1) {
		heights = append(heights, float32(height(float64(i%(side+1)), float64(i/(side+1)))))
	}
	field := must(geom3d.NewHeightField(heights, side+1, 1))
	mesh := gridMesh(side, side, func(column, row int) geom3d.Vec { return field.Vertex(row*(side+1) + column) })
	for _, surface := range []geom3d.Shape{field, mesh} {
		list := objects{{surface, at(0, 0, 0)}}.list(static)
		for _, distance := range []float64{20, 150, 600} {
			camera := render3d.Camera{Target: pos(130, 0, 140), Distance: distance, Yaw: 0.6, Pitch: 0.6, View: image.Rect(0, 0, 320, 240)}
			renderer := render3d.Renderer{NoShadows: true}
			draw(&renderer, list, camera)
			worst := 0.0 // pixels
			for i := range 320 * 240 {
				p := center(i%320, i/320)
				eye, direction := camera.Ray(p)
				level := eye.Add(direction.Scale(float32(-eye.Y) / direction.Y))
				hit, ok := renderer.Pick(p)
				inland := min(level.X, level.Z) > 25 && max(level.X, level.Z) < side-25
				if inland && !ok {
					t.Fatalf("the sky shows through %T at %v, from %v m", surface, p, distance)
				}
				if inland {
					off := math.Abs(hit.Position.Y-height(hit.Position.X, hit.Position.Z)) - 0.1 // which the triangles themselves are off
					worst = max(worst, off*camera.PixelsPerMeter(camera.Depth(hit.Position)))
				}
			}
			if worst > 4 {
				t.Errorf("from %v m, %T is drawn %.1f pixels off", distance, surface, worst)
			}
		}
	}
}

func TestOfTwoLargeFacesInOnePlaneTheFirstShows(t *testing.T) {
	slab := geom3d.Box(5, 1, 5)
	all := objects{{slab, at(0, -1, 0)}, {slab, turned(at(0.3, -1, 0.1), vec(0, 1, 0), 0.4)}}
	camera := render3d.Camera{Distance: 4, Yaw: 1, Pitch: 1, View: image.Rect(0, 0, 100, 100)}
	var renderer render3d.Renderer
	draw(&renderer, all.list(static), camera)
	for i := range 100 * 100 {
		if hit, _ := renderer.Pick(center(i%100, i/100)); hit.ID != 1 {
			t.Fatalf("pixel %d shows %+v", i, hit)
		}
	}
}

func TestPickNearListsSolidsByDistanceAndThenTranslucentShapes(t *testing.T) {
	camera := render3d.Camera{Distance: 10, View: image.Rect(0, 0, 200, 200)} // 27.5 pixels to a meter
	glass := render3d.Paint{Fill: faded(render.Sensor, 60)}
	var list render3d.List
	list.Shape(geom3d.Sphere{Radius: 0.2}, at(0.7, 0, 0), dynamic, 1)
	list.Shape(geom3d.Sphere{Radius: 0.2}, at(0, -0.4, 0), dynamic, 2)
	list.Shape(geom3d.Sphere{Radius: 0.2}, at(2, 0, 0), dynamic, 3)
	list.Shape(geom3d.Box(3, 3, 0.1), at(0, 0, -2), static, 0)
	list.Shape(unitCube, at(0, 0, 1), glass, 4)
	list.Shape(geom3d.Sphere{Radius: 0.5}, at(0, 0, 3), glass, 5)
	list.Shape(unitCube, at(0, 0, -5), glass, 6) // behind the wall
	list.Shape(unitCube, at(1, 0, 1), glass, 7)  // beside the point
	list.Shape(unitCube, at(0, 0, 2), render3d.Paint{Edge: render.Ghost}, 8)
	var renderer render3d.Renderer
	draw(&renderer, &list, camera)
	list.Reset()
	list.Shape(unitCube, at(0, 0, 0), dynamic, 99) // Picking is of the picture, whatever becomes of the list.
	for reach, want := range map[int][]uint64{-1: {5, 4}, 10: {2, 5, 4}, 20: {2, 1, 5, 4}, math.MaxInt: {2, 1, 3, 5, 4}} {
		var got []uint64
		for _, hit := range renderer.PickNear(center(100, 100), reach) {
			got = append(got, hit.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("within %d pixels are %v, want %v", reach, got, want)
		}
	}
}
