package draw3d_test

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/render/render3d"
)

func addVolume(t *testing.T, w *physics3d.World, box geom3d.Bounds) physics3d.Volume {
	id, err := w.CreateVolume(physics3d.VolumeDef{Bounds: box})
	check(t, err)
	return w.Volume(id)
}

func photograph(w *physics3d.World) *image.RGBA {
	var list render3d.List
	draw3d.World(&list, w, draw3d.Style{})
	img := image.NewRGBA(camera.View)
	new(render3d.Renderer).Draw(img, &list, camera)
	return img
}

func redAt(img *image.RGBA, place geom3d.Pos) int {
	at, _ := camera.ToScreen(place)
	return int(img.RGBAAt(int(at.X), int(at.Y)).R)
}

func TestWaterHidesMoreOfWhatIsDeeperAndNothingAboveItsSurface(t *testing.T) {
	for _, reach := range []float64{50, math.MaxFloat64} {
		w := newWorld(t, 0)
		add(t, w, physics3d.BodyDef{}, geom3d.Box(0.5, 9, 0.5))
		dry := photograph(w)
		addVolume(t, w, geom3d.Bounds{}.Grow(reach)).SetSurface(1)
		wet := photograph(w)
		lost := func(y float64) int {
			return redAt(dry, geom3d.Pos{Y: y, Z: 0.5}) - redAt(wet, geom3d.Pos{Y: y, Z: 0.5})
		}
		if above, shallow, deep := lost(2), lost(0.7), lost(-2); above != 0 || shallow < 10 || deep < shallow+5 {
			t.Errorf("a pile loses %d of its red above the water, %d just under it, and %d deep down", above, shallow, deep)
		}
	}
}

func TestVolumesThatAbutLookLikeOne(t *testing.T) {
	redOf := func(cuts ...float64) int {
		w := newWorld(t, 0)
		for i := 1; i < len(cuts); i++ {
			addVolume(t, w, geom3d.Bounds{Min: geom3d.Pos{X: -9, Y: -3, Z: cuts[i-1]}, Max: geom3d.Pos{X: 9, Y: 1, Z: cuts[i]}})
		}
		return redAt(photograph(w), geom3d.Pos{Y: -1})
	}
	if one, two, parted := redOf(-9, 5), redOf(-9, 0, 5), redOf(-9, 0); one != two || one == parted {
		t.Errorf("the red is %d in one volume, %d in two that abut, and %d on a bare side", one, two, parted)
	}
}

func TestOnlyFlowingWaterMovesAndADryVolumeIsNotDrawn(t *testing.T) {
	w := newWorld(t, 0)
	empty := photograph(w)
	water := addVolume(t, w, geom3d.Bounds{Min: geom3d.Pos{X: -5, Y: -3, Z: -5}, Max: geom3d.Pos{X: 5, Z: 5}})
	moves := func() bool {
		before := photograph(w)
		check(t, w.Step(1.0/60, 4))
		return !bytes.Equal(before.Pix, photograph(w).Pix)
	}
	if moves() {
		t.Error("still water moves")
	}
	water.SetFlow(geom3d.Vec{X: 2})
	if !moves() {
		t.Error("flowing water stands still")
	}
	water.SetSurface(-4)
	if !bytes.Equal(empty.Pix, photograph(w).Pix) {
		t.Error("a dry volume shows")
	}
}
