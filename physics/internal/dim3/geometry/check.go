package geometry

import (
	"cmp"
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// MaxReach is the farthest that any part of a shape is from its body's origin along an axis. A shape whose numbers
// are each in range always fits, however it is turned: it reaches at most 1 + √3 local lengths.
const MaxReach = 3 * limit.LocalLength

// storedSlack is how far from 1 the square of a stored rotation or normal may be.
const storedSlack = 1e-5

// Check verifies that a geometry and its asset make a shape that the engine can take. Each field must
// already be known to be finite. It allocates only for an error.
func Check(g *state.Geometry, a asset.Asset) error {
	if g.Kind == state.Voxels {
		return fault.New(fault.ErrInvalid, "%s", notOfVoxels)
	}
	if g.Kind < state.Sphere || g.Kind > state.HeightField {
		return fault.New(fault.ErrInvalid, "the kind of shape %d is unknown", g.Kind)
	}
	// Those that can find an ErrInvalid come first, since it wins.
	if err := cmp.Or(checkUnusedFields(g), checkAsset(g, a), checkUnits(g), checkSize(g)); err != nil {
		return err
	}
	return checkReach(g, a)
}

func nameOf(kind state.ShapeKind) string { return state.ShapeKinds.Names[kind] }

func hasAsset(kind state.ShapeKind) bool {
	return kind == state.Hull || kind == state.Mesh || kind == state.HeightField
}

func hasRotation(kind state.ShapeKind) bool {
	return kind == state.Box || kind == state.Voxels || hasAsset(kind)
}

// checkUnusedFields compares bits, so that one shape has one stored form.
func checkUnusedFields(g *state.Geometry) error {
	var stray string
	switch {
	case g.Kind != state.Sphere && g.Kind != state.Capsule && hasBits(g.Radius):
		stray = "a radius"
	case (g.Kind == state.Sphere || g.Kind == state.Voxels || hasAsset(g.Kind)) && hasBits(g.Extent.X, g.Extent.Y, g.Extent.Z):
		stray = "an extent"
	case !hasRotation(g.Kind) && hasBits(g.Rotation.X, g.Rotation.Y, g.Rotation.Z, g.Rotation.W):
		stray = "a rotation"
	case !hasAsset(g.Kind) && g.Digest != asset.Digest{}:
		stray = "a digest"
	default:
		return nil
	}
	return fault.New(fault.ErrInvalid, "the %s has %s, which it does not use", nameOf(g.Kind), stray)
}

func hasBits(numbers ...float32) bool {
	for _, x := range numbers {
		if math.Float32bits(x) != 0 {
			return true
		}
	}
	return false
}

func checkAsset(g *state.Geometry, a asset.Asset) error {
	switch kind := kindOf(a); {
	case !hasAsset(g.Kind) && a == nil:
		return nil
	case !hasAsset(g.Kind):
		return fault.New(fault.ErrInvalid, "the %s has shared data, which it does not use", nameOf(g.Kind))
	case kind == 0:
		return fault.New(fault.ErrInvalid, "the data of the %s is missing", nameOf(g.Kind))
	case kind != g.Kind:
		return fault.New(fault.ErrInvalid, "the %s has the data of a %s", nameOf(g.Kind), nameOf(kind))
	case a.Digest() != g.Digest:
		return fault.New(fault.ErrInvalid, "the data of the %s is not what its digest names", nameOf(g.Kind))
	}
	return nil
}

func checkUnits(g *state.Geometry) error {
	normal := point.Vec(g.Extent).Wide()
	switch {
	case hasRotation(g.Kind) && math.Abs(squareOf(g.Rotation)-1) > storedSlack:
		return fault.New(fault.ErrInvalid, "the %s's rotation %v is not of unit length", nameOf(g.Kind), g.Rotation)
	case g.Kind == state.Plane && math.Abs(normal.Dot(normal)-1) > storedSlack:
		return fault.New(fault.ErrInvalid, "the plane's normal %v is not of unit length", g.Extent)
	}
	return nil
}

// checkSize holds the plain kinds to their smallest sizes. An asset was held to its own when it was made.
func checkSize(g *state.Geometry) error {
	switch g.Kind {
	case state.Sphere:
		return checkRadius(g.Radius)
	case state.Capsule:
		return fault.Worst(checkRadius(g.Radius), checkSegment(g.Offset, g.Extent))
	case state.Box:
		thinnest := min(g.Extent.X, g.Extent.Y, g.Extent.Z)
		if thinnest <= 0 {
			return fault.New(fault.ErrInvalid, "the box's half sizes %v are not all above 0", g.Extent)
		}
		if thinnest < geom3d.MinHalfSize {
			return fault.New(fault.ErrLimit, "the box's half size %v is below the limit of %v", thinnest, geom3d.MinHalfSize)
		}
	}
	return nil
}

func checkRadius(radius float32) error {
	switch {
	case radius < 0:
		return fault.New(fault.ErrInvalid, "radius %v is below 0", radius)
	case radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", radius, limit.MinRadius)
	}
	return nil
}

func checkSegment(a, b geom3d.Vec) error {
	switch length := point.Vec(a).To(point.Vec(b)).Len(); {
	case length == 0:
		return fault.New(fault.ErrInvalid, "the capsule from %v to %v has no length: use a sphere", a, b)
	// The factor lets a segment of exactly the limit pass, however its length rounds.
	case length < 0.999*geom.MinEdge:
		return fault.New(fault.ErrLimit, "the capsule from %v to %v is %.3g long, below the limit of %v", a, b, length, geom.MinEdge)
	}
	return nil
}

func checkReach(g *state.Geometry, a asset.Asset) error {
	offset := point.Vec(g.Offset).Wide().Abs().Largest()
	extent := point.Vec(g.Extent).Wide().Abs()
	var reach float64
	switch g.Kind {
	case state.Sphere, state.Capsule:
		reach = max(offset, extent.Largest()) + float64(g.Radius)
	case state.Box:
		reach = offset + extent.Len()
	case state.Plane:
		reach = offset + math.Sqrt2*limit.LocalLength
	case state.Hull:
		h := a.(*hull.Hull)
		reach = offset + radiusOf(h.Min, h.Max)
	default:
		s := a.(*mesh.Surface)
		reach = offset + radiusOf(s.Bounds.Min, s.Bounds.Max)
	}
	if reach > MaxReach {
		return fault.New(fault.ErrLimit, "the %s may reach %.3g from its body's origin, above the limit of %v", nameOf(g.Kind), reach, MaxReach)
	}
	return nil
}

// radiusOf returns the distance from the origin to the farthest corner of a box.
func radiusOf(low, high point.Vec) float64 {
	a := low.Wide().Abs()
	b := high.Wide().Abs()
	return point.Wide{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)}.Len()
}
