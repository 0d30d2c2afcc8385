package render

import (
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// volume draws water over what is in it. One with no density is air, and has only an
// outline. Arrows show a flow.
func (p *painter) volume(v physics.Volume) {
	box := v.Bounds()
	surface := v.Surface()
	if p.world.Up().Y > 0 {
		box.Max.Y = min(box.Max.Y, surface)
	} else {
		box.Min.Y = max(box.Min.Y, surface)
	}
	near := p.seen.Grow(float64(8*p.style.Scale) / p.camera.Zoom)
	if box.Max.Y <= box.Min.Y || !box.Overlaps(near) {
		return
	}
	from := p.camera.ToScreen(geom.Pos{X: max(box.Min.X, near.Min.X), Y: max(box.Min.Y, near.Min.Y)})
	to := p.camera.ToScreen(geom.Pos{X: min(box.Max.X, near.Max.X), Y: min(box.Max.Y, near.Max.Y)})
	from.Y, to.Y = min(from.Y, to.Y), max(from.Y, to.Y)
	switch corners := []Point{from, {to.X, from.Y}, to, {from.X, to.Y}}; {
	case p.style.Ghost:
		p.list.Shape(corners, 0, Paint{Edge: withAlpha(Ghost, 140), Width: p.style.Scale})
		return
	case v.Density() == 0:
		p.list.Shape(corners, 0, Paint{Fill: withAlpha(foam, 8), Edge: withAlpha(foam, 50), Width: p.style.Scale})
	default:
		p.waterBody(from, to)
	}
	p.flowArrows(from, to, p.camera.direction(v.Flow()))
}

// waterBody fills a box on the screen, under ripples that are too low to be taken for its level.
func (p *painter) waterBody(from, to Point) {
	l := p.list
	step := float64(p.world.StepCount() % (1 << 20))
	if p.style.Blend.From != nil {
		step += float64(p.style.Blend.Alpha) - 1
	}
	height := min(0.025*float32(p.camera.Zoom), 2*p.style.Scale, (to.Y-from.Y)/4)
	crest := func(x float32) Point {
		meters := p.camera.ToWorld(Point{X: x}).X
		return Point{x, from.Y + height*float32(math.Sin(2.9*meters+step/19)+0.5*math.Sin(5.3*meters-step/13))}
	}
	shallow := withAlpha(water.shallow, 125)
	deep := withAlpha(water.deep, 150)
	for x := from.X; x < to.X; x += 6 * p.style.Scale {
		a, b := crest(x), crest(min(x+6*p.style.Scale, to.X))
		l.Vertices = append(l.Vertices, Vertex{a, shallow}, Vertex{b, shallow}, Vertex{Point{b.X, to.Y}, deep},
			Vertex{Point{a.X, to.Y}, deep})
		l.fan(len(l.Vertices)-4, 4)
		l.Line(a.add(geom.Vec{X: -0.3}), b.add(geom.Vec{X: 0.3}), 1.5*p.style.Scale, withAlpha(Mix(water.shallow, foam, 0.6), 255))
	}
}

// flowArrows spreads arrows over a box on the screen, longer for a faster flow.
func (p *painter) flowArrows(from, to Point, flow geom.Vec) {
	gap := 64 * p.style.Scale
	speed := flow.Len()
	if speed < 0.05 {
		return
	}
	way := flow.Unit().Scale(p.style.Scale)
	ink := withAlpha(foam, 70)
	shaft := way.Scale(min(3+6*speed, 18))
	for row, y := 0, to.Y-gap/3; y > from.Y+gap/6; row, y = row+1, y-gap/2 {
		for x := from.X + gap/2*float32(1+row%2); x < to.X-gap/3; x += gap {
			tip := Point{x, y}.add(shaft)
			p.list.Line(Point{x, y}.add(shaft.Neg()), tip, p.style.Scale, ink)
			p.list.Line(tip, tip.add(way.Left().Sub(way).Scale(3)), p.style.Scale, ink)
			p.list.Line(tip, tip.add(way.Right().Sub(way).Scale(3)), p.style.Scale, ink)
		}
	}
}
