package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file is for moving a shape by casts, as a character is moved. That needs more than the first hit on a
// surface: it may pass through some triangles, and stand on one while it leans on another.

// faceAlignment is the cosine of 0.8°. A normal that is so near to that of a face is the face's, but for rounding.
const faceAlignment = 0.9999

// Piece is a convex part of a shape: one triangle of a surface, a block of a grid's cells, or all of any other shape.
// Its methods take and give what the shape's do, in the same frame.
type Piece struct {
	shape    Shape         // the whole, or the block as a box
	triangle mesh.Triangle // whose index is −1 if the piece is none

	// These are set for a block.
	grid    *Shape
	cells   voxel.Box
	covered uint8 // a bit for each face of the box that has only solid cells beyond it
}

// EachPiece visits the pieces that a convex shape may come within a margin of, as it moves from a pose along
// a translation. Their order follows from the arguments alone. It leaves out the triangles that the shape's
// centroid starts behind.
func (s *Shape) EachPiece(moving *Shape, start Transform, translation Vec, margin float32, visit func(Piece)) {
	noTriangle := mesh.Triangle{Index: -1}
	if s.surface == nil && s.voxels == nil {
		visit(Piece{shape: *s, triangle: noTriangle})
		return
	}
	var f frame
	f.setRelative(s, moving, start)
	translation = s.directionToOwn(translation)
	lower, upper := moving.boxAround(&f)
	if s.voxels != nil {
		s.eachBlockAround(sweptBox(lower, upper, translation, margin), func(block voxel.Block, cells voxel.Box) {
			visit(Piece{shape: s.Part(block.Box), triangle: noTriangle, grid: s, cells: cells, covered: block.Covered})
		})
		return
	}
	centroid := f.apply(moving.ownCentroid())
	s.surface.Sweep(grownBox(lower, upper, margin), mesh.Vec(translation), func(t mesh.Triangle) float32 {
		if Vec(t.Normal).Dot(centroid.Sub(Vec(t.Vertices[0]))) >= 0 {
			visit(Piece{shape: *s, triangle: t})
		}
		return 1
	})
}

// IsWhole reports whether the piece is all of its shape.
func (p *Piece) IsWhole() bool { return !p.isTriangle() && p.grid == nil }

func (p *Piece) isTriangle() bool { return p.triangle.Index >= 0 }

// LooksAway reports whether the piece is a triangle whose normal has less than some part along a unit direction.
func (p *Piece) LooksAway(direction Vec, least float32) bool {
	return p.isTriangle() && p.shape.directionToBody(Vec(p.triangle.Normal)).Dot(direction) < least
}

// pieceBuffer is room for the core of a piece.
type pieceBuffer struct {
	coreBuffer
	triangle triangle
}

// solid returns the piece's core, in its shape's own frame. It may lie in the buffer.
func (p *Piece) solid(buffer *pieceBuffer) solid {
	if !p.isTriangle() {
		return p.shape.solid(&buffer.coreBuffer)
	}
	buffer.triangle.setMoved(&p.triangle, Vec{})
	return buffer.triangle.solid()
}

// isInnerToward reports whether the piece's farthest part along a direction is an edge or a corner that the
// next triangle covers.
func (p *Piece) isInnerToward(direction Vec, buffer *pieceBuffer) bool {
	return p.isTriangle() && p.triangle.ActiveEdges&buffer.triangle.sidesToward(direction) == 0
}

// hitAt returns the hit at a gap from the piece's core to that of another shape.
func (p *Piece) hitAt(gap *coreGap, still *solid, other *Shape) Hit {
	for i := range still.faces {
		if normal := Vec(still.faces[i].Normal); normal.Dot(gap.normal) > faceAlignment {
			gap.normal = normal
			break
		}
	}
	hit := p.shape.hitAt(gap, other)
	hit.Triangle = p.triangle.Index
	hit.Material = p.triangle.Material
	if p.grid != nil {
		p.grid.nameCell(&hit, p.cells)
	}
	return hit
}

// ClosestTo is [Shape.ClosestTo] for a piece and a convex shape. A triangle has no way out through its back, or
// across an edge that another triangle covers. Nor has a block through a side that other cells cover.
func (p *Piece) ClosestTo(other *Shape, pose Transform, within float32) (Hit, bool) {
	var stillBuffer pieceBuffer
	var otherBuffer coreBuffer
	still, moving := p.solid(&stillBuffer), other.solid(&otherBuffer)
	var f frame
	f.setRelative(&p.shape, other, pose)
	var gap coreGap
	gap.measure(&still, &moving, &f, Vec{})
	if gap.distance-p.shape.Radius-other.Radius > within || leansOnCover(p.covered, gap.normal) {
		return Hit{}, false
	}
	if p.isTriangle() {
		alignment := gap.normal.Dot(still.normal(0))
		inner := p.isInnerToward(gap.normal, &stillBuffer)
		switch {
		case gap.distance <= 0 && (inner || alignment < 0):
			gap.measureAlong(still.normal(0), still.faces[0].Distance, &moving, &f)
		case inner && alignment < ghostAlignment:
			return Hit{}, false
		}
	}
	return p.hitAt(&gap, &still, other), true
}

