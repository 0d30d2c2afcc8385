package physics3d_test

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
)

// This file puts water and wind in the worlds that the contract is tried on.

var waterMoves = []move{
	{"World.CreateVolume", 2, func(w walker) {
		at := w.position()
		_, _ = w.CreateVolume(physics3d.VolumeDef{
			Bounds: geom3d.Bounds{Min: at, Max: at}.Grow(2), Density: physics.Some(max(w.between(-1, 3), 0)), Flow: w.vec(1),
		})
	}},
	{"Volume.Destroy", 2, func(w walker) { w.anyVolume().Destroy() }},
	{"Volume.SetSurface", 1, func(w walker) { w.anyVolume().SetSurface(w.position().Y) }},
	{"Volume.SetFlow", 1, func(w walker) { w.anyVolume().SetFlow(w.vec(2)) }},
	{"Volume.SetUserData", 1, func(w walker) { w.anyVolume().SetUserData(w.rand.Uint64()) }},
	{"World.SetWind", 1, func(w walker) {
		w.SetWind(physics3d.Wind{Velocity: w.vec(5), Drag: max(w.between(-1, 0.5), 0), Gust: 0.5, GustHertz: w.between(0, 2)})
	}},
}

func (w walker) anyVolume() physics3d.Volume { return w.Volume(pickID(w, w.Volumes())) }

func (w testWorld) volume(def physics3d.VolumeDef) physics3d.Volume {
	w.t.Helper()
	id, err := w.CreateVolume(def)
	w.check(err)
	return w.Volume(id)
}

func boundsOf(x0, y0, z0, x1, y1, z1 float64) geom3d.Bounds {
	return geom3d.Bounds{Min: geom3d.Pos{X: x0, Y: y0, Z: z0}, Max: geom3d.Pos{X: x1, Y: y1, Z: z1}}
}

// addSampleWater gives the sample world a pool about its crate, and a dead slot.
func (w testWorld) addSampleWater() {
	w.volume(physics3d.VolumeDef{Bounds: boundsOf(2, 0, -1, 4, 2, 1), Density: physics.Some(0.2), Flow: zAxis}).SetSurface(0.6)
	w.volume(physics3d.VolumeDef{}).Destroy()
}

// addWaterAndWind adds two volumes that overlap, and a wind.
func (c extremeBuilder) addWaterAndWind() {
	reach := func() float64 {
		return anyOf(c.walker, []float64{0, 1e-300, 0.002, 1, farthest, math.MaxFloat64, math.MaxFloat64})
	}
	rate := func() float32 { return c.oneOf(0, 1e-45, 1, physics.MaxRate) }
	for range 2 {
		c.volume(physics3d.VolumeDef{
			Bounds:  boundsOf(-reach(), -reach(), -reach(), reach(), reach(), reach()),
			Density: physics.Some(c.oneOf(0, 1e-45, 1, physics.MaxDensity)), Flow: c.vec(physics.MaxSpeed),
			LinearDrag: physics.Some(rate()), AngularDrag: physics.Some(rate()),
		})
	}
	c.SetWind(physics3d.Wind{Velocity: c.vec(physics.MaxSpeed), Drag: rate(), Gust: 1, GustHertz: rate()})
}

// readWaterAndWind returns a number that follows from what the volumes and the wind answer.
func readWaterAndWind(w *physics3d.World) (count int) {
	for body := range w.Bodies() {
		center := w.Body(body).Center()
		if w.WindAt(center).X > 0 {
			count++
		}
		for id := range w.Volumes() {
			if displaced, _ := w.Volume(id).Displacement(body); displaced > 0 || w.Volume(id).Contains(center) {
				count++
			}
		}
	}
	return count
}
