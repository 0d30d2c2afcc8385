package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// Contacts are soft, so a great weight or a kinematic body can press a shape into a barrier as slowly as it likes. A
// triangle lets go of a shape whose centroid is behind it, and a thin box throws it out on the far side. So a body that
// has sunk deep is swept at any speed, which keeps its centroids out.

// findSunk finds the bodies that could get a centroid into a barrier without being fast.
func (cc *Continuous) findSunk() {
	// spareShare is the share of a shape's inradius that is allowed for what a manifold does not show.
	const spareShare = 0.25
	for contact := range cc.contacts.onBarrier.All() {
		info := &cc.env.ContactInfos[contact]
		c := cc.state.Contacts.At(contact)
		body, shape := info.BodyB, c.ShapeB
		if !cc.bodies.isAwake(body) {
			body, shape = info.BodyA, c.ShapeA
		}
		collider := cc.shapes.Collider(shape)
		room := cc.heightOver(c, shape) - float32(spareShare*collider.Inradius)
		if room < safeTravel(collider.Inradius) && room < cc.bodies.roughTravel(info.BodyA)+cc.bodies.roughTravel(info.BodyB) {
			cc.sunk.Add(body)
		}
	}
}

// heightOver returns how far the centroid of one of a contact's shapes is from the other's surface, along the normal.
func (cc *Continuous) heightOver(c *state.Contact, shape int32) float32 {
	if collider := cc.shapes.Collider(shape); collider.Voxels() != nil {
		// What counts of a grid is the centroid of a cell at the contact.
		least := float32(limit.LocalLength)
		for point := range int(c.Count) {
			_, _, gap := cc.queries.ContactPoint(c, point)
			least = min(least, gap)
		}
		return collider.Inradius + least
	}
	centroid := cc.shapes.Collider(shape).Centroid
	pose := cc.bodies.relativePose(cc.state.Shapes.At(c.ShapeA).Body, cc.state.Shapes.At(c.ShapeB).Body)
	height := float32(limit.LocalLength)
	if shape == c.ShapeB {
		ofCentroid := pose.Apply(centroid).Dot(c.Normal)
		for i := range c.Points[:c.Count] {
			height = min(height, ofCentroid-c.Points[i].Plane)
		}
		return height
	}
	ofCentroid := centroid.Dot(c.Normal) + cc.shapes.Collider(c.ShapeB).Radius
	for i := range c.Points[:c.Count] {
		height = min(height, pose.Apply(c.Points[i].Local).Dot(c.Normal)-ofCentroid)
	}
	return height
}

// deflect is for a body that has been stopped while it is pressed into a barrier, which is no impact. It gives the body
// its whole deltas back, less what would take the shape's centroid deeper, so that it can still slide and turn. It reports
// whether there is such a part. The new path has to be swept.
func (cc *Continuous) deflect(body int32, hit *impact, whole *deltas) bool {
	// lift keeps rounding from making the new path lead inward.
	const lift = 0.01 * tuning.LinearSlop
	arm := cc.env.SolverBodies[body].Rotation.Apply(cc.shapes.Collider(hit.shape).Centroid)
	way := func(d *deltas) geom3d.Vec { return d.position.Linear.Add(d.rotation.Apply(arm)) }
	stopped := cc.deltasOf(body)
	deeper := way(&stopped).Sub(way(whole)).Dot(hit.normal)
	if deeper <= -lift {
		return false
	}
	outward := hit.normal.Scale(deeper + lift).Mul(cc.env.Inertias[body].FreeLinear)
	cc.env.DeltaPositions[body] = whole.position
	cc.env.DeltaPositions[body].Linear = whole.position.Linear.Add(outward)
	cc.env.DeltaRotations[body].Rotation = whole.rotation
	return true
}
