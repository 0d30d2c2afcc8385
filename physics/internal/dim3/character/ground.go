package character

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/dim3/stage"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// dropDepth is how far into a one-way shape a character sinks to fall through it.
const dropDepth = 5 * skin

// hasGround reports whether what the character last stood on is still there to carry it.
func (m move) hasGround() bool {
	ground := pool.Find(m.state.Shapes.Rows, m.Ground)
	if ground == nil {
		return false
	}
	body := m.state.Bodies.At(ground.Body)
	if body.Character && !body.Disabled {
		carrier := m.moveOf(m.Ground.Index)
		return m.Solid && m.state.PassesFilter(carrier.shape, m.filter()) && m.blocks(carrier.progress) && m.startsAbove(carrier.progress)
	}
	return !body.Disabled
}

// groundPose returns the pose of a shape's body. That of another character is where its move has led.
func (m move) groundPose(shape int32) geom3d.Pose {
	if body := m.bodyOf(shape); !body.Character {
		return body.Pose()
	}
	return geom3d.Pose{Position: m.moveOf(shape).position, Rotation: geom3d.NoRot()}
}

// followGround moves the character as its ground has moved, and along it if it is a conveyor.
func (m move) followGround() {
	ground := m.state.Shapes.At(m.Ground.Index)
	body := m.state.Bodies.At(ground.Body)
	m.carrier = ground.Body
	conveyed := level(along(body.Rotation.Apply(ground.ConveyorVelocity), m.Normal)).Scale(m.dt)
	var by geom3d.Vec
	// Far out on still ground, the rounding of the anchor would pass for motion.
	if body.Moved {
		by = m.groundPose(m.Ground.Index).ToWorld(m.Anchor).Sub(m.position)
		by = state.Saturate(by, float32(2*tuning.MaxSpeed*m.dt))
	}
	velocity := by.Add(conveyed).Scale(1 / m.dt)
	if body.Character {
		// A carrier that climbs a step does so at once, which is no speed to hand on to a jump.
		velocity.Y = m.moveOf(m.Ground.Index).worldVelocity().Y
	}
	m.GroundVelocity = heldToSpeed(velocity)
	m.rule.ignoredBody = ground.Body
	m.advance(upward(by.Y))
	m.walk(level(by), false)
	m.rule = ordinaryRule
	m.walk(state.Saturate(conveyed, float32(tuning.MaxSpeed*m.dt)), false)
}

// coast moves a character in the air at the speed that its last ground gave it. Toward a wall, it takes on the wall's.
func (m move) coast() {
	walls := m.walk(level(m.GroundVelocity).Scale(m.dt), false)
	for _, w := range walls.all() {
		ofWall := m.bodyOf(w.shape).Velocity.Dot(w.facing)
		m.GroundVelocity = heldToSpeed(along(m.GroundVelocity, w.facing).AddScaled(w.facing, ofWall))
	}
}

// dropThrough sinks into one-way ground, as far as solid shapes allow. The character goes on along
// the slope, so that the ground cannot fall away from it.
func (m move) dropThrough() {
	m.Velocity.Y = -level(m.Velocity).Dot(m.Normal) / max(m.Normal.Y, tuning.MinOneWayRise)
	m.Velocity = heldToSpeed(m.Velocity)
	m.rule.passOneWays = true
	m.advance(upward(-dropDepth - float32(max(m.Velocity.Y, -m.Velocity.Y)*m.dt)))
	m.rule = ordinaryRule
}

func (m move) isWalkable(normal geom3d.Vec) bool { return normal.Y >= max(m.maxSlope.Cos-1e-3, 0.01) }

// canStandOn reports whether the character can stand where it has met an obstacle. An edge
// has to be under the capsule: one beside it is a seam in a wall.
func (m move) canStandOn(hit *obstacle) bool {
	if m.isWalkable(hit.normal) {
		return true
	}
	radius := m.collider().Radius
	isUnderCapsule := hit.normal.Y > 0 && level(hit.normal).Len()*(radius+skin) < radius
	return isUnderCapsule && m.isWalkable(hit.surfaceNormal)
}

