package sim

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

const (
	// skin is the gap that a character keeps from everything, so that sliding along a
	// surface does not hit it.
	skin = 2 * tuning.LinearSlop
	// slides is how many surfaces one move may meet.
	slides = 4
	// dropDepth is how far into a one-way shape a character sinks to fall through it.
	dropDepth = 5 * skin
	// heaviest is how many times its own weight a body bears of a character's. The load
	// is a bare force, so more would fling the body.
	heaviest = 10
)

// mover takes one character through one step, by casting its capsule.
type mover struct {
	s *Sim
	*state.Character
	shape    int32
	at       geom.Pos // of its feet
	up       geom.Vec
	slope    geom.Rot // MaxSlope
	rider    int32    // the body that casts ignore because it is carrying the character, or −1
	rode     bool     // its ground has moved it in this step
	foothold geom.Pos // where it touches its ground
}

func (m *mover) move() {
	s, dt := m.s, m.s.dt
	m.rode = m.ride()
	if !m.rode {
		if blocked, wall := m.walk(float32(m.GroundVelocity.X*dt), false); blocked {
			m.GroundVelocity.X = s.Bodies[s.Shapes[wall.shape].Body].Velocity.X
		}
	}
	grounded := m.rode && !m.drop()
	m.Dropping = false
	m.escape()

	// Gravity is taken at the middle of the step, which makes a jump an exact parabola.
	gravity := s.World.Row.Gravity.Scale(m.GravityScale)
	by := m.Velocity.Scale(dt)
	grounded = grounded && (m.Velocity.Dot(m.up) <= 0 && gravity.Dot(m.up) <= 0)
	if grounded {
		m.Velocity.Y, by.Y = 0, 0
	} else {
		by = by.AddScaled(gravity, float32(0.5*dt*dt))
		m.Velocity = m.Velocity.AddScaled(gravity, dt)
	}
	m.Velocity, by = saturate(m.Velocity, tuning.MaxSpeed), saturate(by, float32(tuning.MaxSpeed*dt))

	m.Support = state.Support{GroundVelocity: m.GroundVelocity}
	if blocked, wall := m.walk(by.X, grounded); blocked && !m.push(wall) {
		m.Velocity.X = 0
	}
	if grounded {
		// Going down a slope opens a gap of its own, on top of the snap distance.
		m.snap(m.SnapDistance + float32(geom.Abs(by.X)*(m.slope.Sin/max(m.slope.Cos, 0.25))))
	} else {
		m.fly(geom.Vec{Y: by.Y})
	}
	if m.Ground == (pool.ID{}) {
		m.Velocity.Y, m.GroundVelocity.Y = geom.Clamp(m.Velocity.Y+m.GroundVelocity.Y, -tuning.MaxSpeed, tuning.MaxSpeed), 0
	}
	m.press(gravity)
}

// ride moves the character as its ground has moved, and reports whether it has any.
func (m *mover) ride() bool {
	s := m.s
	ground := pool.Find(s.Shapes, m.Ground)
	if ground == nil || s.Bodies[ground.Body].Disabled {
		return false
	}
	belt := m.Normal.Right().Scale(float32(ground.ConveyorSpeed * m.up.Y * s.dt))
	by := s.Bodies[ground.Body].Pose().ToWorld(m.Anchor).Sub(m.at)
	by = saturate(by, float32(2*tuning.MaxSpeed*s.dt))
	m.GroundVelocity = saturate(by.Add(geom.Vec{X: belt.X}).Scale(1/s.dt), tuning.MaxSpeed)
	m.rider = ground.Body
	m.shift(geom.Vec{Y: by.Y})
	m.shift(geom.Vec{X: by.X})
	m.rider = -1
	m.walk(belt.X, false)
	return true
}

// drop sinks into one-way ground if the game has asked for that, as far as solid shapes
// allow. The character goes on along the slope, so that the ground cannot fall away from it.
func (m *mover) drop() bool {
	if !m.Dropping || !m.s.Shapes[m.Ground.Index].OneWay {
		return false
	}
	m.Velocity.Y = float32(-m.Velocity.X*m.Normal.X*m.up.Y) / max(m.Normal.Dot(m.up), fromAbove)
	by := m.up.Scale(-dropDepth - float32(geom.Abs(m.Velocity.Y)*m.s.dt))
	if hit, found := m.cast(by, false); found {
		by = by.Scale(hit.fraction)
	}
	m.at = m.at.Add(by)
	return true
}

// shift moves in a straight line up to the first thing in the way, and returns that.
func (m *mover) shift(by geom.Vec) (obstacle, bool) {
	hit, found := m.cast(by, true)
	if found {
		by = by.Scale(hit.fraction)
	}
	m.at = m.at.Add(by)
	return hit, found
}

func (m *mover) walkable(normal geom.Vec) bool {
	return normal.Dot(m.up) >= max(m.slope.Cos-1e-3, 0.01)
}

