package scenes

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Everything is in seconds and not in steps, so that it plays alike at any rate.
const (
	runSpeed    = 7    // m/s
	groundGrip  = 60   // m/s²
	airGrip     = 30   // m/s²
	jumpSpeed   = 11.5 // m/s
	hopSpeed    = 4    // m/s: what is left of a jump when the button is let go
	coyoteTime  = 0.11 // s after leaving the ground in which a jump still works
	bufferTime  = 0.14 // s before landing in which a jump is remembered
	steepest    = 0.6  // the least upward part of a normal that can be stood on
	leavingFast = 3    // m/s away from a surface at which it no longer holds
)

// runner is a character made of a dynamic capsule.
type runner struct {
	Body     physics.BodyID
	Coyote   float32 // seconds left
	Buffer   float32 // seconds left
	Grounded bool
	Rising   bool // in a jump that letting go would cut short
}

// footing is what a runner stands on.
type footing struct {
	normal   geom.Vec
	velocity geom.Vec // of a lift; zero for other ground
}

func (r *runner) move(w *physics.World, in Input, dt float32) {
	body := w.Body(r.Body)
	ground, grounded := r.footing(w)
	r.Grounded = grounded
	r.Coyote, r.Buffer = max(r.Coyote-dt, 0), max(r.Buffer-dt, 0)
	grip := float32(airGrip)
	if grounded {
		r.Coyote, grip = coyoteTime, groundGrip
	}
	if in.Pressed.Has(Jump) {
		r.Buffer = bufferTime
	}

	want := float32(runSpeed * in.Held.steer())
	v, along := body.Velocity(), ground.normal.Right()
	most := float32(grip * dt)
	v = v.AddScaled(along, geom.Clamp(want-v.Sub(ground.velocity).Dot(along), -most, most))

	switch {
	case r.Buffer > 0 && r.Coyote > 0:
		v.Y = jumpSpeed + max(ground.velocity.Y, 0)
		r.Buffer, r.Coyote, r.Rising = 0, 0, true
	case r.Rising && (v.Y <= hopSpeed || !in.Held.Has(Jump)):
		v.Y, r.Rising = min(v.Y, hopSpeed), false
	case grounded:
		// Without friction, only this keeps the runner from creeping down a slope.
		body.ApplyForce(along.Scale(-w.Gravity().Dot(along) * body.Mass()))
	}
	body.SetVelocity(v)
}

// footing returns the flattest surface underfoot. In the air it is level and still.
func (r *runner) footing(w *physics.World) (footing, bool) {
	var buffer [8]physics.Contact
	body := w.Body(r.Body)
	best, found := footing{normal: geom.Vec{Y: 1}}, false
	for _, c := range body.Contacts(buffer[:0]) {
		f, other := footing{normal: c.Normal}, w.Body(c.BodyA)
		if c.BodyA == r.Body {
			f.normal, other = c.Normal.Neg(), w.Body(c.BodyB)
		}
		if other.Type() == physics.Kinematic {
			f.velocity = other.Velocity()
		}
		// Contacts date from the start of the last step, so one outlasts a jump.
		leaving := body.Velocity().Sub(other.Velocity()).Dot(f.normal) > leavingFast
		if f.normal.Y >= steepest && !leaving && (!found || f.normal.Y > best.normal.Y) {
			best, found = f, true
		}
	}
	return best, found
}
