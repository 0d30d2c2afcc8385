package character

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/controller"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// minCeilingDrop is the least downward part of the normal of a ceiling that stops a jump.
const minCeilingDrop = 0.7

// walk goes a distance along x, up any slope that is not too steep and, on the ground,
// up steps. It returns what stopped it.
func (m move) walk(distance float32, grounded bool) (wall obstacle, blocked bool) {
	by := geom.Vec{X: distance}
	for range maxSlides {
		hit, found := m.advance(by)
		if !found {
			break
		}
		distance = float32(distance * (1 - hit.fraction))
		if !m.isWalkable(hit.normal) {
			if !grounded {
				return hit, true
			}
			climbed := m.stepUp(distance)
			return hit, !climbed
		}
		by = geom.Vec{X: distance, Y: float32(-distance*hit.normal.X) / hit.normal.Y}
	}
	return obstacle{}, false
}

// stepUp tries going up, on and down again. It succeeds if that ends further on, on
// ground no higher than a step. Otherwise the character stays where it was.
func (m move) stepUp(distance float32) (climbed bool) {
	start := m.position
	m.advance(m.up.Scale(m.StepHeight))
	// Less than twice the skin would not get the capsule over the edge.
	forward := max(geom.Abs(distance), 2*skin)
	m.advance(geom.Vec{X: float32(math.Copysign(float64(forward), float64(distance)))})
	gone := m.position.Sub(start)
	hit, found := m.advance(m.up.Scale(-gone.Dot(m.up) - skin))

	gotFurther := geom.Abs(gone.X) > skin
	tooHigh := hit.point.Sub(start).Dot(m.up) > m.StepHeight+skin/2
	if !gotFurther || found && (!m.canStandOn(hit) || tooHigh) {
		m.position = start
		return false
	}
	return true
}

// meetWall stops the character at a wall. A dynamic body is pushed instead, and another character followed.
func (m move) meetWall(wall obstacle) {
	var pace float32 // of the wall, over the character's ground
	switch body := m.bodyOf(wall.shape); {
	case body.Character:
		pace = m.fences[sideToward(wall.normal.Neg())].pace - m.GroundVelocity.X
	case body.Type == state.Dynamic:
		m.noteTouch(wall, m.sideFacing(wall.normal))
		m.shoveBody(wall)
		return
	default:
		m.noteTouch(wall, m.sideFacing(wall.normal))
	}
	if m.Velocity.X*wall.normal.X < 0 {
		m.Velocity.X = geom.Clamp(pace, min(m.Velocity.X, 0), max(m.Velocity.X, 0))
	}
	if m.Knockback*wall.normal.X < 0 {
		m.Knockback = 0
	}
}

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
