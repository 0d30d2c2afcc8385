package main

import (
	"image/color"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// figure bends the points of an archer, which are given for one who stands straight with a height of 1.
type figure struct {
	feet       geom.Pos
	wide, tall float32 // what x and y are multiplied by
	lean       float32 // how far the head is ahead of the feet
}

func (f figure) at(x, y float32) geom.Pos { return offset(f.feet, x*f.wide+y*f.lean, y*f.tall) }

func (v *view) drawArcher(player int) {
	a := v.state.Archers.At(player)
	c := v.world.Character(a.Character)
	if !c.Enabled() {
		return
	}
	velocity := c.Velocity().Add(c.Knockback())
	stretch := min(geom.Abs(velocity.Y)/110, 0.16) - v.sparks.squash[player] + 0.02*v.wave(0.8, float32(player))
	f := figure{feet: v.place(c.Body()), wide: 1 - stretch, tall: c.Height() * (1 + stretch), lean: geom.Clamp(velocity.X/45, -0.25, 0.25)}
	if rules.Crouching(c) {
		f.wide *= 1.15
	}
	skin := teams[player].color
	if a.Unhurt%8 >= 4 {
		skin = white
	}
	shade := render.Mix(skin, ink, 0.4)
	facing := float32(a.Facing)

	v.glow(faded(skin, 0.22), 1.5, f.at(0, 0.5))
	if a.Hanging() {
		v.shape(shade, 0.07, f.at(0, 0.8), offset(f.feet, 0, rules.HandHeight))
	}
	for _, side := range [2]float32{-1, 1} {
		var stride float32
		if c.Grounded() && a.Held.X != 0 {
			stride = side * v.wave(4, 0)
		}
		v.shape(shade, 0.12, offset(f.at(0.2*side, 0), 0.16*stride, 0.12+0.08*max(stride, 0)))
	}
	const rounding = 0.26 // m
	low := (rounding + 0.08) / f.tall
	high := max(1-rounding/f.tall, low+0.01)
	side := float32(rules.HalfWidth - rounding + 0.02)
	v.shape(shade, 0.03, f.at(0.22, high+0.12), f.at(-0.22, high+0.12), offset(f.at(-0.4*facing, 1), -f.lean, 0.2)) // the hood's tip
	v.paint(render.Paint{Fill: skin, Edge: shade, Width: v.pixels(0.05)}, rounding,
		f.at(-side, low), f.at(side, low), f.at(side, high), f.at(-side, high))

	aim := rules.Aim(a.Facing, a.Held, c.Grounded())
	v.drawFace(f.at(0.08*facing, 0.66), aim, v.wave(0.3, 2*float32(player)) > 0.99)
	v.drawBow(f.at(0, 0.42), aim, a)
	if a.HasShield {
		v.paint(render.Paint{Fill: faded(frost, 0.16), Edge: faded(frost, 0.8), Width: v.pixels(0.05)}, 0.88+0.03*v.wave(2, 0), f.at(0, 0.5))
	}
	for i := range a.Arrows {
		pip := offset(f.feet, 0.17*(float32(i)-float32(a.Arrows-1)/2), c.Height()+0.42)
		v.shape(white, 0.01, offset(pip, -0.055, 0), offset(pip, 0.055, 0), offset(pip, 0, 0.19))
	}
}

func (v *view) drawFace(at geom.Pos, gaze geom.Vec, blinking bool) {
	for _, x := range [2]float32{-0.16, 0.16} {
		eye := offset(at, x, 0)
		if blinking {
			v.shape(ink, 0.025, offset(eye, -0.08, 0), offset(eye, 0.08, 0))
			continue
		}
		v.shape(white, 0.135, offset(eye, 0, -0.02), offset(eye, 0, 0.02))
		v.shape(ink, 0.075, eye.Add(gaze.Scale(0.055)))
	}
	v.shape(ink, 0.022, offset(at, -0.05, -0.24), offset(at, 0.06, -0.24))
}

func (v *view) drawBow(hand geom.Pos, aim geom.Vec, a *rules.Archer) {
	along := func(ahead, aside float32) geom.Pos { return hand.Add(aim.Scale(ahead).AddScaled(aim.Left(), aside)) }
	v.shape(faded(white, 0.7), 0.012, along(0.46, -0.36), along(0.46, 0.36))
	for _, side := range [2]float32{-1, 1} {
		v.shape(wood, 0.04, along(0.46, 0.36*side), along(0.62, 0.16*side))
		v.shape(wood, 0.045, along(0.62, 0.16*side), along(0.65, 0))
	}
	if a.HasBomb {
		v.drawBomb(along(0.72, 0), 0.15)
	}
}

func (v *view) drawArrows() {
	for _, arrow := range v.state.Arrows.Items() {
		tip := v.place(arrow.Body)
		c := teamColor(int(arrow.Shooter))
		trail := min(0.3*float32(arrow.Age), 2.6)
		edge := arrow.Heading.Left().Scale(0.09)
		v.shape(faded(c, 0.35), 0, tip.Add(edge), tip.Add(edge.Neg()), tip.Add(arrow.Heading.Scale(-trail)))
		v.drawArrow(tip, arrow.Heading, c)
		if arrow.Bomb {
			v.drawBomb(tip, 0.2)
		}
	}
}

func (v *view) drawArrow(tip geom.Pos, heading geom.Vec, feathers color.NRGBA) {
	along := func(back, aside float32) geom.Pos {
		return tip.Add(heading.Scale(-back).AddScaled(heading.Left(), aside))
	}
	v.shape(moon, 0.03, along(0, 0), along(0.7, 0))
	v.shape(white, 0, along(-0.14, 0), along(0.1, 0.1), along(0.1, -0.1))
	v.shape(feathers, 0.01, along(0.45, 0), along(0.78, 0.12), along(0.78, -0.12))
}

func (v *view) drawBomb(at geom.Pos, radius float32) {
	fuse := offset(at, 0.7*radius, 1.1*radius)
	v.glow(faded(flame, 0.8), 2*radius, fuse)
	v.paint(render.Paint{Fill: ink, Edge: alarm, Width: v.pixels(0.04)}, radius, at)
	v.shape(moon, radius*(0.3+0.1*v.wave(8, 0)), fuse)
}

func (v *view) drawPickups() {
	for _, p := range v.state.Pickups.Items() {
		pose := v.blend.Pose(v.world, p.Body)
		if p.Kind == rules.SpentArrow {
			v.drawArrow(pose.ToWorld(geom.Vec{X: 0.1}), pose.ToWorld(geom.Vec{X: 1}).Sub(pose.Position), flame)
			continue
		}
		at := offset(pose.Position, 0, 0.07*v.wave(0.7, float32(pose.Position.X)))
		v.glow(faded(moon, 0.45), 1, at)
		v.paint(render.Paint{Fill: faded(ink, 0.55), Edge: moon, Width: v.pixels(0.04)}, 0.44, at)
		switch p.Kind {
		case rules.Quiver:
			for _, x := range [3]float32{-0.19, 0, 0.19} {
				v.shape(moon, 0.025, offset(at, x, -0.22), offset(at, x, 0.1))
				v.shape(flame, 0, offset(at, x-0.09, 0.07), offset(at, x+0.09, 0.07), offset(at, x, 0.28))
			}
		case rules.Shield:
			v.shape(frost, 0.03, offset(at, -0.19, 0.2), offset(at, 0.19, 0.2), offset(at, 0.17, -0.08), offset(at, 0, -0.25), offset(at, -0.17, -0.08))
		case rules.Bomb:
			v.drawBomb(offset(at, 0, -0.03), 0.22)
		}
	}
}

// teamColor returns a player's color, or white for nobody.
func teamColor(player int) color.NRGBA {
	if player == rules.Nobody {
		return white
	}
	return teams[player].color
}
