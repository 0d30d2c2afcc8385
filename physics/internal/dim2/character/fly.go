package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
)

// fly moves along y, and slides off whatever can neither be stood on nor stop a jump.
func (m move) fly(by geom.Vec) {
	for range maxSlides {
		hit, found := m.advance(by)
		if !found {
			return
		}
		var stopped bool
		if falling := by.Dot(m.up) < 0; falling {
			stopped = m.land(hit)
		} else {
			stopped = m.bump(hit)
		}
		if stopped {
			return
		}
		m.noteTouch(hit, m.sideFacing(hit.normal))
		by = by.Scale(1 - hit.fraction)
		by = by.AddScaled(hit.normal, -by.Dot(hit.normal))
	}
}

// land ends a fall at an obstacle, if the character can stand there.
func (m move) land(hit obstacle) (stopped bool) {
	ground, found := m.footingAt(hit)
	if found {
		m.standOn(ground)
		m.Velocity.Y = 0
	}
	return found
}

// bump ends this step's rise at an obstacle, if that is a ceiling or a body that the character lifts.
func (m move) bump(hit obstacle) (stopped bool) {
	side := m.sideFacing(hit.normal)
	lifted := m.liftBody(hit)
	if !lifted && side != controller.Ceiling {
		return false
	}
	if !lifted {
		m.Velocity.Y = 0
	}
	m.noteTouch(hit, side)
	return true
}
