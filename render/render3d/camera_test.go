package render3d_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

func wantAt(t *testing.T, c render3d.Camera, p geom3d.Pos, want render.Point) {
	t.Helper()
	got, ok := c.ToScreen(p)
	if !ok || math.Hypot(float64(got.X-want.X), float64(got.Y-want.Y)) > 0.01 {
		t.Errorf("%v is drawn at %v (%v), want %v", p, got, ok, want)
	}
}

func TestTheCameraProjectsAsWorkedByHand(t *testing.T) {
	// A right angle over 200 pixels puts a meter at a depth of 10 across 10 of them.
	c := render3d.Camera{Target: pos(1, 2, 3), Distance: 10, FieldOfView: math.Pi / 2, View: image.Rect(100, 50, 500, 250)}
	wantAt(t, c, pos(1, 2, 3), render.Point{X: 300, Y: 150})
	wantAt(t, c, pos(4, 3, 3), render.Point{X: 330, Y: 140})
	wantAt(t, c, pos(4, 3, 8), render.Point{X: 360, Y: 130})
	if c.Eye() != pos(1, 2, 13) || c.Depth(pos(7, 7, 8)) != 5 || math.Abs(c.PixelsPerMeter(5)-20) > 1e-9 {
		t.Errorf("the eye is at %v, with a depth of %v and a scale of %v", c.Eye(), c.Depth(pos(7, 7, 8)), c.PixelsPerMeter(5))
	}
	if _, ok := c.ToScreen(pos(1, 2, 14)); ok {
		t.Error("a place behind the eye is drawn")
	}
	c.Yaw = math.Pi / 2 // from +x, so that −z is to the right
	wantAt(t, c, pos(1, 3, 0), render.Point{X: 330, Y: 140})
	c.Pitch = math.Pi / 2 // from above, so that −x is up
	wantAt(t, c, pos(0, 2, 0), render.Point{X: 330, Y: 140})
}

// eachRandomCamera calls a function with cameras near the origin and far from it, and a place in view of each.
func eachRandomCamera(try func(r *rand.Rand, c render3d.Camera, p geom3d.Pos, at render.Point)) {
	r := rand.New(rand.NewPCG(11, 11))
	for i := range 200 {
		c := render3d.Camera{
			Target:   pos(0, 0, 0).Add(randomVec(r, []float32{10, 1e7}[i%2])),
			Distance: 0.1 + 30*r.Float64(), Yaw: 7 * r.Float64(), Pitch: 3*r.Float64() - 1.5,
			View: image.Rect(30, 20, 330+r.IntN(900), 320+r.IntN(900)),
		}
		at := center(randomPixel(r, c.View))
		try(r, c, c.ToWorld(at, c.Distance*(0.2+3*r.Float64())), at)
	}
}

func TestTheRayUnderAPointLeadsToWhatIsDrawnThere(t *testing.T) {
	eachRandomCamera(func(_ *rand.Rand, c render3d.Camera, p geom3d.Pos, at render.Point) {
		wantAt(t, c, p, at)
		eye, direction := c.Ray(at)
		if miss := p.Sub(eye).Unit().Sub(direction).Len(); miss > 1e-6 {
			t.Errorf("the ray is off by %v", miss)
		}
	})
}

func TestOrbitingAndZoomingKeepThePlaceUnderThePointer(t *testing.T) {
	eachRandomCamera(func(r *rand.Rand, c render3d.Camera, p geom3d.Pos, at render.Point) {
		before := c
		c.Orbit(p, 0.7, 4*r.Float64()-2)
		wantAt(t, c, p, at)
		if turn := math.Remainder(c.Yaw-before.Yaw, 2*math.Pi); math.Abs(turn-0.7) > 1e-9 || math.Abs(c.Pitch) > math.Pi/2 {
			t.Errorf("it turned by %v, to a pitch of %v", turn, c.Pitch)
		}
		c.ZoomAt(p, 2.5)
		wantAt(t, c, p, at)
		if growth := before.Depth(p) / c.Depth(p); math.Abs(growth-2.5) > 1e-5 {
			t.Errorf("the place has grown by %v", growth)
		}
		c.ZoomAt(p, 1e-30)
		wantAt(t, c, p, at)
		if c.Distance != render3d.MaxDistance {
			t.Errorf("the distance is %v", c.Distance)
		}
	})
}

