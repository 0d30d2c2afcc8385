package main

import (
	"image/color"
	"math/rand/v2"
	"slices"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

// sparks shows the rules' effects. It changes nothing in the game, so it may use any random numbers.
type sparks struct {
	all    []spark
	squash [rules.MaxPlayers]float32 // the part of its height that a landing has taken from each archer
	shake  float32                   // m
	age    float32                   // s
}

// spark is a dot that flies and shrinks, or a ring that spreads.
type spark struct {
	source   effectID
	at       geom.Pos
	velocity geom.Vec
	color    color.NRGBA
	radius   float32 // m
	ring     bool
	life     float32 // from 1 down to 0
	decay    float32 // of life, in a second
}

// effectID is what a session knows an effect by.
type effectID struct {
	kind, frame int
	key         uint64
}

// follow acts on the news of an effect. It starts at once, though it may rest on a guess.
func (s *sparks) follow(e rollback.Effect) {
	if e.Stage == rollback.Fresh {
		s.start(e)
		return
	}
	for i := range s.all {
		p := &s.all[i]
		switch {
		case e.Stage == rollback.Moved && p.source == effectID{e.Kind, e.MovedFrom, e.Key}:
			p.source.frame = e.Frame
		case e.Stage == rollback.Cancelled && p.source == effectID{e.Kind, e.Frame, e.Key}:
			p.decay = 12
		}
	}
}

func (s *sparks) start(e rollback.Effect) {
	player := int(e.Key)
	switch e.Kind {
	case rules.Jumped:
		s.burst(e, 5, 2.5, 0.1, faded(moon, 0.6))
	case rules.Landed:
		s.burst(e, 7, 3.5, 0.1, faded(moon, 0.6))
		s.squash[player] = 0.32
	case rules.Shot:
		s.burst(e, 4, 5, 0.06, white)
	case rules.Stuck:
		e.Direction = e.Direction.Neg()
		s.burst(e, 6, 5, 0.06, flame)
	case rules.Collected:
		s.ripple(e, 1, moon)
	case rules.Shielded:
		s.ripple(e, 1.8, frost)
		s.burst(e, 16, 9, 0.1, frost)
	case rules.Died:
		s.ripple(e, 2.4, teamColor(player))
		s.burst(e, 36, 11, 0.2, teamColor(player))
		s.burst(e, 8, 13, 0.1, white)
		s.shake = 0.2
	case rules.Blasted:
		s.ripple(e, 1.5*rules.BlastRadius, moon)
		s.burst(e, 24, 9, 0.5, flame)
		s.burst(e, 14, 6, 0.4, moon)
		s.shake = 0.3
	case rules.Slammed:
		for _, x := range [2]float32{-rules.PressHalfWidth, rules.PressHalfWidth} {
			corner := e
			corner.Position = offset(e.Position, x, 0)
			corner.Direction = geom.Vec{X: x, Y: 1}.Unit()
			s.burst(corner, 10, 6, 0.16, faded(moon, 0.6))
		}
		s.shake = max(s.shake, 0.08)
	}
}

// burst throws dots every way, but mostly along the effect's direction.
func (s *sparks) burst(e rollback.Effect, count int, speed, radius float32, c color.NRGBA) {
	for range count {
		way := geom.RotOf(fullTurn*rand.Float32()).Apply(geom.Vec{X: rand.Float32()}).AddScaled(e.Direction, 0.45)
		s.all = append(s.all, spark{
			source: effectID{e.Kind, e.Frame, e.Key}, at: e.Position, velocity: way.Scale(speed),
			color: c, radius: radius * (0.5 + rand.Float32()/2), life: 1, decay: 1.2 + 1.5*rand.Float32(),
		})
	}
}

func (s *sparks) ripple(e rollback.Effect, radius float32, c color.NRGBA) {
	s.all = append(s.all, spark{source: effectID{e.Kind, e.Frame, e.Key}, at: e.Position, color: c, radius: radius, ring: true, life: 1, decay: 3})
}

// tick lets some seconds pass.
func (s *sparks) tick(dt float32) {
	s.age += dt
	s.shake *= 1 - 9*dt
	for player := range s.squash {
		s.squash[player] *= 1 - 11*dt
	}
	for i := range s.all {
		p := &s.all[i]
		p.life -= p.decay * dt
		if !p.ring {
			p.velocity = p.velocity.Scale(1-2.5*dt).AddScaled(geom.Vec{Y: -9}, dt)
			p.at = p.at.Add(p.velocity.Scale(dt))
		}
	}
	s.all = slices.DeleteFunc(s.all, func(p spark) bool { return p.life <= 0 })
}

func (s *sparks) shakeOffset() geom.Vec {
	if s.shake < 0.01 {
		return geom.Vec{}
	}
	return geom.Vec{X: geom.Sin(71 * s.age), Y: geom.Sin(93 * s.age)}.Scale(s.shake)
}

func (s *sparks) draw(p painter) {
	for _, k := range s.all {
		if k.ring {
			p.ring(faded(k.color, k.life), k.radius*(1-k.life*k.life), 0.03+0.15*k.life, k.at)
		} else {
			p.shape(k.color, k.radius*geom.Sqrt(k.life), k.at)
		}
	}
}
