package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// Walls only know what was expected when the leg began. So once the bodies have moved,
// each particle's path is traced as each body sees it, and cut short where it would enter
// one of that body's shapes. A particle that is squeezed between two bodies cannot stay out
// of both: the firmer has the last word, and it ends up inside the other.

// mostRetraces is how many bodies may cut one particle's path short.
const mostRetraces = 4

// stop is where a body's shape cuts a path short.
type stop struct {
	body     int32 // or −1
	fraction float32
}

func (f *Solver) guard(block int) {
	f.eachCluster(block, func(c cluster) {
		var buf [blockSize]stop
		stops := buf[:c.end-c.first]
		f.trace(c, -1, stops)
		for i, s := range stops {
			place := c.first + i
			for n := 1; s.body >= 0; n++ {
				f.cut(place, s)
				// The new path may cross what the old one did not. The last time, only
				// what is static gets a say.
				one := [1]stop{{body: -1}}
				if n < mostRetraces && f.firmness(s.body) < static {
					f.trace(cluster{first: place, end: place + 1, center: f.at[place]}, f.floor(s.body, n), one[:])
				}
				s = one[0]
			}
		}
	})
}

// Firmness rises from characters, through dynamic and kinematic bodies, to what is static.
// Of one type, a thin body is the firmer, as a particle would come out on its far side, and
// a thick one can take it in and give it back.
const (
	character = 1e-6
	kinematic = 2 // at most
	static    = 3
)

func (f *Solver) firmness(body int32) float32 {
	b := &f.state.Bodies[body]
	if b.Type == state.Static {
		return static
	}
	if b.Character {
		return character
	}
	_, thinnest := f.Extent(body)
	if b.Type == state.Kinematic {
		return kinematic - 1 + 1/(1+thinnest)
	}
	return 1 / (1 + thinnest)
}

// floor returns the firmness above which a body may still cut a path that has been cut
// n times, last by a given body.
func (f *Solver) floor(body int32, n int) float32 {
	if n == mostRetraces-1 {
		return kinematic
	}
	return float32(0.999 * f.firmness(body))
}

// trace finds for each particle of a cluster the first stop on the firmest body that is
// in its way, of those that are firmer than a floor. All that is static counts as one body.
func (f *Solver) trace(c cluster, floor float32, stops []stop) {
	longest, skin := float32(0), float32(0.1*f.coefficients.radius)
	for i := range stops {
		path := f.at[c.first+i].Sub(f.from[c.first+i])
		stops[i].body = -1
		if path.Dot(path) > longest {
			longest = path.Dot(path)
		}
	}
	f.eachShape(c, geom.Sqrt(longest)+float32(2*skin), func(index int32, _ float32) {
		shape := &f.state.Shapes[index]
		firmness := f.firmness(shape.Body)
		for i := 0; i < len(stops) && firmness > floor; i++ {
			from, by := f.path(c.first+i, shape.Body)
			fraction, normal, hit := f.Convexes[index].PointCast(from, by, skin)
			if !hit || !f.state.Particles[f.slots[c.first+i]].Accepts(shape) || f.lets(shape, 0, f.pose(shape.Body).Rotation.Apply(normal)) {
				continue
			}
			if found := (stop{shape.Body, fraction}); stops[i].body < 0 || f.outranks(found, stops[i]) {
				stops[i] = found
			}
		}
	})
}

func (f *Solver) outranks(s, other stop) bool {
	if a, b := f.firmness(s.body), f.firmness(other.body); a != b {
		return a > b
	}
	return s.fraction < other.fraction || s.fraction == other.fraction && s.body < other.body
}

// path returns a particle's path through the leg, in the frame of a body.
func (f *Solver) path(place int, body int32) (from, by geom.Vec) {
	pose := f.pose(body)
	if !f.Awake.Has(body) {
		return pose.ToLocal(f.from[place]), pose.Rotation.Undo(f.at[place].Sub(f.from[place]))
	}
	from = f.starts[body].ToLocal(f.from[place])
	return from, pose.ToLocal(f.at[place]).Sub(from)
}

func (f *Solver) cut(place int, s stop) {
	if start := f.from[place]; !f.Awake.Has(s.body) {
		f.at[place] = start.Add(f.at[place].Sub(start).Scale(s.fraction))
		return
	}
	from, by := f.path(place, s.body)
	f.at[place] = f.pose(s.body).ToWorld(from.AddScaled(by, s.fraction))
}