func TestPanningDragsThePlaceUnderThePointer(t *testing.T) {
	eachRandomCamera(func(_ *rand.Rand, c render3d.Camera, p geom3d.Pos, at render.Point) {
		c.Pan(31, -17, c.Depth(p))
		wantAt(t, c, p, render.Point{X: at.X + 31, Y: at.Y - 17})
	})
}

func TestFitCentersABoxAndFillsTheViewOneWay(t *testing.T) {
	eachRandomCamera(func(r *rand.Rand, c render3d.Camera, p geom3d.Pos, _ render.Point) {
		size := vec(0.1+9*r.Float32(), 0.1+9*r.Float32(), 0.1+9*r.Float32())
		c.Fit(geom3d.Bounds{Min: p, Max: p.Add(size)})
		low, high := render.Point{X: 1e9, Y: 1e9}, render.Point{X: -1e9, Y: -1e9}
		for i := range 8 {
			at, _ := c.ToScreen(p.Add(size.Mul(vec(float32(i&1), float32(i>>1&1), float32(i>>2)))))
			low = render.Point{X: min(low.X, at.X), Y: min(low.Y, at.Y)}
			high = render.Point{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
		}
		left, right := float64(low.X)-float64(c.View.Min.X), float64(c.View.Max.X)-float64(high.X)
		top, bottom := float64(low.Y)-float64(c.View.Min.Y), float64(c.View.Max.Y)-float64(high.Y)
		if math.Abs(left-right) > 0.05 || math.Abs(top-bottom) > 0.05 || math.Abs(min(left, top)) > 0.05 {
			t.Errorf("the margins are %.2f, %.2f, %.2f and %.2f", left, right, top, bottom)
		}
	})
}

func TestFollowingIsTheSameAtAnyFrameRate(t *testing.T) {
	goal := pos(1e7+1, 0, 0)
	for _, frames := range []int{1, 30, 300} {
		c := render3d.Camera{Target: pos(1e7, 0, 0)}
		for range frames {
			c.Follow(goal, 0.5/float64(frames), 0.5)
		}
		if left := goal.X - c.Target.X; math.Abs(left-1/math.E) > 1e-6 {
			t.Errorf("after %d frames, %v m are left", frames, left)
		}
		c.Follow(goal, 0, 0)
		if c.Target != goal {
			t.Errorf("with no lag, the target is %v", c.Target)
		}
	}
}

func TestMovesThatAreNotFiniteLeaveTheCameraAlone(t *testing.T) {
	want := render3d.Camera{Target: pos(1, 2, 3), Distance: 5, Yaw: 1, Pitch: 0.5, View: image.Rect(0, 0, 100, 100)}
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		c := want
		c.Orbit(pos(bad, 0, 0), 1, 1)
		c.Orbit(pos(0, 0, 0), bad, 1)
		c.Orbit(pos(0, 0, 0), 1, bad)
		c.Pan(float32(bad), 1, 5)
		c.Pan(1, 1, bad)
		c.ZoomAt(pos(0, bad, 0), 2)
		c.ZoomAt(pos(0, 0, 0), bad)
		c.Follow(pos(0, 0, bad), 1, 1)
		c.Follow(pos(0, 0, 0), bad, 1)
		c.Follow(pos(0, 0, 0), 1, bad)
		c.Fit(geom3d.Bounds{Max: pos(bad, 0, 0)})
		if c != want {
			t.Errorf("%v moves it to %+v", bad, c)
		}
	}
}
