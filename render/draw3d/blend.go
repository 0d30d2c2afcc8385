package draw3d

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/internal/ease"
)

// Poses remembers where bodies were before a step, so that they can be drawn part of the way
// through it. The zero value remembers nothing.
type Poses struct {
	bodies []pastBody // by the index of the body's id
	dt     float32

	softBodies []pastSoftBody // by the index of the id
	particles  []pastParticle
}

type pastBody struct {
	id       physics3d.BodyID
	center   geom3d.Pos
	rotation geom3d.Quat
	speed    float32

	character physics3d.CharacterID // whose body it is, or none
}

// Capture remembers the poses in w. Call it just before a step of dt seconds.
func (p *Poses) Capture(w *physics3d.World, dt float32) {
	p.Forget()
	p.dt = dt
	p.captureSoftBodies(w)
	for id := range w.Bodies() {
		body := w.Body(id)
		if body.Type() == physics3d.Static {
			continue
		}
		p.bodies = ease.AppendAt(p.bodies, id.Index(), pastBody{id: id, center: body.Center(), rotation: body.Rotation(), speed: body.Velocity().Len()})
	}
	for id := range w.Characters() {
		character := w.Character(id)
		past := &p.bodies[character.Body().Index()]
		past.character = id
		past.speed += speedOverGround(character)
	}
}

// speedOverGround returns the part of a character's speed that its body lacks, which has only that of the ground.
func speedOverGround(c physics3d.Character) float32 { return c.Velocity().Add(c.Knockback()).Len() }

// Forget drops what was captured. Call it after a restore or a seek, which should not be drawn as motion.
func (p *Poses) Forget() {
	p.bodies = p.bodies[:0]
	p.softBodies = p.softBodies[:0]
}

// Blend is a moment between two steps. The zero value is the latest step.
type Blend struct {
	From  *Poses
	Alpha float32 // 0 at the captured poses, 1 at the present ones; in a rollback game, ask the session's Alpha

	easing ease.Moment[sample, offset] // set by a Smoother
}

// Pose returns where to draw a body. Its center of mass moves in a straight line, and it turns about
// that by the shorter way. One that is new, or that has moved farther than its speed explains, is
// drawn where it is now. The blend of a [Smoother] adds what is left of the body's corrections.
func (b Blend) Pose(w *physics3d.World, id physics3d.BodyID) geom3d.Pose {
	pose := b.between(w, id)
	shown, left, easing := b.easing.Offset(id.Index())
	if !easing || shown.id != id {
		return pose
	}
	body := w.Body(id)
	return left.applyTo(pose, body.Pose().ToLocal(body.Center()))
}

// between returns a body's true pose at the blend's moment.
func (b Blend) between(w *physics3d.World, id physics3d.BodyID) geom3d.Pose {
	body := w.Body(id)
	now := body.Pose()
	if b.From == nil || b.Alpha >= 1 || uint(id.Index()) >= uint(len(b.From.bodies)) {
		return now
	}
	past := &b.From.bodies[id.Index()]
	reach := ease.Reach(past.speed, body.Velocity().Len()+speedOverGround(w.Character(past.character)), b.From.dt)
	center := body.Center()
	moved := center.Sub(past.center)
	still := moved == geom3d.Vec{} && past.rotation == now.Rotation
	if past.id != id || still || moved.Len() > reach {
		return now
	}
	rotation := past.rotation.Lerp(now.Rotation, b.Alpha)
	toOrigin := rotation.Apply(now.ToLocal(center)).Neg()
	return geom3d.Pose{Position: past.center.Add(moved.Scale(b.Alpha)).Add(toOrigin), Rotation: rotation}
}

// Point returns where to draw a place that moves with a body, given where that place is now.
func (b Blend) Point(w *physics3d.World, id physics3d.BodyID, at geom3d.Pos) geom3d.Pos {
	if b.From == nil || !w.Body(id).Valid() {
		return at
	}
	return b.Pose(w, id).ToWorld(w.Body(id).Pose().ToLocal(at))
}
