package stage

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// A kinematic surface has no thickness, and may itself be what is fast. The methods here find the bodies that it
// could pass. They start from the surfaces that are awake, and from the bodies that are fast, so what sleeps costs nothing.

// eachAwakeSurface visits the kinematic surfaces whose bodies are awake, in no fixed order. It goes through the shorter list.
func (cc *Continuous) eachAwakeSurface(visit func(surface, body int32)) {
	surfaces := &cc.broadPhase.kinematicSurfaces
	if surfaces.Len() <= cc.bodies.awake.Len() {
		for surface := range surfaces.All() {
			if body := cc.state.Shapes.At(surface).Body; cc.bodies.isAwake(body) {
				visit(surface, body)
			}
		}
		return
	}
	for body := range cc.bodies.awake.All() {
		for shape := range cc.shapes.Of(body) {
			if surfaces.Has(shape) {
				visit(shape, body)
			}
		}
	}
}

// WakeAhead wakes the sleeping bodies that a kinematic surface is about to strike. It runs before the narrow phase, so
// that the step can move them.
func (cc *Continuous) WakeAhead(dt float32, substeps int32) {
	cc.eachAwakeSurface(func(surface, body int32) {
		row := cc.state.Bodies.At(body)
		if row.Velocity == (geom3d.Vec{}) && row.Spin == (geom3d.Vec{}) {
			return
		}
		delta := lanes.Motion{
			Linear:  heldToLength(row.Velocity, tuning.MaxSpeed).Scale(dt),
			Angular: heldToLength(row.Spin.Scale(dt), float32(tuning.MaxRotation*float32(substeps))),
		}
		carrier := newPath(cc.startPose(body), delta.Linear, delta.Angular)
		cc.eachDynamicNear(surface, travelBy(&delta, cc.bodies.extents[body].core), func(shape, sleeper int32) {
			if cc.bodies.isAwake(sleeper) || !cc.isFastFor(body, &delta, sleeper, &lanes.Motion{}) || !cc.areSolid(surface, shape) {
				return
			}
			s := cc.searchOf(sleeper)
			if s.impactOn(shape, surface, &carrier).fraction < 1 {
				cc.nearby.Add(sleeper)
			}
		})
	})
	for body := range cc.nearby.All() {
		cc.islands.Wake(body)
	}
	cc.nearby.Clear()
}

// findNearby finds the awake bodies that have to be swept against the kinematic surfaces that are awake.
func (cc *Continuous) findNearby() {
	cc.surfaceTravel = 0
	if cc.broadPhase.kinematicSurfaces.Len() == 0 {
		return
	}
	dynamicTravel := cc.greatestTravel(func(row *state.Body) bool { return row.Type == state.Dynamic })
	cc.eachAwakeSurface(func(surface, body int32) {
		travel := cc.bodies.roughTravel(body)
		cc.surfaceTravel = max(cc.surfaceTravel, travel)
		cc.eachDynamicNear(surface, travel+dynamicTravel, func(_, other int32) {
			if cc.bodies.isAwake(other) && cc.isFastFor(body, &cc.env.DeltaPositions[body], other, &cc.env.DeltaPositions[other]) {
				cc.nearby.Add(other)
			}
		})
	})
}

// mayStrikeSurface reports whether a body has to be swept against the kinematic surfaces.
func (cc *Continuous) mayStrikeSurface(body int32) (may bool) {
	if cc.nearby.Has(body) || cc.sunk.Has(body) {
		return true
	}
	// The body is fast as the world sees it, and so as any surface that sleeps does.
	swept := boundsAlong(cc.bodies.Center(body), cc.env.DeltaPositions[body].Linear, cc.bodies.extents[body].outer)
	cc.eachTarget(kinematicSurfaces, swept, func(surface int32) {
		may = may || !cc.bodies.isAwake(cc.state.Shapes.At(surface).Body)
	})
	return may
}

// eachSurfaceIn visits, in no fixed order, the kinematic surfaces whose fat AABBs overlap some bounds.
func (cc *Continuous) eachSurfaceIn(bounds geom3d.Bounds, visit func(surface int32)) {
	// few is how many surfaces are quicker to go through than to find among all the shapes that move.
	const few = 8
	surfaces := &cc.broadPhase.kinematicSurfaces
	try := func(shape int32) {
		if surfaces.Has(shape) && cc.state.Shapes.At(shape).FatAABB.Overlaps(bounds) {
			visit(shape)
		}
	}
	if surfaces.Len() > few {
		cc.broadPhase.moving.Query(bounds, try)
		return
	}
	for surface := range surfaces.All() {
		try(surface)
	}
}

// eachDynamicNear visits, in no fixed order, the shapes of dynamic bodies whose fat AABBs are within a distance of a surface's.
func (cc *Continuous) eachDynamicNear(surface int32, distance float32, visit func(shape, body int32)) {
	reach := cc.state.Shapes.At(surface).FatAABB.Grow(float64(distance))
	cc.broadPhase.moving.Query(reach, func(shape int32) {
		row := cc.state.Shapes.At(shape)
		if row.FatAABB.Overlaps(reach) && cc.state.Bodies.At(row.Body).Type == state.Dynamic {
			visit(shape, row.Body)
		}
	})
}

// isFastFor is [BodyCache.isFast] as an observing body sees it, given the delta position of each.
func (cc *Continuous) isFastFor(observer int32, observerDelta *lanes.Motion, body int32, delta *lanes.Motion) bool {
	byTurn := observerDelta.Angular.Cross(cc.bodies.Center(body).Sub(cc.bodies.Center(observer)))
	translation := delta.Linear.Sub(observerDelta.Linear)
	relative := lanes.Motion{Linear: translation.Sub(byTurn), Angular: delta.Angular.Sub(observerDelta.Angular)}
	// This is how far the observer's turn bends the path.
	bend := float32(observerDelta.Angular.Len() * (float32(0.5*byTurn.Len()) + translation.Len()))
	size := &cc.bodies.extents[body]
	return travelBy(&relative, size.core)+bend > safeTravel(size.thinnest)
}
