package collide

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// This file computes the part of a shape that lies in an axis-aligned box of water, for buoyancy.
//
// A polytope's volume under a level is the sum of the upright prisms between that level and its faces, each
// counted with the sign of its face. The cuts that the water makes need not be closed: one at the level has no
// height, and one at a side of the box has no shadow. So each triangle is only clipped, and added.

// Displacement is some water that is displaced. The zero value is none.
type Displacement struct {
	Volume float64 // m³
	moment vec64   // the volume times its centroid
}

// Add returns both together.
func (d Displacement) Add(other Displacement) Displacement {
	return Displacement{d.Volume + other.Volume, d.moment.AddScaled(other.moment, 1)}
}

// leastVolume is the volume, in m³, below which rounding could put a centroid anywhere.
const leastVolume = 1e-18

// Centroid returns the center of the volume.
func (d Displacement) Centroid() Vec {
	if d.Volume < leastVolume {
		return Vec{}
	}
	return narrow(d.moment.Scale(1 / d.Volume))
}

// Volume returns the volume of the shape, which is 0 for a plane or a surface.
func (s *Shape) Volume() float64 {
	switch s.Kind {
	case state.Sphere, state.Capsule:
		radius, half := float64(s.Radius), widen(s.extent)
		return float64(math.Pi * radius * radius * (float64(4.0/3*radius) + float64(2*math.Sqrt(half.Dot(half)))))
	case state.Box:
		return float64(8 * float64(s.extent.X) * float64(s.extent.Y) * float64(s.extent.Z))
	case state.Hull:
		return s.hull.Volume
	case state.Voxels:
		volume, _, _ := s.voxels.MassData()
		return volume
	}
	return 0
}

// Submerged returns the part of a shape with a volume that lies in a box, once the shape is rotated about its
// body's center of mass. The box and the centroid are measured from that center.
func (s *Shape) Submerged(rotation geom3d.Quat, lower, upper Vec) Displacement {
	if s.voxels != nil {
		return s.submergedCells(rotation, lower, upper)
	}
	return s.submergedConvex(rotation, lower, upper)
}

func (s *Shape) submergedConvex(rotation geom3d.Quat, lower, upper Vec) Displacement {
	// The sums are taken about the shape's own origin, where they cancel least.
	origin := rotation.Apply(s.origin)
	if s.rotated {
		rotation = rotation.Mul(s.rotation)
	}
	var f frame
	f.set(rotation, Vec{})
	ownLower, ownUpper := s.boxAround(&f)
	water, isWet := waterAround(ownLower, ownUpper, lower.Sub(origin), upper.Sub(origin))

	var part Displacement
	switch {
	case !isWet:
		return Displacement{}
	case water.sideCount == 0:
		volume := s.Volume()
		part = Displacement{volume, widen(f.rotate(s.ownCentroid())).Scale(volume)}
	case s.isRound():
		part = submergedCapsule(widen(f.rotate(s.extent)), float64(s.Radius), &water)
	default:
		var buffer coreBuffer
		polytope := s.core(&buffer)
		part = submergedPolytope(&polytope, &f, &water)
	}
	return water.hold(part, origin)
}

// halfSpace is the points p with normal·p ≤ distance.
type halfSpace struct {
	normal   vec64
	distance float64
}

func (h *halfSpace) heightOf(p vec64) float64 { return h.normal.Dot(p) - h.distance }

// waterBox is the part of a box of water that lies in the box around a shape.
type waterBox struct {
	lower, upper vec64
	// The first sideCount of the sides are those that cut the box around the shape. The others cannot matter.
	sides     [6]halfSpace
	sideCount int
}

// waterAround returns the water within the box around a shape, if there is any.
func waterAround(shapeLower, shapeUpper, lower, upper Vec) (water waterBox, isWet bool) {
	from, to := components(shapeLower), components(shapeUpper)
	floors, ceilings := components(lower), components(upper)
	for axis, direction := range unitAxes {
		if floors[axis] > from[axis] {
			from[axis] = floors[axis]
			water.addSide(direction.Neg(), -floors[axis])
		}
		if ceilings[axis] < to[axis] {
			to[axis] = ceilings[axis]
			water.addSide(direction, ceilings[axis])
		}
		if from[axis] >= to[axis] {
			return water, false
		}
	}
	water.lower = widen(Vec{X: from[0], Y: from[1], Z: from[2]})
	water.upper = widen(Vec{X: to[0], Y: to[1], Z: to[2]})
	return water, true
}

func (w *waterBox) addSide(normal Vec, distance float32) {
	w.sides[w.sideCount] = halfSpace{widen(normal), float64(distance)}
	w.sideCount++
}

