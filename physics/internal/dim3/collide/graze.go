package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file lets shapes slide over seams.
//
// A box that rests on one tile has sunk into it a little, so it would strike the side of the next. A
// ball would meet that tile's edge with a tilted normal, and hop. Both times there is another axis, the
// tile's top, along which the shapes are all but clear of each other. Such a face is a grazed face, and
// two rules use it:
//
//   - Polytopes that graze a face at right angles to their normal share only a sliver. They do not touch.
//   - A shape that glides along a grazed face, toward the edge that would hold it back, gets that
//     face's normal instead.

// GrazeDepth is how deep large shapes may overlap along a face's normal, and still only graze it.
const GrazeDepth = 2 * tuning.LinearSlop

// sliverAlignment is the cosine of 84°: a grazed face that is turned so far from the normal leaves a sliver.
const sliverAlignment = 0.1

// grazeDepth returns the graze depth of a convex shape, which is less if that is small.
func (s *Shape) grazeDepth() float32 {
	if s.isRound() {
		return scalar.Min(GrazeDepth, float32(0.1*s.Radius))
	}
	return scalar.Min(GrazeDepth, float32(0.5*s.Inradius))
}

// grazeDepth returns the graze depth of a pair.
func (c *collision) grazeDepth() float32 {
	if c.b.isRound() {
		return c.b.grazeDepth()
	}
	return scalar.Min(GrazeDepth, float32(0.5*c.thinnerInradius()))
}

// glides reports whether a motion runs more along a face than into it, and against the way that a normal leans from that
// face's. What falls on an edge, or trembles on one, does not glide.
func glides(motion, face, normal Vec) bool {
	lean := normal.AddScaled(face, -normal.Dot(face))
	approach := -lean.Dot(motion)
	if approach <= 0 {
		return false
	}
	sinking := -face.Dot(motion)
	return approach > float32(lean.Len()*scalar.Max(tolerance, sinking))
}

// grazeRule is what a grazed face does to the contact of two polytopes.
type grazeRule uint8

const (
	keepNormal grazeRule = iota
	useGrazedFace
	leaveSliver
)

// judgeGraze applies the rules to a grazed face. Both normals run from A to B.
func (c *collision) judgeGraze(face, normal Vec) grazeRule {
	switch {
	case face.Dot(normal) < sliverAlignment:
		return leaveSliver
	case glides(c.motion, face, normal):
		return useGrazedFace
	}
	return keepNormal
}

// setSliver finishes the result of polytopes that share only a sliver, given their separation and that
// along the grazed face. They stay out of touch until that face is more than grazed.
func (c *collision) setSliver(separation, alongFace float32) {
	c.result.Separation = separation
	c.result.Slack = scalar.Max(alongFace+c.grazeDepth(), minSlack)
}
