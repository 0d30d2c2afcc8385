package bench

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// A time counts only if its scene ends as Box2D's does. Heights are those of the
// centers of dynamic bodies.

func dynamicBodies(w *physics.World) iter.Seq[physics.Body] {
	return func(yield func(physics.Body) bool) {
		for id := range w.Bodies() {
			if b := w.Body(id); b.Type() == physics.Dynamic && !yield(b) {
				return
			}
		}
	}
}

func heights(w *physics.World) (lowest, mean, highest float64) {
	var all []float64
	for b := range dynamicBodies(w) {
		all = append(all, b.Center().Y)
	}
	return spread(all)
}

func spread(heights []float64) (lowest, mean, highest float64) {
	lowest = math.Inf(1)
	highest = math.Inf(-1)
	var sum, count float64
	for _, y := range heights {
		lowest = min(lowest, y)
		highest = max(highest, y)
		sum += y
		count++
	}
	return lowest, sum / count, highest
}

func pyramidStands(w *physics.World) (string, bool) {
	_, mean, top := heights(w)
	return fmt.Sprintf("top y %.2f, mean y %.2f", top, mean), top > 98.5
}

func pyramidsStand(w *physics.World) (string, bool) {
	_, mean, _ := heights(w)
	return fmt.Sprintf("mean y %.2f", mean), math.Abs(mean-108) <= 0.05
}

func gridHolds(w *physics.World) (string, bool) {
	lowest, mean, _ := heights(w)
	return fmt.Sprintf("lowest y %.2f, mean y %.2f", lowest, mean), lowest > -108
}

// escaped counts the bodies, after the scene's first dynamic one, that are outside.
func escaped(w *physics.World, outside func(first physics.Body, center geom.Pos) bool) (count int) {
	bodies := slices.Collect(dynamicBodies(w))
	for _, b := range bodies[1:] {
		if outside(bodies[0], b.Center()) {
			count++
		}
	}
	return count
}

func drumHolds(w *physics.World) (string, bool) {
	_, mean, _ := heights(w)
	out := escaped(w, func(drum physics.Body, center geom.Pos) bool {
		p := drum.Pose().ToLocal(center)
		return max(geom.Abs(p.X), geom.Abs(p.Y)) > 9.5
	})
	return fmt.Sprintf("mean y %.2f, %d outside", mean, out), out == 0 && math.Abs(mean-5.8) <= 0.4
}

func ringHolds(w *physics.World) (string, bool) {
	_, mean, _ := heights(w)
	out := escaped(w, func(_ physics.Body, center geom.Pos) bool { return center.Sub(geom.Pos{Y: 32}).Len() > 40 })
	return fmt.Sprintf("mean y %.2f, %d outside", mean, out), out == 0
}

func momentumIsKept(w *physics.World) (string, bool) {
	const start = 8 * 8 * 8 * 40 // kg·m/s: the block's width, height, density and speed
	var x, y float64
	for b := range dynamicBodies(w) {
		x += float64(b.Mass() * b.Velocity().X)
		y += float64(b.Mass() * b.Velocity().Y)
	}
	lowest, _, highest := heights(w)
	lost := math.Hypot(x-start, y) / start
	return fmt.Sprintf("y %.1f to %.1f, momentum off by %.4f%%", lowest, highest, 100*lost), lost <= 0.001
}

// heapLikeBox2Ds returns the check that no body is under a floor at y = 0, and that their mean
// height is within a twentieth of what Box2D ends with.
func heapLikeBox2Ds(box2DMean float64) func(*physics.World) (string, bool) {
	return func(w *physics.World) (string, bool) {
		lowest, mean, _ := heights(w)
		return fmt.Sprintf("lowest y %.2f, mean y %.2f", lowest, mean), lowest > 0 && math.Abs(mean-box2DMean) <= box2DMean/20
	}
}

// washerHolds allows the mean height a meter, since it swings as each paddle lifts its load and drops it.
func washerHolds(w *physics.World) (string, bool) {
	const box2DMean = 3.94
	_, mean, _ := heights(w)
	out := 0
	for b := range dynamicBodies(w) {
		if b.Center().Sub(geom.Pos{Y: 10}).Len() > 16 {
			out++
		}
	}
	return fmt.Sprintf("mean y %.2f, %d outside", mean, out), out == 0 && math.Abs(mean-box2DMean) <= 1
}
