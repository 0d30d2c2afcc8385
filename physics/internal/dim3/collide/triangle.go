package collide

import (
	"math/bits"

	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
)

// triangle is a surface's triangle, in whatever frame suits the question.
type triangle struct {
	vertices [3]hull.Vec
	front    [1]hull.Face
}

var triangleCorners = [3]uint8{0, 1, 2}

// core returns the triangle as a core, which lies in t.
func (t *triangle) core() core {
	return core{vertices: t.vertices[:], faces: t.front[:], corners: triangleCorners[:]}
}

// setMoved makes t a surface's triangle, as seen from an origin.
func (t *triangle) setMoved(source *mesh.Triangle, origin Vec) {
	for i := range t.vertices {
		t.vertices[i] = hull.Vec(Vec(source.Vertices[i]).Sub(origin))
	}
	t.front[0] = hull.Face{Normal: hull.Vec(source.Normal), Distance: Vec(source.Normal).Dot(t.vertex(0)), Count: 3}
}

func (t *triangle) vertex(i uint8) Vec { return Vec(t.vertices[i]) }

func (t *triangle) normal() Vec { return Vec(t.front[0].Normal) }

// side returns the edge from a vertex to the next.
func (t *triangle) side(i uint8) segment { return segmentBetween(t.vertex(i), t.vertex(nextAxis[i])) }

// sidesToward returns a bit for each side that makes up the part of the triangle that is farthest along
// a direction: one side, or the two at a vertex. They are numbered as in [mesh.Triangle.ActiveEdges].
func (t *triangle) sidesToward(direction Vec) uint8 {
	a, b, c := direction.Dot(t.vertex(0)), direction.Dot(t.vertex(1)), direction.Dot(t.vertex(2))
	farthest := scalar.Max(a, scalar.Max(b, c)) - tolerance
	starts := uint8(signBit(a-farthest)|signBit(b-farthest)<<1|signBit(c-farthest)<<2) ^ 7
	ends := (starts>>1 | starts<<2) & 7
	if bits.OnesCount8(starts) == 1 {
		return starts | ends
	}
	return starts & ends
}

// outOfSide returns the unit vector across a side and a direction that points away from the triangle,
// or zero if they are parallel.
func (t *triangle) outOfSide(i uint8, direction Vec) Vec {
	side := t.side(i)
	across := side.span.Unit().Cross(direction.Unit())
	if across.Len() < 1e-3 {
		return Vec{}
	}
	toOpposite := t.vertex(nextAxis[i+1]).Sub(side.start)
	return across.Unit().Scale(withSign(1, -across.Dot(toOpposite)))
}

// fence is a plane that a convex shape is wholly in front of. Triangles come in runs of neighbors, so a
// plane that has parted the shape from one will often do for the next, at the cost of three dot products.
type fence struct {
	normal Vec
	offset float32
}

// noFence parts nothing.
var noFence = fence{offset: -far}

// gapTo returns how far a triangle is behind the fence, which is a lower bound on its gap from the shape.
func (f *fence) gapTo(t *[3]mesh.Vec) float32 {
	a, b, c := f.normal.Dot(Vec(t[0])), f.normal.Dot(Vec(t[1])), f.normal.Dot(Vec(t[2]))
	return min(f.offset-a, f.offset-b, f.offset-c)
}

// grownBox returns the box between two corners, with each side moved out by a margin.
func grownBox(lower, upper Vec, margin float32) mesh.Box {
	by := Vec{X: margin, Y: margin, Z: margin}
	return mesh.Box{Min: mesh.Vec(lower.Sub(by)), Max: mesh.Vec(upper.Add(by))}
}
