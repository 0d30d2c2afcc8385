package render3d_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
)

var sun = shadow.Sun.Narrow()

// blockedRays returns how many of nine rays to the sun, from around a place on a surface, meet something.
func blockedRays(all objects, hit render3d.Hit, spread float32) (blocked int) {
	first, second := hit.Normal.Tangents()
	for i := range 9 {
		offset := first.Scale(float32(i%3-1)*spread).AddScaled(second, float32(i/3-1)*spread)
		if all.trace(hit.Position.Add(offset.AddScaled(hit.Normal, spread/3)), sun, 0).id != 0 {
			blocked++
		}
	}
	return blocked
}

// checkShadows compares some pixels that face the sun with the ray tracer, away from the edges of shadows.
func checkShadows(t *testing.T, r *rand.Rand, all objects, c render3d.Camera, pixels int) {
	t.Helper()
	list := all.list(render3d.Paint{Fill: white})
	var renderer render3d.Renderer
	with := draw(&renderer, list, c)
	without := draw(&render3d.Renderer{NoShadows: true}, list, c)
	var lit, dark, wrong int
	for range pixels {
		x, y := randomPixel(r, c.View.Inset(1))
		hit, ok := renderer.Pick(center(x, y))
		depth := c.Depth(hit.Position)
		if !ok || hit.Normal.Dot(sun) < 0.4 || depth > 5*c.Distance || !amidOneFace(&renderer, x, y) {
			continue
		}
		darkening := int(without.RGBAAt(x, y).R) - int(with.RGBAAt(x, y).R)
		// The maps' texels grow with the distance from the target.
		spread := 0.008*float32(c.Distance) + 0.03*max(hit.Position.Sub(c.Target).Len()-0.6*float32(c.Distance), 0)
		switch blockedRays(all, hit, spread) {
		case 0:
			lit++
			if darkening > 8 {
				wrong++
			}
		case 9:
			dark++
			if darkening < 12 {
				wrong++
			}
		}
	}
	// A corner of a shadow can lie between the nine rays.
	if lit < 50 || dark < 20 || wrong > min(lit, dark)/25 {
		t.Errorf("of %d lit pixels and %d dark ones, %d are wrong", lit, dark, wrong)
	}
}

func amidOneFace(r *render3d.Renderer, x, y int) bool {
	middle, _ := r.Pick(center(x, y))
	for i := range 9 {
		if hit, _ := r.Pick(center(x+i%3-1, y+i/3-1)); hit.ID != middle.ID || hit.Normal.Dot(middle.Normal) < 0.9 {
			return false
		}
	}
	return true
}

func TestShadowsFallWhereRaysToTheSunAreBlocked(t *testing.T) {
	view := image.Rect(0, 0, 400, 300)
	t.Run("on a floor and on each other", func(t *testing.T) {
		r := rand.New(rand.NewPCG(5, 5))
		for _, middle := range []geom3d.Pos{{}, pos(1e7, 1e7, -1e7)} {
			all := append(randomObjects(r, 30, middle, 4), object{wideFloor, geom3d.Pose{Position: middle.Add(vec(0, -5, 0))}})
			checkShadows(t, r, all, render3d.Camera{Target: middle, Distance: 16, Yaw: 0.4, Pitch: 0.7, View: view}, 900)
		}
	})
	t.Run("from what is out of view", func(t *testing.T) {
		r := rand.New(rand.NewPCG(6, 6))
		all := append(randomObjects(r, 20, pos(0, 0, 0).Add(sun.Scale(500)), 4), object{geom3d.Plane{Normal: vec(0.2, 1, 0)}, at(0, 0, 0)})
		checkShadows(t, r, all, render3d.Camera{Distance: 16, Yaw: 2, Pitch: 1, View: view}, 1000)
	})
	t.Run("far beyond the target", func(t *testing.T) {
		r := rand.New(rand.NewPCG(7, 7))
		all := objects{{geom3d.Plane{Normal: vec(0, 1, 0)}, at(0, -1, 0)}}
		for i := range 8 {
			all = append(all, object{geom3d.Box(20, 0.1, 0.2+0.12*float32(i)), at(0, 9, 9-0.35*float64(i*i))})
		}
		checkShadows(t, r, all, render3d.Camera{Distance: 3, Pitch: 0.25, FieldOfView: 0.5, View: view}, 1500)
	})
	t.Run("on many small faces", func(t *testing.T) {
		r := rand.New(rand.NewPCG(4, 4))
		all := objects{{geom3d.Box(2, 0.1, 1), at(-3, 5, 3)}}
		for i := range 30 * 30 {
			all = append(all, object{geom3d.Box(0.15, 0.05, 0.15), at(0.3*float64(i%30-15), 0, 0.3*float64(i/30-15))})
		}
		checkShadows(t, r, all, render3d.Camera{Distance: 16, Pitch: 1.4, View: view}, 2500)
	})
	t.Run("from meshes and steep ground", func(t *testing.T) {
		r := rand.New(rand.NewPCG(8, 8))
		heights := make([]float32, 6*6)
		heights[3*6+2] = 9
		all := objects{{must(geom3d.NewHeightField(heights, 6, 3)), at(-8, 0, -8)}, {torus(8, 4), at(2, 3, 3)}, {stairMesh(), at(-1, 2, -3)}}
		checkShadows(t, r, all, render3d.Camera{Distance: 18, Yaw: 1, Pitch: 1.2, View: view}, 1000)
	})
}

