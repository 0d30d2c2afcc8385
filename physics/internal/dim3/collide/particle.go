package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file answers the questions of soft bodies, which ask for thousands of particles in a step.

// Gap is a plane that a shape lies behind near a point, and how far in front of it the point is.
type Gap struct {
	Normal   Vec
	Distance float32
}

// IsSolid reports whether the shape is convex or a plane, so that all of it lies behind each of its gaps.
func (s *Shape) IsSolid() bool {
	return s.Kind.IsConvex() || s.Kind == state.Plane
}

// GapTo returns the gap from a solid shape to a point. Past some distance it may be less than the true one.
func (s *Shape) GapTo(p Vec, exactWithin float32) Gap {
	own := s.toOwn(p)
	var gap Gap
	switch s.Kind {
	case state.Plane:
		gap = Gap{s.extent, s.extent.Dot(own)}
	case state.Box:
		gap = gapToBox(s.extent, own)
	case state.Hull:
		face, height := highestFace(s.hull.Faces, own, own)
		c := coreOf(s.hull)
		gap = Gap{c.normal(face), height}
		if height > 0 && height < exactWithin && !c.isWellInside(face, own, 0) {
			hit, _ := s.ClosestToPoint(p, far)
			return Gap{hit.Normal, hit.Separation}
		}
	default:
		core := segmentBetween(s.extent.Neg(), s.extent)
		gap = gapAlong(own.Sub(core.at(core.fractionNearest(own))))
		gap.Distance -= s.Radius
	}
	gap.Normal = s.directionToBody(gap.Normal)
	return gap
}

// gapAlong returns the length and the direction of a vector. The zero vector points up.
func gapAlong(v Vec) Gap {
	length := v.Len()
	if length < 1e-15 {
		return Gap{Normal: Vec{Y: 1}}
	}
	return Gap{v.Scale(1 / length), length}
}

func gapToBox(half, p Vec) Gap {
	beyond := absolute(p).Sub(half)
	outside := Vec{X: withSign(scalar.Max(0, beyond.X), p.X), Y: withSign(scalar.Max(0, beyond.Y), p.Y), Z: withSign(scalar.Max(0, beyond.Z), p.Z)}
	switch highest := scalar.Max(beyond.X, scalar.Max(beyond.Y, beyond.Z)); {
	case highest > touchingDistance:
		return gapAlong(outside)
	case highest == beyond.Y:
		return Gap{Vec{Y: withSign(1, p.Y)}, highest}
	case highest == beyond.X:
		return Gap{Vec{X: withSign(1, p.X)}, highest}
	default:
		return Gap{Vec{Z: withSign(1, p.Z)}, highest}
	}
}

// GapToFace returns the gap from a convex shape to a triangle, and the weight of each corner in the triangle's
// nearest point. A segment is a triangle that has its second end twice.
func (s *Shape) GapToFace(corners *[3]Vec) (Gap, [3]float32) {
	own := [3]Vec{s.toOwn(corners[0]), s.toOwn(corners[1]), s.toOwn(corners[2])}
	if s.Kind == state.Sphere {
		weights := NearestOnFace(&own, Vec{})
		gap := gapAlong(Weighted(&own, weights))
		return Gap{s.directionToBody(gap.Normal), gap.Distance - s.Radius}, weights
	}

	var t triangle
	normal := narrow(widen(own[1].Sub(own[0])).Cross(widen(own[2].Sub(own[0])))).Unit()
	t.setMoved(&mesh.Triangle{Vertices: [3]mesh.Vec{hull.Vec(own[0]), hull.Vec(own[1]), hull.Vec(own[2])}, Normal: mesh.Vec(normal)}, Vec{})
	face := t.solid()
	if normal == (Vec{}) {
		face.core = core{vertices: t.vertices[:2]}
	}
	var buffer coreBuffer
	shape := s.solid(&buffer)
	same := frame{x: unitAxes[0], y: unitAxes[1], z: unitAxes[2]}
	var gap coreGap
	gap.measure(&face, &shape, &same, Vec{})
	return Gap{s.directionToBody(gap.normal.Neg()), gap.distance - s.Radius}, NearestOnFace(&own, gap.onA)
}

// Weighted returns the point of a triangle in which its corners have some weights.
func Weighted(corners *[3]Vec, weights [3]float32) Vec {
	return corners[0].AddScaled(corners[1].Sub(corners[0]), weights[1]).AddScaled(corners[2].Sub(corners[0]), weights[2])
}

