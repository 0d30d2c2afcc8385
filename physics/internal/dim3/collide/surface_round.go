package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file collides a triangle of a surface with a sphere or a capsule.

// collideRound collides the triangle with a sphere or a capsule, whose core is at a height over it.
func (s *surfaceCollision) collideRound(source *mesh.Triangle, height float32) {
	t, r := &s.triangle, &s.round
	crossed, beside := s.sidesCrossed()
	above := scalar.Max(height, 0)
	if least := geom.Sqrt(beside+float32(above*above)) - r.radii; least > tuning.SpeculativeDistance {
		s.passOver(least)
		return
	}

	triangle := t.core()
	var part overFace
	if beside == 0 {
		part = r.partOver(&triangle, 0)
	}
	pierces := part.found && scalar.Min(part.enterHeight, part.leaveHeight) <= touchingDistance && scalar.Max(part.enterHeight, part.leaveHeight) >= 0
	if pierces && s.leaveBySide(source, height) {
		return
	}
	if pierces || part.reaches(height) {
		r.addEnds(&part, 1)
		if r.set.count == 0 {
			s.passOver(height - r.radii)
			return
		}
		s.addFrontPatch(source, height-r.radii, onFront)
		return
	}

	fraction, offset := s.nearestToSides(crossed)
	distance := offset.Len()
	if distance-r.radii > tuning.SpeculativeDistance {
		s.passOver(distance - r.radii)
		return
	}
	normal := t.normal()
	if distance > touchingDistance {
		normal = offset.Scale(1 / distance)
	}
	alignment := normal.Dot(t.normal())
	active := source.ActiveEdges&t.sidesToward(normal) != 0
	if !active && alignment < 0 {
		s.passOver(distance - r.radii)
		return
	}

	if s.b.Kind == state.Capsule {
		if part.found && alignment > flatAlignment {
			r.addEnds(&part, alignment)
		} else {
			r.addAlongEdge(triangle.edgeToward(normal), normal)
		}
	}
	r.addNearest(fraction, distance)
	p := patch{kind: onInnerEdge, normal: normal, witness: r.at(fraction).Sub(offset), shields: true}
	switch {
	case height-r.radii > -s.graze && glides(s.ownMotion, t.normal(), normal):
		p.kind = gliding
		p.normal = t.normal()
	case active:
		p.kind = onActiveEdge
	}
	s.addPatch(source, &p)
}

// sidesCrossed returns a bit for each side of the triangle that some of a round core is outside, seen
// from the front, and the square of the most by which all of it is outside one.
func (s *surfaceCollision) sidesCrossed() (crossed uint8, beside float32) {
	t := &s.triangle
	for i := range uint8(3) {
		start := t.vertex(i)
		outward := t.vertex(nextAxis[i]).Sub(start).Cross(t.normal())
		middle, half := -outward.Dot(start), geom.Abs(outward.Dot(s.round.half))
		crossed |= uint8(1^signBit(middle+half)) << i
		if outside, squared := middle-half, outward.Dot(outward); outside > 0 && squared > 1e-20 {
			beside = scalar.Max(beside, float32(outside*outside)/squared)
		}
	}
	return crossed, beside
}

// nearestToSides returns the fraction of a round core that is nearest to some sides of the triangle, or to
// any if none is given, and the offset from there to the core.
func (s *surfaceCollision) nearestToSides(sides uint8) (fraction float32, offset Vec) {
	least := float32(far * far)
	for i := range uint8(3) {
		if sides != 0 && sides>>i&1 == 0 {
			continue
		}
		edge := s.triangle.side(i)
		var onEdge, onCore float32
		if s.b.Kind == state.Sphere {
			onEdge = edge.fractionNearest(Vec{})
		} else {
			onEdge, onCore = nearestFractions(edge, s.round.segment)
		}
		between := s.round.at(onCore).Sub(edge.at(onEdge))
		if squared := between.Dot(between); squared < least {
			fraction, offset = onCore, between
			least = squared
		}
	}
	return fraction, offset
}

// leaveBySide is for a capsule's core that pierces the triangle down to a height. If the way out over
// an active edge is shorter than that to the front, it adds that patch, and reports true.
func (s *surfaceCollision) leaveBySide(source *mesh.Triangle, height float32) bool {
	t, r := &s.triangle, &s.round
	var normal Vec
	var fraction float32
	best := height + tolerance
	for i := range uint8(3) {
		out := t.outOfSide(i, r.span)
		if source.ActiveEdges>>i&1 == 0 || out == (Vec{}) {
			continue
		}
		if distance := out.Dot(r.start.Sub(t.vertex(i))); distance > best {
			normal, best = out, distance
			_, fraction = nearestFractions(t.side(i), r.segment)
		}
	}
	if normal == (Vec{}) {
		return false
	}
	r.addNearest(fraction, scalar.Min(best, 0))
	s.addEdgePatch(source, normal, onActiveEdge)
	return true
}
