package character

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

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
