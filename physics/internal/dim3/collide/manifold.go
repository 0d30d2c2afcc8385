package collide

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

const (
	// MaxPoints is the most points that a manifold has.
	MaxPoints = state.MaxPoints
	// MaxManifolds is the most manifolds that two shapes have.
	MaxManifolds = state.MaxManifolds
	// MaxSlack is the drift that is allowed to a face contact between large shapes. It is no more than
	// the speculative distance, so what a manifold leaves out cannot come to overlap unseen.
	MaxSlack = tuning.SpeculativeDistance
	// MaxHeadroom is the most that a corner of a touching face may be past the speculative distance, and still be a point.
	MaxHeadroom = 0.08

	// tolerance is the difference between two distances that rounding could explain.
	tolerance = 0.1 * tuning.LinearSlop
	// minSlack keeps shapes that rest just out of touch from being collided on every step.
	minSlack = 0.002
	// curvedSlackAngle is how far, in radians, the normal at a curved surface may be out of date.
	curvedSlackAngle = 0.002
	// flatAlignment is the cosine of 5.7°. A face that is turned by less from a contact's normal lies
	// so flat that more than one of its points may touch.
	flatAlignment = 0.995
	// clearGap is a gap so wide that a closer look would not pay for itself in slack.
	clearGap = 0.1
	// maxPlane is the range in which a [Point]'s plane is stored.
	maxPlane = 10 * limit.LocalLength
)

// Point is a point of a manifold. Its separation is Normal·pose.Apply(Local) − B.Radius − Plane, so the
// solver can work that out afresh in every substep.
type Point struct {
	Local Vec     // on B's core, in B's frame
	Plane float32 // how far along the normal A's surface is there, in A's frame
}

// Manifold is where two shapes meet with one normal. The points and features past its count are zero.
type Manifold struct {
	Count  int
	Normal Vec // of unit length, from A to B, in A's frame
	Points [MaxPoints]Point
	// Features names each point by the vertices or edges that make it. A point that keeps its name from
	// one result to the next keeps its impulses, for warm starting. No two in a result have one name.
	Features [MaxPoints]uint32
	Material uint8
	Triangle int32 // the deepest one's, or −1 if A is not a surface
}

// Result is how two shapes meet.
type Result struct {
	// Count is that of the manifolds, each of which has points. It is more than 1 only if A is a
	// surface or either is a grid. The manifolds past it hold what they held before.
	Count     int
	Manifolds [MaxManifolds]Manifold
	// Separation is that of the deepest point. Without points, it is only a lower bound.
	Separation float32
	// Slack is how far B's core may drift in A's frame before the result has to be made again.
	Slack float32
	// Axis is what to pass to the next [Result.Collide] of these shapes, to make that quicker.
	Axis uint32
}

// collision is one call of [Result.Collide], with its arguments in A's own frame.
type collision struct {
	result *Result
	a, b   *Shape
	bInA   frame
	motion Vec
}

// Collide makes r the contact of two shapes, with b at a pose in a's frame. Shape b must not precede a.
// They have a manifold if they are within [tuning.SpeculativeDistance]. Its other points may be farther by [MaxHeadroom].
//
// The axis is that of the result before, or 0. Any value is safe. The motion is how far b will move
// in this step, in a's frame: see graze.go.
func (r *Result) Collide(a, b *Shape, pose Transform, axis uint32, motion Vec) {
	if a.voxels != nil || b.voxels != nil {
		r.collideVoxels(a, b, pose, axis, motion)
		return
	}
	r.collideWhole(a, b, pose, axis, motion)
}

// collideWhole is [Result.Collide] for two shapes of which neither is a grid.
func (r *Result) collideWhole(a, b *Shape, pose Transform, axis uint32, motion Vec) {
	r.Count = 0
	r.Axis = 0
	// Past this test no coordinate is above about 2e6, so the products that follow cannot overflow.
	if gap := boundingGap(a, b, pose); gap > clearGap {
		r.setApart(gap)
		return
	}

	c := collision{result: r, a: a, b: b, motion: a.directionToOwn(motion)}
	c.bInA.setRelative(a, b, pose)
	switch {
	case a.Kind == state.Box && b.Kind == state.Box:
		c.collideBoxes()
	case !b.Kind.IsConvex():
		r.setApart(1)
	case a.surface != nil:
		c.collideSurface(axis)
	case a.Kind == state.Plane:
		c.collidePlane()
	case a.isRound():
		c.collideRounds()
	case b.isRound():
		c.collidePolytopeAndRound()
	default:
		c.collidePolytopes(axis)
	}
}