// hold keeps a centroid in the box, from which rounding could take that of a sliver, and then moves it by an offset.
func (w *waterBox) hold(part Displacement, offset Vec) Displacement {
	if part.Volume < leastVolume {
		return Displacement{}
	}
	centroid := part.moment.Scale(1 / part.Volume)
	centroid.X = max(w.lower.X, min(centroid.X, w.upper.X))
	centroid.Y = max(w.lower.Y, min(centroid.Y, w.upper.Y))
	centroid.Z = max(w.lower.Z, min(centroid.Z, w.upper.Z))
	return Displacement{part.Volume, centroid.AddScaled(widen(offset), 1).Scale(part.Volume)}
}

// submergedPolytope returns the part of a polytope that is in the water, given the frame that it is in.
func submergedPolytope(polytope *core, f *frame, water *waterBox) Displacement {
	var vertices [hull.MaxVertices]vec64
	for i, vertex := range polytope.vertices {
		vertices[i] = widen(f.rotate(Vec(vertex)))
	}
	under := func(level float64) (sum Displacement) {
		var clipper triangleClipper
		clipper.setSides(water, level)
		for face := range polytope.faces {
			corners := polytope.cornersOf(uint8(face))
			for i := 2; i < len(corners); i++ {
				polygon := clipper.clip(vertices[corners[0]], vertices[corners[i-1]], vertices[corners[i]])
				for k := 2; k < len(polygon); k++ {
					sum.addPrism(polygon[0], polygon[k-1], polygon[k], level)
				}
			}
		}
		return sum
	}
	part := under(water.upper.Y)
	for _, side := range water.sides[:water.sideCount] {
		if isFloor := side.normal.Y < 0; isFloor {
			dry := under(water.lower.Y)
			part = Displacement{part.Volume - dry.Volume, part.moment.Sub(dry.moment)}
		}
	}
	return part
}

// addPrism adds the upright prism between a triangle and a level above it. One that faces up is taken away.
func (d *Displacement) addPrism(a, b, c vec64, level float64) {
	shadow := float64(-0.5 * b.Sub(a).Cross(c.Sub(a)).Y)
	depthA, depthB, depthC := level-a.Y, level-b.Y, level-c.Y
	depths := depthA + depthB + depthC
	volume := float64(shadow*depths) / 3
	// Over a triangle, the mean of the product of two linear functions is (Σ fg + Σf·Σg) / 12, at the corners.
	weighted := a.Scale(depthA+depths).AddScaled(b, depthB+depths).AddScaled(c, depthC+depths).Scale(shadow / 12)
	// The middle of each column of water is half way from the triangle to the level.
	weighted.Y = float64(0.5 * (weighted.Y + float64(level*volume)))
	*d = d.Add(Displacement{volume, weighted})
}

// triangleClipper cuts triangles down to what lies under a level, and within the walls of a box.
type triangleClipper struct {
	sides     [5]halfSpace
	sideCount int
	buffers   [2][maxClipped]vec64
}

// maxClipped is room for a triangle that five planes have cut, each of which adds a corner, and for rounding.
const maxClipped = 12

func (c *triangleClipper) setSides(water *waterBox, level float64) {
	c.sides[0] = halfSpace{vec64{Y: 1}, level}
	c.sideCount = 1
	for _, side := range water.sides[:water.sideCount] {
		if isWall := side.normal.Y == 0; isWall {
			c.sides[c.sideCount] = side
			c.sideCount++
		}
	}
}

// clip returns a polygon that lasts until the next call.
func (c *triangleClipper) clip(first, second, third vec64) []vec64 {
	polygon := append(c.buffers[0][:0], first, second, third)
	spare := 1
	for i := range c.sides[:c.sideCount] {
		side := &c.sides[i]
		out1, out2, out3 := side.heightOf(first) > 0, side.heightOf(second) > 0, side.heightOf(third) > 0
		if out1 && out2 && out3 {
			return nil
		}
		if out1 || out2 || out3 {
			polygon = side.clip(polygon, c.buffers[spare][:0])
			spare = 1 - spare
		}
	}
	return polygon
}

// clip appends to dst the part of a convex polygon that is in the half space.
func (h *halfSpace) clip(polygon, dst []vec64) []vec64 {
	if len(polygon) == 0 {
		return dst
	}
	from := polygon[len(polygon)-1]
	fromHeight := h.heightOf(from)
	for _, to := range polygon {
		toHeight := h.heightOf(to)
		if (fromHeight <= 0) != (toHeight <= 0) {
			dst = append(dst, from.AddScaled(to.Sub(from), fromHeight/(fromHeight-toHeight)))
		}
		if toHeight <= 0 {
			dst = append(dst, to)
		}
		from = to
		fromHeight = toHeight
	}
	return dst
}