// Cast is [Shape.ShapeCast] for a piece, with two differences. A shape that starts in the piece hits at 0 if it
// is going deeper. And one that skims along a face hits nothing, so that no seam of a floor or a wall catches it.
func (p *Piece) Cast(moving *Shape, start Transform, translation Vec, target float32) (Hit, bool) {
	var stillBuffer pieceBuffer
	var movingBuffer coreBuffer
	still := p.solid(&stillBuffer)
	c := cast{moving: moving.solid(&movingBuffer), translation: p.shape.directionToOwn(translation)}
	c.start.setRelative(&p.shape, moving, start)
	radii := p.shape.Radius + moving.Radius
	c.target = target + radii
	c.minClosing = float32(1e-4 * translation.Len())
	if c.widestFaceGap(&still)-radii > target/4 {
		return Hit{}, false
	}

	var gap coreGap
	fraction, found := c.against(&still, 1, &gap)
	if !found && gap.distance < -touchingDistance {
		hit, inside := p.ClosestTo(moving, start, 0)
		return hit, inside && -hit.Normal.Dot(translation) > c.minClosing
	}
	if !found || !c.uncover(&gap, p.covered) {
		return Hit{}, false
	}
	if p.isInnerToward(gap.normal, &stillBuffer) {
		gap.normal = still.normal(0)
		if -gap.normal.Dot(c.translation) <= c.minClosing {
			return Hit{}, false
		}
	}
	hit := p.hitAt(&gap, &still, moving)
	hit.Fraction = fraction
	return hit, true
}

// widestFaceGap returns the widest gap that a face of either core keeps from the other all along the cast. It
// leaves out the faces that the cast closes on.
func (c *cast) widestFaceGap(still *solid) (widest float32) {
	widest = -far
	var gap coreGap
	for i := range still.faces {
		face := &still.faces[i]
		if closing := -Vec(face.Normal).Dot(c.translation); closing <= c.minClosing {
			gap.measureAlong(Vec(face.Normal), face.Distance, &c.moving, &c.start)
			widest = scalar.Max(widest, gap.distance-scalar.Max(closing, 0))
		}
	}
	if still.isPlane() {
		return widest
	}
	for i := range c.moving.faces {
		face := &c.moving.faces[i]
		outward := c.start.rotate(Vec(face.Normal))
		if closing := outward.Dot(c.translation); closing <= c.minClosing {
			distance := -still.reach(outward.Neg()) - outward.Dot(c.start.origin) - face.Distance
			widest = scalar.Max(widest, distance-scalar.Max(closing, 0))
		}
	}
	return widest
}

// IsOffCorner reports whether a box, at a separation from the piece, is clear of it in two directions at
// once. It then lies beside the piece's edge, as over the next tile of a floor, and not against the piece.
func (p *Piece) IsOffCorner(box *Shape, pose Transform, separation float32) bool {
	if p.shape.isRound() {
		return false
	}
	var stillBuffer pieceBuffer
	var boxBuffer coreBuffer
	still := p.solid(&stillBuffer)
	c := cast{moving: box.solid(&boxBuffer)}
	c.start.setRelative(&p.shape, box, pose)
	widest := c.widestFaceGap(&still)
	return widest > 0 && widest < separation-tolerance
}

// SeparationAlong returns how far a convex shape at a pose is beyond the piece, along a unit direction. A plane
// has a gap only along its own normal, and gives that.
func (p *Piece) SeparationAlong(other *Shape, pose Transform, direction Vec) float32 {
	var stillBuffer pieceBuffer
	var otherBuffer coreBuffer
	still, moving := p.solid(&stillBuffer), other.solid(&otherBuffer)
	var f frame
	f.setRelative(&p.shape, other, pose)
	var gap coreGap
	if p.shape.Kind == state.Plane {
		gap.measureAlong(still.normal(0), 0, &moving, &f)
	} else {
		direction = p.shape.directionToOwn(direction)
		gap.measureAlong(direction, still.reach(direction), &moving, &f)
	}
	return gap.distance - p.shape.Radius - other.Radius
}

// GroundNormal returns the normal that a character stands on, at a hit on the piece. At an edge or a corner, that
// is the normal of the adjoining face that looks up the most, so the lip of a step counts as level ground.
func (p *Piece) GroundNormal(at *Hit, up Vec) Vec {
	var buffer pieceBuffer
	still := p.solid(&buffer)
	point, normal := p.shape.toOwn(at.Point), p.shape.directionToOwn(at.Normal)
	up = p.shape.directionToOwn(up)
	within := tolerance + float32(1e-6*point.Len())
	best, highest := at.Normal, normal.Dot(up)
	for i := range still.faces {
		face := &still.faces[i]
		rise := Vec(face.Normal).Dot(up)
		isOpen := p.covered>>i&1 == 0
		if isOpen && rise > highest && Vec(face.Normal).Dot(normal) > 0 && heightOver(face, point) > -within {
			best, highest = p.shape.directionToBody(Vec(face.Normal)), rise
		}
	}
	return best
}