// supports reports whether the character can stand where it has met an obstacle. A corner
// has to be under the capsule: one beside it is a seam in a wall.
func (m *mover) supports(hit obstacle) bool {
	radius := m.s.hulls[m.shape].Radius
	return m.walkable(hit.normal) || m.walkable(hit.tread) && hit.normal.Dot(m.up) > 0 && geom.Abs(hit.normal.X)*(radius+skin) < radius
}

// walk goes a distance along x, up any slope that is not too steep and, on the ground,
// up steps. It returns what stopped it.
func (m *mover) walk(distance float32, grounded bool) (blocked bool, wall obstacle) {
	by := geom.Vec{X: distance}
	for range slides {
		hit, found := m.shift(by)
		if !found {
			break
		}
		distance = float32(distance * (1 - hit.fraction))
		if !m.walkable(hit.normal) {
			return !grounded || !m.stepUp(distance), hit
		}
		by = geom.Vec{X: distance, Y: float32(-distance*hit.normal.X) / hit.normal.Y}
	}
	return false, wall
}

// stepUp tries going up, on and down again. It succeeds if that ends further on, on
// ground no higher than a step.
func (m *mover) stepUp(distance float32) bool {
	start := m.at
	m.shift(m.up.Scale(m.StepHeight))
	// Less than this would not get the capsule over the edge.
	m.shift(geom.Vec{X: float32(math.Copysign(float64(max(geom.Abs(distance), 2*skin)), float64(distance)))})
	gone := m.at.Sub(start)
	hit, found := m.shift(m.up.Scale(-gone.Dot(m.up) - skin))
	onward := geom.Abs(gone.X) > skin
	if !onward || found && (!m.supports(hit) || hit.point.Sub(start).Dot(m.up) > m.StepHeight+skin/2) {
		m.at = start
		return false
	}
	return true
}

// fly moves along y, sliding off whatever cannot be stood on or stop a jump.
func (m *mover) fly(by geom.Vec) {
	for range slides {
		hit, found := m.shift(by)
		if !found {
			return
		}
		falling := by.Dot(m.up) < 0
		by = by.Scale(1 - hit.fraction)
		by = by.AddScaled(hit.normal, -by.Dot(hit.normal))
		// With no way further down, it is wedged between steep faces.
		landed := falling && (m.supports(hit) || geom.Abs(by.Y) < 1e-3*skin)
		if landed {
			m.stand(hit)
		}
		if landed || !falling && hit.normal.Dot(m.up) < -0.7 {
			m.Velocity.Y = 0
			return
		}
	}
}

// snap puts the character on ground that is within a distance below it. It steps clear
// of an edge that is too far out to stand on.
func (m *mover) snap(distance float32) {
	start, down := m.at, m.up.Scale(-distance-skin)
	hit, found := m.shift(down)
	if found && !m.supports(hit) && m.walkable(hit.tread) {
		m.shift(geom.Vec{X: float32(skin * hit.normal.X)})
		hit, found = m.shift(down.Scale(1 - hit.fraction))
	}
	if found && m.supports(hit) {
		m.stand(hit)
	} else {
		m.at = start
	}
}

func (m *mover) stand(hit obstacle) {
	m.Ground, m.Normal = pool.IDAt(m.s.Shapes, hit.shape), saturate(hit.tread, 1)
	m.foothold = hit.point
	m.Anchor = m.s.Bodies[m.s.Shapes[hit.shape].Body].Pose().ToLocal(m.at)
}

// push drives a dynamic body that is in the way toward the character's speed, within
// its force, and reports whether it is one.
func (m *mover) push(hit obstacle) bool {
	s := m.s
	body := s.Shapes[hit.shape].Body
	b, frame := &s.Bodies[body], &s.env.SolverBodies[body]
	if b.Type != state.Dynamic {
		return false
	}
	most := min(float32(m.PushForce*s.dt), limit.Impulse)
	lacking := m.Velocity.X + m.GroundVelocity.X - b.Velocity.X
	if float32(lacking*hit.normal.X) < 0 {
		arm := geom.Vec{Y: min(hit.point.Sub(frame.Center).Dot(m.up), 0)}.Scale(m.up.Y) // never so high as to topple it
		s.strike(body, geom.Vec{X: geom.Clamp(float32(lacking*b.Mass), -most, most)}, arm)
	}
	return true
}

// press puts the character's weight on dynamic ground, through the next step.
func (m *mover) press(gravity geom.Vec) {
	s := m.s
	if ground := pool.Find(s.Shapes, m.Ground); ground != nil {
		mass := min(m.Mass, float32(heaviest*s.Bodies[ground.Body].Mass))
		s.load(ground.Body, saturate(gravity.Scale(mass), limit.Force), m.foothold.Sub(s.env.SolverBodies[ground.Body].Center))
	}
}
