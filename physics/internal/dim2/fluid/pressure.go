package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
	"github.com/retrace/retrace/physics/internal/dim2/tuning"
)

// A particle's weight is how crowded it is, and its pressure pushes its neighbours away:
//
//	pressure = max(0, 1 − rest weight / weight)
//
// That is bounded, and the damping is divided by the weight, so crowding makes neither
// too stiff for the substep. Each pair's forces are equal and opposite. Package kernel
// has the sums.

func (f *Solver) weigh(lo, hi int) {
	t, s := &f.coefficients, &f.spray
	for block := lo; block < hi; block++ {
		first, end := f.places(block, block+1)
		if f.legBegins {
			f.weighAndCorrect(block)
		} else {
			kernel.SumWeights(s, f.windowsOf(block), first, end)
		}
		covers := f.covers[first:end]
		squeeze, pressure, ease := f.squeeze[first:end], s.Pressure[first:end], s.InvWeight[first:end]
		for i, weight := range s.Weight[first:end] {
			weight += covers[i].weight
			ease[i] = -1 / min(1-weight, -restWeight)
			now, mean := 1-float32(restWeight*ease[i]), squeeze[i]
			// The small term ends a fading mean before it is denormal, and slow.
			squeeze[i] = positive(mean + float32(t.forget*(now-mean)) - 1e-9)
			pressure[i] = float32(t.pressure * positive(now+float32(overshoot*(now-mean))))
		}
		if f.kinds&(state.Powder|state.Elastic) != 0 {
			f.weighKinds(first, end)
		}
	}
}

// positive is max(x, 0), and quicker.
func positive(x float32) float32 { return float32(0.5 * (x + geom.Abs(x))) }

func (f *Solver) push(lo, hi int) {
	s, gravity := &f.spray, f.coefficients.gravity
	for block := lo; block < hi; block++ {
		first, end := f.places(block, block+1)
		kernel.SumPressure(s, f.windowsOf(block), first, end)
		next, vx, vy := f.next[first:end], s.VX[first:end], s.VY[first:end]
		for i, push := range s.VelocityLoss[first:end] {
			next[i] = geom.Vec{X: vx[i], Y: vy[i]}.Add(gravity.Sub(push))
		}
		if f.kinds != 0 {
			f.pushKinds(block)
		}
	}
}

func (f *Solver) velocity(place int) geom.Vec {
	return geom.Vec{X: f.spray.VX[place], Y: f.spray.VY[place]}
}

func (f *Solver) advance(lo, hi int) { f.move(lo, hi, f.h) }

// move gives some blocks their next velocities, and moves them by those for a time.
func (f *Solver) move(lo, hi int, seconds float32) {
	first, end := f.places(lo, hi)
	s, units, placed := &f.spray, lanes.SmoothingRadius/float64(f.coefficients.pressureRange), f.placed-first
	at, vx, vy, x, y := f.at[first:end], s.VX[first:end], s.VY[first:end], s.X[first:end], s.Y[first:end]
	for i, v := range f.next[first:end] {
		if tooFast(v) {
			v = slowed(v)
		}
		p := at[i].Add(v.Scale(seconds))
		vx[i], vy[i], at[i] = v.X, v.Y, p
		if i < placed {
			// A few units that differ by place give particles that coincide a way to part.
			x[i], y[i] = int32(int64(p.X*units))+int32(i&7), int32(int64(p.Y*units))+int32(i>>3&7)
		}
	}
}

func tooFast(v geom.Vec) bool {
	x, y := float64(v.X), float64(v.Y)
	return float64(x*x)+float64(y*y) > tuning.MaxSpeed*tuning.MaxSpeed
}

func slowed(v geom.Vec) geom.Vec {
	return v.Scale(1 / max(geom.Abs(v.X), geom.Abs(v.Y))).Unit().Scale(tuning.MaxSpeed)
}

// capped holds a velocity to the speed cap.
func capped(v geom.Vec) geom.Vec {
	if tooFast(v) {
		return slowed(v)
	}
	return v
}
