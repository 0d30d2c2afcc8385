package platformer3d

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit3d"
)

const (
	heroHeight = 1.3  // m
	heroRadius = 0.38 // m

	groundGrip  = 55   // m/s²
	airGrip     = 30   // m/s²
	waterGrip   = 18   // m/s²
	hopSpeed    = 4    // m/s: what is left of a jump when the button is let go
	springSpeed = 20   // m/s off a spring
	swimSpeed   = 4    // m/s
	floatDepth  = 0.65 // m from the surface to a floating runner's feet
	bufferTime  = 0.14 // s before landing in which a jump is remembered
	coyoteTime  = 0.12 // s after leaving the ground in which a jump still works
	longAgo     = 10   // s
)

// runner is the rules of running, jumping and swimming. The engine's character does the rest: gravity,
// slopes, stairs, lifts and pushing.
type runner struct {
	Character physics3d.CharacterID

	RunSpeed   float32 // m/s
	JumpHeight float32 // m, with the button held

	Facing   geom3d.Vec // level, and of unit length
	Airborne float32    // s since it could last jump
	Buffer   float32    // s left
	Rising   bool       // in a jump that letting go would cut short
}

func newRunner(b *kit3d.Builder, feet geom3d.Pos) runner {
	id, err := b.World.CreateCharacter(physics3d.CharacterDef{
		Position: feet, Height: heroHeight, Radius: heroRadius, StepHeight: physics.Some(0.35), SnapDistance: physics.Some(0.35),
		Mass: physics.Some(60), Pushable: true, UserData: role.Player,
	})
	b.Check(err)
	return runner{Character: id, RunSpeed: 6.5, JumpHeight: 2, Facing: kit3d.AxisZ}
}

// move sets the character's velocity for the coming step, given how deep its feet are in water.
func (r *runner) move(w *physics3d.World, in kit.Input, depth, dt float32) {
	c := w.Character(r.Character)
	rise := c.Velocity().Y
	top, grip := r.RunSpeed, float32(airGrip)
	r.Airborne = min(r.Airborne+dt, longAgo)
	r.Buffer = max(r.Buffer-dt, 0)
	if c.Grounded() {
		r.Airborne = 0
		grip = groundGrip
	}
	if depth > floatDepth/2 && !r.Rising {
		rise = swim(rise, depth, w.Gravity().Y, in.Held.Has(kit.Fire), dt)
		top, grip = swimSpeed, waterGrip
		if depth < 2*floatDepth { // It is near enough to the surface to leap out.
			r.Airborne = 0
		}
	}
	if in.Pressed.Has(kit.Hop) {
		r.Buffer = bufferTime
	}

	switch ground, _ := c.Ground(); {
	case w.Shape(ground).UserData() == spring:
		rise = springSpeed
		r.Airborne = longAgo
	case r.Buffer > 0 && r.Airborne <= coyoteTime:
		rise = geom.Sqrt(2 * w.Gravity().Len() * r.JumpHeight)
		r.Buffer = 0
		r.Airborne = longAgo
		r.Rising = true
	case r.Rising && (rise <= hopSpeed || !in.Held.Has(kit.Hop)):
		rise = min(rise, hopSpeed)
		r.Rising = false
	case in.Pressed.Has(kit.Fire):
		c.DropThrough()
	}
	velocity := r.steer(c.Velocity(), in.Held, top, float32(grip*dt), dt)
	velocity.Y = rise
	c.SetVelocity(velocity)
}

// steer returns a level velocity that is nearer to what the arrows ask for, by at most some change. It turns
// the runner that way.
func (r *runner) steer(velocity geom3d.Vec, held kit.Buttons, top, most, dt float32) geom3d.Vec {
	const turnRate = 14 // rad/s
	way := kit3d.Vec(held.Steer(), 0, -held.Ahead()).Unit()
	if way != (geom3d.Vec{}) {
		angle := geom.Atan2(r.Facing.Cross(way).Y, r.Facing.Dot(way))
		turn := geom.Clamp(angle, float32(-turnRate*dt), float32(turnRate*dt))
		r.Facing = geom3d.AxisAngle(kit3d.AxisY, turn).Apply(r.Facing).Unit()
	}
	velocity.Y = 0
	wanted := way.Scale(top)
	if change := wanted.Sub(velocity); change.Len() > most {
		return velocity.AddScaled(change.Unit(), most)
	}
	return wanted
}

// swim returns the upward speed of a runner in water: it bobs up, unless it dives.
func swim(speed, depth, gravity float32, dives bool, dt float32) float32 {
	want := min(float32(5*(depth-floatDepth)), swimSpeed)
	if dives {
		want = -swimSpeed
	}
	// The step will add gravity, which the water cancels: half before the easing, and half after.
	halfFall := float32(0.5 * gravity * dt)
	speed -= halfFall
	return speed + float32((want-speed)*min(float32(8*dt), 1)) - halfFall
}
