package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
)

// liquidColors is the colors of a kind of particle: at its surface, and far below that.
type liquidColors struct{ shallow, deep color.NRGBA }

var (
	water = liquidColors{color.NRGBA{76, 170, 240, 235}, color.NRGBA{28, 84, 176, 235}}
	foam  = color.NRGBA{236, 248, 255, 255}
	sand  = liquidColors{color.NRGBA{238, 214, 166, 255}, color.NRGBA{168, 132, 88, 255}}
)

func colorsOf(kind physics.ParticleKind) liquidColors {
	switch {
	case kind&physics.PowderParticle != 0:
		return sand
	case kind&physics.ElasticParticle != 0:
		return liquidColors{color.NRGBA{140, 228, 120, 240}, color.NRGBA{44, 150, 92, 240}}
	case kind&physics.SpringParticle != 0:
		return liquidColors{color.NRGBA{255, 128, 168, 245}, color.NRGBA{190, 58, 122, 245}}
	case kind&physics.ViscousParticle != 0:
		return liquidColors{color.NRGBA{255, 196, 64, 245}, color.NRGBA{196, 112, 16, 245}}
	case kind&physics.TensileParticle != 0:
		return liquidColors{color.NRGBA{96, 222, 214, 240}, color.NRGBA{30, 138, 156, 240}}
	}
	return water
}

// liquid is the drops that have the same colors.
type liquid struct {
	colors liquidColors
	drops  []drop
}

// maxLiquids bounds the passes over the screen, of which each liquid costs one. Particles of
// any further colors are drawn one by one.
const maxLiquids = 16

// liquidOf returns the liquid of some colors, or an empty one for them. It returns nil if
// all are taken.
func (l *List) liquidOf(s liquidColors) *liquid {
	for i := range l.liquids {
		if candidate := &l.liquids[i]; candidate.colors == s || len(candidate.drops) == 0 {
			candidate.colors = s
			return candidate
		}
	}
	return nil
}

// particles draws powder as grains, and joins the others of each color into a liquid.
func (p *painter) particles() {
	const frothy = 9 // m/s at which water is at its whitest
	l := p.list
	radius := p.world.ParticleRadius() * float32(p.camera.Zoom)
	near := p.seen.Grow(float64(3 * p.world.ParticleRadius()))
	for id := range p.world.Particles() {
		particle := p.world.Particle(id)
		place := p.style.Blend.Particle(p.world, id)
		if !near.ContainsPoint(place) {
			continue
		}
		d := drop{at: p.camera.ToScreen(place)}
		kind := particle.Kind()
		s := colorsOf(kind)
		if p.style.Tint != nil {
			if tint, ok := p.style.Tint(particle.UserData()); ok {
				s = liquidColors{tint, Mix(tint, withAlpha(Background, tint.A), 0.4)}
			}
		}
		if v := particle.Velocity(); kind == physics.WaterParticle {
			d.froth = min(v.Dot(v)/(frothy*frothy), 1)
		}
		switch liquid := l.liquidOf(s); {
		case p.style.Ghost:
			l.disc(d.at, min(max(radius/2, 1), 2*p.style.Scale), Ghost)
		case s.shallow.A == 0: // The tint hides the particle.
		case kind&physics.PowderParticle != 0 || liquid == nil:
			l.disc(d.at, max(1.2*radius, 1), Mix(s.shallow, s.deep, grainShade(id)))
		default:
			liquid.drops = append(liquid.drops, d)
		}
	}
	for i := range l.liquids {
		if liquid := &l.liquids[i]; len(liquid.drops) > 0 {
			l.grid.gather(liquid.drops, radius, p.style.Scale, p.camera.View)
			l.grid.paint(l, liquid.colors, p.style.Scale)
			liquid.drops = liquid.drops[:0]
		}
	}
}

// grainShade hashes a particle's index to a number from 0 to 1, so that each grain keeps a
// shade of its own.
func grainShade(id physics.ParticleID) float32 {
	return float32(uint32(id.Index())*0x9e3779b1>>24) / 255
}

func (l *List) disc(at Point, radius float32, c color.NRGBA) {
	if !l.speck([]Point{at}, radius+0.25, 6, c) {
		l.Shape([]Point{at}, radius, Paint{Fill: c})
	}
}
