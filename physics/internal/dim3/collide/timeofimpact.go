package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/hull"
	"github.com/retrace/retrace/physics/internal/dim3/mesh"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file is the policy of continuous collision. Stopping a body costs it the rest of its step, so it
// is not stopped for an overlap that the solver will undo anyway. Such a shallow overlap is told from a
// deep one by sweeping on, to a negative distance.
//
// A shape whose centroid has reached another overlaps it by at least its inradius. Every depth that is
// allowed here is less, so no sweep takes a centroid through anything, however thin.

const (
	// allowedShare is the share of its graze depth that a shape may cut into another without being stopped. Any
	// deeper, and it would catch on the next seam.
	allowedShare = 0.9
	// innerShare is the share of a shape's inradius that may not enter what the shape already touches.
	innerShare = 0.25
	// maxResumes bounds how often [Enters] takes up a search that has run out of advances.
	maxResumes = 4
)

// impactSearch is the search for a moving shape's first impact on a still one.
type impactSearch struct {
	sweeper
	radii float32 // of both shapes
	// These are the depths that are no impact, for a solid that the shape starts apart from and for one
	// that it touches. If any touch is an impact, they are negative.
	depthIfApart, depthIfTouching float32
	// deep says that the shape is so deep in others that only its centroid can be kept out of them.
	deep  bool
	fence fence // the last that was tried
}

// TimeOfImpact returns the fraction of a sweep at which a shape with a volume has to stop for a still one, or 1
// if it need not. The normal there is out of the still shape, in its frame. The answer may be early, but
// is never late.
//
// The moving shape is already overlap deep in other shapes. A cut that is no deeper is no impact: it is
// the next piece of the same ground, or the pressure of a pile.
func TimeOfImpact(still, moving *Shape, sweep Sweep, overlap float32) (fraction float32, normal Vec) {
	if still.voxels != nil || moving.voxels != nil {
		return firstImpactOfParts(still, moving, &sweep, func(part Shape) impactSearch { return searchFor(&part, overlap) })
	}
	return firstImpact(searchFor(moving, overlap), still, moving, &sweep)
}

// searchFor returns a search that has the depths of a convex shape, which is already overlap deep in others.
func searchFor(moving *Shape, overlap float32) impactSearch {
	deepest := float32((1 - innerShare) * moving.Inradius)
	s := impactSearch{depthIfApart: scalar.Min(deepest, scalar.Max(overlap, 0)+float32(allowedShare*moving.grazeDepth())), depthIfTouching: deepest}
	s.deep = overlap > float32(0.9*deepest)
	return s
}

// TimeOfTouch is [TimeOfImpact] for the first touch, however slight. It is 0 if they touch from the start.
func TimeOfTouch(still, moving *Shape, sweep Sweep) (fraction float32, normal Vec) {
	s := impactSearch{depthIfApart: -tuning.SpeculativeDistance, depthIfTouching: -tuning.SpeculativeDistance}
	if still.voxels != nil || moving.voxels != nil {
		return firstImpactOfParts(still, moving, &sweep, func(Shape) impactSearch { return s })
	}
	return firstImpact(s, still, moving, &sweep)
}

// firstImpact runs a search that has its depths. It takes a copy, which may point into its stack and not allocate.
func firstImpact(s impactSearch, still, moving *Shape, sweep *Sweep) (fraction float32, normal Vec) {
	if !moving.Kind.IsConvex() || staysClear(still, moving, sweep) {
		return 1, Vec{}
	}
	var movingBuffer coreBuffer
	s.radii = still.Radius + moving.Radius
	s.shape = moving
	s.moving = moving.solid(&movingBuffer)
	s.prepare(still, sweep)
	if still.surface != nil {
		fraction, normal = s.onSurface(still.surface)
	} else {
		var stillBuffer coreBuffer
		solid := still.solid(&stillBuffer)
		if s.passes(&solid, s.guessNormal(still)) {
			return 1, Vec{}
		}
		fraction, normal = s.onSolid(&solid, 1)
	}
	if fraction >= 1 {
		return 1, Vec{}
	}
	return fraction, still.directionToBody(normal)
}

// staysClear reports whether the spheres that hold two shapes stay well apart through a sweep.
func staysClear(still, moving *Shape, sweep *Sweep) bool {
	path := segment{sweep.Start.Position, sweep.Translation}
	nearest := path.at(path.fractionNearest(Vec{}))
	rounding := float32(1e-6 * sweep.Start.Position.Len())
	return boundingGap(still, moving, Transform{Position: nearest}) > clearGap+rounding
}

