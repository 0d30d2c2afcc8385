// Package geometry stands between the shapes that games make and those that the state holds. It converts each
// to the other, checks them, and reads the hulls, meshes and height fields that come as bytes.
package geometry

import (
	"cmp"
	"math"
	"reflect"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Of returns the stored form of a shape, and the asset that it names, which is nil for a plain kind.
//
// It gives rotations and normals their defaults and a length of 1. It refuses a vector that is not finite, while that
// has the game's name for it, and leaves all other faults to the check of each field and to [Check]. It allocates only for an error.
func Of(shape geom3d.Shape) (state.Geometry, asset.Asset, error) {
	switch s := shape.(type) {
	case geom3d.Sphere:
		return state.Geometry{Kind: state.Sphere, Offset: s.Center, Radius: s.Radius}, nil, checkFinite("Center", s.Center)
	case geom3d.Capsule:
		err := cmp.Or(checkFinite("A", s.A), checkFinite("B", s.B))
		return state.Geometry{Kind: state.Capsule, Offset: s.A, Extent: s.B, Radius: s.Radius}, nil, err
	case geom3d.Cuboid:
		err := cmp.Or(checkFinite("Center", s.Center), checkFinite("HalfSize", s.HalfSize))
		return state.Geometry{Kind: state.Box, Offset: s.Center, Extent: s.HalfSize, Rotation: unitRotation(s.Rotation)}, nil, err
	case geom3d.Plane:
		err := cmp.Or(checkFinite("Point", s.Point), checkFinite("Normal", s.Normal))
		return state.Geometry{Kind: state.Plane, Offset: s.Point, Extent: unitNormal(s.Normal)}, nil, err
	case geom3d.Hull:
		data := posed.Shape[hull.Hull](s).Data()
		if data == nil {
			return refuse("the Hull is empty: make one with NewHull")
		}
		return shared(state.Hull, data, s.Offset(), s.Rotation()), data, nil
	case geom3d.Mesh:
		data := posed.Shape[mesh.Surface](s).Data()
		if data == nil {
			return refuse("the Mesh is empty: make one with NewMesh")
		}
		return shared(kindOf(data), data, s.Offset(), s.Rotation()), data, nil
	case geom3d.HeightField:
		data := posed.Shape[mesh.Surface](s).Data()
		if data == nil {
			return refuse("the HeightField is empty: make one with NewHeightField")
		}
		return shared(kindOf(data), data, s.Offset(), s.Rotation()), data, nil
	case geom3d.Voxels:
		return refuse(notOfVoxels)
	case nil:
		return refuse("the shape is nil")
	default:
		// Formatting the shape itself would make every caller put its shape on the heap.
		return refuse("the shape is a " + reflect.TypeOf(shape).String() + ": pass a shape of package geom3d, by value")
	}
}

func checkFinite(field string, v geom3d.Vec) error {
	if !point.Vec(v).IsFinite() {
		return fault.New(fault.ErrInvalid, "the shape's %s %v is not finite", field, v)
	}
	return nil
}

func refuse(reason string) (state.Geometry, asset.Asset, error) {
	return state.Geometry{}, nil, fault.New(fault.ErrInvalid, "%s", reason)
}

func shared(kind state.ShapeKind, data asset.Asset, offset geom3d.Vec, rotation geom3d.Quat) state.Geometry {
	return state.Geometry{Kind: kind, Offset: offset, Rotation: unitRotation(rotation), Digest: data.Digest()}
}

// kindOf returns the kind of shape that an asset is the data of, or 0.
func kindOf(a asset.Asset) state.ShapeKind {
	if h, ok := a.(*hull.Hull); ok && h != nil {
		return state.Hull
	}
	switch s, _ := a.(*mesh.Surface); {
	case s == nil:
		return 0
	case s.IsHeightField():
		return state.HeightField
	default:
		return state.Mesh
	}
}

// unitSlack is how far from 1 the square of a length may be, for [Of] to leave it alone. It is more than
// normalizing leaves, so a shape that is read from a world and given back keeps its bits.
const unitSlack = 1e-6

// unitRotation works in float64, in which the square of any float32 has room.
func unitRotation(q geom3d.Quat) geom3d.Quat {
	if q == (geom3d.Quat{}) {
		return geom3d.NoRot()
	}
	square := squareOf(q)
	if !needsNormalizing(square) {
		return q
	}
	length := math.Sqrt(square)
	over := func(x float32) float32 { return float32(float64(x) / length) }
	return geom3d.Quat{X: over(q.X), Y: over(q.Y), Z: over(q.Z), W: over(q.W)}
}

func unitNormal(v geom3d.Vec) geom3d.Vec {
	wide := point.Vec(v).Wide()
	switch {
	case v == geom3d.Vec{}:
		return geom3d.Vec{Y: 1}
	case needsNormalizing(wide.Dot(wide)):
		return geom3d.Vec(wide.Unit().Narrow())
	default:
		return v
	}
}

// needsNormalizing is false for the square of a length that is not finite.
func needsNormalizing(square float64) bool {
	return math.Abs(square-1) > unitSlack && square <= math.MaxFloat64
}

func squareOf(q geom3d.Quat) float64 {
	vector := point.Vec{X: q.X, Y: q.Y, Z: q.Z}.Wide()
	return vector.Dot(vector) + float64(float64(q.W)*float64(q.W))
}

// ShapeOf returns the shape of a geometry and its asset, which have passed [Check]. For an unknown kind it returns nil.
func ShapeOf(g *state.Geometry, a asset.Asset) geom3d.Shape {
	hullData, _ := a.(*hull.Hull)
	surface, _ := a.(*mesh.Surface)
	offset := point.Vec(g.Offset)
	rotation := posed.Quat(g.Rotation)
	switch g.Kind {
	case state.Sphere:
		return geom3d.Sphere{Center: g.Offset, Radius: g.Radius}
	case state.Capsule:
		return geom3d.Capsule{A: g.Offset, B: g.Extent, Radius: g.Radius}
	case state.Box:
		return geom3d.Cuboid{HalfSize: g.Extent, Center: g.Offset, Rotation: g.Rotation}
	case state.Plane:
		return geom3d.Plane{Normal: g.Extent, Point: g.Offset}
	case state.Hull:
		return geom3d.Hull(posed.New(hullData, offset, rotation))
	case state.Mesh:
		return geom3d.Mesh(posed.New(surface, offset, rotation))
	case state.HeightField:
		return geom3d.HeightField(posed.New(surface, offset, rotation))
	default:
		return nil
	}
}
