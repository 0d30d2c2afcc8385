package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/collide"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// The methods here write only to the contacts of one pair, so many may run at once.

// isStillFresh takes a closer look at a pair that the kernel calls stale. The kernel has every point of B swing at
// the whole reach, which is far too much for a part of a log that rolls. Only a surface is dear enough to repay this.
func (np *NarrowPhase) isStillFresh(leader int32) bool {
	c := np.state.Contacts.At(leader)
	b := np.shapes.Collider(c.ShapeB)
	if !np.shapes.Collider(c.ShapeA).IsSurface() || !b.Kind.IsConvex() {
		return false
	}
	if isCenteredRound := b.Radius > 0 && b.Centroid.Len() < b.Radius; isCenteredRound {
		return false // The kernel is all but exact for it.
	}
	info := &np.env.ContactInfos[leader]
	made := collide.Transform{Position: c.RelativePosition, Rotation: c.RelativeRotation}
	return b.StaysWithin(c.Slack, made, np.bodies.relativePose(info.BodyA, info.BodyB))
}

// collide finds the manifolds of a pair as its bodies stand.
func (np *NarrowPhase) collide(leader int32, result *collide.Result) {
	c := np.state.Contacts.Edit(leader)
	info := &np.env.ContactInfos[leader]
	a, b := np.shapes.Collider(c.ShapeA), np.shapes.Collider(c.ShapeB)
	if b.Precedes(a) && a.Kind.IsConvex() {
		// One of two convex shapes has changed. Their old manifold is in the wrong frames to warm start the new.
		c.ShapeA, c.ShapeB = c.ShapeB, c.ShapeA
		c.Normal = geom3d.Vec{}
		c.Axis = 0
		np.contacts.updateInfo(leader)
		a, b = b, a
	}
	pose := np.bodies.relativePose(info.BodyA, info.BodyB)
	c.RelativePosition = pose.Position
	c.RelativeRotation = heldToUnit(pose.Rotation)

	if np.contacts.sensor.Has(leader) {
		// A sensor keeps only whether its shapes overlap, and for how much drift that will stay so.
		separation := collide.Separation(a, b, pose)
		*result = collide.Result{Slack: min(geom.Abs(separation), 1)}
		if separation < 0 {
			result.Count = 1
			result.Manifolds[0] = collide.Manifold{Count: 1, Triangle: -1}
		}
		return
	}
	velocity := np.state.Bodies.At(info.BodyB).Velocity.Sub(np.state.Bodies.At(info.BodyA).Velocity)
	motion := np.env.SolverBodies[info.BodyA].Rotation.Undo(velocity).Scale(np.dt)
	result.Collide(a, b, pose, c.Axis, motion)
	if np.contacts.oneWay.Has(leader) {
		np.filterByDirection(c, result, pose)
	}
}

// heldToUnit takes from each component what rounding has added past 1.
func heldToUnit(q geom3d.Quat) geom3d.Quat {
	return geom3d.Quat{X: geom.Clamp(q.X, -1, 1), Y: geom.Clamp(q.Y, -1, 1), Z: geom.Clamp(q.Z, -1, 1), W: geom.Clamp(q.W, -1, 1)}
}

