package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

func wetWorld(t *testing.T, yDown bool) *physics.World {
	t.Helper()
	w, err := physics.NewWorld(physics.WorldDef{YDown: yDown, Capacity: physics.Capacity{Bodies: 4, Particles: 512, Volumes: 1}})
	must(t, err)
	t.Cleanup(w.Close)
	return w
}

// painted counts the pixels of a box in which a picture differs from that of an empty world.
func painted(t *testing.T, img *image.RGBA, box image.Rectangle) (n int) {
	blank := render.Image(newWorld(t), small)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if img.RGBAAt(x, y) != blank.RGBAAt(x, y) {
				n++
			}
		}
	}
	return n
}

func TestEachKindOfParticleHasItsOwnLookAndFillsItsShape(t *testing.T) {
	var seen []color.RGBA
	for _, kind := range []physics.ParticleKind{
		physics.WaterParticle, physics.ViscousParticle, physics.TensileParticle, physics.PowderParticle,
		physics.SpringParticle, physics.ElasticParticle,
	} {
		w := wetWorld(t, false)
		_, err := w.FillParticles(geom.Box(1, 0.5), physics.ParticleDef{Kind: kind})
		must(t, err)
		img := render.Image(w, small)
		if n := painted(t, img, img.Rect); n < 4500 || n > 5700 {
			t.Errorf("kind %d paints %d pixels for a box of 5000", kind, n)
		}
		if inside := image.Rect(60, 85, 140, 115); kind != physics.PowderParticle && painted(t, img, inside) != 80*30 {
			t.Errorf("kind %d has holes", kind)
		}
		c := img.RGBAAt(102, 102)
		for _, other := range seen {
			if r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B); r*r+g*g+b*b < 30*30 {
				t.Errorf("kind %d is %v, too like %v", kind, c, other)
			}
		}
		seen = append(seen, c)
	}
}

func TestAVolumeIsDrawnUpToItsSurfaceEitherWayUp(t *testing.T) {
	for _, yDown := range []bool{false, true} {
		w := wetWorld(t, yDown)
		id, err := w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{}.Grow(1), Flow: geom.Vec{X: 1}})
		must(t, err)
		w.Volume(id).SetSurface(0)
		img := render.Image(w, small)
		above, below := painted(t, img, image.Rect(0, 0, 200, 95)), painted(t, img, image.Rect(0, 105, 200, 200))
		if above > 0 || below != 100*45 {
			t.Errorf("y down %v: %d pixels are painted above the surface, and %d below", yDown, above, below)
		}
	}
}

func TestWaterIsBoundedAtAnyZoomAndRedrawsWithoutAllocating(t *testing.T) {
	w := wetWorld(t, false)
	_, err := w.FillParticles(geom.Box(1, 0.5), physics.ParticleDef{})
	must(t, err)
	_, err = w.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{}.Grow(1e4), Flow: geom.Vec{X: 1}})
	must(t, err)
	for zoom := render.MinZoom; zoom <= render.MaxZoom; zoom *= 3 {
		var list render.List
		camera := render.Camera{Center: geom.Pos{X: 1}, Zoom: zoom, View: image.Rect(0, 0, 640, 480)}
		n := testing.AllocsPerRun(2, func() {
			list.Reset(camera.View)
			list.World(w, camera, render.Style{})
		})
		if n != 0 || len(list.Vertices) > 50_000 {
			t.Errorf("zoom %g: %v allocations and %d vertices", zoom, n, len(list.Vertices))
		}
	}
}
