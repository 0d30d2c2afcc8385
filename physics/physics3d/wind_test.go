package physics3d_test

import (
	"math"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/sim"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/physics3d"
)

func TestWindDragsByAreaAndGustsWithinItsShare(t *testing.T) {
	w := inSpace(t)
	sail := w.launch(dynamicAt(0, 0, 0), geom3d.Box(0.25, 1, 0.5), 1) // 1 kg, 2 m² across the wind
	w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{X: 8}, Drag: 0.25})
	w.run(120)
	near(t, "its speed", sail.Velocity().X, 8*(1-math.Exp(-1)), 0.02)

	w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{X: 8}, Drag: physics.MaxRate, Gust: 0.5, GustHertz: 1})
	least, most := float32(8), float32(8)
	for range 600 {
		w.run(1)
		least = min(least, w.WindAt(geom3d.Pos{}).X)
		most = max(most, w.WindAt(geom3d.Pos{}).X)
		if v := sail.Velocity().X; v < 3.99 || v > 12.01 {
			t.Fatalf("the sail overshoots the wind, at %v m/s", v)
		}
	}
	near(t, "the lull", least, 4.25, 0.25)
	near(t, "the gust", most, 11.75, 0.25)
}

func TestGustsAreThoseOf2DAndTravelDownwind(t *testing.T) {
	w := inSpace(t)
	w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{Z: 6}, Gust: 0.8, GustHertz: 0.7})
	flat := must(physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 1}}))
	flat.SetWind(physics.Wind{Velocity: geom.Vec{X: 6}, Gust: 0.8, GustHertz: 0.7})
	for range 100 {
		w.run(1)
		w.check(flat.Step(dt, 4))
	}
	here := w.WindAt(geom3d.Pos{Z: 2}).Z
	near(t, "the wind", here, float64(flat.WindAt(geom.Pos{X: 2}).X), 1e-4)
	w.run(30)
	near(t, "the wind 3 m on, half a second later", w.WindAt(geom3d.Pos{X: 9, Z: 5}).Z, float64(here), 1e-4)
}

func TestThePhaseOfTheGustsRollsBackAndOutlastsAChangeOfTheirRate(t *testing.T) {
	w := inSpace(t)
	wind := physics3d.Wind{Velocity: geom3d.Vec{X: 6}, Gust: 1, GustHertz: 0.7}
	w.SetWind(wind)
	w.run(100)
	saved, before := w.snapshot(), w.WindAt(geom3d.Pos{})
	wind.GustHertz = 3
	w.SetWind(wind)
	near(t, "the jump at the change", w.WindAt(geom3d.Pos{}).Sub(before).Len(), 0, 0)
	w.run(7)
	if w.WindAt(geom3d.Pos{}) == before || reopened(t, saved).WindAt(geom3d.Pos{}) != before {
		t.Error("the gust has not moved on, or a snapshot does not hold it")
	}
}

func TestAChangeOfWindWakesBodiesAndAGustDoesNot(t *testing.T) {
	w := onEarth(t)
	w.floor(physics3d.ShapeDef{})
	crate := w.Body(w.crate(0, 0.5, 0))
	breeze := physics3d.Wind{Velocity: xAxis, Drag: 1, Gust: 1, GustHertz: 2}
	w.SetWind(breeze)
	w.run(120)
	w.SetWind(breeze)
	wantAsleep(t, "a crate in a breeze", crate)
	w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{X: 20}, Drag: 0.5})
	w.run(60)
	if crate.Position().X < 1 {
		t.Errorf("a gale leaves it at %v", crate.Position())
	}
}

func TestWindTurnsAVaneAndNeverSpinsItUp(t *testing.T) {
	for _, drag := range []float32{1, physics.MaxRate} {
		w := inSpace(t)
		def := physics3d.BodyDef{Type: physics3d.Dynamic, LockX: true, LockY: true, LockZ: true}
		vane := w.add(def, geom3d.Sphere{Radius: 0.1}, physics3d.ShapeDef{Density: physics.Some(100)})
		must(w.CreateShape(vane, geom3d.Sphere{Center: xAxis, Radius: 0.3}, physics3d.ShapeDef{}))
		w.SetWind(physics3d.Wind{Velocity: geom3d.Vec{Z: 5}, Drag: drag})
		w.run(900)
		near(t, "how far downwind its tail is", w.Body(vane).Rotation().Apply(xAxis).Z, 1, 1e-3)
	}
}

func TestWaterSheltersFromTheWind(t *testing.T) {
	w := inSpace(t)
	w.volume(dragless(sea))
	air := dragless(boundsOf(-9, 2, -9, 9, 9, 9))
	air.Density = physics.Some(0)
	w.volume(air)
	w.SetWind(physics3d.Wind{Velocity: xAxis, Drag: 0.06})
	sunk, awash, dry := w.crate(0, -3, 0), w.crate(0, -0.25, 0), w.crate(0, 3, 0)
	w.run(1)
	for body, share := range map[physics3d.BodyID]float64{sunk: 0, awash: 0.25, dry: 1} {
		near(t, "its share of the push", w.Body(body).Velocity().X/0.001, share, 0.002)
	}
}

func TestTheWaterAtAPlaceIsTheSumOfTheVolumesThatAcceptIt(t *testing.T) {
	w := inSpace(t)
	w.volume(physics3d.VolumeDef{Bounds: sea, Density: physics.Some(4), LinearDrag: physics.Some(6), Flow: xAxis})
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(-1, -9, -1, 1, -5, 1), Flow: zAxis, Filter: physics3d.Filter{Mask: 1}})
	s := sim.Of(w.World)
	for _, c := range []struct {
		at       geom3d.Pos
		radius   float32
		category uint64
		want     state.Water
	}{
		{geom3d.Pos{Y: 0.6}, 0.5, 1, state.Water{}},
		{geom3d.Pos{X: 101, Y: -1}, 0.5, 1, state.Water{}},
		{geom3d.Pos{Y: 0.25}, 0.5, 1, state.Water{Density: 1, LinearDrag: 1.5, Flow: xAxis}},
		{geom3d.Pos{}, 0, 1, state.Water{Density: 4, LinearDrag: 6, Flow: xAxis}},
		{geom3d.Pos{Y: -7}, 0.5, 1, state.Water{Density: 5, LinearDrag: 8, Flow: geom3d.Vec{X: 0.75, Z: 0.25}}},
		{geom3d.Pos{Y: -7}, 0.5, 2, state.Water{Density: 4, LinearDrag: 6, Flow: xAxis}},
	} {
		filter := &state.Surface{Category: c.category, Mask: 1}
		got := s.WaterAt(c.at, c.radius, filter)
		isNear := s.HasWaterIn(geom3d.Bounds{Min: c.at, Max: c.at}.Grow(float64(c.radius)), filter)
		if got != c.want || isNear != (c.want.Density > 0) {
			t.Errorf("at %v the water is %+v, want %+v; some is near: %v", c.at, got, c.want, isNear)
		}
	}
}
