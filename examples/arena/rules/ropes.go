package rules

import (
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

const (
	ropeLength   = 4.2 // m
	swingPush    = 0.2 // m/s that steering adds in a frame
	ropeJump     = 12  // m/s
	regrabFrames = 30  // after letting go
)

// HandHeight is how far above its feet an archer holds a ring, in meters.
const HandHeight = 1.35

// Rope is a ring that dangles from a hook. An archer who flies into the ring hangs on.
type Rope struct {
	Hook physics.BodyID
	Ring physics.BodyID
}

func (l *Level) addRopes(w *physics.World) (err error) {
	for i, p := range hookPixels {
		r := &l.Ropes[i]
		// The hook is a body of its own, because an archer passes through the body that it hangs from.
		r.Hook, err = w.CreateBody(physics.BodyDef{Position: l.place(p)})
		if err != nil {
			return err
		}
		ring := physics.BodyDef{Type: physics.Dynamic, Position: l.place(p).Add(geom.Vec{Y: -ropeLength}), LinearDamping: 0.8}
		material := physics.ShapeDef{Filter: physics.Filter{Category: itemShape, Mask: reachShape | Stone}}
		r.Ring, _, err = createBody(w, ring, geom.Circle{Radius: 0.2}, material)
		if err != nil {
			return err
		}
		_, err = w.CreateJoint(physics.DistanceDef{A: r.Hook, B: r.Ring, Limit: true, Upper: ropeLength})
		if err != nil {
			return err
		}
	}
	return nil
}

// Hanging reports whether the archer is on a rope.
func (a *Archer) Hanging() bool { return a.Tether != physics.JointID{} }

// grab hangs an archer on a rope, if both are free.
func (t *turn) grab(a *Archer, r Rope) {
	if a.Hanging() || a.NoGrab > 0 || a.Held.Y < 0 || t.isHeld(r) {
		return
	}
	body := t.World.Character(a.Character).Body()
	hand := geom.Vec{Y: HandHeight}
	var tetherErr, gripErr error
	a.Tether, tetherErr = t.World.CreateJoint(physics.DistanceDef{A: r.Hook, B: body, AnchorB: hand, Limit: true, Upper: ropeLength})
	a.Grip, gripErr = t.World.CreateJoint(physics.RevoluteDef{A: r.Ring, B: body, AnchorB: hand})
	t.err = errors.Join(t.err, tetherErr, gripErr)
}

func (t *turn) isHeld(r Rope) bool {
	for _, a := range t.Archers.Items() {
		if !a.Hanging() {
			continue
		}
		if ring, _ := t.World.Joint(a.Grip).Bodies(); ring == r.Ring {
			return true
		}
	}
	return false
}

// swing steers an archer who hangs. Jumping or holding down lets go.
func (t *turn) swing(a *Archer, in Input) {
	c := t.World.Character(a.Character)
	v := c.Velocity().AddScaled(geom.Vec{X: swingPush}, float32(in.X))
	if a.JumpBuffer > 0 {
		v.Y = max(v.Y, 0) + ropeJump
	}
	if a.JumpBuffer > 0 || in.Y < 0 {
		t.letGo(a)
	}
	c.SetVelocity(v)
}

func (t *turn) letGo(a *Archer) {
	if !a.Hanging() {
		return
	}
	t.World.Joint(a.Tether).Destroy()
	t.World.Joint(a.Grip).Destroy()
	a.Tether = physics.JointID{}
	a.Grip = physics.JointID{}
	a.JumpBuffer = 0
	a.NoGrab = regrabFrames
}
