package collide

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
)

// SubmergedArea returns the area and the centroid of the part of the hull that lies in a
// box, once the hull is turned about its body's center of mass. Both are exact, for
// round shapes too.
//
// Pressing the outline flat against the box wherever it leaves it gives an outline of
// just that part. Arcs are cut where they cross the box's lines, and taken as chords.
// The caps between the chords and those arcs that are inside are then added.
func (h *Convex) SubmergedArea(rotation geom.Rot, lo, hi geom.Vec) (area float32, centroid geom.Vec) {
	origin := rotation.Apply(h.Centroid)
	o := pressed{lo: lo.Sub(origin), hi: hi.Sub(origin)}
	for i, p := range h.Points[:h.Count] {
		corner := rotation.Apply(p.Sub(h.Centroid))
		switch {
		case h.Radius == 0:
			o.lineTo(corner)
		case h.Count == 1:
			o.arc(corner, h.Radius, geom.Vec{X: 1}, geom.Vec{X: -1})
			o.arc(corner, h.Radius, geom.Vec{X: -1}, geom.Vec{X: 1})
		default:
			o.arc(corner, h.Radius, rotation.Apply(h.Normals[(i+int(h.Count)-1)%int(h.Count)]), rotation.Apply(h.Normals[i]))
		}
	}
	o.lineTo(o.first)
	if o.area < 1e-12 {
		return 0, geom.Vec{}
	}
	return o.area, origin.Add(o.press(geom.Vec{X: o.moment.X / o.area, Y: o.moment.Y / o.area}))
}

// pressed sums the area and the first moment of an outline that is pressed into a box.
type pressed struct {
	lo, hi      geom.Vec
	begun       bool
	first, last geom.Vec
	area        float32
	moment      geom.Vec
}

func (o *pressed) press(p geom.Vec) geom.Vec {
	return geom.Vec{X: geom.Clamp(p.X, o.lo.X, o.hi.X), Y: geom.Clamp(p.Y, o.lo.Y, o.hi.Y)}
}

func (o *pressed) lineTo(to geom.Vec) {
	from := o.last
	o.last = to
	if !o.begun {
		o.first, o.begun = to, true
		return
	}
	crossing := func(a, b, line float32) float32 {
		if a < line == (b < line) {
			return 1
		}
		return (line - a) / (b - a)
	}
	cuts := [...]float32{
		crossing(from.X, to.X, o.lo.X), crossing(from.X, to.X, o.hi.X),
		crossing(from.Y, to.Y, o.lo.Y), crossing(from.Y, to.Y, o.hi.Y), 1,
	}
	slices.Sort(cuts[:])
	a := o.press(from)
	for _, t := range cuts {
		b := o.press(to)
		if t < 1 {
			b = o.press(from.Lerp(to, t))
		}
		triangle := float32(0.5 * a.Cross(b))
		o.area, o.moment, a = o.area+triangle, o.moment.AddScaled(a.Add(b), triangle/3), b
		if t >= 1 {
			return
		}
	}
}

// arc goes counter-clockwise about a center, by at most half a turn, between two
// unit directions.
func (o *pressed) arc(center geom.Vec, radius float32, from, to geom.Vec) {
	var buf [9]geom.Vec
	stops := buf[:0]
	for i, offset := range [...]float32{o.lo.X - center.X, o.hi.X - center.X, o.lo.Y - center.Y, o.hi.Y - center.Y} {
		if geom.Abs(offset) >= radius {
			continue
		}
		cos := offset / radius
		sin := geom.Sqrt(max(1-float32(cos*cos), 0))
		for _, d := range [...]geom.Vec{{X: cos, Y: sin}, {X: cos, Y: -sin}} {
			if i >= 2 {
				d.X, d.Y = d.Y, d.X
			}
			if from.Cross(d) > 0 && d.Cross(to) > 0 {
				// An insertion sort, by the sense of the turn.
				at := len(stops)
				for stops = append(stops, d); at > 0 && stops[at-1].Cross(d) < 0; at-- {
					stops[at], stops[at-1] = stops[at-1], d
				}
			}
		}
	}
	o.lineTo(center.AddScaled(from, radius))
	for _, next := range append(stops, to) {
		o.lineTo(center.AddScaled(next, radius))
		o.cap(center, radius, from, next)
		from = next
	}
}

// cap adds what lies between a chord and its arc, if that is in the box.
func (o *pressed) cap(center geom.Vec, radius float32, from, to geom.Vec) {
	chord, sin := to.Sub(from), geom.Abs(from.Cross(to))
	outward, length := chord.Right().Unit(), float32(chord.Len()*radius)
	// A point well within the cap, as the arc itself may touch a line.
	if within := center.AddScaled(outward.Lerp(from.Lerp(to, 0.5), 0.5), radius); o.press(within) == within {
		area := float32(0.5 * radius * radius * (geom.Atan2(sin, from.Dot(to)) - sin))
		o.area, o.moment = o.area+area, o.moment.AddScaled(center, area).AddScaled(outward, length*length*length/12)
	}
}
