package physics_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

var sea = boundsOf(-100, -100, 100, 0)

func dragless(bounds geom.Bounds) physics.VolumeDef {
	return physics.VolumeDef{Bounds: bounds, LinearDrag: physics.Some(0), AngularDrag: physics.Some(0)}
}

func TestABoxFloatsAsDeepAsItsDensitySays(t *testing.T) {
	for _, density := range []float32{0.1, 0.5, 0.9} {
		for _, up := range []float64{1, -1} {
			w := newTestWorld(t, physics.WorldDef{Gravity: gravity.Scale(float32(up)), YDown: up < 0})
			w.volume(physics.VolumeDef{Bounds: boundsOf(-9, -9, 9, 9)}).SetSurface(0)
			raft := w.Body(w.add(dynamicAt(0, up), geom.Box(2, 0.5), ofDensity(density)))
			w.run(900)
			near(t, "the draft", 0.5-up*raft.Position().Y, float64(density), max(0.01, 0.02*float64(density)))
			if raft.Awake() {
				t.Errorf("a raft of density %v is still awake", density)
			}
		}
	}
}

func TestDisplacementIsTheAreaUnderWaterAndItsCentroid(t *testing.T) {
	w := onEarth(t)
	water := w.volume(physics.VolumeDef{Bounds: sea})
	raft := w.add(dynamicAt(0, 5), geom.Box(2, 0.5), ofDensity(0.5))
	wantDry := func(why string, id physics.BodyID) {
		if area, centroid := water.Displacement(id); area != 0 || centroid != (geom.Pos{}) {
			t.Errorf("%s displaces %v at %v", why, area, centroid)
		}
	}
	wantDry("a body in the air", raft)
	wantDry("no body", physics.BodyID{})

	w.Body(raft).SetPose(geom.Pos{X: 3, Y: 0.25}, 0)
	area, centroid := water.Displacement(raft)
	near(t, "the area", area, 1, 1e-5)
	near(t, "the centroid's error", centroid.Sub(geom.Pos{X: 3, Y: -0.125}).Len(), 0, 1e-5)

	w.Body(raft).SetPose(geom.Pos{Y: sea.Min.Y}, 0)
	water.SetSurface(sea.Min.Y - 0.25)
	wantDry("a body in a drained volume", raft)
}

func TestAPlankRightsItself(t *testing.T) {
	w := onEarth(t)
	w.volume(physics.VolumeDef{Bounds: sea})
	plank := w.Body(w.add(physics.BodyDef{Type: physics.Dynamic, Angle: 1.3}, geom.Box(1.5, 0.15), ofDensity(0.5)))
	w.run(900)
	near(t, "its tilt", geom.Sin(plank.Angle()), 0, 0.01)
}

func TestABodyOfTwiceTheDensitySinksAtHalfOfGravity(t *testing.T) {
	for _, shape := range []geom.Shape{geom.Box(1, 0.3), geom.Circle{Radius: 0.4}, geom.Capsule{B: geom.Vec{X: 1}, Radius: 0.2}} {
		w := onEarth(t)
		w.volume(dragless(sea))
		stone := w.Body(w.add(dynamicAt(0, -3), shape, ofDensity(2)))
		w.run(60)
		near(t, "its speed after a second", stone.Velocity().Y, -5, 0.005)
	}
}

func TestBobbingWithoutDragGainsNoEnergy(t *testing.T) {
	w := onEarth(t)
	w.volume(dragless(sea))
	raft := w.Body(w.add(dynamicAt(0, 0.2), geom.Box(2, 0.5), ofDensity(0.5)))
	highest := 0.0
	w.run(3600)
	for range 120 {
		w.run(1)
		highest = max(highest, raft.Position().Y)
	}
	near(t, "its height after a minute", highest, 0.2, 0.01)
}

func TestAFlowCarriesWhatFloatsAtItsSpeed(t *testing.T) {
	for _, drag := range []physics.Optional{{}, physics.Some(physics.MaxRate)} {
		w := onEarth(t)
		w.volume(physics.VolumeDef{Bounds: sea, Flow: geom.Vec{X: 2}, LinearDrag: drag})
		raft := w.Body(w.add(dynamicAt(0, 0), geom.Box(1, 0.3), ofDensity(0.5)))
		w.run(360)
		near(t, "its speed", raft.Velocity().X, 2, 0.02)
	}
}

func TestAVolumeWithoutDensityIsWindInOnePlace(t *testing.T) {
	w := newTestWorld(t, physics.WorldDef{})
	w.volume(physics.VolumeDef{Bounds: boundsOf(-5, -5, 5, 50), Density: physics.Some(0), Flow: geom.Vec{Y: 3}, Filter: physics.Filter{Mask: 1}})
	inside, outside := w.crate(0, 0), w.crate(9, 0)
	filtered := w.add(dynamicAt(3, 0), geom.Box(0.5, 0.5), physics.ShapeDef{Filter: physics.Filter{Category: 2}})
	w.run(240)
	near(t, "the speed inside", w.Body(inside).Velocity().Y, 3, 0.01)
	near(t, "the speed outside", w.Body(outside).Velocity().Y, 0, 0)
	near(t, "the speed of what it filters out", w.Body(filtered).Velocity().Y, 0, 0)
}

