package hull

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/internal/core/asset"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/point"
)

// New returns the convex hull of some points, whose order and repeats make no difference. Its vertices are
// some of the points, unchanged, in the order of [point.Compare].
//
// A point that stands out from the others by no more than the [cloud]'s tolerance is no vertex. If more than
// [MaxVertices] do stand out, the one that does so least is dropped until that many remain.
//
// The thread must be in the default floating-point mode.
func New(points []Vec) (*Hull, error) {
	if err := point.Check("point", points); err != nil {
		return nil, err
	}
	distinct := make([]Vec, len(points))
	for i, p := range points {
		distinct[i] = p.Canonical()
	}
	slices.SortFunc(distinct, point.Compare)
	distinct = slices.Compact(distinct)

	// This goes on until a round drops nothing. So a hull follows from its own vertices alone, and
	// they are all that its bytes need to hold.
	for {
		c, err := newCloud(distinct)
		if err != nil {
			return nil, err
		}
		triangles := quickhull(c)
		corners := c.corners(triangles)
		if len(corners) == len(distinct) {
			return assemble(c, triangles)
		}
		distinct = corners
	}
}

// assemble makes the hull of a cloud whose every point is a corner of the triangles around it.
func assemble(c *cloud, triangles []triangle) (*Hull, error) {
	h := &Hull{Vertices: slices.Clone(c.points), Spokes: spokesOf(c.points), Min: c.min, Max: c.max}
	polygons := mergeTriangles(c, triangles)
	h.setFaces(polygons)
	h.setMass(triangles)

	centroid := point.Wide{X: h.Centroid[0], Y: h.Centroid[1], Z: h.Centroid[2]}
	inradius := math.MaxFloat64
	for _, face := range polygons {
		inradius = min(inradius, face.normal.Dot(h.Vertices[face.corners[0]].Wide().Sub(centroid)))
	}
	// The factor lets a plate of exactly the limit pass, however its vertices were rounded.
	if !(inradius >= 0.99*MinInradius) {
		return nil, fault.New(fault.ErrLimit, "the hull is too thin: its center is %.3g from a face, below the limit of %v",
			inradius, MinInradius)
	}
	h.Inradius = float32(inradius)
	h.canonical = encode(h.Vertices)
	h.digest = asset.DigestOf(h.canonical)
	return h, nil
}

// setFaces fills in the faces, the corners and the edges.
func (h *Hull) setFaces(polygons []polygon) {
	edgeCount := len(h.Vertices) + len(polygons) - 2
	h.Faces = make([]Face, 0, len(polygons))
	h.Corners = make([]uint8, 0, 2*edgeCount)
	h.Edges = make([]Edge, 0, edgeCount)
	faceLeftOf := facesByEdge(polygons)
	for _, face := range polygons {
		normal := face.normal.Narrow()
		h.Faces = append(h.Faces, Face{
			Normal:   normal,
			Distance: reachAlong(normal, h.Vertices),
			First:    uint16(len(h.Corners)),
			Count:    uint16(len(face.corners)),
		})
		h.Corners = append(h.Corners, face.corners...)
		for i, from := range face.corners {
			if to := face.corner(i + 1); from < to {
				h.Edges = append(h.Edges, Edge{From: from, To: to, Left: faceLeftOf[from][to], Right: faceLeftOf[to][from]})
			}
		}
	}
}

// reachAlong returns how far some points reach in a direction, rounded up.
func reachAlong(direction Vec, points []Vec) float32 {
	reach := -math.MaxFloat64
	for _, p := range points {
		reach = max(reach, direction.Wide().Dot(p.Wide()))
	}
	rounded := float32(reach)
	if float64(rounded) < reach {
		rounded = math.Nextafter32(rounded, math.MaxFloat32)
	}
	return point.CanonicalFloat(rounded)
}