// atDepth returns the goal of an overlap of some depth.
func (s *impactSearch) atDepth(depth float32) goal {
	return goal{s.radii - depth, scalar.Max(scalar.Min(tuning.LinearSlop/4, float32(0.25*s.shape.grazeDepth())), 1e-9)}
}

// touching returns the goal at which the next step is sure to make a contact. Polytopes stop just short,
// and round shapes just inside.
func (s *impactSearch) touching() goal {
	depth := float32(0.5 * s.shape.grazeDepth())
	return goal{scalar.Max(tuning.LinearSlop, s.radii-depth), tuning.LinearSlop / 4}
}

// guessNormal guesses the direction from a plane or a convex shape to the moving one.
func (s *impactSearch) guessNormal(still *Shape) Vec {
	if still.Kind == state.Plane {
		return still.extent
	}
	return still.directionToward(s.start.apply(s.moving.centroid), s.shape)
}

// passes reports whether a fence with a normal shows that the sweep cuts a solid too little for an impact.
// It keeps that fence.
func (s *impactSearch) passes(still *solid, normal Vec) bool {
	s.fence = s.fenceAlong(normal)
	gap := s.fence.offset
	if !still.isPlane() {
		gap -= still.reach(normal)
	}
	return gap > s.radii-s.depthIfApart
}

// onSolid returns the fraction and the normal of the impact on one solid, or 1 if it is after a limit.
func (s *impactSearch) onSolid(still *solid, limit float32) (fraction float32, normal Vec) {
	var gap coreGap
	gap.measure(still, &s.moving, &s.start, Vec{})
	if s.passes(still, gap.normal) {
		return 1, Vec{}
	}
	touch, _ := s.advance(still, &s.moving, s.touching(), 0, limit, &gap)
	normal = gap.normal
	if touch >= 1 || s.depthIfApart < 0 {
		return touch, normal
	}

	if startsApart := touch > 0; startsApart {
		if s.deep && still.isTriangle() && s.startsBelow(still) {
			return s.ofCentroid(still, limit) // It is the next piece of the ground that the shape is pressed into.
		}
		if cut, _ := s.advance(still, &s.moving, s.atDepth(s.depthIfApart), touch, 1, &gap); cut >= 1 {
			return 1, Vec{}
		}
		return touch, normal
	}
	if s.deep {
		return s.ofCentroid(still, limit)
	}
	// Shapes that touch from the start have a contact, and are left to the solver for much longer.
	if cut, _ := s.advance(still, &s.moving, s.atDepth(s.depthIfTouching), 0, limit, &gap); cut > 0 {
		return cut, gap.normal
	}
	return s.ofCentroid(still, limit)
}

// startsBelow reports whether the shape starts with some of it behind a triangle's plane.
func (s *impactSearch) startsBelow(triangle *solid) bool {
	var gap coreGap
	gap.measureAlong(triangle.normal(0), triangle.faces[0].Distance, &s.moving, &s.start)
	return gap.distance < s.radii
}

// ofCentroid is the last resort, for a shape that starts deep in a solid. Its centroid is stopped short of
// the solid, by more than rounding can make up, so it can never pass through.
func (s *impactSearch) ofCentroid(still *solid, limit float32) (fraction float32, normal Vec) {
	clearance := geom.Clamp(float32(innerShare*s.shape.Inradius), tolerance, tuning.LinearSlop)
	start, end := s.start.apply(s.moving.centroid), s.end.apply(s.moving.centroid)
	motion := end.Sub(start)
	if still.isTriangle() && (still.normal(0).Dot(motion) >= 0 || heightOver(&still.faces[0], end) >= clearance) {
		return 1, Vec{} // It stays in front, and so is free to slide on to this triangle from the next.
	}

	point := [1]hull.Vec{hull.Vec(s.moving.centroid)}
	centroid := solid{core{vertices: point[:]}, s.moving.centroid}
	var gap coreGap
	gap.measure(still, &centroid, &s.start, Vec{})
	if short := (goal{clearance, float32(0.25 * clearance)}); gap.distance-short.distance >= short.band {
		fraction, _ = s.advance(still, &centroid, short, 0, limit, &gap)
		return fraction, gap.normal
	}

	// The centroid is all but on the solid, and may only move away.
	if outside := gap.distance > 0 || still.isTriangle(); outside && gap.normal.Dot(motion) < 0 {
		return 0, gap.normal
	}
	return 1, Vec{}
}

