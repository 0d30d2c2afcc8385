package render

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Poses remembers where bodies were before a step, so that they can be drawn
// part of the way through it. The zero value remembers nothing.
type Poses struct {
	bodies []pastPose // by the index of the body's id
	dt     float32
}

type pastPose struct {
	id     physics.BodyID
	pose   geom.Pose
	center geom.Pos
	speed  float32
}

// Capture remembers the poses in w. Call it just before a step of dt seconds.
func (p *Poses) Capture(w *physics.World, dt float32) {
	p.Forget()
	p.dt = dt
	for id := range w.Bodies() {
		b := w.Body(id)
		if b.Type() == physics.Static {
			continue
		}
		for len(p.bodies) < id.Index() {
			p.bodies = append(p.bodies, pastPose{})
		}
		past := pastPose{id, b.Pose(), b.Center(), b.Velocity().Len()}
		if id.Index() < len(p.bodies) {
			p.bodies[id.Index()] = past
		} else {
			p.bodies = append(p.bodies, past)
		}
	}
}

// Forget drops what was captured. Call it after a restore or a seek, which
// should not be drawn as motion.
func (p *Poses) Forget() { p.bodies = p.bodies[:0] }

// Blend is a moment between two steps. The zero value is the latest step.
type Blend struct {
	From  *Poses
	Alpha float32 // 0 at the captured poses, 1 at the present ones
}

// Pose returns where to draw a body. One that is new, or that has moved farther
// than its speed explains, is drawn where it is now.
func (b Blend) Pose(w *physics.World, id physics.BodyID) geom.Pose {
	body := w.Body(id)
	now := body.Pose()
	if b.From == nil || b.Alpha >= 1 || uint(id.Index()) >= uint(len(b.From.bodies)) {
		return now
	}
	past := &b.From.bodies[id.Index()]
	// A body may be struck and stopped within one step, or pushed out of an
	// overlap, and show neither in its speed.
	const slack = 0.5 // metres
	reach := (past.speed+body.Velocity().Len())*b.From.dt + slack
	if past.id != id || body.Center().Sub(past.center).Len() > reach {
		return now
	}
	return geom.Pose{
		Position: past.pose.Position.Add(now.Position.Sub(past.pose.Position).Scale(b.Alpha)),
		Rotation: past.pose.Rotation.Lerp(now.Rotation, b.Alpha),
	}
}
