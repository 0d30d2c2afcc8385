package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim2/stage"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// dropDepth is how far into a one-way shape a character sinks to fall through it.
const dropDepth = 5 * skin

// hasGround reports whether what the character last stood on is still there to carry it.
func (m move) hasGround() bool {
	if pool.Find(m.state.Shapes.Rows, m.Ground) == nil {
		return false
	}
	body := m.bodyOf(m.Ground.Index)
	if body.Character && !body.Disabled {
		carrier := m.moveOf(m.Ground.Index)
		return m.Solid && m.blocks(carrier.shape, &carrier.Character) && m.startsAbove(carrier.progress)
	}
	return !body.Disabled
}

// groundPose returns the pose of a shape's body. That of another character is where its move has led.
func (m move) groundPose(shape int32) geom.Pose {
	if body := m.bodyOf(shape); !body.Character {
		return body.Pose()
	}
	return geom.Pose{Position: m.moveOf(shape).position, Rotation: geom.NoRot()}
}

// followGround moves the character as its ground has moved, and along it if it is a conveyor.
func (m move) followGround() {
	ground := m.state.Shapes.At(m.Ground.Index)
	m.carrier = ground.Body
	conveyed := m.Normal.Right().Scale(float32(ground.ConveyorSpeed * m.up.Y * m.dt))
	by := m.groundPose(m.Ground.Index).ToWorld(m.Anchor).Sub(m.position)
	by = state.Saturate(by, float32(2*tuning.MaxSpeed*m.dt))
	velocity := by.Add(geom.Vec{X: conveyed.X}).Scale(1 / m.dt)
	if m.bodyOf(m.Ground.Index).Character {
		// A carrier that climbs a step does so at once, which is no speed to hand on to a jump.
		velocity.Y = m.moveOf(m.Ground.Index).worldVelocity().Y
	}
	m.GroundVelocity = heldToSpeed(velocity)
	m.rule.ignoredBody = ground.Body
	m.advance(geom.Vec{Y: by.Y})
	m.advance(geom.Vec{X: by.X})
	m.rule = ordinaryRule
	m.walk(conveyed.X, false)
}

// coast moves a character in the air at the speed that its last ground gave it, until it meets a wall.
func (m move) coast() {
	wall, blocked := m.walk(float32(m.GroundVelocity.X*m.dt), false)
	if blocked {
		m.GroundVelocity.X = m.bodyOf(wall.shape).Velocity.X
	}
}

// dropThrough sinks into one-way ground, as far as solid shapes allow. The character goes on along
// the slope, so that the ground cannot fall away from it.
func (m move) dropThrough() {
	m.Velocity.Y = float32(-m.Velocity.X*m.Normal.X*m.up.Y) / max(m.Normal.Dot(m.up), tuning.MinOneWayRise)
	by := m.up.Scale(-dropDepth - float32(geom.Abs(m.Velocity.Y)*m.dt))
	m.rule.passOneWays = true
	m.advance(by)
	m.rule = ordinaryRule
}

func (m move) isWalkable(normal geom.Vec) bool {
	return normal.Dot(m.up) >= max(m.maxSlope.Cos-1e-3, 0.01)
}

// canStandOn reports whether the character can stand where it has met an obstacle. A corner
// has to be under the capsule: one beside it is a seam in a wall.
func (m move) canStandOn(hit obstacle) bool {
	if m.isWalkable(hit.normal) {
		return true
	}
	radius := m.shapes.Convex(m.shape).Radius
	isUnderCapsule := hit.normal.Dot(m.up) > 0 && geom.Abs(hit.normal.X)*(radius+skin) < radius
	return isUnderCapsule && m.isWalkable(hit.surfaceNormal)
}

// fallsPast reports whether a shape is a shot in flight that is under the character's feet. That could
// not bear it, so the character moves as if it were not there, and the solver reports the hit.
func (m move) fallsPast(shape int32, normal geom.Vec) bool {
	body := m.state.Shapes.At(shape).Body
	if !m.isUnderfoot(normal) || !stage.IsShot(m.state, body, m.slot) {
		return false
	}
	held := m.isJoined(body)
	m.eachContact(body, func(other int32, _ geom.Pos, _ geom.Vec) { held = held || !m.state.Bodies.At(other).Character })
	return !held
}

// isJoined reports whether a body has a joint that acts on it.
func (mv *Mover) isJoined(body int32) (joined bool) {
	mv.queries.EachJoint(body, func(joint int32) { joined = joined || mv.state.Joints.At(joint).Kind != state.Filter })
	return joined
}

// footingAt returns the ground that the character has found, if any, by coming down on an obstacle. That
// may be too steep to stand on, but lead straight into an opposite face. The character is then wedged.
func (m move) footingAt(hit obstacle) (ground obstacle, found bool) {
	if m.canStandOn(hit) {
		return hit, true
	}
	downhill := m.up.Neg().AddScaled(hit.normal, hit.normal.Dot(m.up)).Unit()
	opposite, found := m.cast(downhill.Scale(skin))
	isWedged := found && hit.normal.X*opposite.normal.X < 0 && !m.bodyOf(opposite.shape).Character
	if !isWedged || m.canStandOn(opposite) {
		return obstacle{}, false
	}
	hit.surfaceNormal = m.up
	return hit, true
}

// snapToGround puts the character on ground that is within a distance below it. It steps clear
// of an edge that is too far out to stand on.
func (m move) snapToGround(distance float32) {
	start := m.position
	down := m.up.Scale(-distance - skin)
	hit, found := m.advance(down)
	if found && !m.canStandOn(hit) && m.isWalkable(hit.surfaceNormal) {
		m.advance(geom.Vec{X: float32(skin * hit.normal.X)})
		hit, found = m.advance(down.Scale(1 - hit.fraction))
	}
	if found {
		hit, found = m.footingAt(hit)
	}
	if found {
		m.standOn(hit)
	} else {
		m.position = start
	}
}

func (m move) standOn(hit obstacle) {
	m.Ground = pool.IDAt(m.state.Shapes.Rows, hit.shape)
	m.Normal = state.Saturate(hit.surfaceNormal, 1)
	m.Anchor = m.groundPose(hit.shape).ToLocal(m.position)
	m.groundPoint = hit.point
}
