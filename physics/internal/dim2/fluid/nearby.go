package fluid

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// mostWalls is the most shapes that push one particle in a leg: its nearest.
const mostWalls = 4

// wallRange is how far from a still particle's center its shapes are found, in radii. A
// particle may be knocked as far again as its own size.
const wallRange = 3

// near is a shape that a particle may touch in this leg.
type near struct {
	shape int32
	gap   float32
}

func (n near) before(m near) bool { return n.gap < m.gap || n.gap == m.gap && n.shape < m.shape }

// cluster is a run of places that lie close together, and so share one search of the trees.
type cluster struct {
	first, end int
	center     geom.Pos
	half       geom.Vec
}

func (c cluster) bounds() geom.Bounds {
	return geom.Bounds{Min: c.center.Add(c.half.Neg()), Max: c.center.Add(c.half)}
}

// eachCluster cuts a block into clusters.
func (f *Solver) eachCluster(block int, visit func(cluster)) {
	span := float64(10 * f.reach)
	first, end := f.places(block, block+1)
	for end = min(end, f.placed); first < end; {
		c, box := cluster{first: first, end: first}, geom.Bounds{Min: f.at[first], Max: f.at[first]}
		for _, at := range f.at[first:end] {
			if math.Abs(at.X-f.at[first].X) > span || math.Abs(at.Y-f.at[first].Y) > span {
				break
			}
			box.Min.X, box.Max.X = widen(box.Min.X, box.Max.X, at.X)
			box.Min.Y, box.Max.Y = widen(box.Min.Y, box.Max.Y, at.Y)
			c.end++
		}
		c.half = box.Max.Sub(box.Min).Scale(0.5)
		c.center, first = box.Min.Add(c.half), c.end
		visit(c)
	}
}

// widen is quicker than min and max, whose results wait for each other.
func widen(lo, hi, x float64) (float64, float64) {
	if x < lo {
		return x, hi
	}
	if x > hi {
		return lo, x
	}
	return lo, hi
}

// eachShape visits, in no fixed order, the solid shapes that may be within a distance of a
// cluster's particles once the shapes' own travel is added.
func (f *Solver) eachShape(c cluster, distance float32, visit func(shape int32, travel float32)) {
	box := c.bounds().Grow(float64(distance))
	try := func(i int32) {
		shape := &f.state.Shapes[i]
		if shape.Sensor || f.state.Bodies[shape.Body].Disabled {
			return
		}
		moved := float32(0)
		if f.Awake.Has(shape.Body) {
			moved = f.travels[shape.Body]
		}
		if !shape.FatAABB.Overlaps(box.Grow(float64(moved))) {
			return
		}
		if gap, _ := f.Convexes[i].SignedDistance(f.pose(shape.Body).ToLocal(c.center)); gap <= c.half.Len()+distance+moved {
			visit(i, moved)
		}
	}
	f.Trees[0].Query(box, try)
	for _, moving := range f.Trees[1:] {
		moving.Query(box.Grow(float64(f.travel)), try)
	}
}

// findWalls notes the nearest shapes that each of a block's particles may touch, and its fluidity.
func (f *Solver) findWalls(block int) {
	first, end := f.places(block, block+1)
	clear(f.walled[first:end])
	clear(f.covers[first:end])
	clear(f.fluidity[first:end])
	f.eachCluster(block, func(c cluster) {
		f.findFluidity(c)
		margin := float32(wallRange * f.coefficients.radius)
		if f.anyFluidity(c.first, c.end) {
			margin = float32(filmRange * f.coefficients.radius)
		}
		fastest := float32(0)
		for place := c.first; place < c.end; place++ {
			if v := f.velocity(place); v.Dot(v) > fastest {
				fastest = v.Dot(v)
			}
		}
		reach := margin + float32(geom.Sqrt(fastest)*f.ahead)
		f.eachShape(c, reach, func(i int32, travel float32) {
			shape, hull := &f.state.Shapes[i], &f.Convexes[i]
			pose := f.pose(shape.Body)
			for place := c.first; place < c.end; place++ {
				local := pose.ToLocal(f.at[place])
				if gap, _ := hull.SignedDistance(local); gap < reach+travel && hull.FrontFaces(local) && f.state.Particles[f.slots[place]].Accepts(shape) {
					f.note(place, near{i, gap})
				}
			}
		})
	})
}

// note keeps a particle's nearest shapes, nearest first.
func (f *Solver) note(place int, n near) {
	list, at := &f.nearest[place], int(f.walled[place])
	f.walled[place] = uint8(min(at+1, mostWalls))
	for ; at > 0 && n.before(list[at-1]); at-- {
		if at < mostWalls {
			list[at] = list[at-1]
		}
	}
	if at < mostWalls {
		list[at] = n
	}
}

// lets reports whether a shape lets a particle by where its normal is as given.
func (f *Solver) lets(shape *state.Shape, gap float32, normal geom.Vec) bool {
	return shape.OneWay && (gap < 0 || normal.Dot(f.state.World.Row.Up()) < 0.5)
}
