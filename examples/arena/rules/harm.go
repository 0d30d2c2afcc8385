package rules

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Speeds, in m/s.
const (
	stompSpeed  = 4  // A gentler landing only stands on the other's head.
	bounceSpeed = 13 // after a stomp
	thudSpeed   = 8  // A harder landing raises dust.
	shieldKick  = 12
)

const unhurtFrames = 30 // after a shield breaks

// landArchers handles the archers who have come down on something. One who crouches cannot be
// stomped, and carries the other instead.
func (t *turn) landArchers() {
	for touch := range t.World.CharacterTouchBegins() {
		if touch.Side != physics.GroundSide {
			continue
		}
		player := t.playerOf(touch.Character)
		c := t.World.Character(touch.Character)
		below := t.playerOf(touch.Other)
		switch {
		case below != Nobody && touch.Speed > stompSpeed && !Crouching(t.World.Character(touch.Other)):
			c.SetVelocity(geom.Vec{X: c.Velocity().X, Y: bounceSpeed})
			t.hurt(Kill{Killer: player, Victim: below, Cause: ByStomp, Weapon: c.Body()}, geom.Vec{Y: -1})
		case touch.Speed > thudSpeed:
			t.emit(Landed, player, c.Position(), touch.Normal)
		}
	}
}

// crushArchers kills those whom the press has caught. No shield helps.
func (t *turn) crushArchers() {
	for crush := range t.World.CharacterCrushes() {
		t.kill(Kill{Killer: Nobody, Victim: t.playerOf(crush.Character), Cause: ByPress, Weapon: t.Level.Press}, crush.Normal)
	}
}

// hurt deals a blow along a unit vector. It kills, unless a shield takes it.
func (t *turn) hurt(k Kill, along geom.Vec) {
	a := t.Archers.At(k.Victim)
	c := t.World.Character(a.Character)
	switch {
	case !c.Enabled() || a.Unhurt > 0:
	case a.HasShield:
		a.HasShield = false
		a.Unhurt = unhurtFrames
		c.ApplyImpulse(along.Scale(shieldKick * archerMass))
		t.emit(Shielded, k.Victim, Middle(c), along)
	default:
		t.kill(k, along)
	}
}

// kill takes an archer out until the next round. Once the round is decided, nobody dies.
func (t *turn) kill(k Kill, along geom.Vec) {
	a := t.Archers.At(k.Victim)
	c := t.World.Character(a.Character)
	if !c.Enabled() || t.Phase != Fight {
		return
	}
	t.letGo(a)
	c.SetEnabled(false)
	k.Step = t.World.StepCount()
	t.Score.Kills = append(t.Score.Kills, k)
	t.emit(Died, k.Victim, Middle(c), along)
}