// boundingGap returns the gap between the spheres about two centers of mass that hold the shapes.
func boundingGap(a, b *Shape, pose Transform) float32 {
	return pose.Position.Len() - (a.MaxExtent + a.Radius + b.MaxExtent + b.Radius)
}

// setApart finishes a result without points. It needs no second look until the shapes could have come
// within the speculative distance.
func (r *Result) setApart(separation float32) {
	r.Separation = separation
	r.Slack = geom.Clamp(separation-tuning.SpeculativeDistance, minSlack, 1)
}

// thinnerInradius returns the size that a pair's tolerances follow.
func (c *collision) thinnerInradius() float32 {
	if !c.a.Kind.HasVolume() {
		return c.b.Inradius
	}
	return scalar.Min(c.a.Inradius, c.b.Inradius)
}

// flatSlack returns the slack of a contact whose normal does not turn as the shapes slide.
func (c *collision) flatSlack() float32 {
	return geom.Clamp(float32(0.2*c.thinnerInradius()), minSlack/2, MaxSlack)
}

// headroom returns how far past the speculative distance the corners of a touching face are points. A shape that lands on
// an edge swings its other corners down within the step. Without points there it would sink in, and be thrown out spinning.
func (c *collision) headroom() float32 {
	return scalar.Min(float32(0.4*c.thinnerInradius()), MaxHeadroom)
}

// curvedSlack returns the slack of a contact whose normal joins two cores that are a distance apart.
func curvedSlack(distance float32) float32 {
	return geom.Clamp(float32(curvedSlackAngle*distance), 0, MaxSlack)
}

// finish makes a reduced set of points, in B's own frame, the result's one manifold. The normal is in
// A's own frame.
func (c *collision) finish(normal Vec, set *pointSet, slack float32) {
	c.result.Separation = set.leastSeparation()
	c.result.Slack = slack
	c.addManifold(normal, set)
}

// addManifold appends a manifold to the result, from the same arguments.
func (c *collision) addManifold(normal Vec, set *pointSet) *Manifold {
	m := &c.result.Manifolds[c.result.Count]
	c.result.Count++
	*m = Manifold{}
	m.Count = set.count
	m.Triangle = -1
	f, b := &c.bInA, c.b
	normalInB := Vec{X: f.x.Dot(normal), Y: f.y.Dot(normal), Z: f.z.Dot(normal)}
	toOriginOfB := normal.Dot(f.origin) - b.Radius
	normal = c.a.directionToBody(normal)
	toOriginOfB += normal.Dot(c.a.origin)
	// One step of Newton's method takes the rounding out of its length.
	m.Normal = normal.Scale(1.5 - float32(0.5*normal.Dot(normal)))

	for i := range min(set.count, MaxPoints) {
		p := &set.points[i]
		m.Points[i].Local = p.position.Add(b.origin)
		m.Points[i].Plane = geom.Clamp(toOriginOfB+(normalInB.Dot(p.position)-p.separation), -maxPlane, maxPlane)
		m.Features[i] = p.feature
	}
	if b.rotated {
		for i := range set.count {
			m.Points[i].Local = b.toBody(set.points[i].position)
		}
	}
	return m
}

// collidePlane collides a plane with a convex shape, at the vertices of its core.
func (c *collision) collidePlane() {
	normal := c.a.extent
	normalInB := c.bInA.unrotate(normal)
	ofOrigin := normal.Dot(c.bInA.origin) - c.b.Radius
	var buffer coreBuffer
	set := pointSet{headroom: c.headroom()}
	least := float32(far)
	for i, vertex := range c.b.core(&buffer).vertices {
		separation := ofOrigin + normalInB.Dot(Vec(vertex))
		least = scalar.Min(least, separation)
		if separation <= tuning.SpeculativeDistance+set.headroom {
			set.add(Vec(vertex), separation, featureOf(noName, vertexName(uint8(i))), normalInB)
		}
	}
	if least > tuning.SpeculativeDistance {
		c.result.setApart(least)
		return
	}
	set.reduce(normalInB, c.clipThickness())
	c.finish(normal, &set, c.flatSlack())
}
