package collide

import "github.com/retrace/retrace/physics/geom"

// SignedDistance returns the distance from the hull's surface to a point, which is below 0
// inside, and the direction in which that grows.
func (h *Convex) SignedDistance(p geom.Vec) (gap float32, normal geom.Vec) {
	side := 0
	gap = h.Normals[0].Dot(p.Sub(h.Points[0]))
	for i := 1; i < int(h.Count); i++ {
		if d := h.Normals[i].Dot(p.Sub(h.Points[i])); d > gap {
			side, gap = i, d
		}
	}
	normal = h.Normals[side]
	if gap <= 0 && h.Count > 2 {
		return gap - h.Radius, normal
	}
	// Outside, the nearest point is on the side that the point is farthest in front of.
	away := p.Sub(h.Points[side])
	if away.Dot(normal.Left()) > 0 {
		away = p.Sub(h.Points[h.next(side)])
		if away.Dot(normal.Left()) < 0 {
			return gap - h.Radius, normal
		}
	}
	gap = away.Len()
	if gap < 1e-9 {
		return -h.Radius, geom.Vec{Y: 1}
	}
	return gap - h.Radius, away.Scale(1 / gap)
}

// FrontFaces reports whether a point is not at the back of a link.
func (h *Convex) FrontFaces(p geom.Vec) bool {
	return !h.ChainSegment || h.Normals[linkFront].Dot(p.Sub(h.Points[0])) >= 0
}

// PointCast moves a point along a vector, and returns the fraction at which it has come
// within about a skin of the hull, and the hull's normal there. One that starts inside,
// or at the back of a link, does not hit.
func (h *Convex) PointCast(from, by geom.Vec, skin float32) (fraction float32, normal geom.Vec, hit bool) {
	if !h.FrontFaces(from) {
		return 0, normal, false
	}
	for range advances {
		var gap float32
		gap, normal = h.SignedDistance(from.AddScaled(by, fraction))
		closing := -normal.Dot(by)
		if gap < 0 && fraction == 0 || closing <= 0 || gap-skin >= closing*(1-fraction) {
			return 0, normal, false
		}
		if gap < 1.5*skin {
			break
		}
		fraction += (gap - skin) / closing
	}
	return fraction, normal, true
}
