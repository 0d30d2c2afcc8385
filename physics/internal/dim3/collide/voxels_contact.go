package collide

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// This file collides two shapes of which one or both are grids. Each manifold of a block is a patch, and clusters.go makes
// the pair's manifolds of those, as it does for triangles. The work is done in the frame of B's center of mass.

// voxelCollision is the collision of two shapes, part by part. A part is a block of a grid, or all of any other shape.
type voxelCollision struct {
	pose   Transform
	motion Vec
	axis   uint32
	margin float32 // within which it looks

	// nearest is a lower bound on the separation of the parts that do not touch.
	nearest float32
	// slack is the least of the parts that are within the speculative distance.
	slack float32

	ofParts  Result
	clusters clusterSet
}

func (r *Result) collideVoxels(a, b *Shape, pose Transform, axis uint32, motion Vec) {
	r.Count = 0
	r.Axis = 0
	if gap := boundingGap(a, b, pose); gap > clearGap {
		r.setApart(gap)
		return
	}
	var v voxelCollision
	v.pose = pose
	v.motion = motion
	v.margin = tuning.SpeculativeDistance + tolerance
	if axis == apartBit {
		v.margin += scalar.Min(clearGap, b.Inradius)
	}
	if a.surface != nil {
		v.axis = axis
	}
	v.nearest = v.margin
	v.slack = far

	// This has the frames of the two centers of mass as its own.
	whole := collision{result: r, a: &unmoved, b: &Shape{Radius: b.Radius}}
	whole.bInA.set(pose.Rotation, pose.Position)
	sizes := collision{a: a, b: b}
	v.clusters.round = b.isRound()
	v.clusters.thickness = sizes.clipThickness()
	v.clusters.motion = whole.bInA.unrotate(motion)

	if b.voxels == nil {
		v.collidePart(a, b, 0)
	} else {
		b.eachBlockNear(a, pose, v.margin, func(block voxel.Block) {
			part := b.Part(block.Box)
			v.collidePart(a, &part, block.Covered)
		})
	}
	v.finish(&whole, sizes.grazeDepth())
}

// collidePart collides all of A with a convex part of B, which has some covered sides.
func (v *voxelCollision) collidePart(a, b *Shape, coveredOfB uint8) {
	if a.voxels == nil {
		v.collideParts(a, b, 0, coveredOfB)
		return
	}
	a.eachBlockAround(a.boxNear(b, v.pose, v.margin), func(block voxel.Block, _ voxel.Box) {
		part := a.Part(block.Box)
		v.collideParts(&part, b, block.Covered, coveredOfB)
	})
}

func (v *voxelCollision) collideParts(a, b *Shape, coveredOfA, coveredOfB uint8) {
	found := &v.ofParts
	found.collideWhole(a, b, v.pose, v.axis, v.motion)
	v.nearest = scalar.Min(v.nearest, found.Separation)
	if found.Count > 0 || found.Separation <= tuning.SpeculativeDistance {
		v.slack = scalar.Min(v.slack, found.Slack)
	}
	for i := range found.Count {
		m := &found.Manifolds[i]
		normalInB := v.pose.Rotation.Undo(m.Normal)
		if !leansOnCover(coveredOfA, a.directionToOwn(m.Normal)) && !leansOnCover(coveredOfB, b.directionToOwn(normalInB).Neg()) {
			v.addPatch(m, normalInB, b.Radius)
		}
	}
}

func (v *voxelCollision) addPatch(m *Manifold, normalInB Vec, radius float32) {
	var set pointSet
	ofCenter := m.Normal.Dot(v.pose.Position) - radius
	for _, p := range m.Points[:m.Count] {
		set.add(p.Local, ofCenter+normalInB.Dot(p.Local)-p.Plane, nameOfPlace(p.Local), normalInB)
	}
	v.clusters.add(&patch{
		kind: onFront, normal: normalInB, front: m.Normal, rank: set.leastSeparation(), material: m.Material, triangle: m.Triangle,
	}, &set)
}

// nameOfPlace names a point by where it is on B. The blocks change as B moves, so their vertices have no lasting names.
func nameOfPlace(p Vec) (feature uint32) {
	for _, x := range components(p) {
		feature = scramble(feature + math.Float32bits(x))
	}
	return feature
}

// finish makes the result's manifolds.
func (v *voxelCollision) finish(whole *collision, graze float32) {
	r := whole.result
	if v.clusters.count == 0 {
		r.setApart(v.nearest)
		if v.slack < far {
			r.Slack = scalar.Min(v.slack, MaxSlack)
		}
		r.Axis = apartBit
		return
	}
	r.Separation = far
	r.Slack = scalar.Min(v.slack, MaxSlack)
	var order [maxClusters]uint8
	for _, index := range v.clusters.choose(&order, graze) {
		cluster := &v.clusters.clusters[index]
		whole.addCluster(cluster, cluster.front, v.clusters.thickness)
	}
	if v.clusters.crowded {
		r.Slack = scalar.Min(r.Slack, minSlack/2)
	}
}
