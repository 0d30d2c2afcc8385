package geom3d

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
)

const (
	// MaxHullVertices is the most vertices that a [Hull] has.
	MaxHullVertices = 64
	// MaxCylinderSides is the most sides that [NewCylinder] makes.
	MaxCylinderSides = MaxHullVertices / 2
	// MinHalfSize is the least distance, in meters, from the center of a [Cuboid] or a [Hull] to a face.
	MinHalfSize = 0.0005
)

// Hull is a convex polyhedron. [NewHull] and [NewCylinder] make one, and the zero value is empty.
//
// Its data never changes and its copies share it, so it is cheap to give one hull to many bodies, worlds and
// goroutines. Its vertices and faces are in its own frame, which [Hull.Offset] and [Hull.Rotation] place in the body's.
type Hull posed.Shape[hull.Hull]

// NewHull returns the smallest convex shape around any number of points. Their order makes no difference, and
// nor do those that are repeated or inside.
//
// Its vertices are some of the points. One that stands out from the rest by less than about a ten-thousandth of the
// hull's length, or 0.5 mm if that is less, is left out, and faces that are as near to one plane become one face. If more
// than [MaxHullVertices] remain, those that stand out least are left out too, so the hull is a little smaller than the points.
//
// The error is a physics.ErrInvalid if a point is not finite or all lie in one plane. It is a physics.ErrLimit if
// a coordinate is past physics.MaxLocalLength, or the hull is thinner than [MinHalfSize] allows.
func NewHull(points []Vec) (Hull, error) {
	shape, err := construct("NewHull", func() (*hull.Hull, error) { return hull.New(pointsOf(points)) })
	return Hull(shape), err
}

// NewCylinder returns a prism about the y axis, from −halfHeight to halfHeight, with 3 to [MaxCylinderSides]
// sides. Its vertices are at the radius, and two are toward +x.
func NewCylinder(radius, halfHeight float32, sides int) (Hull, error) {
	shape, err := construct("NewCylinder", func() (*hull.Hull, error) {
		err := fault.Worst(checkLength("radius", radius, limit.MinRadius), checkLength("half height", halfHeight, MinHalfSize), checkSides(sides))
		if err != nil {
			return nil, err
		}
		return hull.New(prism(radius, halfHeight, sides))
	})
	return Hull(shape), err
}

func checkLength(name string, length, least float32) error {
	switch {
	case !point.IsFinite(length) || length <= 0:
		return fault.New(fault.ErrInvalid, "%s %v is not a finite number above 0", name, length)
	case length < least || length > limit.LocalLength:
		return fault.New(fault.ErrLimit, "%s %v is outside the limits of %v to %v", name, length, least, limit.LocalLength)
	}
	return nil
}

func checkSides(sides int) error {
	switch {
	case sides < 3:
		return fault.New(fault.ErrInvalid, "a prism needs 3 sides, and this has %d", sides)
	case sides > MaxCylinderSides:
		return fault.New(fault.ErrLimit, "%d sides are above the limit of %d", sides, MaxCylinderSides)
	}
	return nil
}

func prism(radius, halfHeight float32, sides int) []point.Vec {
	points := make([]point.Vec, 0, 2*sides)
	for i := range sides {
		// Both come from an angle in the first quarter turn, so that the prism is exactly symmetric.
		x := float32(radius * sineOfTurn(4*i+sides, 4*sides))
		z := float32(radius * sineOfTurn(4*i, 4*sides))
		points = append(points, point.Vec{X: x, Y: -halfHeight, Z: z}, point.Vec{X: x, Y: halfHeight, Z: z})
	}
	return points
}

// sineOfTurn returns the sine of so many parts of a whole turn, which has an even number of them.
func sineOfTurn(parts, whole int) float32 {
	half := whole / 2
	parts %= whole
	if parts > half {
		return -sineOfTurn(parts-half, whole)
	}
	return geom.Sin(float32(math.Pi * float64(min(parts, half-parts)) / float64(half)))
}

func (h Hull) shape() posed.Shape[hull.Hull] { return posed.Shape[hull.Hull](h) }

// emptyHull is the data of the zero value.
var emptyHull hull.Hull

func (h Hull) data() *hull.Hull {
	if data := h.shape().Data(); data != nil {
		return data
	}
	return &emptyHull
}

// At returns the hull turned about the origin, and then moved. The two share their data.
func (h Hull) At(offset Vec, rotation Quat) Hull { return Hull(moved(h.shape(), offset, rotation)) }

// Offset returns where the hull's own origin is in its body's frame.
func (h Hull) Offset() Vec { return offsetOf(h.shape()) }

// Rotation returns how the hull is turned in its body's frame.
func (h Hull) Rotation() Quat { return rotationOf(h.shape()) }

// Digest identifies the hull's data.
func (h Hull) Digest() Digest { return Digest(h.data().Digest()) }

// Bounds returns the box around the hull, in its own frame.
func (h Hull) Bounds() Bounds { return boundsOf(h.data().Min, h.data().Max) }

func boundsOf(low, high point.Vec) Bounds { return Bounds{Pos(low.Wide()), Pos(high.Wide())} }

// Volume returns the hull's volume.
func (h Hull) Volume() float32 { return float32(h.data().Volume) }

// Centroid returns the center of the hull's volume, in its own frame.
func (h Hull) Centroid() Vec {
	c := h.data().Centroid
	return Vec{float32(c[0]), float32(c[1]), float32(c[2])}
}

// VertexCount returns how many vertices the hull has.
func (h Hull) VertexCount() int { return len(h.data().Vertices) }

// Vertex returns vertex i, or zero if there is none.
func (h Hull) Vertex(i int) Vec {
	if i < 0 || i >= h.VertexCount() {
		return Vec{}
	}
	return Vec(h.data().Vertices[i])
}

// FaceCount returns how many faces the hull has.
func (h Hull) FaceCount() int { return len(h.data().Faces) }

// FaceNormal returns the outward unit normal of face i, or zero if there is none.
func (h Hull) FaceNormal(i int) Vec {
	if i < 0 || i >= h.FaceCount() {
		return Vec{}
	}
	return Vec(h.data().Faces[i].Normal)
}

// FaceVertices appends to dst the numbers of the vertices of face i, counter-clockwise from outside. A face is convex.
func (h Hull) FaceVertices(i int, dst []int) []int {
	if i < 0 || i >= h.FaceCount() {
		return dst
	}
	data := h.data()
	for _, corner := range data.CornersOf(&data.Faces[i]) {
		dst = append(dst, int(corner))
	}
	return dst
}

// EdgeCount returns how many edges the hull has.
func (h Hull) EdgeCount() int { return len(h.data().Edges) }

// Edge returns the numbers of the two vertices of edge i, or zeros if there is none.
func (h Hull) Edge(i int) (from, to int) {
	if i < 0 || i >= h.EdgeCount() {
		return 0, 0
	}
	edge := h.data().Edges[i]
	return int(edge.From), int(edge.To)
}
