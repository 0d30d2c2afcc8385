package kernel

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// The particle kernels sum over a particle's neighbors within the smoothing radius. With u the unit
// vector to a neighbor, and ′ marking what is the neighbor's:
//
//	q             = 1 − distance / radius
//	weight        = Σ q²
//	fabric        = Σ q·distance·u·uᵀ
//	n             = u + (correction + correction′)·u
//	closing       = (v − v′)·n
//	push          = min((pressure + pressure′)·q, max(maxPush + maxPushSlope·closing, 0))
//	velocity loss = Σ (push + damping·min(invWeight, invWeight′)·q²·closing)·n
//
// Each lane sums its own entry of each window, and the lanes are added last. The scalar versions
// keep to that order, so that they round as the assembly does.

// SumWeights sets the weights of the particles from first up to end, whose windows are given.
func SumWeights(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		sumWeightsAVX2(s, &windows[0], first, end)
	} else {
		sumWeights(s, windows, first, end)
	}
}

// SumWeightsAndFabric is [SumWeights], and also sets the fabric tensors.
func SumWeightsAndFabric(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		sumWeightsAndFabricAVX2(s, &windows[0], first, end)
	} else {
		sumWeightsAndFabric(s, windows, first, end)
	}
}

// SumPressure sets the velocity that those particles lose to their neighbors in a substep.
func SumPressure(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		sumPressureAVX2(s, &windows[0], first, end)
	} else {
		sumPressure(s, windows, first, end)
	}
}

// sumLanes adds the lanes in the order that the assembly does.
func sumLanes(l *lanes.Floats) float32 {
	return ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}

// lanesInRange lists the lanes of a window that may be within the smoothing radius of a particle.
// The others would add 0. It returns the window's first particle, and how many lanes it has found.
func lanesInRange(s *lanes.ParticleArrays, particle int, w lanes.Window, found *[lanes.Width]uint8) (first int, count uint) {
	// The offsets are halved so that their squares cannot overflow. The 4 covers the rounding.
	const halfRadius = lanes.SmoothingRadius/2 + 4
	first, end := w.Bounds()
	x, y := s.X[particle], s.Y[particle]
	otherYs := s.Y[first:end]
	for lane, otherX := range s.X[first:end] {
		dx, dy := int64((otherX-x)>>1), int64((otherYs[lane]-y)>>1)
		// Every lane is written and only those in range are counted, as a branch would be mispredicted.
		found[count%lanes.Width] = uint8(lane)
		count += uint(uint64(dx*dx+dy*dy-halfRadius*halfRadius) >> 63)
	}
	return first, count
}

// measurePair returns the offset from a particle to another, its length, and q.
func measurePair(s *lanes.ParticleArrays, particle, other int) (offset geom.Vec, distance, q float32) {
	offset = geom.Vec{X: float32(s.X[other] - s.X[particle]), Y: float32(s.Y[other] - s.Y[particle])}
	distance = offset.Len()
	return offset, distance, greater(1-float32(distance*(1.0/lanes.SmoothingRadius)), 0)
}

// In the loops below, lane%lanes.Width is the same as lane. It spares a bounds check.

func sumWeights(s *lanes.ParticleArrays, windows []lanes.Window, particle, end int) {
	var sum lanes.Floats
	var found [lanes.Width]uint8
	for i := 0; particle < end; i++ {
		first, count := lanesInRange(s, particle, windows[i], &found)
		for _, lane := range found[:count] {
			_, _, q := measurePair(s, particle, first+int(lane))
			sum[lane%lanes.Width] += float32(q * q)
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.Weight[particle] = sumLanes(&sum)
			sum = lanes.Floats{}
			particle++
		}
	}
}

func sumWeightsAndFabric(s *lanes.ParticleArrays, windows []lanes.Window, particle, end int) {
	type sums struct{ weight, trace, difference, mixed lanes.Floats }
	var sum sums
	var found [lanes.Width]uint8
	for i := 0; particle < end; i++ {
		first, count := lanesInRange(s, particle, windows[i], &found)
		for _, lane := range found[:count] {
			d, distance, q := measurePair(s, particle, first+int(lane))
			scale := q / greater(distance, 1)
			sum.weight[lane%lanes.Width] += float32(q * q)
			sum.trace[lane%lanes.Width] += float32(q * distance)
			sum.difference[lane%lanes.Width] += float32((float32(d.X*d.X) - float32(d.Y*d.Y)) * scale)
			sum.mixed[lane%lanes.Width] += float32(float32((d.X+d.X)*d.Y) * scale)
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.Weight[particle] = sumLanes(&sum.weight)
			s.Fabric[particle] = lanes.Fabric{
				Trace:    sumLanes(&sum.trace),
				Deviator: geom.Vec{X: sumLanes(&sum.difference), Y: sumLanes(&sum.mixed)},
			}
			sum = sums{}
			particle++
		}
	}
}

// corrected returns the offset d between a pair, with the correction whose first row is given.
func corrected(d geom.Vec, xx, xy float32) geom.Vec {
	return geom.Vec{X: d.X + float32(xx*d.X) + float32(xy*d.Y), Y: d.Y - float32(xx*d.Y) + float32(xy*d.X)}
}

func sumPressure(s *lanes.ParticleArrays, windows []lanes.Window, particle, end int) {
	var sum lanes.Vecs
	var found [lanes.Width]uint8
	for i := 0; particle < end; i++ {
		first, count := lanesInRange(s, particle, windows[i], &found)
		for _, lane := range found[:count] {
			other := first + int(lane)
			d, distance, q := measurePair(s, particle, other)
			xx := s.CorrectionXX[particle] + s.CorrectionXX[other]
			xy := s.CorrectionXY[particle] + s.CorrectionXY[other]
			n := corrected(d, xx, xy).Scale(1 / greater(distance, 1))
			closing := geom.Vec{X: s.VX[particle] - s.VX[other], Y: s.VY[particle] - s.VY[other]}.Dot(n)

			maxPush := greater(s.MaxPush+float32(s.MaxPushSlope*closing), 0)
			push := lesser(float32((s.Pressure[particle]+s.Pressure[other])*q), maxPush)
			// Neither is a NaN or a zero, so Go's min agrees with the assembly, and it has no branch.
			invWeight := min(s.InvWeight[particle], s.InvWeight[other])
			damping := float32(float32(invWeight*s.Damping) * float32(q*q))
			loss := n.Scale(push + float32(damping*closing))
			sum.X[lane%lanes.Width] += loss.X
			sum.Y[lane%lanes.Width] += loss.Y
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.VelocityLoss[particle] = geom.Vec{X: sumLanes(&sum.X), Y: sumLanes(&sum.Y)}
			sum = lanes.Vecs{}
			particle++
		}
	}
}
