package setup

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// drawRound adds a sphere or a capsule. Tiles trace a ray to it from each pixel, so it is smooth at any size.
func (w *Worker) drawRound() {
	it := w.item
	round := tile.Round{Look: w.look, Capsule: it.capsule(w.origin), Across: it.Axes.X}
	if round.Spine(space.Vec{}).Len() <= round.Radius {
		w.tintIf(w.pass == translucentPass)
		return
	}
	round.Bounds = w.roundBounds(&round.Capsule)
	if w.pass != edgePass {
		w.batch.AddRound(&round)
	}
	strength := edgeStrength(w.points(2*round.Radius, w.origin))
	switch {
	case w.pass == edgePass:
		w.fadeOutline(strength)
	case w.pass == translucentPass && !it.isSolid() && it.Edge.A == 0:
		w.fade(2.5 * strength)
	default:
		return
	}
	round.Look = w.look
	round.RimWidth = w.lineWidth()
	w.batch.AddRound(&round)
}

// roundBounds returns the pixels that a capsule and its outline may cover.
func (w *Worker) roundBounds(c *space.Capsule) scan.Rect {
	picture := scan.Rect{Right: int32(w.lens.Width), Bottom: int32(w.lens.Height)}
	margin := 0.0
	if w.pass != solidPass {
		margin = w.lineWidth()/2 + 1
	}
	low := scan.Point{X: math.MaxFloat32, Y: math.MaxFloat32}
	high := scan.Point{X: -math.MaxFloat32, Y: -math.MaxFloat32}
	for _, end := range [2]space.Vec{c.Start, c.End()} {
		clip := w.lens.ToClip.Apply(end)
		if clip.Z-c.Radius < w.lens.Near {
			return picture
		}
		left, right := w.ballRange(clip.X, clip.Z, w.lens.Middle.X, c.Radius)
		top, bottom := w.ballRange(clip.Y, clip.Z, w.lens.Middle.Y, c.Radius)
		low = scan.Point{X: min(low.X, left-margin), Y: min(low.Y, top-margin)}
		high = scan.Point{X: max(high.X, right+margin), Y: max(high.Y, bottom+margin)}
	}
	return picture.Within(low, high)
}

// ballRange returns where the two tangents from the eye to a ball meet one axis of the picture.
func (w *Worker) ballRange(clip, depth, middle, radius float64) (low, high float64) {
	aside := (clip - middle*depth) / w.lens.Focal // meters from the line of sight
	ahead2 := depth*depth - radius*radius
	spread := radius * math.Sqrt(aside*aside+ahead2)
	scale := w.lens.Focal / ahead2
	return middle + (aside*depth-spread)*scale, middle + (aside*depth+spread)*scale
}
