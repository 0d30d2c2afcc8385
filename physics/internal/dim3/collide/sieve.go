package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/meshkernel"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// sieve finds lower bounds on the gaps between a convex shape and a surface's triangles, eight at a time. Most
// triangles near a polytope are parted from it by their own plane, by one of its faces, or across its lowest edge.
type sieve struct {
	batch meshlanes.Triangles
	gaps  meshlanes.Gaps
	edge  meshlanes.Line // the lowest, or zero until it is needed
}

// setRegion makes an empty region hold all that is within a margin of a shape, which has a core and a frame.
func setRegion(region *meshlanes.Region, shape *Shape, c *core, f *frame, margin float32) {
	lower, upper := shape.boxAround(f)
	region.Box = meshlanes.Box(grownBox(lower, upper, margin))
	margin += float32(1e-6 * (lower.Len() + upper.Len())) // for the rounding far out on a surface
	faces := c.faces
	if len(faces) > len(region.Planes) {
		// A hull with too many faces is stood in for by its own box.
		var buffer coreBuffer
		low, high := Vec(shape.hull.Min), Vec(shape.hull.Max)
		buffer.setBox(high.Sub(low).Scale(0.5))
		faces = buffer.faces[:]
		for i := range faces {
			faces[i].Distance += Vec(faces[i].Normal).Dot(low.Lerp(high, 0.5))
		}
	}
	for i := range faces {
		normal := f.rotate(Vec(faces[i].Normal))
		region.Planes[i] = meshlanes.Plane{Normal: hull.Vec(normal), Distance: faces[i].Distance + normal.Dot(f.origin) + margin}
	}
}

// sift finds the gaps of the batch from a shape, which has a core and a frame in the surface's. It returns a bit
// for each triangle that may be within the speculative distance.
func (s *sieve) sift(shape *Shape, c *core, f *frame) (near uint8) {
	used := uint8(1<<s.batch.Count - 1)
	s.gaps.Limit = tuning.SpeculativeDistance
	meshkernel.Place(&s.gaps, &s.batch, &meshlanes.Frame{X: hull.Vec(f.x), Y: hull.Vec(f.y), Z: hull.Vec(f.z), Origin: hull.Vec(f.origin)})
	if shape.isRound() {
		return used & meshkernel.MeasureCapsule(&s.gaps, &meshlanes.Capsule{Half: hull.Vec(shape.extent), Radius: shape.Radius})
	}

	s.lowerTo(c.vertices)
	for i := 0; i < len(c.faces); i += meshlanes.Window {
		near = used & meshkernel.RaiseToFaces(&s.gaps, (*meshlanes.Faces)(windowAt(c.faces, i)))
	}
	if near == 0 {
		return 0
	}
	if s.edge.Direction == (hull.Vec{}) {
		lane, normals := bits.TrailingZeros8(near), &s.gaps.Normal
		s.edge = c.lowestEdge(Vec{X: normals.X[lane], Y: normals.Y[lane], Z: normals.Z[lane]})
	}
	meshkernel.AimAtLine(&s.gaps, &s.edge)
	return used & s.lowerTo(c.vertices)
}

func (s *sieve) lowerTo(vertices []hull.Vec) (near uint8) {
	for i := 0; i < len(vertices); i += meshlanes.Window {
		near = meshkernel.LowerToVertices(&s.gaps, (*meshlanes.Vertices)(windowAt(vertices, i)))
	}
	return near
}

// windowAt returns a list from an index on, or from earlier if that is needed to fill a kernel's window.
func windowAt[T any](list []T, index int) []T { return list[min(index, len(list)-meshlanes.Window):] }

// leastGap returns the least gap of the batch's triangles that are not near, or a limit if that is less.
func (s *sieve) leastGap(near uint8, limit float32) float32 {
	for rest := uint8(1<<s.batch.Count-1) &^ near; rest != 0; rest &= rest - 1 {
		limit = min(limit, s.gaps.Gap[bits.TrailingZeros8(rest)])
	}
	return limit
}

// lowestEdge returns that edge at a polytope's lowest vertex which is nearest to level, where a normal is up.
func (c *core) lowestEdge(normal Vec) (line meshlanes.Line) {
	lowest := c.support(normal.Neg())
	line.Point = c.vertices[lowest]
	leastSlope := float32(far)
	for _, edge := range c.edges {
		if edge.From != lowest && edge.To != lowest {
			continue
		}
		direction := c.vertex(edge.To).Sub(c.vertex(edge.From)).Unit()
		if slope := geom.Abs(direction.Dot(normal)); slope < leastSlope {
			line.Direction, leastSlope = hull.Vec(direction), slope
		}
	}
	return line
}