// onSurface returns the first impact on the front of a surface's triangles.
func (s *impactSearch) onSurface(surface *mesh.Surface) (first float32, normal Vec) {
	centroid := s.start.apply(s.moving.centroid)
	shallow := s.atDepth(s.depthIfApart)
	s.fence = noFence
	first = 1
	firstIndex := int32(-1)
	try := func(source *mesh.Triangle) {
		var t triangle
		t.setMoved(source, s.origin)
		if s.fence.gapTo(&t.vertices) > shallow.distance || heightOver(&t.front[0], centroid) < 0 {
			return
		}
		// A fence is of no use to a wheel that turns far, but the slower test of its plane is.
		still := t.solid()
		if s.passes(&still, t.normal()) || s.bulge > tuning.LinearSlop && s.staysAbove(&t, shallow) {
			return
		}
		fraction, found := s.onSolid(&still, first)
		if fraction > first || fraction == first && source.Index > firstIndex {
			return
		}
		first, firstIndex, normal = fraction, source.Index, found
		if source.ActiveEdges&t.sidesToward(found) == 0 {
			normal = t.normal() // It has sunk into the triangle before, and meets this one from the side.
		}
	}
	// A triangle that cuts the shape to a depth reaches as far into its box. So level ground under a slider is not looked at.
	lower, upper := s.boxAround()
	surface.Sweep(grownBox(lower, upper, shallow.band-s.depthIfApart), mesh.Vec(s.sweep.Translation), func(t mesh.Triangle) float32 {
		try(&t)
		return first
	})
	return first, normal
}

// staysAbove reports whether the shape surely stays above a goal's distance from a triangle's plane.
func (s *sweeper) staysAbove(t *triangle, g goal) bool {
	var gap coreGap
	gap.measureAlong(t.normal(), t.front[0].Distance, &s.moving, &s.start)
	room := gap.distance - g.distance
	if room <= 0 {
		return false
	}
	_, reaches := s.safeStep(&s.moving, &s.start, gap.normal, room, 1)
	return !reaches
}

// Enters reports whether the moving shape starts clear of the still one, and comes to overlap it during a
// sweep. One of them has to have a volume. Both sides of a triangle count.
func Enters(still, moving *Shape, sweep Sweep) bool {
	if staysClear(still, moving, &sweep) || Separation(still, moving, sweep.Start) < 0 {
		return false
	}
	if moving.Kind.HasVolume() {
		return anyOverlapsDuring(still, moving, &sweep)
	}
	if !still.Kind.HasVolume() {
		return false
	}
	parts := sweep.partsToInvert()
	for i := range parts {
		part := sweep.inverted(float32(i)/float32(parts), float32(i+1)/float32(parts))
		if anyOverlapsDuring(moving, still, &part) {
			return true
		}
	}
	return false
}

// overlapsDuring reports whether a convex shape overlaps a still one, by more than a graze, at some time.
func overlapsDuring(still, moving *Shape, sweep *Sweep) (overlaps bool) {
	var movingBuffer, stillBuffer coreBuffer
	s := impactSearch{radii: still.Radius + moving.Radius}
	s.shape = moving
	s.moving = moving.solid(&movingBuffer)
	s.prepare(still, sweep)
	inside := s.atDepth(scalar.Min(tuning.LinearSlop, float32(0.5*moving.Inradius)))
	if still.surface == nil {
		solid := still.solid(&stillBuffer)
		return s.arrives(&solid, inside)
	}

	lower, upper := s.boxAround()
	still.surface.Sweep(grownBox(lower, upper, 0), mesh.Vec(s.sweep.Translation), func(source mesh.Triangle) float32 {
		var t triangle
		t.setMoved(&source, s.origin)
		solid := t.solid()
		if !s.staysAbove(&t, inside) && s.arrives(&solid, inside) {
			overlaps = true
			return -1
		}
		return 1
	})
	return overlaps
}

// arrives reports whether the shape reaches a goal during the sweep.
func (s *sweeper) arrives(still *solid, to goal) (arrived bool) {
	var gap coreGap
	gap.measure(still, &s.moving, &s.start, Vec{})
	var t float32
	for resume := 0; resume < maxResumes && t < 1 && !arrived; resume++ {
		t, arrived = s.advance(still, &s.moving, to, t, 1, &gap)
	}
	return arrived
}
