package render3d_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

func TestASteadyFrameDoesNotAllocate(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 260, 130))
	field := must(geom3d.NewHeightField(make([]float32, 40*40), 40, 0.1))
	var list render3d.List
	renderer := render3d.Renderer{Workers: 3}
	frame := func() {
		list.Reset()
		meshes(&list, img.Rect)
		list.Shape(field, at(0, 1, 0), terrain, 1)
		list.Shape(geom3d.Box(1, 2, 1), at(3, 1, 3), render3d.Paint{Fill: faded(red, 90), Through: 1}, 1)
		list.Shape(geom3d.Capsule{B: vec(1, 1, 1), Radius: 1}, at(3, 1, 3), render3d.Paint{Edge: red}, 1)
		renderer.Draw(img, &list, noFloor(&list, img.Rect))
		renderer.Pick(center(100, 100))
	}
	frame()
	if n := testing.AllocsPerRun(10, frame); n > 0 {
		t.Errorf("a frame makes %v allocations", n)
	}
}

func TestAModelIsKeptByItsDigestUntilItIsLongUnused(t *testing.T) {
	var list render3d.List
	prepares := func(m geom3d.Mesh) bool {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		list.Shape(m, at(0, 0, 0), static, 1)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc-before.TotalAlloc > 50_000
	}
	inUse := torus(30, 20)
	if !prepares(inUse) || prepares(torus(30, 20)) || !prepares(torus(30, 21)) {
		t.Error("equal meshes do not share one model, or unequal ones do")
	}
	for i := range 1000 {
		list.Reset()
		if i%100 == 0 && prepares(inUse) {
			t.Fatal("a model that is in use was dropped")
		}
	}
	if !prepares(torus(30, 21)) {
		t.Error("an unused model was kept")
	}
}

func TestAPictureFarFromTheOriginIsThatAtIt(t *testing.T) {
	picture := func(foot geom3d.Pos) *image.RGBA {
		var list render3d.List
		list.Shape(geom3d.Plane{}, geom3d.Pose{Position: foot}, ground, 1)
		squarePyramid(&list, foot, 4, 0.3, dynamic)
		list.Shape(limb, geom3d.Pose{Position: foot.Add(vec(2, 1, 3))}, dynamic, 2)
		camera := render3d.Camera{Target: foot.Add(vec(0, 1, 0)), Distance: 9, Yaw: 0.4, Pitch: 0.6, View: image.Rect(0, 0, 300, 200)}
		return draw(&render3d.Renderer{NoShadows: true}, &list, camera) // The texels of shadows lie differently.
	}
	if n := differences(picture(pos(0, 0, 0)), picture(pos(1e7, 1e7, -1e7)), 2); n > 3 {
		t.Errorf("%d pixels differ", n)
	}
}

func TestOnlyThePartOfTheViewThatIsInTheImageIsDrawn(t *testing.T) {
	var list render3d.List
	camera := sampler(&list, image.Rect(-50, 30, 250, 230))
	var renderer render3d.Renderer
	whole := draw(&renderer, &list, camera)
	parent := image.NewRGBA(image.Rect(0, 0, 400, 300))
	dst, _ := parent.SubImage(image.Rect(10, 0, 400, 200)).(*image.RGBA)
	renderer.Draw(dst, &list, camera)
	drawn := image.Rect(10, 30, 250, 200)
	unlike := 0
	for i := range 400 * 300 {
		p := image.Pt(i%400, i/400)
		got := parent.RGBAAt(p.X, p.Y)
		if p.In(drawn) != (got.A == 255) || !p.In(drawn) && got != (color.RGBA{}) {
			t.Fatalf("%v is %v", p, got)
		}
		if p.In(drawn.Inset(1)) && channelGap(got, whole.RGBAAt(p.X, p.Y)) > 10 {
			unlike++
		}
	}
	// Where the tiles are cut changes some rounding.
	if unlike > 20 {
		t.Errorf("%d pixels are unlike those of the whole view", unlike)
	}
	if _, ok := renderer.Pick(center(5, 150)); ok {
		t.Error("a pixel that was not drawn can be picked")
	}
}

func TestAnEmptyPictureHasNothingToPick(t *testing.T) {
	var list render3d.List
	camera := sampler(&list, image.Rect(0, 0, 50, 50))
	var renderer render3d.Renderer
	check := func(after string) {
		if _, ok := renderer.Pick(center(25, 40)); ok || renderer.PickNear(center(25, 40), 5) != nil {
			t.Errorf("after %s, something can be picked", after)
		}
	}
	check("no picture")
	for name, dst := range map[string]*image.RGBA{"nil": nil, "an empty image": {}, "one apart": image.NewRGBA(image.Rect(60, 0, 70, 9))} {
		draw(&renderer, &list, camera)
		renderer.Draw(dst, &list, camera)
		check(name)
	}
	draw(&renderer, nil, camera)
	check("no list")
}

