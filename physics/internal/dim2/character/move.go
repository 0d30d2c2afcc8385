package character

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

const (
	// skin is the gap that a character keeps from everything, so that sliding along a
	// surface does not hit it.
	skin = 2 * tuning.LinearSlop
	// maxSlides is how many surfaces one part of a move may meet.
	maxSlides = 4
	// dropDepth is how far into a one-way shape a character sinks to fall through it.
	dropDepth = 5 * skin
	// maxLoadRatio is how many times its own weight a body bears of a character's. The load
	// is a bare force, so more would fling the body.
	maxLoadRatio = 10
	// minCeilingDrop is the least downward part of the normal of a ceiling that stops a jump.
	minCeilingDrop = 0.7

	noBody = -1
)

// move is one character on its way through one step.
type move struct {
	*Mover
	*state.Character
	dt       float32
	capsule  int32 // its shape
	up       geom.Vec
	maxSlope geom.Rot

	position    geom.Pos // of its feet
	ignored     int32    // the body that casts pass through because it is carrying the character, or noBody
	carried     bool     // it began the step on ground, which has moved it
	groundPoint geom.Pos // where it touches its ground
}

// run follows the ground, leaves any overlap, and then goes along x and along y in turn.
func (m *move) run() {
	m.carried = m.hasGround()
	if m.carried {
		m.followGround()
	} else {
		m.coast()
	}
	grounded := m.carried
	if grounded && m.Dropping && m.state.Shapes.At(m.Ground.Index).OneWay {
		m.dropThrough()
		grounded = false
	}
	m.Dropping = false
	m.depenetrate()

	gravity := m.state.World.Row.Gravity.Scale(m.GravityScale)
	grounded = grounded && m.Velocity.Dot(m.up) <= 0 && gravity.Dot(m.up) <= 0
	by := m.integrate(gravity, grounded)

	m.Support = state.Support{GroundVelocity: m.GroundVelocity}
	wall, blocked := m.walk(by.X, grounded)
	if blocked {
		m.meetWall(wall)
	}
	if grounded {
		// Going down a slope opens a gap of its own, on top of the snap distance.
		steepest := m.maxSlope.Sin / max(m.maxSlope.Cos, 0.25)
		m.snapToGround(m.SnapDistance + float32(geom.Abs(by.X)*steepest))
	} else {
		m.fly(geom.Vec{Y: by.Y})
	}
	if m.Ground == (pool.ID{}) {
		// In the air, what the ground gave it along y becomes its own.
		m.Velocity.Y = geom.Clamp(m.Velocity.Y+m.GroundVelocity.Y, -tuning.MaxSpeed, tuning.MaxSpeed)
		m.GroundVelocity.Y = 0
	}
	m.loadGround(gravity)
}

// bodyOf returns the body of a shape.
func (m *move) bodyOf(shape int32) *state.Body {
	return m.state.Bodies.At(m.state.Shapes.At(shape).Body)
}

// hasGround reports whether what the character last stood on is still in the world.
func (m *move) hasGround() bool {
	return pool.Find(m.state.Shapes.Rows, m.Ground) != nil && !m.bodyOf(m.Ground.Index).Disabled
}

// followGround moves the character as its ground has moved, and along it if it is a conveyor.
func (m *move) followGround() {
	ground := m.state.Shapes.At(m.Ground.Index)
	conveyed := m.Normal.Right().Scale(float32(ground.ConveyorSpeed * m.up.Y * m.dt))
	by := m.state.Bodies.At(ground.Body).Pose().ToWorld(m.Anchor).Sub(m.position)
	by = state.Saturate(by, float32(2*tuning.MaxSpeed*m.dt))
	m.GroundVelocity = state.Saturate(by.Add(geom.Vec{X: conveyed.X}).Scale(1/m.dt), tuning.MaxSpeed)
	m.ignored = ground.Body
	m.advance(geom.Vec{Y: by.Y})
	m.advance(geom.Vec{X: by.X})
	m.ignored = noBody
	m.walk(conveyed.X, false)
}

// coast moves a character in the air at the speed that its last ground gave it, until it meets a wall.
func (m *move) coast() {
	wall, blocked := m.walk(float32(m.GroundVelocity.X*m.dt), false)
	if blocked {
		m.GroundVelocity.X = m.bodyOf(wall.shape).Velocity.X
	}
}

// dropThrough sinks into one-way ground, as far as solid shapes allow. The character goes on along
// the slope, so that the ground cannot fall away from it.
func (m *move) dropThrough() {
	m.Velocity.Y = float32(-m.Velocity.X*m.Normal.X*m.up.Y) / max(m.Normal.Dot(m.up), stage.MinOneWayRise)
	by := m.up.Scale(-dropDepth - float32(geom.Abs(m.Velocity.Y)*m.dt))
	if hit, found := m.cast(by, passOneWays); found {
		by = by.Scale(hit.fraction)
	}
	m.position = m.position.Add(by)
}

