package render

import "github.com/retrace/retrace/physics/geom"

// This file marks the surfaces that behave specially: one-way shapes, chains and conveyors.
// The marks are laid out on the screen, where up is −y and sizes are pixels.

// oneWay draws a shape faintly, but for the sides that can be stood on. Those get a
// fringe below, so that it does not take color to tell them from a solid's.
func (p *painter) oneWay(points []Point, radius float32, paint Paint) {
	faint := paint
	faint.Fill.A, faint.Edge.A = paint.Fill.A/3, paint.Edge.A/3
	p.list.Shape(points, radius, faint)
	fringe := min(6*p.style.Scale, 0.25*float32(p.camera.Zoom))
	p.eachSide(points, radius, func(a, b Point, out geom.Vec) {
		if out.Y > -0.5 {
			return
		}
		p.list.Line(a, b, 2*p.style.Scale, paint.Edge)
		p.along(a, b, 1.5*fringe, func(at Point) {
			p.list.Line(at, at.add(geom.Vec{Y: fringe}), p.style.Scale, withAlpha(paint.Edge, paint.Edge.A/2))
		})
	})
}

// chainSegment draws a segment of a chain with a band behind it, on the side that stops nothing.
func (p *painter) chainSegment(a, b Point, paint Paint) {
	depth := min(8*p.style.Scale, 0.4*float32(p.camera.Zoom))
	back := b.sub(a).Unit().Left().Scale(depth / 2)
	if p.camera.YDown {
		back = back.Neg()
	}
	p.list.Line(a.add(back), b.add(back), depth, paint.Fill)
	p.list.Line(a, b, 1.5*p.style.Scale, paint.Edge)
}

// conveyor puts arrows along a shape's sides, the way that its surface runs. A speed
// above 0 is clockwise on the screen.
func (p *painter) conveyor(points []Point, radius, speed float32, inChain bool) {
	size := min(3.5*p.style.Scale, 0.15*float32(p.camera.Zoom))
	arrow := func(at Point, out geom.Vec) {
		ahead := out.Left().Scale(size)
		if speed < 0 {
			ahead = ahead.Neg()
		}
		tip := at.add(out.Scale(-size - 2*p.style.Scale)).add(ahead.Scale(0.5))
		p.list.Line(tip, tip.add(ahead.Left().Sub(ahead)), 1.5*p.style.Scale, Conveyor)
		p.list.Line(tip, tip.add(ahead.Right().Sub(ahead)), 1.5*p.style.Scale, Conveyor)
	}
	if len(points) == 1 && radius > 3*size {
		out := geom.Vec{X: 1}
		for range 4 {
			arrow(points[0].add(out.Scale(radius)), out)
			out = out.Left()
		}
	}
	p.eachSide(points, radius, func(a, b Point, out geom.Vec) {
		// The arrows of a thin shape's two sides would cover each other, so it has them on one.
		thin := inChain || 2*radius+breadth(points, a, out) < 5*size+4*p.style.Scale
		facesUpOrRight := out.Y < 0 || out == geom.Vec{X: 1}
		if !thin || facesUpOrRight {
			p.along(a, b, 6*size, func(at Point) { arrow(at, out) })
		}
	})
}

// breadth returns how far some points reach behind a line.
func breadth(points []Point, on Point, out geom.Vec) (most float32) {
	for _, q := range points {
		most = max(most, on.sub(q).Dot(out))
	}
	return most
}

// eachSide visits the straight sides of a shape's surface, with their outward normals.
func (p *painter) eachSide(points []Point, radius float32, visit func(a, b Point, out geom.Vec)) {
	for i, a := range points {
		b := points[(i+1)%len(points)]
		out := b.sub(a).Unit().Left()
		if p.camera.YDown {
			out = out.Neg()
		}
		if out != (geom.Vec{}) {
			visit(a.add(out.Scale(radius)), b.add(out.Scale(radius)), out)
		}
	}
}

// along visits points about a gap apart between a and b, as far as they are near the
// view. A gap too small to see has none.
func (p *painter) along(a, b Point, gap float32, visit func(Point)) {
	const most = 1 << 24 // A float32 cannot count beyond this.
	if gap < 3 {
		return
	}
	view := p.camera.View
	way := b.sub(a).Unit()
	length := a.distance(b)
	x, y := p.camera.viewCenter()
	nearest := Point{float32(x), float32(y)}.sub(a).Dot(way)
	reach := float32(view.Dx()+view.Dy()) / 2
	count := float32(int(min(length/gap+0.5, most)))
	if count == 0 {
		return
	}
	gap = length / count
	first := int(geom.Clamp((nearest-reach)/gap, 0, count))
	end := int(geom.Clamp((nearest+reach)/gap, 0, count))
	for i := first; i < end; i++ {
		visit(a.add(way.Scale((float32(i) + 0.5) * gap)))
	}
}
