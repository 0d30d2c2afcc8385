package draw3d

import (
	"image/color"
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

var (
	waterColor = color.NRGBA{10, 140, 200, 132}
	foam       = color.NRGBA{226, 244, 255, 255}
)

// waterClarity is the meters of water that hide about half of what is in it.
const waterClarity = 6

// volumes adds the water of w. A volume with no density is air, and has only an outline. Streaks show a flow.
func volumes(l *render3d.List, w *physics3d.World, s Style) {
	for id := range w.Volumes() {
		volume := w.Volume(id)
		box := WaterBounds(volume)
		switch {
		case box.Max.Y <= box.Min.Y:
			continue
		case s.Ghost:
			OutlineBox(l, box, render3d.Paint{Edge: withAlpha(render.Ghost, 140)})
			continue
		case volume.Density() == 0:
			OutlineBox(l, box, render3d.Paint{Edge: withAlpha(foam, 50)})
		default:
			joined := joinedSides(w, box)
			l.Water(render3d.Water{Box: box, Color: waterColor, Clarity: waterClarity, Joined: joined})
			waterline(l, box, joined)
		}
		streaks(l, volume, box, s.Blend.steps(w))
	}
}

// WaterBounds returns the part of a volume that is drawn: what is under its surface, for up to 100 km each way from its
// middle and down from its top. If the volume is dry, the box has no height.
func WaterBounds(volume physics3d.Volume) geom3d.Bounds {
	const reach = 1e5 // m
	box := volume.Bounds()
	box.Max.Y = max(min(box.Max.Y, volume.Surface()), box.Min.Y)
	top := middle(box)
	top.Y = box.Max.Y
	return intersection(box, geom3d.Bounds{Min: top, Max: top}.Grow(reach))
}

// OutlineBox draws the twelve edges of a box in a paint, as to pick out a volume.
func OutlineBox(l *render3d.List, box geom3d.Bounds, paint render3d.Paint) {
	ends := [2]geom3d.Pos{box.Min, box.Max}
	corner := func(bits int) geom3d.Pos {
		return geom3d.Pos{X: ends[bits&1].X, Y: ends[bits>>1&1].Y, Z: ends[bits>>2].Z}
	}
	for from := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if from&axis == 0 {
				l.Line(corner(from), corner(from|axis), paint)
			}
		}
	}
}

// joinedSides reports which sides of a box of water have more water just beyond their middles, so that a river
// of several volumes looks like one.
func joinedSides(w *physics3d.World, box geom3d.Bounds) (joined [6]bool) {
	const gap = 0.01 // m
	center, outer := middle(box), box.Grow(gap)
	beyond := [6]geom3d.Pos{center, center, center, center, center, center}
	beyond[0].X, beyond[1].X = outer.Min.X, outer.Max.X
	beyond[2].Y, beyond[3].Y = outer.Min.Y, outer.Max.Y
	beyond[4].Z, beyond[5].Z = outer.Min.Z, outer.Max.Z
	for id := range w.Volumes() {
		other := w.Volume(id)
		if other.Density() == 0 || other.Contains(center) {
			continue
		}
		for side, place := range beyond {
			joined[side] = joined[side] || other.Contains(place)
		}
	}
	return joined
}

// waterline draws the edge of a surface where the water ends.
func waterline(l *render3d.List, box geom3d.Bounds, joined [6]bool) {
	const top = 3 // the side that is the surface
	corners := [...]geom3d.Pos{
		{X: box.Min.X, Y: box.Max.Y, Z: box.Min.Z}, {X: box.Min.X, Y: box.Max.Y, Z: box.Max.Z},
		{X: box.Max.X, Y: box.Max.Y, Z: box.Max.Z}, {X: box.Max.X, Y: box.Max.Y, Z: box.Min.Z},
	}
	for i, side := range [...]int{0, 5, 1, 4} { // the one that leads from each corner to the next
		if !joined[side] && !joined[top] {
			l.Line(corners[i], corners[(i+1)%len(corners)], render3d.Paint{Edge: withAlpha(foam, 130)})
		}
	}
}

// steps returns the moment that is drawn, as a count of steps that comes round now and then.
func (b Blend) steps(w *physics3d.World) float64 {
	steps := float64(w.StepCount() % (1 << 24))
	if b.From != nil {
		steps += float64(b.Alpha) - 1
	}
	return steps
}

// streaks scatters short lines over the surface of water, or all through air. In a flow each drifts for a while,
// fades, and starts again. Still water has them too, since they show where its surface is.
func streaks(l *render3d.List, volume physics3d.Volume, box geom3d.Bounds, steps float64) {
	const (
		farthest = 60  // m from the place on its top that is nearest to the origin
		areaEach = 3   // m²
		most     = 600 // streaks
		lifetime = 150 // steps
		drift    = 2.5 // s of the flow, which is the lifetime at 60 steps a second
	)
	flow, isAir := volume.Flow(), volume.Density() == 0
	if isAir && flow == (geom3d.Vec{}) {
		return
	}
	nearest := geom3d.Pos{X: min(max(0, box.Min.X), box.Max.X), Y: box.Max.Y, Z: min(max(0, box.Min.Z), box.Max.Z)}
	region := intersection(box, geom3d.Bounds{Min: nearest, Max: nearest}.Grow(farthest))
	if !isAir {
		flow.Y = 0
		region.Min.Y = box.Max.Y
		region.Max.Y = box.Max.Y
	}
	size := region.Max.Sub(region.Min)
	half := geom3d.Vec{X: 0.12}
	if flow != (geom3d.Vec{}) {
		half = flow.Unit().Scale(min(0.12+0.18*flow.Len(), 1))
	}
	for i := range int(min(max(size.X*size.Z, size.X*size.Y, size.Y*size.Z)/areaEach+4, most)) {
		age := 0.5
		if flow != (geom3d.Vec{}) {
			age = math.Mod(steps/lifetime+float64(scatter(i, 0))+1, 1)
		}
		start := region.Min.Add(size.Mul(geom3d.Vec{X: scatter(i, 1), Y: scatter(i, 2), Z: scatter(i, 3)}))
		at := start.Add(flow.Scale(float32(age-0.5) * drift))
		if from, to := at.Add(half.Neg()), at.Add(half); box.ContainsPoint(from) && box.ContainsPoint(to) {
			l.Line(from, to, render3d.Paint{Edge: withAlpha(foam, uint8(4*110*age*(1-age))), MaxWorldWidth: 0.06})
		}
	}
}

// scatter returns one of the four coordinates, from 0 to 1, of the nth point of a sequence that has no pattern to the eye.
func scatter(n, coordinate int) float32 {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	x := uint64(4*n+coordinate+1) * odd
	x = (x ^ x>>29) * odd
	return float32(x>>40) / (1 << 24)
}
