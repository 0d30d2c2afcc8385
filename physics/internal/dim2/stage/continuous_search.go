package stage

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/collide"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tree"
)

// This file finds where a body's path first strikes a shape.

// path is a body's steady motion through a step, or through what is left of one.
type path struct {
	body        int32
	start       geom.Pose // of its center of mass
	translation geom.Vec
	angle       float32
}

// impact is where one of a body's shapes strikes a target shape.
type impact struct {
	shape, target int32
	fraction      float32 // of the path; 1 if there is no impact
}

// precedes orders impacts by time, and then by their targets' slots.
func (a impact) precedes(b impact) bool {
	return a.fraction < b.fraction || a.fraction == b.fraction && a.target < b.target
}

// relativeSweep returns a path as a target sees it, and the target's rotation. It follows the target's
// own motion, so that one that is coming closer cannot pass over the body.
func (cc *Continuous) relativeSweep(target int32, p path) (collide.Sweep, geom.Rot) {
	carried := cc.bodies.Translation(cc.state.Shapes.At(target).Body)
	start, rotation := cc.shapes.PoseToLocal(target, geom.Pose{Position: p.start.Position.Add(carried), Rotation: p.start.Rotation})
	return collide.Sweep{Start: start, Translation: rotation.Undo(p.translation.Sub(carried)), Angle: p.angle}, rotation
}

// firstImpact sweeps a path against the shapes of a tree, which have moved by up to a distance.
func (cc *Continuous) firstImpact(p path, targets *tree.Tree, targetsMoved float32) impact {
	start := p.start.Position
	end := start.Add(p.translation)
	reach := cc.bodies.extents[p.body].outer + targetsMoved
	swept := geom.Bounds{Min: start, Max: start}.Union(geom.Bounds{Min: end, Max: end}).Grow(float64(reach))

	// Each shape is swept along the whole path, so the order of finding them cannot matter.
	first := impact{fraction: 1}
	var overlap float32 // measured only if there is a target, as there seldom is
	measured := false
	targets.Query(swept, func(target int32) {
		row := cc.state.Shapes.At(target)
		if row.Sensor || cc.state.Bodies.At(row.Body).IsBullet() || !row.FatAABB.Overlaps(swept) {
			return
		}
		if !measured {
			overlap = cc.deepestOverlap(p.body)
			measured = true
		}
		sweep, rotation := cc.relativeSweep(target, p)
		for shape := range cc.shapes.Of(p.body) {
			if !cc.areSolid(target, shape) {
				continue
			}
			fraction := collide.TimeOfImpact(cc.shapes.Convex(target), cc.shapes.Convex(shape), sweep, overlap)
			hit := impact{shape: shape, target: target, fraction: fraction}
			if hit.precedes(first) && cc.holds(hit, sweep, rotation) {
				first = hit
			}
		}
	})
	return first
}

// holds reports whether an impact's target stops the sweep, which a one-way shape may not.
func (cc *Continuous) holds(hit impact, sweep collide.Sweep, rotation geom.Rot) bool {
	return !cc.state.Shapes.At(hit.target).OneWay || cc.oneWay.stopsSweep(hit.target, hit.shape, sweep.At(hit.fraction), rotation)
}

// deepestOverlap returns how deep a body was in the shapes that it touches, when their manifolds
// were made. It reads no poses, since other workers are writing those.
func (cc *Continuous) deepestOverlap(body int32) (depth float32) {
	cc.queries.EachTouch(body, func(c *state.Contact) {
		for _, point := range c.Points[:c.Count] {
			height := c.RelativePosition.Add(c.RelativeRotation.Apply(point)).Dot(c.Normal)
			depth = max(depth, c.Plane+cc.state.Shapes.At(c.ShapeB).Radius-height)
		}
	})
	return depth
}

// areSolid reports whether two shapes are solid to each other.
func (cc *Continuous) areSolid(a, b int32) bool {
	shapeA, shapeB := cc.state.Shapes.At(a), cc.state.Shapes.At(b)
	if shapeA.Sensor || shapeB.Sensor {
		return false
	}
	return cc.state.ShouldCollide(shapeA, shapeB) && !cc.joints.ForbidsContact(shapeA.Body, shapeB.Body)
}
