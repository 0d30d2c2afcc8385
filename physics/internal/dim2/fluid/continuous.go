package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file is continuous collision for particles, which keeps them from tunneling through shapes.
//
// Contacts only know what was expected when the interval began. So once the bodies have moved, each
// particle's path is cast as each body sees it, and cut short where it would enter one of that body's
// shapes. A particle that is squeezed between two bodies cannot stay out of both: the one with the higher
// priority has the last word, and the particle ends up inside the other.

// maxCuts is how many bodies may cut one particle's path short.
const maxCuts = 4

// Priority rises from characters, through dynamic and kinematic bodies, to static ones. Within a type, a
// thin body has the higher priority, since a particle would come out on its far side, while a thick one
// can take the particle in and give it back.
const (
	belowAllPriorities   = -1
	characterPriority    = 1e-6
	maxDynamicPriority   = 1
	maxKinematicPriority = 2
	staticPriority       = 3
)

func (f *Solver) priority(body int32) float32 {
	b := f.state.Bodies.At(body)
	if b.Type == state.Static {
		return staticPriority
	}
	if b.Character {
		return characterPriority
	}
	_, thinnest := f.Extent(body)
	thinness := 1 / (1 + thinnest)
	if b.Type == state.Kinematic {
		return maxDynamicPriority + thinness
	}
	return thinness
}

// pathHit is where a body's shape cuts a path short.
type pathHit struct {
	body     int32 // or noBody
	fraction float32
}

const noBody = -1

// preventTunneling cuts short the paths of a block's particles that have entered a shape.
func (f *Solver) preventTunneling(block int) {
	f.eachCluster(block, func(c cluster) {
		var buf [blockSize]pathHit
		hits := buf[:c.end-c.first]
		f.castPaths(c, belowAllPriorities, hits)
		for i, hit := range hits {
			if hit.body != noBody {
				f.resolveHit(c.first+i, hit)
			}
		}
	})
}

// resolveHit cuts a particle's path at a hit. The new path may cross what the old one did not, so it is
// cast again, against the bodies whose priority is no lower.
func (f *Solver) resolveHit(place int, hit pathHit) {
	for cuts := 1; hit.body != noBody; cuts++ {
		f.cutPath(place, hit)
		priority := f.priority(hit.body)
		if cuts == maxCuts || priority == staticPriority {
			return
		}
		threshold := float32(0.999 * priority)
		if cuts == maxCuts-1 {
			threshold = maxKinematicPriority // The last cut is kept for what is static.
		}
		var next [1]pathHit
		f.castPaths(cluster{first: place, end: place + 1, center: f.positions[place]}, threshold, next[:])
		hit = next[0]
	}
}

// castPaths finds, for each particle of a cluster, the first hit on the body of the highest priority that
// is in its way. Only priorities above a threshold count. All static bodies count as one.
func (f *Solver) castPaths(c cluster, threshold float32, hits []pathHit) {
	longestSquare := float32(0)
	for i := range hits {
		hits[i].body = noBody
		path := f.positions[c.first+i].Sub(f.startPositions[c.first+i])
		if square := path.Dot(path); square > longestSquare {
			longestSquare = square
		}
	}

	skin := float32(0.1 * f.coefficients.radius)
	f.eachShapeNear(c, geom.Sqrt(longestSquare)+float32(2*skin), func(index int32, _ float32) {
		shape := f.state.Shapes.At(index)
		if f.priority(shape.Body) <= threshold {
			return
		}
		for i := range hits {
			place := c.first + i
			origin, translation := f.localPath(place, shape.Body)
			fraction, normal, enters := f.Convexes[index].PointCast(origin, translation, skin)
			if !enters || !f.particle(place).Accepts(shape) || f.passesOneWay(shape, 0, f.pose(shape.Body).Rotation.Apply(normal)) {
				continue
			}
			hit := pathHit{body: shape.Body, fraction: fraction}
			if hits[i].body == noBody || f.outranks(hit, hits[i]) {
				hits[i] = hit
			}
		}
	})
}

// outranks orders hits by priority, then by time, and then by slot, so that the order of finding them
// cannot matter.
func (f *Solver) outranks(hit, other pathHit) bool {
	if a, b := f.priority(hit.body), f.priority(other.body); a != b {
		return a > b
	}
	return hit.fraction < other.fraction || hit.fraction == other.fraction && hit.body < other.body
}

// localPath returns a particle's path through the interval, in the frame of a body.
func (f *Solver) localPath(place int, body int32) (origin, translation geom.Vec) {
	start, end := f.startPositions[place], f.positions[place]
	pose := f.pose(body)
	if !f.Awake.Has(body) {
		return pose.ToLocal(start), pose.Rotation.Undo(end.Sub(start))
	}
	origin = f.startPoses[body].ToLocal(start)
	return origin, pose.ToLocal(end).Sub(origin)
}

// cutPath moves a particle back to a hit. A body that has moved carries it along from there.
func (f *Solver) cutPath(place int, hit pathHit) {
	if !f.Awake.Has(hit.body) {
		start := f.startPositions[place]
		f.positions[place] = start.Add(f.positions[place].Sub(start).Scale(hit.fraction))
		return
	}
	origin, translation := f.localPath(place, hit.body)
	f.positions[place] = f.pose(hit.body).ToWorld(origin.AddScaled(translation, hit.fraction))
}
