package rules

import (
	"errors"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// An archer's size, in meters.
const (
	HalfWidth    = 0.42
	Height       = 1.2
	CrouchHeight = 0.65
	reachRadius  = 0.75
)

// Speeds, in m/s.
const (
	runSpeed      = 8
	crawlSpeed    = 3.5
	jumpSpeed     = 17
	wallJumpSpeed = 15
	wallKick      = 13 // away from the wall, as knockback, so that steering does not cancel it
	slideSpeed    = 4  // down a wall
	maxFallSpeed  = 22
)

const (
	groundGrip   = 150 // m/s² on ground with a friction of 1
	airGrip      = 50  // m/s²
	coyoteFrames = 6
	bufferFrames = 6
	archerMass   = 1 // kg, so that an impulse is also a speed
)

func (t *turn) addArcher() {
	id, err := t.World.CreateCharacter(physics.CharacterDef{
		Height: Height, Radius: HalfWidth, Box: true, Solid: true, Pushable: true, Disabled: true,
		Mass:             physics.Some(archerMass),
		KnockbackDamping: physics.Some(5),
		Filter:           physics.Filter{Category: archerShape},
	})
	if err != nil {
		t.err = errors.Join(t.err, err)
		return
	}
	reach := geom.Circle{Center: geom.Vec{Y: Height / 2}, Radius: reachRadius}
	sensor := physics.ShapeDef{Sensor: true, Filter: physics.Filter{Category: reachShape, Mask: itemShape}}
	_, err = t.World.CreateShape(t.World.Character(id).Body(), reach, sensor)
	t.err = errors.Join(t.err, err)
	t.Archers.Append(Archer{Character: id})
}

// Middle returns the center of an archer's box.
func Middle(c physics.Character) geom.Pos {
	return c.Position().Add(geom.Vec{Y: c.Height()}.Scale(0.5))
}

// control turns a player's input into what the archer does in this step.
func (t *turn) control(player int, in Input) {
	a := t.Archers.At(player)
	c := t.World.Character(a.Character)
	if !c.Enabled() {
		return
	}
	if t.Phase == Ready {
		in = Input{}
	}
	in.X = max(-1, min(in.X, 1)) // Another machine may have sent any value.
	in.Y = max(-1, min(in.Y, 1))

	a.countDown()
	if in.X != 0 {
		a.Facing = in.X
	}
	if in.Jump && !a.Held.Jump {
		a.JumpBuffer = bufferFrames
	}
	if c.Grounded() {
		a.Coyote = coyoteFrames
	}

	crouch(c, in.Y < 0 && c.Grounded())
	if a.Hanging() {
		t.swing(a, in)
	} else {
		c.SetVelocity(geom.Vec{X: t.run(c, in), Y: fall(c, a.Held, in)})
		t.jump(player, in)
	}
	if in.Shoot && !a.Held.Shoot {
		t.shoot(player, in)
	}
	a.Held = in
}

func (a *Archer) countDown() {
	for _, timer := range [...]*uint8{&a.Coyote, &a.JumpBuffer, &a.Reload, &a.Unhurt, &a.NoGrab} {
		if *timer > 0 {
			*timer--
		}
	}
}

// Crouching reports whether an archer is low, by choice or for want of room.
func Crouching(c physics.Character) bool { return c.Height() < Height }

func crouch(c physics.Character, wanted bool) {
	switch {
	case wanted && !Crouching(c):
		c.SetHeight(CrouchHeight)
	case !wanted && Crouching(c):
		c.SetHeight(Height) // Under something low this changes nothing, and the next frame tries again.
	}
}

// run returns an archer's next speed along x. The ground's friction decides how fast that changes.
func (t *turn) run(c physics.Character, in Input) float32 {
	var top, grip float32 = runSpeed, airGrip
	if Crouching(c) {
		top = crawlSpeed
	}
	if ground, _ := c.Ground(); c.Grounded() {
		grip = groundGrip * t.World.Shape(ground).Friction()
	}
	// Without float32(), some processors would fuse a product with the sum that follows, and round differently.
	wanted := float32(top * float32(in.X))
	most := float32(grip * Dt)
	now := c.Velocity().X
	return now + geom.Clamp(wanted-now, -most, most)
}

// fall returns an archer's next speed along y, before gravity.
func fall(c physics.Character, before, in Input) float32 {
	speed := c.Velocity().Y
	if speed > 0 && before.Jump && !in.Jump {
		return speed / 2 // A short press makes a low jump.
	}
	if wall, ok := c.Touching(physics.WallSide); ok && wall.Normal.X*float32(in.X) < 0 {
		return max(speed, -slideSpeed)
	}
	return max(speed, -maxFallSpeed)
}

// jump spends a waiting press on a drop through a ledge, a jump or a wall jump.
func (t *turn) jump(player int, in Input) {
	a := t.Archers.At(player)
	if a.JumpBuffer == 0 {
		return
	}
	c := t.World.Character(a.Character)
	ground, _ := c.Ground()
	wall, onWall := c.Touching(physics.WallSide)
	switch {
	case in.Y < 0 && c.Grounded() && t.World.Shape(ground).OneWay():
		c.DropThrough()
	case a.Coyote > 0:
		c.SetVelocity(geom.Vec{X: c.Velocity().X, Y: jumpSpeed})
		t.emit(Jumped, player, c.Position(), geom.Vec{Y: 1})
	case onWall:
		c.SetVelocity(geom.Vec{Y: wallJumpSpeed})
		c.ApplyImpulse(wall.Normal.Scale(wallKick * archerMass))
		t.emit(Jumped, player, wall.Point, wall.Normal)
	default:
		return
	}
	a.JumpBuffer = 0
	a.Coyote = 0
}
