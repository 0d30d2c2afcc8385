package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// The engine gives each driven wheel its share of the torque, which is all that an open differential does. The other
// kinds add a constraint that brings the treads to one speed, by impulses that sum to 0. It has two levels: within
// each axle, and between the axles.
//
// Tracks use the same two. The wheels of each side are locked together, and the sides are held at the difference
// in speed that the steering asks for.

// groups is the mass of the driven treads in each group, and in all.
type groups struct {
	mass  [state.MaxWheels]float64
	total float64
	// These say which levels have anything to do.
	within, between bool
}

func (r *Rig) prepareDifferentials() {
	g := &r.drivetrain.groups
	*g = groups{}
	for i := range r.wheels {
		w := &r.wheels[i]
		w.drive.group = w.axle
		if r.row.Tracks {
			w.drive.group = 0
			if w.place.Z > r.middle.Z {
				w.drive.group = 1
			}
		}
		if w.drive.share > 0 {
			g.within = g.within || g.mass[w.drive.group] > 0
			g.between = g.between || g.mass[w.drive.group] == 0 && g.total > 0
			g.mass[w.drive.group] += w.mass
			g.total += w.mass
		}
	}
	g.within = g.within && (r.row.Tracks || r.couples(r.row.Differential))
	// The handbrake opens the center, or it would lock all the wheels.
	g.between = g.between && (r.row.Tracks || r.couples(r.row.CenterDifferential) && r.row.Handbrake == 0)

	scale := float64(r.env.WarmStartScale)
	for i := range r.wheels {
		w := &r.wheels[i]
		w.drive.axleImpulse, w.drive.centerImpulse = 0, 0
		if w.drive.share > 0 && g.within {
			w.drive.axleImpulse = times(float64(w.row.AxleImpulse), scale)
		}
		if w.drive.share > 0 && g.between {
			w.drive.centerImpulse = times(float64(w.row.CenterImpulse), scale)
		}
	}
}

// couples reports whether a kind of differential passes any torque from one wheel to another in this step.
func (r *Rig) couples(kind state.Differential) bool {
	return kind == state.Locked || kind == state.Limited && r.drivetrain.throttle > 0
}

// lockOf returns the greatest impulse that a kind of differential passes to one tread.
func (r *Rig) lockOf(kind state.Differential) float64 {
	if kind == state.Locked {
		return limit.Impulse
	}
	return saturated(times(float64(r.row.DifferentialLock), r.drivetrain.demand))
}

func (r *Rig) solveDifferentials() {
	g, v := &r.drivetrain.groups, r.row
	within, between := r.lockOf(v.Differential), r.lockOf(v.CenterDifferential)
	if v.Tracks {
		within, between = limit.Impulse, r.trackSteeringImpulse()
	}
	if g.between {
		r.lockBetweenGroups(between)
	}
	if g.within {
		r.lockWithinGroups(within)
	}
}

// trackSteeringImpulse returns the greatest impulse with which a tread is steered: twice what the engine has in first gear.
func (r *Rig) trackSteeringImpulse() float64 {
	torque := times(float64(r.row.MaxTorque), ratioOf(&r.row.VehicleSettings, 1))
	return saturated(times(times(2, torque), float64(r.env.H)) / times(r.wheels[0].radius, atLeast(r.drivetrain.driven, 1)))
}

// lockWithinGroups brings the treads of each group toward one speed, with no impulse above a bound.
func (r *Rig) lockWithinGroups(most float64) {
	g := &r.drivetrain.groups
	var momentum, greatest [state.MaxWheels]float64
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			w.speed -= times(w.drive.axleImpulse, w.invMass)
			momentum[w.drive.group] += times(w.speed, w.mass)
		}
	}
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			group := w.drive.group
			w.drive.axleImpulse = times(momentum[group]/g.mass[group]-w.speed, w.mass)
			greatest[group] = atLeast(greatest[group], math.Abs(w.drive.axleImpulse))
		}
	}
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			w.drive.axleImpulse = times(w.drive.axleImpulse, shareWithin(greatest[w.drive.group], most))
			w.speed += times(w.drive.axleImpulse, w.invMass)
		}
	}
}

// lockBetweenGroups brings the mean speeds of the groups toward each other, less their leads.
func (r *Rig) lockBetweenGroups(most float64) {
	g := &r.drivetrain.groups
	var momentum [state.MaxWheels]float64
	var total, greatest float64
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			w.speed -= times(w.drive.centerImpulse, w.invMass)
			own := times(w.speed-w.drive.lead, w.mass)
			momentum[w.drive.group] += own
			total += own
		}
	}
	mean := total / g.total
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			w.drive.centerImpulse = times(mean-momentum[w.drive.group]/g.mass[w.drive.group], w.mass)
			greatest = atLeast(greatest, math.Abs(w.drive.centerImpulse))
		}
	}
	share := shareWithin(greatest, most)
	for i := range r.wheels {
		if w := &r.wheels[i]; w.drive.share > 0 {
			w.drive.centerImpulse = times(w.drive.centerImpulse, share)
			w.speed += times(w.drive.centerImpulse, w.invMass)
		}
	}
}

// shareWithin returns what scales some impulses so that the greatest is within a bound.
func shareWithin(greatest, most float64) float64 {
	if greatest <= most {
		return 1
	}
	return most / greatest
}
