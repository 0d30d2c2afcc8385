package setup

import (
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// Worker is the scratch space in which one worker does the jobs of plans. It has room for the largest
// job, so that it does not matter which worker gets that.
type Worker struct {
	frame *tile.Frame
	lens  *space.Lens
	batch *tile.Batch
	band  shadow.Band

	// These describe the part at hand.
	item   *Item
	origin space.Vec // from the eye
	pass   pass
	look   tile.Look
	width  float64 // of its lines, in points

	vertices [model.MaxPatchVertices]vertex
	polygon  [maxCorners]scan.Point
	clipper  clipper
	patch    model.Scratch
}

// Do does one of a plan's jobs.
func (w *Worker) Do(p *Plan, index int) {
	w.frame = p.frame
	w.lens = &p.frame.Lens
	if index < p.bands() {
		w.band.Begin(p.frame.Shadows, index)
		for _, pt := range p.casters[index] {
			w.take(p, pt)
			w.cast(pt)
		}
		return
	}
	index -= p.bands()
	w.pass = p.jobs[index].pass
	w.batch = p.frame.Batches[index]
	w.batch.Reset(p.frame, w.pass != solidPass)
	for _, pt := range p.jobs[index].parts {
		w.take(p, pt)
		w.look = w.item.look(w.pass, pt.item)
		w.width = float64(w.item.Width)
		const rounding = 1e-4
		w.look.Nearest = float32(1 / max(float64(pt.depth*(1-rounding)-pt.radius*(1+rounding)), w.lens.Near/2))
		w.draw(pt)
	}
	w.batch.Finish()
}

func (w *Worker) take(p *Plan, pt part) {
	w.item = &p.items[pt.item]
	w.origin = w.item.Origin.Sub(w.frame.Eye)
}

func (w *Worker) draw(pt part) {
	switch w.item.Kind {
	case Polyhedron, Plane:
		w.drawPolyhedron()
	case Round:
		w.drawRound()
	case Surface:
		w.drawPatch(pt.node)
	case Chunk:
		w.drawChunk()
	case Line:
		w.drawLine()
	}
}

func (w *Worker) drawLine() {
	if w.item.MaxWorldWidth > 0 {
		widest := w.points(float64(w.item.MaxWorldWidth), w.origin)
		w.fade(space.Ramp(widest, 0.5, 3))
		w.width = min(w.width, widest)
	}
	if w.look.Color.A > 0 {
		w.addLine(w.lens.ToClip.Apply(w.origin.Sub(w.item.Size)), w.lens.ToClip.Apply(w.origin.Add(w.item.Size)))
	}
}

func (w *Worker) cast(pt part) {
	switch w.item.Kind {
	case Polyhedron:
		w.castPolyhedron()
	case Round:
		capsule := w.item.capsule(w.origin)
		w.band.Capsule(&capsule)
	case Surface:
		w.castPatch(pt.node)
	case Chunk:
		w.castChunk()
	}
}

// points returns about how wide a length at a place looks.
func (w *Worker) points(meters float64, at space.Vec) float64 {
	return meters * w.lens.Focal / (w.frame.Scale * space.Clamp(w.lens.Depth(at), w.lens.Near, space.Far))
}

// lineWidth returns the width of the item's lines in pixels.
func (w *Worker) lineWidth() float64 {
	return space.Clamp(w.width*w.frame.Scale, 0, space.Guard)
}
