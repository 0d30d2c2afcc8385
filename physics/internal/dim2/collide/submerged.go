package collide

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
)

// This file computes the part of a shape that lies in an axis-aligned box of water, for buoyancy.
//
// Clamping every point of the shape's outline to the box flattens whatever sticks out against the box's
// sides, and what is flat encloses no area. So the clamped outline encloses just the submerged part, and
// the shoelace formula gives its area and centroid with no clipped polygon to store.
//
// Clamping bends a line only where that crosses one of the box's four lines, so each is cut there. Arcs
// are cut there too, and followed along their chords. The circular segment between each chord and its
// arc is then added, if it is inside the box.

// SubmergedArea returns the area and the centroid of the part of the shape that lies in a box, once the
// shape is rotated about its body's center of mass. The box and the centroid are measured from that
// center. Both results are exact for round shapes too.
func (c *Convex) SubmergedArea(rotation geom.Rot, lower, upper geom.Vec) (area float32, centroid geom.Vec) {
	// The sums are taken about the shape's own centroid, where they cancel least.
	origin := rotation.Apply(c.Centroid)
	outline := clampedOutline{lower: lower.Sub(origin), upper: upper.Sub(origin)}
	for i, p := range c.Points[:c.Count] {
		vertex := rotation.Apply(p.Sub(c.Centroid))
		switch {
		case c.Radius == 0:
			outline.lineTo(vertex)
		case c.Count == 1:
			outline.arc(vertex, c.Radius, geom.Vec{X: 1}, geom.Vec{X: -1})
			outline.arc(vertex, c.Radius, geom.Vec{X: -1}, geom.Vec{X: 1})
		default:
			outline.arc(vertex, c.Radius, rotation.Apply(c.Normals[c.previous(i)]), rotation.Apply(c.Normals[i]))
		}
	}
	outline.lineTo(outline.first)

	if outline.area < 1e-12 {
		return 0, geom.Vec{}
	}
	// Rounding could put the centroid of a sliver outside the box.
	centroid = outline.clamp(geom.Vec{X: outline.moment.X / outline.area, Y: outline.moment.Y / outline.area})
	return outline.area, origin.Add(centroid)
}

// clampedOutline sums the area and the first moment that an outline encloses, once it is clamped to a box.
type clampedOutline struct {
	lower, upper geom.Vec // the box's corners
	begun        bool
	first, last  geom.Vec // of the outline so far, before clamping
	area         float32
	moment       geom.Vec
}

func (o *clampedOutline) clamp(p geom.Vec) geom.Vec {
	return geom.Vec{X: geom.Clamp(p.X, o.lower.X, o.upper.X), Y: geom.Clamp(p.Y, o.lower.Y, o.upper.Y)}
}

// lineTo continues the outline with a straight line, or begins it.
func (o *clampedOutline) lineTo(to geom.Vec) {
	from := o.last
	o.last = to
	if !o.begun {
		o.first = to
		o.begun = true
		return
	}

	cuts := [...]float32{
		crossing(from.X, to.X, o.lower.X), crossing(from.X, to.X, o.upper.X),
		crossing(from.Y, to.Y, o.lower.Y), crossing(from.Y, to.Y, o.upper.Y),
		1,
	}
	slices.Sort(cuts[:])
	start := o.clamp(from)
	for _, t := range cuts {
		if t >= 1 {
			break
		}
		end := o.clamp(from.Lerp(to, t))
		o.addTriangle(start, end)
		start = end
	}
	o.addTriangle(start, o.clamp(to))
}

// crossing returns the fraction at which a coordinate passes a level on its way from a to b, or 1 if it
// does not.
func crossing(a, b, level float32) float32 {
	if (a < level) == (b < level) {
		return 1
	}
	return (level - a) / (b - a)
}

// addTriangle adds a term of the shoelace formula: the signed triangle of the origin and two points.
func (o *clampedOutline) addTriangle(a, b geom.Vec) {
	area := float32(0.5 * a.Cross(b))
	o.area += area
	o.moment = o.moment.AddScaled(a.Add(b), area/3)
}

// arc continues the outline with a line to the start of an arc, and then with the arc. That goes
// counter-clockwise about a center, between two unit directions at most half a turn apart.
func (o *clampedOutline) arc(center geom.Vec, radius float32, from, to geom.Vec) {
	// The cuts are the directions in which the arc crosses the box's lines. Each line gives up to two,
	// and the arc's end is the last.
	var buf [4*2 + 1]geom.Vec
	cuts := buf[:0]
	lines := [...]float32{o.lower.X - center.X, o.upper.X - center.X, o.lower.Y - center.Y, o.upper.Y - center.Y}
	for i, toLine := range lines {
		if geom.Abs(toLine) >= radius {
			continue
		}
		cos := toLine / radius
		sin := geom.Sqrt(max(1-float32(cos*cos), 0))
		for _, direction := range [...]geom.Vec{{X: cos, Y: sin}, {X: cos, Y: -sin}} {
			if horizontal := i >= 2; horizontal {
				direction.X, direction.Y = direction.Y, direction.X
			}
			if onArc := from.Cross(direction) > 0 && direction.Cross(to) > 0; onArc {
				cuts = insertCounterClockwise(cuts, direction)
			}
		}
	}
	cuts = append(cuts, to)

	o.lineTo(center.AddScaled(from, radius))
	for _, cut := range cuts {
		o.lineTo(center.AddScaled(cut, radius))
		o.addCircularSegment(center, radius, from, cut)
		from = cut
	}
}

// insertCounterClockwise adds a direction to a list that is sorted counter-clockwise, and spans less
// than half a turn.
func insertCounterClockwise(sorted []geom.Vec, direction geom.Vec) []geom.Vec {
	sorted = append(sorted, direction)
	for i := len(sorted) - 1; i > 0 && sorted[i-1].Cross(direction) < 0; i-- {
		sorted[i-1], sorted[i] = sorted[i], sorted[i-1]
	}
	return sorted
}

// addCircularSegment adds what lies between an arc and its chord, if that is in the box. The arc crosses
// none of the box's lines, so it is all in or all out.
func (o *clampedOutline) addCircularSegment(center geom.Vec, radius float32, from, to geom.Vec) {
	chord := to.Sub(from)
	outward := chord.Right().Unit()
	// The arc itself may touch a line, so the point tested is half way between it and the chord.
	probe := center.AddScaled(outward.Lerp(from.Lerp(to, 0.5), 0.5), radius)
	if o.clamp(probe) != probe {
		return
	}
	sin := geom.Abs(from.Cross(to))
	angle := geom.Atan2(sin, from.Dot(to))
	area := float32(0.5 * radius * radius * (angle - sin))
	length := float32(chord.Len() * radius)
	o.area += area
	// About the circle's center, a circular segment's first moment is its chord's length cubed, over 12.
	o.moment = o.moment.AddScaled(center, area).AddScaled(outward, length*length*length/12)
}
