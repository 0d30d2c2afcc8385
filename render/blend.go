package render

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render/internal/ease"
)

// Poses remembers where bodies and particles were before a step, so that they can be
// drawn part of the way through it. The zero value remembers nothing.
type Poses struct {
	bodies    []pastBody     // by the index of the body's id
	particles []pastParticle // by the index of the particle's id
	dt        float32
}

type pastParticle struct {
	id physics.ParticleID
	at geom.Pos
}

type pastBody struct {
	id     physics.BodyID
	pose   geom.Pose
	center geom.Pos
	speed  float32

	character physics.CharacterID // whose body it is, or none
}

// Capture remembers the poses in w. Call it just before a step of dt seconds.
func (p *Poses) Capture(w *physics.World, dt float32) {
	p.Forget()
	p.dt = dt
	for id := range w.Bodies() {
		if b := w.Body(id); b.Type() != physics.Static {
			p.bodies = ease.AppendAt(p.bodies, id.Index(), pastBody{id: id, pose: b.Pose(), center: b.Center(), speed: b.Velocity().Len()})
		}
	}
	for id := range w.Characters() {
		character := w.Character(id)
		past := &p.bodies[character.Body().Index()]
		past.character = id
		past.speed += speedOverGround(character)
	}
	for id := range w.Particles() {
		p.particles = ease.AppendAt(p.particles, id.Index(), pastParticle{id, w.Particle(id).Position()})
	}
}

// speedOverGround returns the part of a character's speed that its body lacks, which has only that of the ground.
func speedOverGround(c physics.Character) float32 { return c.Velocity().Add(c.Knockback()).Len() }

// Forget drops what was captured. Call it after a restore or a seek, which
// should not be drawn as motion.
func (p *Poses) Forget() {
	p.bodies = p.bodies[:0]
	p.particles = p.particles[:0]
}

// Blend is a moment between two steps. The zero value is the latest step.
type Blend struct {
	From  *Poses
	Alpha float32 // 0 at the captured poses, 1 at the present ones; in a rollback game, ask the session's Alpha

	easing ease.Moment[sample, offset] // set by a Smoother
}

// Pose returns where to draw a body. One that is new, or that has moved farther
// than its speed explains, is drawn where it is now. The blend of a [Smoother]
// adds what is left of the body's corrections.
func (b Blend) Pose(w *physics.World, id physics.BodyID) geom.Pose {
	pose := b.between(w, id)
	shown, left, easing := b.easing.Offset(id.Index())
	if !easing || shown.id != id {
		return pose
	}
	return left.applyTo(pose, w.Body(id).MassData().Center)
}

// between returns a body's true pose at the blend's moment.
func (b Blend) between(w *physics.World, id physics.BodyID) geom.Pose {
	body := w.Body(id)
	now := body.Pose()
	if b.From == nil || b.Alpha >= 1 || uint(id.Index()) >= uint(len(b.From.bodies)) {
		return now
	}
	past := &b.From.bodies[id.Index()]
	speed := body.Velocity().Len()
	if character := w.Character(past.character); character.Valid() {
		speed += speedOverGround(character)
	}
	if past.id != id || body.Center().Sub(past.center).Len() > ease.Reach(past.speed, speed, b.From.dt) {
		return now
	}
	return geom.Pose{
		Position: past.pose.Position.Add(now.Position.Sub(past.pose.Position).Scale(b.Alpha)),
		Rotation: past.pose.Rotation.Lerp(now.Rotation, b.Alpha),
	}
}

// Point returns where to draw a place that moves with a body, given where that place is now.
func (b Blend) Point(w *physics.World, id physics.BodyID, at geom.Pos) geom.Pos {
	body := w.Body(id)
	if !body.Valid() {
		return at
	}
	return b.Pose(w, id).ToWorld(body.Pose().ToLocal(at))
}

// WorldAnchors returns where to draw a joint's two ends.
func (b Blend) WorldAnchors(w *physics.World, id physics.JointID) (anchorA, anchorB geom.Pos) {
	joint := w.Joint(id)
	bodyA, bodyB := joint.Bodies()
	anchorA, anchorB = joint.WorldAnchors()
	return b.Point(w, bodyA, anchorA), b.Point(w, bodyB, anchorB)
}

// Particle returns where to draw a particle. One that is new is drawn where it is now.
func (b Blend) Particle(w *physics.World, id physics.ParticleID) geom.Pos {
	now := w.Particle(id).Position()
	if b.From == nil || b.Alpha >= 1 || uint(id.Index()) >= uint(len(b.From.particles)) {
		return now
	}
	past := b.From.particles[id.Index()]
	if past.id != id {
		return now
	}
	return past.at.Add(now.Sub(past.at).Scale(b.Alpha))
}
