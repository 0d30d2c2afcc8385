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

const particleCount = 40

type particleKernel func(s *lanes.ParticleArrays, windows []lanes.Window, first, end int)

// randomParticles returns particles and their windows. The seed also chooses how far apart they
// are: from coinciding to wrapping around.
func randomParticles(seed uint64) (*lanes.ParticleArrays, []lanes.Window) {
	r := rand.New(rand.NewPCG(seed, 0))
	oftenZero := func(x float32) float32 { return float32(r.IntN(3)) * x }
	spreads := []int64{2, lanes.SmoothingRadius, 3 * lanes.SmoothingRadius, 1 << 32}
	spread := spreads[seed%uint64(len(spreads))]
	origin := int32(r.Uint32())

	s := lanes.NewParticleArrays(particleCount)
	s.Damping = r.Float32()
	s.MaxPush = r.Float32()
	s.MaxPushSlope = r.Float32()
	for i := range s.X {
		s.X[i] = origin + int32(r.Int64N(spread))
		s.Y[i] = origin + int32(r.Int64N(spread))
		s.VX[i] = oftenZero(float32(r.NormFloat64()))
		s.VY[i] = float32(r.NormFloat64())
		s.Pressure[i] = oftenZero(r.Float32())
		s.InvWeight[i] = 0.1 + r.Float32()
		s.CorrectionXX[i] = oftenZero(r.Float32() - 0.5)
		s.CorrectionXY[i] = oftenZero(r.Float32() - 0.5)
	}
	var windows []lanes.Window
	for range particleCount {
		for range 1 + r.IntN(5) {
			windows = append(windows, lanes.WindowOf(r.Int32N(particleCount-lanes.Width), 1+r.Int32N(lanes.Width)))
		}
		windows[len(windows)-1] |= lanes.LastWindow
	}
	return &s, windows
}

// particleResults runs a kernel on random particles, and returns all the bits that it may write.
func particleResults(run particleKernel, seed uint64) []byte {
	s, windows := randomParticles(seed)
	run(s, windows, 0, particleCount)
	return slices.Concat(schema.SliceBytes(s.Weight), schema.SliceBytes(s.Fabric), schema.SliceBytes(s.VelocityLoss))
}

func TestTheVectorAndScalarParticleKernelsGiveEqualBits(t *testing.T) {
	for _, k := range []struct {
		name           string
		vector, scalar particleKernel
	}{
		{"SumWeights", SumWeights, sumWeights},
		{"SumWeightsAndFabric", SumWeightsAndFabric, sumWeightsAndFabric},
		{"SumPressure", SumPressure, sumPressure},
	} {
		for seed := range uint64(300) {
			if !bytes.Equal(particleResults(k.vector, seed), particleResults(k.scalar, seed)) {
				t.Fatalf("seed %d: %s in %s differs from its scalar version", seed, k.name, simd.Name())
			}
		}
	}
}
