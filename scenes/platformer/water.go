package platformer

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/listing"
)

// The pool is a volume, which floats the logs and crates. Its spray is particles.

const (
	swimSpeed  = 4   // m/s
	waterGrip  = 20  // m/s²
	floatDepth = 0.6 // m from the surface to a floating runner's feet
	tideRange  = 0.3 // m
	sprayDrops = 24  // in one splash
)

// pool is a volume whose surface rises and falls.
type pool struct {
	Volume physics.VolumeID
	Top    float64 // the highest surface
	Wet    bool    // the hero is in it
}

func (l *level) pool(at geom.Pos, e listing.Entry) {
	if l.hasRoom("pools", uint8(l.World.Counters().Volumes), 1) {
		id, err := l.World.CreateVolume(physics.VolumeDef{
			Bounds:     geom.Bounds{Min: calc.Offset(at, 0, -e.Numbers[3]), Max: calc.Offset(at, e.Numbers[2], 0)},
			Density:    physics.Some(2.2),
			LinearDrag: physics.Some(9),
		})
		l.Check(err)
		l.game.Pool = pool{Volume: id, Top: at.Y}
	}
}

// updatePool moves the tide, and splashes when the hero goes in or comes out.
func (g *game) updatePool(w *physics.World) {
	water := w.Volume(g.Pool.Volume)
	hero := w.Character(g.Hero.Character)
	water.SetSurface(g.Pool.Top - float64(tideRange/2*(1-geom.Cos(calc.Phase(g.Clock, 7)))))
	wet := water.Contains(calc.Offset(hero.Position(), 0, 0.2))
	speed := min(geom.Abs(hero.Velocity().Y), 10)
	splashes := wet != g.Pool.Wet && speed > 3
	fits := w.Counters().Particles+sprayDrops <= w.Capacity().Particles
	if splashes && fits {
		for i := range sprayDrops {
			side := float32(float32(i)/(sprayDrops-1)*2) - 1
			w.CreateParticle(physics.ParticleDef{ //nolint:errcheck // There is room.
				Position: calc.Offset(geom.Pos{X: hero.Position().X, Y: water.Surface()}, float32(0.9*side),
					float32(0.16*float32(i%2))),
				Velocity: geom.Vec{X: 0.35 * side, Y: g.Dice.Range(0.4, 0.9)}.Scale(speed), Lifetime: 2,
			})
		}
	}
	g.Pool.Wet = wet
	for id := range w.Particles() {
		if drop := w.Particle(id); drop.Velocity().Y < 0 && water.Contains(drop.Position()) {
			drop.Destroy()
		}
	}
}

// depthIn returns how far a character's feet are under water, or 0.
func depthIn(w *physics.World, c physics.Character) float32 {
	for id := range w.Volumes() {
		if water := w.Volume(id); water.Contains(c.Position()) {
			return float32(water.Surface() - c.Position().Y)
		}
	}
	return 0
}

// swim returns the upward speed of a runner in water: it bobs up, unless it dives.
func swim(w *physics.World, in kit.Input, speed, depth, dt float32) float32 {
	want := min(float32(5*(depth-floatDepth)), swimSpeed)
	if in.Held.Has(kit.Down) {
		want = -swimSpeed
	}
	// The step will add gravity, which the water should cancel. Half is taken off before the
	// easing, and half after.
	fall := float32(w.Gravity().Y * dt)
	speed -= float32(fall / 2)
	return speed + float32((want-speed)*min(float32(8*dt), 1)) - float32(fall/2)
}
