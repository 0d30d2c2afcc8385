package character

import "github.com/retrace/retrace/physics/geom3d"

var up = geom3d.Vec{Y: 1}

// level returns a vector without its upward part.
func level(v geom3d.Vec) geom3d.Vec { return geom3d.Vec{X: v.X, Z: v.Z} }

func upward(distance float32) geom3d.Vec { return geom3d.Vec{Y: distance} }

// along returns the part of a vector that runs along a surface with a unit normal.
func along(v, normal geom3d.Vec) geom3d.Vec { return v.AddScaled(normal, -v.Dot(normal)) }

// outOf returns a vector without any part that leads into a surface with a unit normal.
func outOf(v, normal geom3d.Vec) geom3d.Vec { return v.AddScaled(normal, -min(v.Dot(normal), 0)) }

// leadsInto reports whether a vector leads into a surface by more than rounding explains.
func leadsInto(v, normal geom3d.Vec) bool { return v.Dot(normal) < float32(-1e-4*v.Len()) }

// areParallel reports whether two unit normals are too near to one line to have a crease between them.
func areParallel(a, b geom3d.Vec) bool { return a.Cross(b).Len() < 0.02 }

// alongBoth returns the part of a vector that runs along a surface, and not into the one that was met before. The
// normal of that is zero if there was none.
func alongBoth(v, normal, before geom3d.Vec) geom3d.Vec {
	slid := along(v, normal)
	switch {
	case !leadsInto(slid, before):
		return slid
	case !areParallel(normal, before):
		crease := normal.Cross(before).Unit()
		return crease.Scale(v.Dot(crease))
	case normal.Dot(before) > 0:
		return slid
	}
	return geom3d.Vec{}
}
