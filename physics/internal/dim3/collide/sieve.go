package collide

import (
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/meshkernel"
	"github.com/retrace/retrace/physics/internal/dim3/meshlanes"
)

// sieve finds lower bounds on the gaps between a convex shape and a surface's triangles, eight at a time. Most
// triangles near a shape are parted from it by their own plane or by one of its faces, and go no further.
type sieve struct {
	batch meshlanes.Triangles
	gaps  meshlanes.Gaps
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

// measure finds the gaps of the batch from a shape, which has a core and a frame in the surface's. It takes no
// trouble over a gap that is already known to be more than enough.
func (s *sieve) measure(shape *Shape, c *core, f *frame, enough float32) {
	const window = meshlanes.Window
	s.gaps.Limit = enough
	meshkernel.Place(&s.gaps, &s.batch, &meshlanes.Frame{X: hull.Vec(f.x), Y: hull.Vec(f.y), Z: hull.Vec(f.z), Origin: hull.Vec(f.origin)})
	if shape.isRound() {
		meshkernel.MeasureCapsule(&s.gaps, &meshlanes.Capsule{Half: hull.Vec(shape.extent), Radius: shape.Radius})
		return
	}

	// The last window overlaps the one before it, if that is needed to fill it.
	var near uint8
	for i := 0; i < len(c.vertices); i += window {
		near = meshkernel.LowerToVertices(&s.gaps, (*meshlanes.Vertices)(c.vertices[min(i, len(c.vertices)-window):]))
	}
	used := uint8(1<<s.batch.Count - 1)
	for i := 0; i < len(c.faces) && near&used != 0; i += window {
		near = meshkernel.RaiseToFaces(&s.gaps, (*meshlanes.Faces)(c.faces[min(i, len(c.faces)-window):]))
	}
}