// store puts a pair's new manifolds in its contacts, of which there are enough. It reports whether one has begun or
// ceased to touch or to pass, or lies on another material, or the pair has parted.
func (np *NarrowPhase) store(links *chain, result *collide.Result) (changed bool) {
	var warmStarts [state.MaxManifolds]warmStart
	var taken [state.MaxManifolds]bool
	for i := range result.Count {
		manifold := &result.Manifolds[i]
		if old := np.likest(links, &taken, manifold); old != nil {
			warmStarts[i].takeFrom(old, manifold)
		}
	}

	leader := np.state.Contacts.Edit(links.contacts[0])
	leader.Axis = result.Axis
	leader.Slack = result.Slack
	for i, contact := range links.all() {
		c := np.state.Contacts.Edit(contact)
		manifold := &noManifold
		if i < result.Count {
			manifold = &result.Manifolds[i]
		}
		materialChanged := c.Material != manifold.Material
		changed = changed || materialChanged || (manifold.Count > 0) != (c.Count > 0)
		if manifold.Count > 0 || c.Count > 0 {
			setManifold(c, manifold, &warmStarts[i])
		}
		c.RelativePosition = leader.RelativePosition
		c.RelativeRotation = leader.RelativeRotation
		if materialChanged {
			np.contacts.updateInfo(contact)
		}
		copyManifoldInfo(&np.env.ContactInfos[contact], c)
	}
	changed = changed || (leader.Color == state.Passing) != np.contacts.passing.Has(links.contacts[0])
	return changed || np.hasParted(leader)
}

// noManifold is what a contact holds while it does not touch.
var noManifold = collide.Manifold{Triangle: -1}

func setManifold(c *state.Contact, manifold *collide.Manifold, start *warmStart) {
	c.Count = uint8(manifold.Count)
	c.Material = manifold.Material
	c.Triangle = manifold.Triangle + 1
	c.Normal = manifold.Normal
	c.Points = [state.MaxPoints]state.ContactPoint{}
	c.Features = [state.MaxPoints]uint32{}
	for i := range manifold.Count {
		c.Points[i] = state.ContactPoint(manifold.Points[i])
		c.Features[i] = manifold.Features[i]
	}
	c.Impulses = start.impulses
	c.Friction = start.friction
	c.Twist = start.twist
	c.Rolling = start.rolling
}

// likest takes the old contact that faces most nearly as a new manifold does, or returns nil if none is near.
func (np *NarrowPhase) likest(links *chain, taken *[state.MaxManifolds]bool, manifold *collide.Manifold) *state.Contact {
	best, bestAlignment := -1, float32(0.9) // the cosine of 26°
	for i, contact := range links.all() {
		old := np.state.Contacts.At(contact)
		if alignment := old.Normal.Dot(manifold.Normal); old.Count > 0 && !taken[i] && alignment > bestAlignment {
			best, bestAlignment = i, alignment
		}
	}
	if best < 0 {
		return nil
	}
	taken[best] = true
	return np.state.Contacts.At(links.contacts[best])
}

// warmStart is the impulses that a new manifold begins with.
type warmStart struct {
	impulses          [state.MaxPoints]float32
	friction, rolling geom3d.Vec
	twist             float32
}

// takeFrom gives each point the impulse of the old point that had its features. Failing that, it has the impulse
// of one in nearly its place: a point keeps its load when it slides onto the next triangle, or a face is clipped otherwise.
func (w *warmStart) takeFrom(old *state.Contact, manifold *collide.Manifold) {
	const nearSquared = 4 * tuning.SpeculativeDistance * tuning.SpeculativeDistance
	w.friction = old.Friction
	w.twist = old.Twist
	w.rolling = old.Rolling

	var oldTaken, newMatched uint8
	match := func(point, oldPoint int) {
		w.impulses[point] = old.Impulses[oldPoint]
		oldTaken |= 1 << oldPoint
		newMatched |= 1 << point
	}
	isOpen := func(point, oldPoint int) bool { return newMatched>>point&1 == 0 && oldTaken>>oldPoint&1 == 0 }
	for point := range manifold.Count {
		for oldPoint := range int(old.Count) {
			if old.Features[oldPoint] == manifold.Features[point] && isOpen(point, oldPoint) {
				match(point, oldPoint)
			}
		}
	}
	if newMatched == 1<<manifold.Count-1 {
		return
	}
	for point := range manifold.Count {
		for oldPoint := range int(old.Count) {
			apart := old.Points[oldPoint].Local.Sub(manifold.Points[point].Local)
			if isOpen(point, oldPoint) && apart.Dot(apart) < nearSquared {
				match(point, oldPoint)
			}
		}
	}
}
