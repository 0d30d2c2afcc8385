package vehicle

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
)

// steer moves the steering toward the driver's input, and gives each wheel its heading.
func (r *Rig) steer() {
	v := r.row
	v.Steering = float32(approach(float64(v.Steering), float64(v.Steer), times(float64(v.SteeringSpeed), r.dt)))
	steering := float64(v.Steering)
	var pivot float64
	if steering != 0 {
		pivot = r.pivot()
		steering = times(steering, r.usableLock(pivot))
	}
	for i := range r.wheels {
		w := &r.wheels[i]
		w.heading = r.forward
		w.row.SteerAngle = 0
		w.drive.lead = 0
		if steering != 0 && w.row.MaxSteer != 0 {
			r.turnWheel(w, times(steering, float64(w.row.MaxSteer)), pivot)
		}
	}
	if v.Tracks {
		r.steerTracks()
	}
}

// pivot returns how far ahead of the center of mass the vehicle turns about: the middle of the wheels that do not steer.
func (r *Rig) pivot() float64 {
	var sum, count float64
	for i := range r.wheels {
		if w := &r.wheels[i]; w.row.MaxSteer == 0 {
			sum += w.place.X
			count++
		}
	}
	if count == 0 {
		return r.middle.X
	}
	return sum / count
}

// usableLock returns the share of the steering's lock that is of use at the vehicle's speed. That is the angle which
// corners at the limit, with some more for the tires' slip, which grows with the square of that limit. A driver who
// steers into a skid also gets the angle by which the rear tires have let go.
func (r *Rig) usableLock(pivot float64) float64 {
	const slipShare, gravity = 0.4, 10
	speed := math.Abs(float64(r.row.Speed))
	if r.row.CorneringLimit == 0 || speed < crawl {
		return 1
	}
	var lock, wheelbase, slip, skid float64
	for i := range r.wheels {
		w := &r.wheels[i]
		angle := math.Abs(float64(w.row.MaxSteer))
		switch {
		case angle > lock:
			lock = angle
			wheelbase = math.Abs(w.place.X - pivot)
			slip = times(times(slipShare, float64(w.row.PeakSlipAngle)), square(float64(r.row.CorneringLimit)/gravity))
		case angle == 0:
			toward := times(math.Copysign(1, float64(r.row.Steering)), float64(w.row.SideSlip)) / float64(r.row.Speed)
			skid = atLeast(skid, toward-float64(w.row.PeakSlipAngle))
		}
	}
	return shareWithin(lock, times(wheelbase, float64(r.row.CorneringLimit))/square(speed)+slip+skid)
}

// turnWheel steers a wheel by the angle that it would have on the center line. The inner wheel of a turn goes
// further, and the outer one less far, so that both roll about one point: Ackermann's geometry.
func (r *Rig) turnWheel(w *wheel, angle, pivot float64) {
	sin, cos := geom.SinCos(float32(angle))
	direction := vec{X: float64(cos), Z: float64(sin)}
	if ahead := w.place.X - pivot; math.Abs(ahead) > w.radius {
		direction.X = atLeast(direction.X-times(direction.Z, w.place.Z-r.middle.Z)/ahead, 0)
		direction = direction.Unit()
	}
	w.heading = r.forward.Scale(direction.X).Add(r.right.Scale(direction.Z))
	w.row.SteerAngle = geom.Atan2(float32(direction.Z), float32(direction.X))
}

// steerTracks sets how much faster one side is to run than the other. Tracks must slip along their length to drag their
// ends sideways, so the difference is that of the turn, times the wheels' spread about the middle over their spread across.
func (r *Rig) steerTracks() {
	v := r.row
	rate := float64(v.TurnRate)
	if v.CorneringLimit > 0 {
		rate = times(rate, shareWithin(times(rate, math.Abs(float64(v.Speed))), float64(v.CorneringLimit)))
	}
	rate = times(times(rate, float64(v.Steering)), 1-float64(v.Handbrake))
	var along, across float64
	for i := range r.wheels {
		d := r.wheels[i].place.Sub(r.middle)
		along += square(d.X)
		across += square(d.Z)
	}
	rate = times(rate, 1+along/atLeast(across, square(r.wheels[0].radius)))
	for i := range r.wheels {
		w := &r.wheels[i]
		w.drive.lead = scalar.Clamp(times(rate, r.middle.Z-w.place.Z), -limit.Speed, limit.Speed)
	}
}
