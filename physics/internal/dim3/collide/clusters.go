package collide

import (
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim3/tuning"
)

// This file makes a few manifolds of the patches of many triangles.
//
// Patches with nearly the same normal form a cluster, which takes the normal of its deepest patch. A
// cluster on an edge is often a ghost: a ball on a floor is also near the edges of the triangles around
// it, and would bump over each. So a deeper cluster voids it, if the edge lies in or under that cluster's
// plane, and that cluster keeps the shape above the plane. The test is geometric, so it also works where
// triangles share no vertices.

const (
	// maxClusters is how many clusters are kept while triangles come in. Past that the least needed go.
	maxClusters = 8
	// clusterAlignment is the cosine of 3.6°, by which the normals in a cluster may differ.
	clusterAlignment = 0.998
	// mergeAlignment is the cosine of 26°, by which they may differ if there are too many clusters.
	mergeAlignment = 0.9
)

// patchKind says where on its triangle a patch is. The earlier kinds are trusted more.
type patchKind uint8

const (
	onFront patchKind = iota
	sunken            // on the front, although the way out over an inner edge is shorter
	gliding           // on an edge, but with the normal of the front
	onActiveEdge
	onInnerEdge
	lastResort // on an inner edge, with a normal that the surface should not have
)

// rankBonus lets a patch on the front win a near tie with one on its edge.
var rankBonus = [lastResort + 1]float32{onFront: tolerance, gliding: tolerance / 2}

// patch is how one triangle meets a convex shape, in that shape's own frame, without the points.
type patch struct {
	kind     patchKind
	material uint8
	// shields says that the whole shape is no deeper under the plane than the points are.
	shields  bool
	normal   Vec
	witness  Vec     // a point of the plane; unless the patch is on the front, the triangle's deepest
	rank     float32 // the least separation, less the bonus
	front    Vec     // the triangle's normal, in the surface's frame
	triangle int32
}

// cluster is the points of some patches, and the deepest of those patches.
type cluster struct {
	patch
	set pointSet
}

type clusterSet struct {
	round     bool    // the convex shape is
	motion    Vec     // the convex shape's
	thickness float32 // within which points count as one, or as in a plane
	// crowded says that some cluster was given up for want of room, so the choice holds only for this pose.
	crowded  bool
	count    int
	clusters [maxClusters]cluster
}

// add puts a patch in the cluster that suits it, or in a new one.
func (s *clusterSet) add(p *patch, points *pointSet) {
	var nearest *cluster
	best := float32(clusterAlignment)
	for i := range s.count {
		c := &s.clusters[i]
		if alignment := c.normal.Dot(p.normal); alignment > best && c.sharesMaterial(p) {
			nearest, best = c, alignment
		}
	}
	if nearest != nil {
		s.merge(nearest, p, points)
		return
	}

	for i := range s.count {
		if s.voids(&s.clusters[i], p, points) {
			return
		}
	}
	c := s.makeRoom(p)
	if c == nil {
		return
	}
	c.patch = *p
	c.set.count = copy(c.set.points[:], points.points[:points.count])
}

// sharesMaterial reports whether two patches may be in one cluster. An edge belongs to the triangles on
// both its sides, so it goes with any material.
func (p *patch) sharesMaterial(other *patch) bool {
	return p.material == other.material || p.kind > sunken || other.kind > sunken
}

// makeRoom returns a cluster for a new patch. If all are in use, it gives up the least valuable, unless
// that is the patch itself.
func (s *clusterSet) makeRoom(p *patch) *cluster {
	if s.count < maxClusters {
		s.count++
		return &s.clusters[s.count-1]
	}
	var holds [maxClusters + 1]hold
	for i := range s.clusters {
		holds[i] = hold{s.clusters[i].normal, s.clusters[i].cheapness()}
	}
	holds[maxClusters] = hold{p.normal, p.cheapness()}
	if victim := leastNeeded(holds[:], s.motion); victim < maxClusters {
		return &s.clusters[victim]
	}
	return nil
}

// hold is a direction in which a surface stops a shape, and the gap before it does.
type hold struct {
	normal Vec
	gap    float32
}

// leastNeeded returns the hold that the others best stand in for. That is never the only deepest one.
//
// The deepest few will not do. In a pit they are all on one side, so the shape falls to the other, and rattles for
// ever. So each normal is shortened by its gap, as in [pointSet.leverage], and a hold is needed by as much as
// that vector reaches beyond all the others. What the shape's motion is about to close of a gap hardly counts.
func leastNeeded(holds []hold, motion Vec) (least int) {
	deepest := float32(far)
	for i := range holds {
		deepest = scalar.Min(deepest, holds[i].gap)
	}
	halvingGap := 0.002 + scalar.Max(-deepest, 0)
	var lengths [maxClusters + 1]float32
	for i := range holds {
		spare := holds[i].gap - deepest
		if approach := -holds[i].normal.Dot(motion); approach > 0 {
			spare = scalar.Max(spare-approach, float32(0.1*spare))
		}
		lengths[i] = halvingGap / (halvingGap + spare)
	}
	leastNeed := float32(far)
	for i := range holds {
		var covered float32
		for k := range holds {
			if k != i {
				covered = scalar.Max(covered, float32(lengths[k]*holds[k].normal.Dot(holds[i].normal)))
			}
		}
		if need := lengths[i] - covered; need <= leastNeed {
			least, leastNeed = i, need
		}
	}
	return least
}

