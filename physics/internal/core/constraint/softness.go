package constraint

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Softness turns a rigid constraint into a damped spring that is stable at any stiffness (Erin
// Catto, "Soft Constraints: Reinventing the Spring", GDC 2011):
//
//	impulse' = MassScale · (impulse − effective mass · (speed + BiasRate · position error))
type Softness struct{ BiasRate, MassScale float32 }

// SpringSoftness returns the softness of a spring that is solved in substeps of h. A spring of 0 Hz
// holds nothing. With ω = 2π·hertz and ζ the damping ratio:
//
//	BiasRate  = ω / (2ζ + hω)
//	MassScale = hω·(2ζ + hω) / (1 + hω·(2ζ + hω))
func SpringSoftness(hertz, dampingRatio, h float32) Softness {
	omega := float32(2 * math.Pi * hertz)
	damping := float32(2*dampingRatio) + float32(h*omega)
	stiffness := float32(float32(h*omega) * damping)
	if stiffness == 0 {
		return Softness{}
	}
	return Softness{BiasRate: omega / damping, MassScale: stiffness / (1 + stiffness)}
}

// WarmStartScale returns what turns the impulses of the last step's substep into those of the same
// forces over a substep of h. Before the first step, the last substep is 0.
func WarmStartScale(h, last float32) float32 {
	// The bound is half of the shortest substep, which leaves room for rounding.
	if last < limit.MinTimeStep/(2*limit.Substeps) {
		return 1
	}
	return h / last
}