func TestAConvexShapeDoesNotShadowItself(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 9))
	var with render3d.Renderer
	without := render3d.Renderer{NoShadows: true}
	for range 40 {
		all := randomObjects(r, 1, pos(0, 0, 0), 0)
		list := all.list(render3d.Paint{Fill: white})
		camera := render3d.Camera{Distance: 6, Yaw: -2 * r.Float64(), Pitch: r.Float64(), View: image.Rect(0, 0, 120, 120)}
		// Smoothing treats a face a little differently if a shadow touches its edge.
		if n := differences(draw(&with, list, camera), draw(&without, list, camera), 12); n > 0 {
			t.Errorf("%d pixels of %T are shadowed", n, all[0].shape)
		}
	}
}

func TestShadowsStayStillAsTheCameraPans(t *testing.T) {
	all := objects{{geom3d.Plane{}, at(0, 0, 0)}, {unitCube, turned(geom3d.Pose{Position: pos(0, 0, 0).Add(sun.Scale(30))}, vec(1, 2, 3), 1)}}
	list := all.list(render3d.Paint{Fill: white})
	camera := render3d.Camera{Distance: 10, Yaw: 0.3, Pitch: 2, View: image.Rect(0, 0, 1000, 100)} // Texels are larger than pixels.
	var renderer render3d.Renderer
	before := draw(&renderer, list, camera)
	camera.Pan(7, 0, 10)
	after := draw(&renderer, list, camera)
	if before.RGBAAt(500, 50) == before.RGBAAt(100, 50) {
		t.Fatal("there is no shadow")
	}
	for i := range 900 * 100 {
		if a, b := before.RGBAAt(i%900, i/900), after.RGBAAt(i%900+7, i/900); channelGap(a, b) > 2 {
			t.Fatalf("pixel %d changes from %v to %v", i, a, b)
		}
	}
}

func channelGap(a, b color.RGBA) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}

func TestOutlinesAreCloserToAFinerPictureThanPointSamplesAre(t *testing.T) {
	const factor = 5
	r := rand.New(rand.NewPCG(10, 10))
	all := append(randomObjects(r, 12, pos(0, 0, 0), 3), object{geom3d.Plane{}, at(0, -1, 0)})
	list := new(render3d.List)
	for i, o := range all {
		list.Shape(o.shape, o.pose, render3d.Paint{Fill: []color.NRGBA{{60, 60, 60, 255}, white, red}[i%3]}, 1)
	}
	camera := render3d.Camera{Distance: 11, Yaw: 0.5, Pitch: 0.6, View: image.Rect(0, 0, 260, 160)}
	coarse := draw(&render3d.Renderer{NoShadows: true}, list, camera)
	camera.View.Max = camera.View.Max.Mul(factor)
	fine := draw(&render3d.Renderer{NoShadows: true, Scale: factor}, list, camera)
	var ours, sampled float64
	for i := range 260 * 160 {
		x, y := i%260, i/260
		mean := 0.0
		for k := range factor * factor {
			mean += float64(fine.RGBAAt(factor*x+k%factor, factor*y+k/factor).R) / (factor * factor)
		}
		square := func(c color.RGBA) float64 { return (float64(c.R) - mean) * (float64(c.R) - mean) }
		ours += square(coarse.RGBAAt(x, y))
		sampled += square(fine.RGBAAt(factor*x+factor/2, factor*y+factor/2))
	}
	t.Logf("the squared error is %.3f of that of point samples", ours/sampled)
	if ours > sampled/6 {
		t.Errorf("the squared error is %.0f, and that of point samples %.0f", ours, sampled)
	}
}

func TestARoundShapeShowsATurnAboutAnyAxis(t *testing.T) {
	camera := render3d.Camera{Distance: 5, View: image.Rect(0, 0, 100, 100)}
	capsule := geom3d.Capsule{A: vec(0, -0.5, 0), B: vec(0, 0.5, 0), Radius: 0.8}
	ball := geom3d.Sphere{Radius: 1}
	var renderer render3d.Renderer
	for _, c := range []struct {
		shape geom3d.Shape
		axis  geom3d.Vec
	}{{ball, vec(1, 0, 0)}, {ball, vec(0, 1, 0)}, {ball, vec(0, 0, 1)}, {capsule, vec(0, 1, 0)}} {
		before := draw(&renderer, objects{{c.shape, at(0, 0, 0)}}.list(dynamic), camera)
		after := draw(&renderer, objects{{c.shape, turned(at(0, 0, 0), c.axis, 0.5)}}.list(dynamic), camera)
		if n := differences(before, after, 10); n < 200 {
			t.Errorf("a turn of %T about %v changes %d pixels", c.shape, c.axis, n)
		}
	}
}

func TestTheGridLiesOnWholeMetersFarFromTheOrigin(t *testing.T) {
	for _, corner := range []geom3d.Pos{{}, pos(1e7, 0, -1e7)} {
		var list render3d.List
		list.Shape(geom3d.Plane{}, geom3d.Pose{Position: corner.Add(vec(0.37, 0, 0.61))}, ground, 1)
		camera := render3d.Camera{Target: corner.Add(vec(2.2, 0, 2.7)), Distance: 10, Yaw: 0.4, Pitch: 0.9, View: image.Rect(0, 0, 400, 400)}
		img := draw(new(render3d.Renderer), &list, camera)
		brightness := func(x, z float32) uint8 {
			p, _ := camera.ToScreen(corner.Add(vec(x, 0, z)))
			return img.RGBAAt(int(p.X), int(p.Y)).R
		}
		plain := brightness(2.5, 2.5)
		for k := float32(1); k < 4; k++ {
			if brightness(k, 2.5) < plain+4 || brightness(2.5, k) < plain+4 || brightness(k+0.4, k+0.6) != plain {
				t.Errorf("around %v, the lines at %v m are missing or misplaced", corner, k)
			}
		}
	}
}