func TestAChangeOfAVolumeWakesWhatFloatsThere(t *testing.T) {
	for name, change := range map[string]func(physics.Volume){
		"ebb":     func(v physics.Volume) { v.SetSurface(-5) },
		"flood":   func(v physics.Volume) { v.SetSurface(1) },
		"flow":    func(v physics.Volume) { v.SetFlow(geom.Vec{X: 1}) },
		"destroy": physics.Volume.Destroy,
	} {
		w := onEarth(t)
		water := w.volume(physics.VolumeDef{Bounds: boundsOf(-9, -9, 9, 9)})
		water.SetSurface(0)
		raft := w.Body(w.add(dynamicAt(0, 0), geom.Box(1, 0.3), ofDensity(0.5)))
		w.run(60)
		water.SetSurface(0)
		if raft.Awake() {
			t.Fatal("the raft is awake before any change")
		}
		change(water)
		w.run(60)
		above(t, "the raft's travel after "+name, raft.Position().Sub(geom.Pos{}).Len(), 0.3)
	}
}

// In one short step, a volume's lift and twist give away the area and the centroid that
// it found. They are compared with a count of the points that lie in both.
func TestBuoyancyActsAtTheCentroidOfTheSubmergedArea(t *testing.T) {
	shapes := []geom.Shape{
		geom.Box(1, 0.4), geom.Circle{Center: geom.Vec{X: 0.2}, Radius: 0.9}, geom.Box(0.5, 0.2).Rounded(0.5),
		geom.Capsule{A: geom.Vec{X: -0.6}, B: geom.Vec{X: 0.5, Y: 0.3}, Radius: 0.5},
	}
	rapid.Check(t, func(r *rapid.T) {
		side := func(name string) float64 { return float64(rapid.IntRange(-20, 130).Draw(r, name)) / 100 }
		bounds := boundsOf(-side("left"), -side("bottom"), side("right"), side("top"))
		if bounds.Min.X > bounds.Max.X || bounds.Min.Y > bounds.Max.Y {
			return
		}
		w := newTestWorld(t, physics.WorldDef{Gravity: gravity, Capacity: physics.Capacity{Bodies: 1}})
		w.volume(dragless(bounds))
		def := physics.BodyDef{Type: physics.Dynamic, Angle: float32(rapid.IntRange(0, 24).Draw(r, "angle")) * math.Pi / 12}
		body := w.Body(w.add(def, rapid.SampledFrom(shapes).Draw(r, "shape"), physics.ShapeDef{}))
		mass := body.MassData()
		center := body.Pose().ToWorld(mass.Center)

		const n = 150
		var area, moment float64
		var found []physics.ShapeID
		width, height := (bounds.Max.X-bounds.Min.X)/n, (bounds.Max.Y-bounds.Min.Y)/n
		for i := range n * n {
			at := geom.Pos{X: bounds.Min.X + (float64(i%n)+0.5)*width, Y: bounds.Min.Y + (float64(i/n)+0.5)*height}
			found = w.OverlapPoint(at, physics.Filter{}, found[:0])
			if len(found) > 0 {
				area += width * height
				moment += width * height * (at.X - center.X)
			}
		}
		w.check(w.Step(0.001, 1))
		lift := float64((body.Velocity().Y/0.01 + 1) * mass.Mass)
		twist := float64(body.Spin() / 0.01 * mass.Inertia)
		if math.Abs(lift-area) > 0.025 || math.Abs(twist-moment) > 0.02 {
			r.Fatalf("the area is %v and its moment %v, and the count gives %v and %v", lift, twist, area, moment)
		}
	})
}

func TestALoadedRaftKeepsAllItsLift(t *testing.T) {
	for _, density := range []float32{0.2, 0.01} {
		for _, drag := range []float32{2, 20} {
			w := onEarth(t)
			w.volume(physics.VolumeDef{Bounds: sea, LinearDrag: physics.Some(drag)})
			raft := w.Body(w.add(physics.BodyDef{Type: physics.Dynamic, FixedRotation: true, NoSleep: true}, geom.Box(2, 0.5), ofDensity(density)))
			w.add(dynamicAt(0, 1), geom.Box(0.5, 0.5), ofDensity(3-4*density))
			w.run(900)
			near(t, "the draft", 0.5-raft.Position().Y, 0.75, 0.005)
		}
	}
}

func TestAVeryLightBodyComesToRestOnAVolume(t *testing.T) {
	for _, half := range []float32{0.02, 0.1, 0.5} {
		for _, shape := range []geom.Shape{geom.Box(2*half, half), geom.Circle{Radius: half}} {
			w := onEarth(t)
			w.volume(physics.VolumeDef{Bounds: sea, Density: physics.Some(1000)})
			cork := w.Body(w.add(physics.BodyDef{Type: physics.Dynamic, Position: geom.Pos{Y: 1}, Angle: 0.2}, shape, physics.ShapeDef{}))
			w.run(600)
			near(t, "its height", cork.Position().Y, float64(half), 0.01)
			if cork.Awake() {
				t.Errorf("%v is still awake", shape)
			}
		}
	}
}