func TestWhatIsNotFiniteOrHasNoSizeIsLeftOut(t *testing.T) {
	var list render3d.List
	camera := sampler(&list, image.Rect(0, 0, 150, 100))
	var renderer render3d.Renderer
	want := draw(&renderer, &list, camera)
	paint := render3d.Paint{Fill: red, Edge: red, Through: 1}
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
		for _, shape := range []geom3d.Shape{
			nil, &geom3d.Sphere{}, geom3d.Sphere{}, geom3d.Cuboid{}, geom3d.Hull{}, geom3d.Mesh{}, geom3d.HeightField{},
			geom3d.Box(1, -1, 1), geom3d.Box(1, bad, 1), geom3d.Sphere{Radius: bad}, geom3d.Sphere{Center: vec(bad, 0, 0), Radius: 1},
			geom3d.Capsule{B: vec(0, bad, 0), Radius: 1}, geom3d.Plane{Normal: vec(0, 0, bad)}, geom3d.Plane{Point: vec(bad, 1, 0)},
			rock().At(vec(bad, 0, 0), geom3d.Quat{}), ringMesh().At(vec(0, 0, 0), geom3d.Quat{X: bad}),
		} {
			list.Shape(shape, at(0, 2, 5), paint, 1)
		}
		list.Shape(unitCube, at(0, float64(bad), 0), paint, 1)
		list.Shape(unitCube, geom3d.Pose{Rotation: geom3d.Quat{W: bad}}, paint, 1)
		list.Line(pos(0, 1, 0), pos(float64(bad), 1, 0), paint)
		list.Point(pos(0, 0, float64(bad)), paint)
	}
	if n := differences(draw(&renderer, &list, camera), want, 0); n > 0 {
		t.Errorf("%d pixels change", n)
	}
}

// wild makes numbers that are mostly ordinary, and sometimes at an extreme.
type wild struct{ *rand.Rand }

func (w wild) float64() float64 {
	if w.IntN(5) > 0 {
		return 8*w.Float64() - 3
	}
	extremes := []float64{0, 0, 1, 1e-44, 1e-20, 1e-7, 1e-3, 1e3, 1e5, 1e9, 9e11, 1e20, 3e38, 1e308, math.Inf(1), math.NaN(), math.Pi / 2}
	return extremes[w.IntN(len(extremes))] * float64(1-w.IntN(4)/3*2)
}

func (w wild) float32() float32 { return float32(w.float64()) }
func (w wild) vec() geom3d.Vec  { return vec(w.float32(), w.float32(), w.float32()) }
func (w wild) pos() geom3d.Pos  { return pos(w.float64(), w.float64(), w.float64()) }

func (w wild) paint() render3d.Paint {
	ink := func() color.NRGBA { return faded(red, []uint8{0, 90, 255, 255}[w.IntN(4)]) }
	return render3d.Paint{Fill: ink(), Edge: ink(), Width: w.float32(), Through: w.float32(), Grid: w.IntN(2) == 0}
}

func FuzzAnyNumbersGiveAnOpaquePictureAndFinitePicks(f *testing.F) {
	for seed := range uint64(80) {
		f.Add(seed)
	}
	field := must(geom3d.NewHeightField([]float32{0, 1e5, 0, -1e5, 3, 0}, 3, 0.001))
	var list render3d.List
	renderer := render3d.Renderer{Workers: 1}
	f.Fuzz(func(t *testing.T, seed uint64) {
		w := wild{rand.New(rand.NewPCG(seed, 0))}
		list.Reset()
		for range 4 {
			for _, shape := range []geom3d.Shape{
				geom3d.Sphere{Radius: w.float32()}, geom3d.Capsule{B: w.vec(), Radius: w.float32()}, geom3d.Cuboid{HalfSize: w.vec()},
				geom3d.Plane{Normal: w.vec()}, log(), stairMesh(), field,
			} {
				rotation := geom3d.Quat{X: w.float32(), Y: w.float32(), W: w.float32()}
				list.Shape(shape, geom3d.Pose{Position: w.pos(), Rotation: []geom3d.Quat{{}, rotation}[w.IntN(2)]}, w.paint(), 1)
			}
			list.Line(w.pos(), w.pos(), w.paint())
		}
		camera := render3d.Camera{
			Target: w.pos(), Distance: 3 * w.float64(), Yaw: w.float64(), Pitch: w.float64(), FieldOfView: w.float64(),
			View: image.Rect(0, 0, 1+w.IntN(140), 1+w.IntN(70)),
		}
		img := image.NewRGBA(camera.View)
		if w.IntN(20) == 0 {
			camera.View = image.Rect(math.MinInt, -5, math.MaxInt, math.MaxInt)
		}
		renderer.Scale = w.float32()
		renderer.Draw(img, &list, camera)
		if !img.Opaque() {
			t.Error("the picture has a hole")
		}
		for _, hit := range renderer.PickNear(render.Point{X: w.float32(), Y: w.float32()}, 3) {
			if math.IsNaN(0*hit.Position.X + 0*hit.Position.Y + 0*hit.Position.Z + 0*float64(hit.Normal.Len())) {
				t.Errorf("a hit is %+v", hit)
			}
		}
	})
}
