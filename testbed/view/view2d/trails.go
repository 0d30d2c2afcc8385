package view2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

// trail is the 2D form of [overlay.Trail].
type trail struct {
	overlay.Ring[physics.BodyID, geom.Pos]
}

func (t *trail) Note(world physics.AnyWorld) {
	w := world.(*physics.World)
	t.Fill(w.StepCount(), func(yield func(physics.BodyID, geom.Pos) bool) {
		for id := range w.Bodies() {
			if body := w.Body(id); body.Type() != physics.Static && !yield(id, body.Center()) {
				return
			}
		}
	})
}

// trails draws the way that each body has come, fading with age.
func (p painter) trails(t *trail) {
	const shortestSegment = 3 // points
	for id := range p.world.Bodies() {
		from := p.drawnCenter(id)
		for alpha, to := range t.Behind(id, p.world.StepCount()) {
			if !p.sees(from) {
				break
			}
			if to.Sub(from).Len()*float32(p.camera.Zoom) > p.pixels(shortestSegment) {
				p.Line(p.camera.ToScreen(from), p.camera.ToScreen(to), p.pixels(1.25), ui.Fade(ui.Ink, alpha))
				from = to
			}
		}
	}
}
