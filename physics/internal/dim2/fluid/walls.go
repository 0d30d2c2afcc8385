package fluid

import (
	"slices"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A particle meets a shape as a disc that does not bounce. In each substep it may close
// on the shape by no more than the gap between them, and an overlap is pushed out gently.

const (
	pushOut = 0.1 // the share of an overlap that one substep takes away
	// wetDrag is the share of its sliding that water loses in a substep of touching.
	wetDrag = 0.004
)

// wall is a particle and a shape that it is near.
type wall struct {
	place, shape, body int32

	// Of the running substep.
	normal, arm geom.Vec // out of the shape, and from its body's center to its surface
	gap         float32
	least       float32 // the speed at which they must part; below 0, they may close
	share       float32 // of the particle's mass that this wall answers for; 0 if it is idle
	grip        float32 // the share of the sliding that it stops
	pushing     bool
	touched     bool // in any substep of the leg
}

// listWalls lists the walls by place.
func (f *Solver) listWalls() {
	f.walls = f.walls[:0]
	for place, count := range f.walled[:len(f.slots)] {
		for _, n := range f.nearest[place][:count] {
			f.walls = append(f.walls, wall{place: int32(place), shape: n.shape, body: f.state.Shapes[n.shape].Body})
		}
	}
}

// wakeAhead wakes the bodies that are about to be touched.
func (f *Solver) wakeAhead(wake func(body int32)) {
	for i := range f.walls {
		if w := &f.walls[i]; f.state.Bodies[w.body].Asleep && f.state.Bodies[w.body].Type == state.Dynamic && f.willTouch(w) {
			wake(w.body)
		}
	}
}

// noteStarts notes where the awake bodies are, and which walls are on those that give way.
func (f *Solver) noteStarts() {
	for body := range f.Awake.All() {
		f.starts[body] = f.pose(body)
	}
	f.yielding = f.yielding[:0]
	for i := range f.walls {
		if body := f.walls[i].body; f.yields(body) {
			f.yielding = append(f.yielding, uint64(body)<<32|uint64(i))
		}
	}
	slices.Sort(f.yielding)
}

func (f *Solver) willTouch(w *wall) bool {
	pose := f.pose(w.body)
	gap, normal := f.Convexes[w.shape].SignedDistance(pose.ToLocal(f.at[w.place]))
	normal = pose.Rotation.Apply(normal)
	closing := -float32(normal.Dot(f.velocity(int(w.place))) * f.ahead)
	return !f.lets(&f.state.Shapes[w.shape], gap, normal) && gap-f.coefficients.radius < closing
}

func (f *Solver) yields(body int32) bool {
	return f.Awake.Has(body) && f.Env.SolverBodies[body].InvMass > 0
}

// meetWalls takes the bodies that give way first. The rest have the last word.
func (f *Solver) meetWalls() {
	f.eachWalled(f.shareOut)
	for rest := f.yielding; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n]>>32 == rest[0]>>32 {
			n++
		}
		f.meetBody(int32(rest[0]>>32), rest[:n])
		rest = rest[n:]
	}
	f.eachWalled(f.meetFixed)
}

// eachWalled visits the walls of one particle after those of another.
func (f *Solver) eachWalled(visit func([]wall)) {
	for rest := f.walls; len(rest) > 0; {
		n := f.walled[rest[0].place]
		visit(rest[:n])
		rest = rest[n:]
	}
}

// locateWalls works out where a particle's walls are now.
func (f *Solver) locateWalls(walls []wall) {
	place := walls[0].place
	for i := range walls {
		w := &walls[i]
		pose := f.pose(w.body)
		hull, from := &f.Convexes[w.shape], f.at[place].Sub(pose.Position)
		local := pose.Rotation.Undo(from)
		w.gap, w.normal = hull.SignedDistance(local)
		w.normal = pose.Rotation.Apply(w.normal)
		w.arm, w.share = from.AddScaled(w.normal, -w.gap), 1
		w.least = (f.coefficients.radius - w.gap) / f.h
		if w.least > 0 {
			w.least = min(float32(w.least*pushOut*f.coefficients.pace), tuning.MaxPushSpeed)
		}
		if !hull.FrontFaces(local) || f.lets(&f.state.Shapes[w.shape], w.gap, w.normal) {
			w.share = 0
		}
	}
	if len(walls) > 1 {
		f.idleHidden(walls)
	}
}

// idleHidden idles each wall that lies behind another, as the next tile of a floor does:
// its corner is not a bump.
func (f *Solver) idleHidden(walls []wall) {
	for i := range walls {
		w := &walls[i]
		for j := range walls {
			front := &walls[j]
			joined := front.body == w.body || !f.Awake.Has(front.body) && !f.Awake.Has(w.body)
			if j != i && front.share > 0 && joined && front.gap > 0 && front.gap <= w.gap &&
				float32(w.gap*w.normal.Dot(front.normal)) >= front.gap-float32(0.02*f.coefficients.radius) {
				w.share = 0
			}
		}
	}
}

// shareOut caps a particle's speed. Walls of one body that push the same way then share the particle.
func (f *Solver) shareOut(walls []wall) {
	place := walls[0].place
	f.next[place] = capped(f.next[place])
	if len(walls) == 1 {
		return
	}
	for i := range walls {
		w, sum := &walls[i], float32(1)
		if w.share == 0 || !f.yields(w.body) {
			continue
		}
		for j := range walls {
			if other := &walls[j]; j != i && other.share > 0 && other.body == w.body && f.slip(other).Dot(other.normal) < other.least {
				sum += geom.Abs(w.normal.Dot(other.normal))
			}
		}
		w.share = 1 / sum
	}
}

// slip returns the velocity of a particle over a wall's surface.
func (f *Solver) slip(w *wall) geom.Vec {
	v := f.next[w.place].AddScaled(w.normal.Left(), float32(f.state.Shapes[w.shape].ConveyorSpeed*f.Env.UpY))
	if f.Awake.Has(w.body) {
		motion := &f.Env.Velocities[w.body]
		return v.Sub(motion.Linear.AddScaled(w.arm.Left(), motion.Angular))
	}
	return v
}

// grip returns the share of a particle's sliding that a wall stops, as it adds a speed
// along its normal. Solids have the shape's friction, and what is viscous clings.
func (f *Solver) grip(w *wall, push, slide float32) float32 {
	kind, grip := f.kind[w.place], float32(wetDrag*f.coefficients.pace)
	if kind&state.Viscous != 0 {
		grip = max(grip, min(float32(8*f.coefficients.viscosity), 1))
	}
	if kind&(state.Powder|state.SoftBody) != 0 {
		most := float32(f.state.Shapes[w.shape].Friction * push)
		if geom.Abs(slide) <= most {
			return 1
		}
		grip = max(grip, most/geom.Abs(slide))
	}
	return grip
}

// meetFixed stops a particle at the walls that do not give way. In a corner, it goes
// over them again.
func (f *Solver) meetFixed(walls []wall) {
	for range min(len(walls), 2) {
		for i := range walls {
			w := &walls[i]
			if w.share == 0 || f.yields(w.body) {
				continue
			}
			slip := f.slip(w)
			if push := w.least - slip.Dot(w.normal); push > 0 {
				slide := w.normal.Cross(slip)
				v := f.next[w.place].AddScaled(w.normal, push).AddScaled(w.normal.Left(), -float32(slide*f.grip(w, push, slide)))
				f.next[w.place], w.touched = capped(v), true
			}
		}
	}
}
