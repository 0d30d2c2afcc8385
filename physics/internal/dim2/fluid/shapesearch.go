package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
)

// This file finds the shapes that each particle may touch during an interval. Particles with consecutive
// places mostly lie together, so a cluster of them shares one query of the trees.

const (
	// maxContacts is the most shapes that push one particle in an interval. They are its nearest.
	maxContacts = 4
	// contactRange is how far from a still particle's center its shapes are found, in radii. That allows for
	// a knock that moves it by its own diameter.
	contactRange = 3
	// clusterRange is how far a cluster's particles may be from its first, in search radii.
	clusterRange = 10
)

// nearShape is a shape that a particle may touch in this interval.
type nearShape struct {
	shape    int32
	distance float32 // from the particle's center
}

// precedes orders shapes by distance, and then by slot, so that the order of finding them cannot matter.
func (n nearShape) precedes(other nearShape) bool {
	return n.distance < other.distance || n.distance == other.distance && n.shape < other.shape
}

// cluster is the places from first up to end, and the box around their particles.
type cluster struct {
	first, end int
	center     geom.Pos
	halfSize   geom.Vec
}

func (c cluster) aabb() geom.Bounds {
	return geom.Bounds{Min: c.center.Add(c.halfSize.Neg()), Max: c.center.Add(c.halfSize)}
}

// eachCluster cuts the sorted particles of a block into clusters.
func (f *Solver) eachCluster(block int, visit func(cluster)) {
	maxOffset := float64(clusterRange * f.searchRadius)
	first, end := f.places(block, block+1)
	end = min(end, f.sortedCount)
	for first < end {
		c := cluster{first: first, end: first}
		anchor := f.positions[first]
		box := geom.Bounds{Min: anchor, Max: anchor}
		for _, p := range f.positions[first:end] {
			if math.Abs(p.X-anchor.X) > maxOffset || math.Abs(p.Y-anchor.Y) > maxOffset {
				break
			}
			box.Min.X, box.Max.X = widen(box.Min.X, box.Max.X, p.X)
			box.Min.Y, box.Max.Y = widen(box.Min.Y, box.Max.Y, p.Y)
			c.end++
		}
		c.halfSize = box.Max.Sub(box.Min).Scale(0.5)
		c.center = box.Min.Add(c.halfSize)
		visit(c)
		first = c.end
	}
}

// widen returns a range that also holds x. Its branches are quicker than min and max, each of whose
// results would wait for the one before.
func widen(lo, hi, x float64) (float64, float64) {
	if x < lo {
		return x, hi
	}
	if x > hi {
		return lo, x
	}
	return lo, hi
}

// eachShapeNear visits, in no fixed order, the solid shapes that may be within a distance of a cluster's
// particles, once each shape's own travel is added to that distance.
func (f *Solver) eachShapeNear(c cluster, distance float32, visit func(shape int32, travel float32)) {
	box := c.aabb().Grow(float64(distance))
	consider := func(index int32) {
		shape := f.state.Shapes.At(index)
		if shape.Sensor || f.state.Bodies.At(shape.Body).Disabled {
			return
		}
		travel := float32(0)
		if f.Awake.Has(shape.Body) {
			travel = f.travels[shape.Body]
		}
		if !shape.FatAABB.Overlaps(box.Grow(float64(travel))) {
			return
		}
		toCenter, _ := f.Convexes[index].SignedDistance(f.pose(shape.Body).ToLocal(c.center))
		if toCenter <= c.halfSize.Len()+distance+travel {
			visit(index, travel)
		}
	}
	f.Trees[0].Query(box, consider)
	for _, moving := range f.Trees[1:] {
		moving.Query(box.Grow(float64(f.maxTravel)), consider)
	}
}

// findShapes notes the nearest shapes that each of a block's particles may touch, and its fluidity.
func (f *Solver) findShapes(block int) {
	first, end := f.places(block, block+1)
	clear(f.contactCounts[first:end])
	clear(f.boundaryTerms[first:end])
	clear(f.fluidities[first:end])
	f.eachCluster(block, func(c cluster) {
		f.findFluidities(c)
		maxDistance := f.shapeSearchDistance(c)
		f.eachShapeNear(c, maxDistance, func(index int32, travel float32) {
			shape, convex := f.state.Shapes.At(index), &f.Convexes[index]
			pose := f.pose(shape.Body)
			for place := c.first; place < c.end; place++ {
				local := pose.ToLocal(f.positions[place])
				distance, _ := convex.SignedDistance(local)
				if distance < maxDistance+travel && convex.FrontFaces(local) && f.particle(place).Accepts(shape) {
					f.addNearShape(place, nearShape{shape: index, distance: distance})
				}
			}
		})
	})
}

// shapeSearchDistance returns how far from a cluster's particles a still shape may matter to them.
func (f *Solver) shapeSearchDistance(c cluster) float32 {
	margin := float32(contactRange * f.coefficients.radius)
	if f.anyFluidity(c.first, c.end) {
		margin = float32(filmRange * f.coefficients.radius)
	}
	maxSquaredSpeed := float32(0)
	for place := c.first; place < c.end; place++ {
		v := f.velocity(place)
		if squaredSpeed := v.Dot(v); squaredSpeed > maxSquaredSpeed {
			maxSquaredSpeed = squaredSpeed
		}
	}
	return margin + float32(geom.Sqrt(maxSquaredSpeed)*f.lookAhead)
}

// addNearShape inserts a shape into a particle's list, which is sorted nearest first. If the list is full,
// the farthest is dropped.
func (f *Solver) addNearShape(place int, shape nearShape) {
	list := &f.nearShapes[place]
	i := int(f.contactCounts[place])
	f.contactCounts[place] = uint8(min(i+1, maxContacts))
	for ; i > 0 && shape.precedes(list[i-1]); i-- {
		if i < maxContacts {
			list[i] = list[i-1]
		}
	}
	if i < maxContacts {
		list[i] = shape
	}
}
