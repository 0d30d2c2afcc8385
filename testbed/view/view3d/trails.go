package view3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/render3d"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

// trail is the 3D form of [overlay.Trail].
type trail struct {
	overlay.Ring[physics3d.BodyID, geom3d.Pos]
}

func (t *trail) Note(world physics.AnyWorld) {
	w := world.(*physics3d.World)
	t.Fill(w.StepCount(), func(yield func(physics3d.BodyID, geom3d.Pos) bool) {
		for id := range w.Bodies() {
			if body := w.Body(id); body.Type() != physics3d.Static && !yield(id, body.Center()) {
				return
			}
		}
	})
}

// trails draws the way that each body has come, fading with age.
func (p painter) trails(t *trail) {
	const shortestSegment = 3 // pixels
	for id := range p.world.Bodies() {
		from := p.blend.Point(p.world, id, p.world.Body(id).Center())
		shortest := shortestSegment / p.camera.PixelsPerMeter(p.camera.Depth(from))
		for alpha, to := range t.Behind(id, p.world.StepCount()) {
			if float64(to.Sub(from).Len()) > shortest {
				p.list.Line(from, to, render3d.Paint{Edge: ui.Fade(ui.Ink, alpha), Through: 0.25})
				from = to
			}
		}
	}
}
