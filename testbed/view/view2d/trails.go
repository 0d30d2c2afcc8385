package view2d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/ui"
)

// trail is the 2D form of [overlay.Trail]: a ring of steps. The zero value knows of none.
type trail [overlay.TrailSteps + 1]trailStep

type trailStep struct {
	step   uint64
	noted  bool
	bodies []bodyCenter // by index
}

type bodyCenter struct {
	id physics.BodyID
	at geom.Pos
}

func (t *trail) slot(step uint64) *trailStep { return &t[step%uint64(len(t))] }

func (t *trail) Has(step uint64) bool {
	s := t.slot(step)
	return s.noted && s.step == step
}

func (t *trail) Note(world physics.AnyWorld) {
	w := world.(*physics.World)
	s := t.slot(w.StepCount())
	*s = trailStep{step: w.StepCount(), noted: true, bodies: s.bodies[:0]}
	for id := range w.Bodies() {
		body := w.Body(id)
		if body.Type() == physics.Static {
			continue
		}
		for len(s.bodies) < id.Index() {
			s.bodies = append(s.bodies, bodyCenter{})
		}
		s.bodies = append(s.bodies, bodyCenter{id, body.Center()})
	}
}

func (t *trail) Forget() { *t = trail{} }

// trails draws the way that each body has come, fading with age.
func (p painter) trails(t *trail) {
	const shortestSegment = 3 // points
	now := p.world.StepCount()
	for id := range p.world.Bodies() {
		from := p.drawnCenter(id)
		for age := uint64(1); age <= min(overlay.TrailSteps, now) && p.sees(from); age++ {
			if !t.Has(now - age) {
				continue
			}
			then := t.slot(now - age).bodies
			existed := id.Index() < len(then) && then[id.Index()].id == id
			if !existed {
				break
			}
			to := then[id.Index()].at
			if to.Sub(from).Len()*float32(p.camera.Zoom) > p.pixels(shortestSegment) {
				ink := ui.Fade(ui.Ink, uint8(190-age*170/overlay.TrailSteps))
				p.Line(p.camera.ToScreen(from), p.camera.ToScreen(to), p.pixels(1.25), ink)
				from = to
			}
		}
	}
}
