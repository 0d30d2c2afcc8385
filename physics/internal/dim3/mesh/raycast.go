package mesh

import "github.com/retrace/retrace/physics/internal/dim3/point"

// RayCast finds where a ray first strikes the front of a triangle, as a fraction of its translation from 0 to 1.
// Of triangles that it strikes at one fraction, it returns that with the lowest index.
//
// It is watertight: whether a ray passes inside an edge is decided exactly, and one that is on an edge is inside.
// A ray that strikes a sliver is given a triangle beside it. One that lies in a triangle's plane misses it.
func (s *Surface) RayCast(origin, translation Vec) (fraction float32, hit Triangle, found bool) {
	if !origin.IsFinite() || !translation.IsFinite() {
		return 0, Triangle{}, false
	}
	p := newPath(Box{origin, origin}, translation)
	var nearest int32
	s.along(&p, func(c candidate) {
		at, ok := strike(origin, translation, &c)
		if ok && s.mesh != nil && s.mesh.isSliver(c.index) {
			c.index = s.mesh.standInFor(c.index)
			ok = s.mesh.normal(c.index).Dot(translation.Wide()) < 0
		}
		if ok && (!found || at < fraction || at == fraction && c.index < nearest) {
			fraction = at
			nearest = c.index
			found = true
			p.shorten(at)
		}
	})
	if !found {
		return 0, Triangle{}, false
	}
	hit, _ = s.Triangle(nearest)
	return fraction, hit, true
}

// strike returns the fraction at which a ray passes through a triangle from its front.
func strike(origin, translation Vec, c *candidate) (fraction float32, ok bool) {
	v := &c.vertices
	windings := 0
	for k := range v {
		winding := point.Winding(origin, translation, v[k], v[(k+1)%3])
		if winding < 0 {
			return 0, false
		}
		windings += winding
	}
	plane := point.PlaneThrough(v[0], v[1], v[2])
	side := plane.Side(origin)
	if windings == 0 || side < 0 {
		return 0, false
	}
	if side == 0 {
		return 0, true
	}

	// For a ray that grazes the plane this quotient is mostly rounding, so it is held to the triangle's box.
	height := plane.Normal().Dot(v[0].To(origin))
	descent := -plane.Normal().Dot(translation.Wide())
	at := c.span.enter
	if descent > 0 {
		at = max(at, min(height/descent, c.span.leave))
	}
	fraction = float32(min(at, 2))
	return fraction, fraction <= 1
}
