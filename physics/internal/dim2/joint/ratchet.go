package joint

import (
	"math"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/scalar"
	"github.com/retrace/retrace/physics/internal/dim2/kernel"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// A ratchet has a tooth at each multiple of its pitch, and its angle cannot go back past the last
// tooth that it has reached.

func init() {
	define(state.Ratchet, kind{features: ReferenceAngle, form: ratchetForm, check: checkRatchet, start: startRatchet})
	defineForm(ratchetForm, form[lanes.RatchetBatch]{
		batches: func(e *lanes.Env) *[]lanes.RatchetBatch { return &e.RatchetBatches },
		kernels: func(k *kernel.Set) Kernels {
			return kernelsOf(k.PrepareRatchet, k.WarmStartRatchet, k.SolveRatchet, k.RelaxRatchet, k.StoreRatchet)
		},
		load: loadRatchet,
	})
}

func checkRatchet(s *state.JointSettings) error {
	if geom.Abs(s.Pitch) < limit.MinPitch {
		return fault.New(fault.ErrLimit, "pitch %v is below the limit of %v", s.Pitch, limit.MinPitch)
	}
	return nil
}

func startRatchet(j state.Joint) state.Joint {
	j.LastTooth = toothBehind(&j, j.Angle)
	return j
}

// toothBehind returns the number of the nearest tooth at or behind an angle.
func toothBehind(j *state.Joint, angle float64) float64 { return math.Floor(angle / float64(j.Pitch)) }

// loadRatchet also notes the teeth that the last step has passed.
func loadRatchet(e *lanes.Env, j *state.Joint, b *lanes.RatchetBatch, lane int) {
	const maxTooth = 1e30 // a snapshot may hold any finite number, and the product must not overflow
	start := startAngle(e, j)
	j.LastTooth = max(j.LastTooth, toothBehind(j, start))
	toothAngle := float64(scalar.Clamp(j.LastTooth, -maxTooth, maxTooth) * float64(j.Pitch))

	forward := float32(math.Copysign(1, float64(j.Pitch)))
	b.Angle.LeverA[lane] = forward
	b.Angle.LeverB[lane] = forward
	b.Angle.Rest[lane] = forward * angleAhead(toothAngle, start)
}
