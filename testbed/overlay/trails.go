package overlay

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/ui"
)

// TrailSteps is how far back a trail reaches.
const TrailSteps = 45

// Footprints is where the bodies were in recent steps. The zero value knows of none.
type Footprints struct {
	steps [TrailSteps + 1]struct {
		step   uint64
		noted  bool
		bodies []footprint // by index
	}
}

type footprint struct {
	id physics.BodyID
	at geom.Pos
}

// Has reports whether a step is remembered.
func (f *Footprints) Has(step uint64) bool {
	s := &f.steps[step%uint64(len(f.steps))]
	return s.noted && s.step == step
}

// Note remembers a world's step, in place of one that is a trail's length away.
func (f *Footprints) Note(w *physics.World) {
	s := &f.steps[w.StepCount()%uint64(len(f.steps))]
	s.step, s.noted, s.bodies = w.StepCount(), true, s.bodies[:0]
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() != physics.Static {
			for len(s.bodies) < id.Index() {
				s.bodies = append(s.bodies, footprint{})
			}
			s.bodies = append(s.bodies, footprint{id, body.Center()})
		}
	}
}

// Trails draws the way that each body has come, fading with age.
func (p *Painter) Trails(f *Footprints) {
	now := p.World.StepCount()
	for id := range p.World.Bodies() {
		from := p.Center(id)
		for age := uint64(1); age <= min(TrailSteps, now) && p.sees(from); age++ {
			if !f.Has(now - age) {
				continue
			}
			then := f.steps[(now-age)%uint64(len(f.steps))].bodies
			if id.Index() >= len(then) || then[id.Index()].id != id {
				break
			}
			to := then[id.Index()].at
			if to.Sub(from).Len()*float32(p.Camera.Zoom) > p.points(3) {
				p.Line(p.Camera.ToScreen(from), p.Camera.ToScreen(to), p.points(1.25), ui.Fade(ui.Ink, uint8(190-age*170/TrailSteps)))
				from = to
			}
		}
	}
}
