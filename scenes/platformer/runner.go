package platformer

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/role"
	"github.com/retrace/retrace/scenes/kit2d"
)

const (
	groundGrip = 60   // m/s²
	airGrip    = 30   // m/s²
	hopSpeed   = 4    // m/s: what is left of a jump when the button is let go
	bufferTime = 0.14 // s before landing in which a jump is remembered
)

// Runner is the rules of running and jumping. The engine's character does the rest: gravity,
// slopes, steps, platforms and pushing.
type Runner struct {
	Character physics.CharacterID

	RunSpeed   float32 // m/s
	JumpHeight float32 // m, with the button held
	CoyoteTime float32 // s after leaving the ground in which a jump still works

	Airborne float32 // s since it could last jump
	Buffer   float32 // s left
	Facing   float32 // 1 or −1
	Rising   bool    // in a jump that letting go would cut short
}

// NewRunner creates a character of a mass, in kg, and returns its rules.
func NewRunner(b *kit2d.Builder, feet geom.Pos, mass float32) Runner {
	id, err := b.World.CreateCharacter(physics.CharacterDef{
		Position: feet, Height: 1.2, Radius: 0.38, StepHeight: physics.Some(0.35), SnapDistance: physics.Some(0.35),
		Mass: physics.Some(mass), UserData: role.Player,
	})
	b.Check(err)
	return Runner{Character: id, RunSpeed: 7, JumpHeight: 2.6, CoyoteTime: 0.11, Facing: 1}
}

// Move sets the character's velocity for the coming step.
func (r *Runner) Move(w *physics.World, in kit.Input, dt float32) {
	const long = 10 // s, more than any coyote time
	c := w.Character(r.Character)
	v := c.Velocity()
	way := in.Held.Steer()
	grip := float32(airGrip)
	r.Airborne = min(r.Airborne+dt, long)
	r.Buffer = max(r.Buffer-dt, 0)
	if c.Grounded() {
		r.Airborne = 0
		grip = groundGrip
	}
	top := r.RunSpeed
	if depth := depthIn(w, c); depth > floatDepth/2 && !r.Rising {
		v.Y = swim(w, in, v.Y, depth, dt)
		top = swimSpeed
		grip = waterGrip
		if depth < 2*floatDepth { // near enough to the surface to leap out
			r.Airborne = 0
		}
	}
	if in.Pressed.Has(kit.Jump) {
		r.Buffer = bufferTime
	}
	if way != 0 {
		r.Facing = way
	}
	most := float32(grip * dt)
	v.X += geom.Clamp(float32(top*way)-v.X, -most, most)

	switch {
	case r.Buffer > 0 && r.Airborne <= r.CoyoteTime:
		v.Y = geom.Sqrt(2 * w.Gravity().Len() * r.JumpHeight)
		r.Buffer = 0
		r.Airborne = long
		r.Rising = true
	case r.Rising && (v.Y <= hopSpeed || !in.Held.Has(kit.Jump)):
		v.Y = min(v.Y, hopSpeed)
		r.Rising = false
	case in.Pressed.Has(kit.Down):
		c.DropThrough()
	}
	c.SetVelocity(v)
}