// fallsPast reports whether a shape is a shot in flight that is under the character's feet. That could
// not bear it, so the character moves as if it were not there, and the solver reports the hit.
func (m move) fallsPast(shape int32, normal geom3d.Vec) bool {
	body := m.state.Shapes.At(shape).Body
	if !isUnderfoot(normal) || !stage.IsShot(m.state, body, m.slot) {
		return false
	}
	held := m.isJoined(body)
	m.eachContact(body, func(other int32, _ geom3d.Pos, _ geom3d.Vec) { held = held || !m.state.Bodies.At(other).Character })
	return !held
}

// isJoined reports whether a body has a joint that acts on it.
func (mv *Mover) isJoined(body int32) (joined bool) {
	mv.queries.EachJoint(body, func(joint int32) { joined = joined || mv.state.Joints.At(joint).Kind != state.Filter })
	return joined
}

// footingAt returns the ground that the character has found, if any, by coming down on an obstacle. That
// may be too steep to stand on, but have it wedged.
func (m move) footingAt(hit obstacle) (ground obstacle, found bool) {
	if m.canStandOn(&hit) {
		return hit, true
	}
	hit.surfaceNormal, found = m.wedgeAt(hit.normal)
	return hit, found
}

// wedgeAt follows a steep face down. If that leads straight into a groove that is not too steep, or into a
// pit between three faces, it returns the normal that the character stands on there.
func (m move) wedgeAt(first geom3d.Vec) (normal geom3d.Vec, isWedged bool) {
	second, found := m.steepFaceToward(along(up.Neg(), first))
	if !found || areParallel(first, second) || !leadsInto(along(up.Neg(), second), first) {
		return geom3d.Vec{}, false
	}
	crease := first.Cross(second).Unit()
	normal = along(up, crease).Unit()
	if m.isWalkable(normal) {
		return normal, true
	}
	third, found := m.steepFaceToward(crease.Scale(-crease.Y))
	// The three hold the character if up is a sum of their normals with no negative share.
	volume := first.Cross(second).Dot(third)
	holds := func(a, b geom3d.Vec) bool { return float32(a.Cross(b).Y*volume) >= 0 }
	return up, found && holds(first, second) && holds(second, third) && holds(third, first)
}

// steepFaceToward returns the normal of what the character is against in a direction, if it cannot stand on that.
func (m move) steepFaceToward(direction geom3d.Vec) (normal geom3d.Vec, found bool) {
	hit, found := m.cast(direction.Unit().Scale(skin))
	return hit.normal, found && !m.canStandOn(&hit) && !m.bodyOf(hit.shape).Character
}

// snapToGround puts a character that has walked some distance back on ground that is just below it. On the way it
// slides off an edge that is too far out to stand on, and down a steep face whose foot it has walked along.
func (m move) snapToGround(walked float32) {
	start := m.position
	// Going down a slope opens a gap of its own, on top of the snap distance.
	steepest := m.maxSlope.Sin / max(m.maxSlope.Cos, 0.25)
	drop := m.SnapDistance + float32(walked*steepest) + skin
	sideways := walked + 2*skin
	var steep geom3d.Vec // the normal of the last face that it could not stand on
	by := upward(-drop)
	for range maxSlides {
		hit, found := m.advance(by)
		left := max(drop+m.position.Sub(start).Y, 0)
		if !found && level(by) == (geom3d.Vec{}) {
			break
		}
		if !found {
			by = upward(-left)
			continue
		}
		if ground, stands := m.footingAt(hit); stands {
			m.standOn(&ground)
			return
		}
		downhill := alongBoth(up.Neg(), hit.normal, steep).Unit()
		steep = hit.normal
		room := sideways - level(m.position.Sub(start)).Len()
		if downhill.Y > -0.01 || room < slack {
			break
		}
		by = downhill.Scale(min(left/-downhill.Y, room/max(level(downhill).Len(), 0.01)))
	}
	m.position = start
}

func (m move) standOn(hit *obstacle) {
	m.Ground = pool.IDAt(m.state.Shapes.Rows, hit.shape)
	m.Normal = state.Saturate(hit.surfaceNormal, 1)
	m.Anchor = m.groundPose(hit.shape).ToLocal(m.position)
	m.footing = hit.spot
	m.footing.normal = m.Normal
}
