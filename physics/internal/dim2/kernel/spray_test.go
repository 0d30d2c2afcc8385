package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/simd"
)

func TestTheParticleKernelsAndTheirTwinsGiveEqualBits(t *testing.T) {
	const count = 40
	for seed := range uint64(300) {
		var results [2][]byte
		for i, kernels := range [][]func(*lanes.ParticleArrays, []lanes.Window, int, int){{weigh, weighWithFabric, push}, {SumWeights, SumWeightsAndFabric, SumPressure}} {
			r := rand.New(rand.NewPCG(seed, 0))
			s := lanes.NewParticleArrays(count)
			s.Damping, s.MaxPush, s.MaxPushSlope = r.Float32(), r.Float32(), r.Float32()
			// From coinciding to wrapping around.
			origin, spread := int32(r.Uint32()), []int64{2, lanes.SmoothingRadius, 3 * lanes.SmoothingRadius, 1 << 32}[seed%4]
			for place := range s.X {
				s.X[place], s.Y[place] = origin+int32(r.Int64N(spread)), origin+int32(r.Int64N(spread))
				s.VX[place], s.VY[place] = float32(r.IntN(3))*float32(r.NormFloat64()), float32(r.NormFloat64())
				s.Pressure[place], s.InvWeight[place] = float32(r.IntN(3))*r.Float32(), 0.1+r.Float32()
				s.CorrectionXX[place] = float32(r.IntN(3)) * (r.Float32() - 0.5)
				s.CorrectionXY[place] = float32(r.IntN(3)) * (r.Float32() - 0.5)
			}
			var windows []lanes.Window
			for range count {
				for range 1 + r.IntN(5) {
					windows = append(windows, lanes.WindowOf(r.Int32N(count-lanes.Width), 1+r.Int32N(lanes.Width)))
				}
				windows[len(windows)-1] |= lanes.LastWindow
			}
			for _, run := range kernels {
				clear(s.Weight)
				run(&s, windows, 0, count)
				results[i] = slices.Concat(results[i], schema.SliceBytes(s.Weight), schema.SliceBytes(s.Fabric), schema.SliceBytes(s.VelocityLoss))
			}
		}
		if !bytes.Equal(results[0], results[1]) {
			t.Fatalf("seed %d: the %s kernels differ from their twins", seed, simd.Name())
		}
	}
}
