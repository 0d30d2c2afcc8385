package physics3d

import "github.com/retrace/retrace/physics/internal/dim3/sim"

// Shape returns the character's capsule or box.
func (c Character) Shape() ShapeID {
	if !c.Valid() {
		return ShapeID{}
	}
	return c.w.shapeAt(c.w.sim.Queries.SolidOf(c.row().Body))
}

// Box reports whether the character is a box, and not a capsule.
func (c Character) Box() bool { return c.row().Box }

// Radius returns half the character's width, in m.
func (c Character) Radius() float32 { return c.row().Radius }

// Height returns the character's height, in m.
func (c Character) Height() float32 { return c.row().Height }

// Fits reports whether [Character.SetHeight] would succeed.
func (c Character) Fits(height float32) bool { return c.w.sim.CharacterFits(c.id, height) }

// SetHeight changes the character's height in m, and keeps its feet where they are. If something that
// would stop the character is in the way, it changes nothing and returns false, which is no misuse.
// A capsule is at least twice as high as its radius.
func (c Character) SetHeight(height float32) (fits bool) {
	err := sim.SetCharacterHeight.Do(c.w.sim, sim.CharacterHeightArgs{OnCharacter: c.on(), Height: height})
	return err == nil && c.row().Height == height
}

// Enabled reports whether the character takes part in steps and queries.
func (c Character) Enabled() bool { return c.Valid() && c.w.Body(c.Body()).Enabled() }

// SetEnabled takes the character out of the world, with its sensors and joints, or puts it back.
// It keeps its position and velocity, and loses its ground and its knockback.
func (c Character) SetEnabled(enabled bool) {
	if c.existsFor("Character.SetEnabled") {
		c.w.Body(c.Body()).SetEnabled(enabled)
	}
}

// options returns the arguments of a call that would leave the character's options as they are.
func (c Character) options() sim.CharacterOptionsArgs {
	return sim.CharacterOptionsArgs{OnCharacter: c.on(), CharacterOptions: c.row().CharacterOptions}
}

// Solid reports whether the character blocks and carries other solid characters.
func (c Character) Solid() bool { return c.row().Solid }

// SetSolid says whether the character blocks and carries other solid characters.
func (c Character) SetSolid(solid bool) {
	args := c.options()
	args.Solid = solid
	_ = sim.SetSolid.Do(c.w.sim, args)
}

// Pushable reports whether explosions and dynamic bodies knock the character back.
func (c Character) Pushable() bool { return c.row().Pushable }

// SetPushable says whether explosions and dynamic bodies knock the character back.
func (c Character) SetPushable(pushable bool) {
	args := c.options()
	args.Pushable = pushable
	_ = sim.SetPushable.Do(c.w.sim, args)
}

// KnockbackDamping returns how fast the character's knockback fades, in 1/s.
func (c Character) KnockbackDamping() float32 { return c.row().KnockbackDamping }

// SetKnockbackDamping sets how fast the character's knockback fades, in 1/s.
func (c Character) SetKnockbackDamping(damping float32) {
	args := c.options()
	args.KnockbackDamping = damping
	_ = sim.SetKnockbackDamping.Do(c.w.sim, args)
}