// cheapness orders patches by how little is lost without them. Those on inner edges are mostly ghosts
// whose voiding cluster has yet to come, so they go before a wall that is a little farther.
func (p *patch) cheapness() float32 {
	if p.kind >= onInnerEdge {
		return p.rank + tuning.SpeculativeDistance
	}
	return p.rank
}

// merge adds a patch to a cluster.
func (s *clusterSet) merge(c *cluster, p *patch, points *pointSet) {
	if p.rank < c.rank {
		c.patch = *p
	}
	for i := range points.count {
		c.set.addOnce(&points.points[i], c.normal, s.thickness)
	}
}

// addOnce adds a point, unless the set has one within a spacing of it. That one then takes the lesser
// separation.
func (s *pointSet) addOnce(p *contactPoint, normal Vec, spacing float32) {
	squaredSpacing := float32(spacing * spacing)
	for i := range s.count {
		if other := &s.points[i]; squaredLength(other.position.Sub(p.position)) <= squaredSpacing {
			other.separation = scalar.Min(other.separation, p.separation)
			return
		}
	}
	s.add(p.position, p.separation, p.feature, normal)
}

// voids reports whether a cluster makes a patch needless.
func (s *clusterSet) voids(c *cluster, p *patch, points *pointSet) bool {
	switch {
	case p.kind == onFront || !c.shields:
		return false
	case p.kind == sunken && (c.kind == sunken || c.normal.Dot(p.normal) > clusterAlignment):
		return false
	case p.kind != sunken && c.rank > p.rank:
		return false // A sunken patch may be far deeper than the true overlap, but no other is.
	}
	// A plank on two rails has each in the other's plane, and needs both. So a cluster voids only the
	// part of the shape that it holds, unless it is a front, and the edge is an inner one or is glided over.
	anywhere := p.kind == sunken || c.kind <= gliding && (p.kind >= onInnerEdge || glides(s.motion, c.normal, p.normal))
	for i := range points.count {
		point := &points.points[i]
		onSurface := p.witness
		if !s.round {
			onSurface = point.position.AddScaled(p.normal, -point.separation)
		}
		if c.normal.Dot(onSurface.Sub(c.witness)) > s.thickness || !anywhere && !c.set.surrounds(point.position) {
			return false
		}
	}
	return true
}

// surrounds reports whether the set reaches about as far from its middle as a point does, in that
// point's direction.
func (s *pointSet) surrounds(p Vec) bool {
	const reach = 2 * tuning.SpeculativeDistance
	var sum Vec
	for i := range s.count {
		sum = sum.Add(s.points[i].position)
	}
	outward := p.AddScaled(sum, -1/float32(s.count))
	allowed := float32(reach * outward.Len())
	for i := range s.count {
		if outward.Dot(p.Sub(s.points[i].position)) <= allowed {
			return true
		}
	}
	return false
}

// choose returns the clusters that become manifolds, the deepest first. A last resort is taken only if
// it is deeper than the rest by more than a graze.
func (s *clusterSet) choose(order *[maxClusters]uint8, graze float32) []uint8 {
	trusted := float32(far)
	for i := range s.count {
		if s.clusters[i].kind != lastResort {
			trusted = scalar.Min(trusted, s.clusters[i].rank)
		}
		at := i
		for ; at > 0 && s.clusters[order[at-1]].rank > s.clusters[i].rank; at-- {
			order[at] = order[at-1]
		}
		order[at] = uint8(i)
	}

	count := 0
	for i, index := range order[:s.count] {
		c := &s.clusters[index]
		switch {
		case c.kind == lastResort && c.rank > trusted-graze:
			continue
		case c.kind == sunken && s.anyVoids(order[i+1:s.count], c):
			continue
		case s.absorb(order[:count], c):
			continue
		}
		order[count] = index
		count++
	}
	for ; count > MaxManifolds; count-- {
		s.giveUpOne(order[:count])
	}
	return order[:count]
}

func (s *clusterSet) anyVoids(others []uint8, c *cluster) bool {
	for _, index := range others {
		if s.voids(&s.clusters[index], &c.patch, &c.set) {
			return true
		}
	}
	return false
}

// absorb merges a cluster with one of some deeper ones, or voids it by one, and reports whether it did.
// Their normals and planes may have changed since its first patch came.
func (s *clusterSet) absorb(deeper []uint8, c *cluster) bool {
	for _, index := range deeper {
		other := &s.clusters[index]
		if other.normal.Dot(c.normal) > clusterAlignment && other.sharesMaterial(&c.patch) {
			s.merge(other, &c.patch, &c.set)
			return true
		}
		if s.voids(other, &c.patch, &c.set) {
			return true
		}
	}
	return false
}

// giveUpOne frees the last place of an order. The least needed cluster leaves its points to the most parallel of
// the deeper ones, if they are alike.
func (s *clusterSet) giveUpOne(order []uint8) {
	s.crowded = true
	var holds [maxClusters]hold
	for i, index := range order {
		holds[i] = hold{s.clusters[index].normal, s.clusters[index].rank}
	}
	place := leastNeeded(holds[:len(order)], s.motion)
	victim := &s.clusters[order[place]]
	var heir *cluster
	best := float32(mergeAlignment)
	for _, index := range order[:place] {
		if alignment := s.clusters[index].normal.Dot(victim.normal); alignment > best {
			heir, best = &s.clusters[index], alignment
		}
	}
	if heir != nil {
		s.merge(heir, &victim.patch, &victim.set)
	}
	copy(order[place:], order[place+1:])
}
