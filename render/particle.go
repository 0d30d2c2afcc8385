package render

import (
	"image/color"

	"github.com/retrace/retrace/physics"
)

// stuff is how a kind of liquid looks: at its surface, and far below that.
type stuff struct{ shallow, deep color.NRGBA }

var (
	water = stuff{color.NRGBA{76, 170, 240, 235}, color.NRGBA{28, 84, 176, 235}}
	foam  = color.NRGBA{236, 248, 255, 255}
	sand  = stuff{color.NRGBA{238, 214, 166, 255}, color.NRGBA{168, 132, 88, 255}}
)

func stuffOf(kind physics.ParticleKind) stuff {
	switch {
	case kind&physics.PowderParticle != 0:
		return sand
	case kind&physics.ElasticParticle != 0:
		return stuff{color.NRGBA{140, 228, 120, 240}, color.NRGBA{44, 150, 92, 240}}
	case kind&physics.SpringParticle != 0:
		return stuff{color.NRGBA{255, 128, 168, 245}, color.NRGBA{190, 58, 122, 245}}
	case kind&physics.ViscousParticle != 0:
		return stuff{color.NRGBA{255, 196, 64, 245}, color.NRGBA{196, 112, 16, 245}}
	case kind&physics.TensileParticle != 0:
		return stuff{color.NRGBA{96, 222, 214, 240}, color.NRGBA{30, 138, 156, 240}}
	}
	return water
}

// liquid is the drops of one stuff. Each costs a pass over the screen, so those past the
// last are drawn one by one.
type liquid struct {
	stuff stuff
	drops []drop
}

const maxLiquids = 16

// liquidOf returns the liquid of a stuff, or an empty one for it, or nil.
func (l *List) liquidOf(s stuff) *liquid {
	for i := range l.liquids {
		if it := &l.liquids[i]; it.stuff == s || len(it.drops) == 0 {
			it.stuff = s
			return it
		}
	}
	return nil
}

// particles draws powder as grains, and joins the others of each color into a liquid.
func (p *painter) particles() {
	const frothy = 9 // m/s at which water is at its whitest
	l, radius := p.list, p.world.ParticleRadius()*float32(p.camera.Zoom)
	near := p.seen.Grow(float64(3 * p.world.ParticleRadius()))
	for id := range p.world.Particles() {
		particle, place := p.world.Particle(id), p.style.Blend.Particle(p.world, id)
		if !near.ContainsPoint(place) {
			continue
		}
		d, kind := drop{at: p.camera.ToScreen(place)}, particle.Kind()
		s := stuffOf(kind)
		if p.style.Tint != nil {
			if tint, ok := p.style.Tint(particle.UserData()); ok {
				s = stuff{tint, Mix(tint, withAlpha(Background, tint.A), 0.4)}
			}
		}
		if v := particle.Velocity(); kind == physics.WaterParticle {
			d.froth = min(v.Dot(v)/(frothy*frothy), 1)
		}
		switch liquid := l.liquidOf(s); {
		case p.style.Ghost:
			l.disc(d.at, min(max(radius/2, 1), 2*p.style.Scale), Ghost)
		case s.shallow.A == 0:
		case kind&physics.PowderParticle != 0 || liquid == nil:
			l.disc(d.at, max(1.2*radius, 1), Mix(s.shallow, s.deep, float32(uint32(id.Index())*0x9e3779b1>>24)/255))
		default:
			liquid.drops = append(liquid.drops, d)
		}
	}
	for i := range l.liquids {
		if it := &l.liquids[i]; len(it.drops) > 0 {
			l.field.gather(it.drops, radius, p.style.Scale, p.camera.View)
			l.field.paint(l, it.stuff, p.style.Scale)
			it.drops = it.drops[:0]
		}
	}
}

func (l *List) disc(at Point, radius float32, c color.NRGBA) {
	if !l.speck([]Point{at}, radius+0.25, 6, c) {
		l.Shape([]Point{at}, radius, Paint{Fill: c})
	}
}