// integrate applies gravity, and returns how far the character would go if nothing were in its way.
func (m *move) integrate(gravity geom.Vec, grounded bool) (by geom.Vec) {
	by = m.Velocity.Scale(m.dt)
	if grounded {
		m.Velocity.Y = 0
		by.Y = 0
	} else {
		// Gravity is taken at the middle of the step, which makes a jump an exact parabola.
		by = by.AddScaled(gravity, float32(0.5*m.dt*m.dt))
		m.Velocity = m.Velocity.AddScaled(gravity, m.dt)
	}
	m.Velocity = state.Saturate(m.Velocity, tuning.MaxSpeed)
	return state.Saturate(by, float32(tuning.MaxSpeed*m.dt))
}

// advance moves in a straight line up to the first thing in the way, and returns that.
func (m *move) advance(by geom.Vec) (hit obstacle, found bool) {
	hit, found = m.cast(by, stopAtOneWays)
	if found {
		by = by.Scale(hit.fraction)
	}
	m.position = m.position.Add(by)
	return hit, found
}

func (m *move) isWalkable(normal geom.Vec) bool {
	return normal.Dot(m.up) >= max(m.maxSlope.Cos-1e-3, 0.01)
}

// canStandOn reports whether the character can stand where it has met an obstacle. A corner
// has to be under the capsule: one beside it is a seam in a wall.
func (m *move) canStandOn(hit obstacle) bool {
	if m.isWalkable(hit.normal) {
		return true
	}
	radius := m.shapes.Convex(m.capsule).Radius
	isUnderCapsule := hit.normal.Dot(m.up) > 0 && geom.Abs(hit.normal.X)*(radius+skin) < radius
	return isUnderCapsule && m.isWalkable(hit.surfaceNormal)
}

// walk goes a distance along x, up any slope that is not too steep and, on the ground,
// up steps. It returns what stopped it.
func (m *move) walk(distance float32, grounded bool) (wall obstacle, blocked bool) {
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
func (m *move) stepUp(distance float32) (climbed bool) {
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

// fly moves along y, and slides off whatever can neither be stood on nor stop a jump.
func (m *move) fly(by geom.Vec) {
	for range maxSlides {
		hit, found := m.advance(by)
		if !found {
			return
		}
		falling := by.Dot(m.up) < 0
		by = by.Scale(1 - hit.fraction)
		by = by.AddScaled(hit.normal, -by.Dot(hit.normal))
		// With no way further down, it is wedged between steep faces.
		wedged := geom.Abs(by.Y) < 1e-3*skin
		switch {
		case falling && (m.canStandOn(hit) || wedged):
			m.standOn(hit)
			m.Velocity.Y = 0
			return
		case !falling && hit.normal.Dot(m.up) < -minCeilingDrop:
			m.Velocity.Y = 0
			return
		}
	}
}

// snapToGround puts the character on ground that is within a distance below it. It steps clear
// of an edge that is too far out to stand on.
func (m *move) snapToGround(distance float32) {
	start := m.position
	down := m.up.Scale(-distance - skin)
	hit, found := m.advance(down)
	if found && !m.canStandOn(hit) && m.isWalkable(hit.surfaceNormal) {
		m.advance(geom.Vec{X: float32(skin * hit.normal.X)})
		hit, found = m.advance(down.Scale(1 - hit.fraction))
	}
	if found && m.canStandOn(hit) {
		m.standOn(hit)
	} else {
		m.position = start
	}
}

func (m *move) standOn(hit obstacle) {
	m.Ground = pool.IDAt(m.state.Shapes.Rows, hit.shape)
	m.Normal = state.Saturate(hit.surfaceNormal, 1)
	m.Anchor = m.bodyOf(hit.shape).Pose().ToLocal(m.position)
	m.groundPoint = hit.point
}

// meetWall stops the character at a wall, unless that is a dynamic body. One of those is pushed toward
// the character's speed, within the character's force.
func (m *move) meetWall(wall obstacle) {
	body := m.state.Shapes.At(wall.shape).Body
	row := m.state.Bodies.At(body)
	if row.Type != state.Dynamic {
		m.Velocity.X = 0
		return
	}
	relativeSpeed := m.Velocity.X + m.GroundVelocity.X - row.Velocity.X
	if closing := float32(relativeSpeed*wall.normal.X) < 0; !closing {
		return
	}
	maxImpulse := min(float32(m.PushForce*m.dt), limit.Impulse)
	impulse := geom.Clamp(float32(relativeSpeed*row.Mass), -maxImpulse, maxImpulse)
	// The push is never above the center of mass, where it would topple the body.
	height := min(wall.point.Sub(m.bodies.Center(body)).Dot(m.up), 0)
	m.forces.ApplyImpulse(body, geom.Vec{X: impulse}, geom.Vec{Y: height}.Scale(m.up.Y))
}

// loadGround puts the character's weight on dynamic ground, through the next step.
func (m *move) loadGround(gravity geom.Vec) {
	ground := pool.Find(m.state.Shapes.Rows, m.Ground)
	if ground == nil {
		return
	}
	mass := min(m.Mass, float32(maxLoadRatio*m.state.Bodies.At(ground.Body).Mass))
	weight := state.Saturate(gravity.Scale(mass), limit.Force)
	m.forces.ApplyForce(ground.Body, weight, m.groundPoint.Sub(m.bodies.Center(ground.Body)))
}
