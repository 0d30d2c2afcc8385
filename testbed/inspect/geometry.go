package inspect

import (
	"fmt"
	"reflect"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/recording"
)

// geometryNames are the names that [geometryFields] gives.
var geometryNames = []string{"size", "vertices", "faces", "triangles", "cells"}

// geometryFields says how large a 3D shape is, as its stored fields do not. It is empty for nil, and
// for an endless plane.
func geometryFields(shape geom3d.Shape) []recording.Field {
	count := func(name string, n int) recording.Field {
		return recording.Field{Name: name, Type: reflect.Uint32, Bits: uint64(n)}
	}
	sides := func(box geom3d.Bounds) recording.Field { return sizeField(box.Max.Sub(box.Min)) }
	switch s := shape.(type) {
	case geom3d.Sphere:
		return []recording.Field{sizeField(geom3d.Vec{X: 2, Y: 2, Z: 2}.Scale(s.Radius))}
	case geom3d.Capsule:
		return []recording.Field{sizeField(geom3d.Vec{X: 2 * s.Radius, Y: 2*s.Radius + s.B.Sub(s.A).Len(), Z: 2 * s.Radius})}
	case geom3d.Cuboid:
		return []recording.Field{sizeField(s.HalfSize.Scale(2))}
	case geom3d.Hull:
		return []recording.Field{sides(s.Bounds()), count("vertices", s.VertexCount()), count("faces", s.FaceCount())}
	case geom3d.Mesh:
		return []recording.Field{sides(s.Bounds()), count("vertices", s.VertexCount()), count("triangles", s.TriangleCount())}
	case geom3d.HeightField:
		return []recording.Field{sides(s.Bounds()), count("vertices", s.VertexCount()), count("triangles", s.TriangleCount())}
	case geom3d.Voxels:
		var size geom3d.Vec
		if from, to, ok := s.Span(); ok {
			size = geom3d.Vec{X: float32(to.X - from.X + 1), Y: float32(to.Y - from.Y + 1), Z: float32(to.Z - from.Z + 1)}
		}
		return []recording.Field{sizeField(size.Scale(s.CellSize())), count("cells", s.Count())}
	}
	return nil
}

// sizeField reads as the three sides of the box around a shape. Its number, for a plot, is the longest.
func sizeField(size geom3d.Vec) recording.Field {
	f := numberField("size", "m", float64(max(size.X, size.Y, size.Z)))
	f.Symbol = fmt.Sprintf("%.4g × %.4g × %.4g", size.X, size.Y, size.Z)
	return f
}