// NearestOnFace returns the weights of the corners in the point of a triangle that is nearest to p. The triangle may
// be a segment or a point. The method is in section 5.1.5 of Ericson, "Real-Time Collision Detection", 2005.
func NearestOnFace(corners *[3]Vec, p Vec) [3]float32 {
	ab, ac, ap := corners[1].Sub(corners[0]), corners[2].Sub(corners[0]), p.Sub(corners[0])
	// Each pair is how far p is along the two sides, from one of the corners.
	a1, a2 := ab.Dot(ap), ac.Dot(ap)
	across := ab.Dot(ac)
	b1, b2 := a1-ab.Dot(ab), a2-across
	c1, c2 := a1-across, a2-ac.Dot(ac)
	ofA := float32(b1*c2) - float32(c1*b2)
	ofB := float32(c1*a2) - float32(a1*c2)
	ofC := float32(a1*b2) - float32(b1*a2)
	switch {
	case a1 <= 0 && a2 <= 0:
		return [3]float32{1, 0, 0}
	case b1 >= 0 && b2 <= b1:
		return [3]float32{0, 1, 0}
	case c2 >= 0 && c1 <= c2:
		return [3]float32{0, 0, 1}
	case ofC <= 0 && a1 >= 0 && b1 <= 0:
		t := share(a1, a1-b1)
		return [3]float32{1 - t, t, 0}
	case ofB <= 0 && a2 >= 0 && c2 <= 0:
		t := share(a2, a2-c2)
		return [3]float32{1 - t, 0, t}
	case ofA <= 0:
		t := share(b2-b1, b2-b1+c1-c2)
		return [3]float32{0, 1 - t, t}
	}
	sum := ofA + ofB + ofC
	b := share(ofB, sum)
	c := scalar.Min(share(ofC, sum), 1-b)
	return [3]float32{1 - b - c, b, c}
}

// NearestOnSegments returns the fractions of two segments at which they are nearest to each other.
func NearestOnSegments(startA, endA, startB, endB Vec) (onA, onB float32) {
	return nearestFractions(segmentBetween(startA, endA), segmentBetween(startB, endB))
}

// MaxGaps is the most directions in which a point meets a shape that is not solid.
const MaxGaps = 3

// Gaps is where a point meets a shape that is not solid, nearest first.
type Gaps struct {
	Gaps      [MaxGaps]Gap
	Materials [MaxGaps]uint8
	Count     uint8
}

// IsNear reports whether the shape may come within a distance of a point.
func (s *Shape) IsNear(p Vec, within float32) bool {
	own := s.toOwn(p)
	return s.mayBeIn(grownBox(own, own, within))
}

// FindGaps finds the gaps from a surface or a grid to a point, within a distance. It leaves out the triangles
// that the point is farther behind than a depth, and those that are hidden by the plane of a nearer one.
func (s *Shape) FindGaps(p Vec, within, depth float32, found *Gaps) {
	*found = Gaps{}
	if s.voxels != nil {
		s.findGapsToCells(s.toOwn(p), within, found)
	} else {
		s.findGapsToTriangles(s.toOwn(p), within, depth, found)
	}
	for i := range found.Count {
		found.Gaps[i].Normal = s.directionToBody(found.Gaps[i].Normal)
	}
}

func (s *Shape) findGapsToCells(own Vec, within float32, found *Gaps) {
	s.eachBlockAround(grownBox(own, own, within), func(block voxel.Block, _ voxel.Box) {
		middle, half := s.placeOf(block.Box)
		if gap := gapToBox(half, own.Sub(middle)); gap.Distance <= within && !leansOnCover(block.Covered, gap.Normal) {
			found.add(gap, 0)
		}
	})
}

func (s *Shape) findGapsToTriangles(own Vec, within, depth float32, found *Gaps) {
	s.surface.Query(grownBox(own, own, within), func(t mesh.Triangle) bool {
		corners := [3]Vec{Vec(t.Vertices[0]), Vec(t.Vertices[1]), Vec(t.Vertices[2])}
		gap := Gap{Vec(t.Normal), Vec(t.Normal).Dot(own.Sub(corners[0]))}
		if gap.Distance < -depth || gap.Distance > within {
			return true
		}
		away := gapAlong(own.Sub(Weighted(&corners, NearestOnFace(&corners, own))))
		isOverFace := away.Distance <= geom.Abs(gap.Distance)+tolerance
		switch {
		case isOverFace:
			found.add(gap, t.Material)
		case gap.Distance > 0 && away.Distance <= within:
			found.add(away, t.Material)
		}
		return true
	})
}

// hides reports whether the nearest point of another gap lies on or behind the plane of this one, as that of an edge
// inside a flat floor does.
func (g Gap) hides(other Gap) bool {
	return float32(other.Distance*g.Normal.Dot(other.Normal)) >= g.Distance-tolerance && g.Distance <= other.Distance
}

// add puts a gap in its place, unless a nearer one hides it, and drops those that it hides.
func (g *Gaps) add(gap Gap, material uint8) {
	var merged Gaps
	keep := func(gap Gap, material uint8) {
		for _, nearer := range merged.Gaps[:merged.Count] {
			if nearer.hides(gap) {
				return
			}
		}
		if merged.Count < MaxGaps {
			merged.Gaps[merged.Count] = gap
			merged.Materials[merged.Count] = material
			merged.Count++
		}
	}
	i := uint8(0)
	for ; i < g.Count && g.Gaps[i].Distance <= gap.Distance; i++ {
		keep(g.Gaps[i], g.Materials[i])
	}
	keep(gap, material)
	for ; i < g.Count; i++ {
		keep(g.Gaps[i], g.Materials[i])
	}
	*g = merged
}
