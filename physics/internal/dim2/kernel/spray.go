package kernel

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

// With q = 1 − distance/range for each neighbour in range, u the unit vector to it, and c
// the speed at which the two close along n:
//
//	weight = Σ q²
//	fabric = Σ q·distance·u·uᵀ
//	n      = u + (correction + its correction)·u
//	push   = Σ (min((pressure + its pressure)·q, most + brake·c) + damping·ease·q²·c)·n
//
// Each lane sums its own entry of each window, and the lanes are added last.

// SumWeights sets the weights of the places from first up to end, whose windows are given.
func SumWeights(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		weighAVX2(s, &windows[0], first, end)
	} else {
		weigh(s, windows, first, end)
	}
}

// SumWeightsAndFabric is [SumWeights], and also sets the fabric tensors.
func SumWeightsAndFabric(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		weighWithFabricAVX2(s, &windows[0], first, end)
	} else {
		weighWithFabric(s, windows, first, end)
	}
}

// SumPressure sets the speed that those places lose to their neighbours in a substep.
func SumPressure(s *lanes.ParticleArrays, windows []lanes.Window, first, end int) {
	if simd.AVX2 {
		pushAVX2(s, &windows[0], first, end)
	} else {
		push(s, windows, first, end)
	}
}

func total(l *lanes.Floats) float32 {
	return ((l[0] + l[4]) + (l[2] + l[6])) + ((l[1] + l[5]) + (l[3] + l[7]))
}

// inRange lists the lanes of a window that may be in range of a place. The others would
// add 0. It has no branch that depends on them.
func inRange(s *lanes.ParticleArrays, place int, w lanes.Window, found *[lanes.Width]uint8) (first int, count uint) {
	first, end := w.Bounds()
	x, y, ys := s.X[place], s.Y[place], s.Y[first:end]
	for lane, other := range s.X[first:end] {
		dx, dy := int64((other-x)>>1), int64((ys[lane]-y)>>1)
		found[count%lanes.Width] = uint8(lane)
		count += uint(uint64(dx*dx+dy*dy-(lanes.SmoothingRadius/2+4)*(lanes.SmoothingRadius/2+4)) >> 63)
	}
	return first, count
}

func nearness(s *lanes.ParticleArrays, place, other int) (d geom.Vec, distance, q float32) {
	d = geom.Vec{X: float32(s.X[other] - s.X[place]), Y: float32(s.Y[other] - s.Y[place])}
	distance = d.Len()
	return d, distance, greater(1-float32(distance*(1.0/lanes.SmoothingRadius)), 0)
}

func weigh(s *lanes.ParticleArrays, windows []lanes.Window, place, end int) {
	var sum lanes.Floats
	var found [lanes.Width]uint8
	for i := 0; place < end; i++ {
		first, count := inRange(s, place, windows[i], &found)
		for _, lane := range found[:count] {
			_, _, q := nearness(s, place, first+int(lane))
			sum[lane%lanes.Width] += float32(q * q)
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.Weight[place], sum = total(&sum), lanes.Floats{}
			place++
		}
	}
}

func weighWithFabric(s *lanes.ParticleArrays, windows []lanes.Window, place, end int) {
	type sums struct{ weight, trace, difference, mixed lanes.Floats }
	var sum sums
	var found [lanes.Width]uint8
	for i := 0; place < end; i++ {
		first, count := inRange(s, place, windows[i], &found)
		for _, lane := range found[:count] {
			d, distance, q := nearness(s, place, first+int(lane))
			scale := q / greater(distance, 1)
			sum.weight[lane%lanes.Width] += float32(q * q)
			sum.trace[lane%lanes.Width] += float32(q * distance)
			sum.difference[lane%lanes.Width] += float32((float32(d.X*d.X) - float32(d.Y*d.Y)) * scale)
			sum.mixed[lane%lanes.Width] += float32(float32((d.X+d.X)*d.Y) * scale)
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.Weight[place] = total(&sum.weight)
			s.Fabric[place] = lanes.Fabric{Trace: total(&sum.trace), Deviator: geom.Vec{X: total(&sum.difference), Y: total(&sum.mixed)}}
			sum = sums{}
			place++
		}
	}
}

// corrected returns the offset between a pair, with the correction whose first row is given.
func corrected(d geom.Vec, xx, xy float32) geom.Vec {
	return geom.Vec{X: d.X + float32(xx*d.X) + float32(xy*d.Y), Y: d.Y - float32(xx*d.Y) + float32(xy*d.X)}
}

func push(s *lanes.ParticleArrays, windows []lanes.Window, place, end int) {
	var sum lanes.Vecs
	var found [lanes.Width]uint8
	for i := 0; place < end; i++ {
		first, count := inRange(s, place, windows[i], &found)
		for _, lane := range found[:count] {
			other := first + int(lane)
			d, distance, q := nearness(s, place, other)
			way := corrected(d, s.CorrectionXX[place]+s.CorrectionXX[other], s.CorrectionXY[place]+s.CorrectionXY[other])
			n := way.Scale(1 / greater(distance, 1))
			closing := geom.Vec{X: s.VX[place] - s.VX[other], Y: s.VY[place] - s.VY[other]}.Dot(n)
			press := lesser(float32((s.Pressure[place]+s.Pressure[other])*q), greater(s.MaxPush+float32(s.MaxPushSlope*closing), 0))
			// Neither is a NaN or a zero, so min is the vector's, and has no branch.
			damp := float32(float32(min(s.InvWeight[place], s.InvWeight[other])*s.Damping) * float32(q*q))
			along := n.Scale(press + float32(damp*closing))
			sum.X[lane%lanes.Width] += along.X
			sum.Y[lane%lanes.Width] += along.Y
		}
		if windows[i]&lanes.LastWindow != 0 {
			s.VelocityLoss[place], sum = geom.Vec{X: total(&sum.X), Y: total(&sum.Y)}, lanes.Vecs{}
			place++
		}
	}
}
