package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// At rest, particles lie on a triangular lattice in which each has the area of the
// square around it. Lengths here are in its spacing.
const (
	spacingPerRadius = 2.1491399 // 2·√(2/√3)
	rowPitch         = 0.8660254

	// At this range of the pressure, that lattice has no resistance to shear.
	pressureRange = 4.0 / 3
	restWeight    = state.Sides * (1 - 1/pressureRange) * (1 - 1/pressureRange)
	// reach adds a margin for neighbours that come into range during a leg.
	reach        = 1.5
	tensionRange = 2.2
)

// A stiff fluid needs short substeps. So each force is stated for one substep, as a
// share of what would cancel its error in that time, and gets stiffer with more substeps.
// A strength multiplies the usual share, up to the most that is stable.
type share struct{ usual, most float32 }

var (
	pressureShare  = share{0.22, 0.3}
	dampingShare   = share{0.15, 0.4}
	viscosityShare = share{0.06, 0.1}
	tensionShare   = share{0.004, 0.02}
	powderShare    = share{0.25, 0.3}
	springShare    = share{0.12, 0.25}
	elasticShare   = share{0.05, 0.15}
)

const (
	// Past this speed of sound in m/s, or past commonRate if that is later, shorter
	// substeps add no stiffness. So one very short step does not burst deep water.
	fastestSound = 50
	commonRate   = 240

	// The pressure overshoots by a share of how far it is from its own running mean. That
	// calms sound waves as long as a tank is deep, and leaves currents alone.
	overshoot  = 0.5
	memoryTime = 0.1 // s

	// Fast particles can be deep in each other before a search finds them. Lest that add
	// energy, a pair's pressure adds at most a share of the full one, plus a share of the
	// speed at which the two close.
	hardest = 1.0 / 3
	brake   = 0.25

	steady = 3.9 // 4, less a margin
)

// coefficients is the numbers of one step. Its forces are in speed added in a substep.
type coefficients struct {
	radius, mass                 float32
	spacing, reach, tensionRange float32
	pressureRange                float32
	metres                       float32 // in a unit of the kernels' coordinates
	gravity                      geom.Vec

	pressure, tension        float32 // at their fullest
	powder, spring, elastic  float32 // for each metre of error
	damping, viscosity       float32 // for each m/s
	grainDamping, tieDamping float32
	pace                     float32 // at most 1: the substep, over the one that the shares are for
	forget                   float32 // the weight of one substep in the running mean
	correction               float32 // the share of the fabric's unevenness that is cancelled
}

func (t *coefficients) set(s *state.Fluid, gravity geom.Vec, h float32) {
	spacing := float32(s.Radius * spacingPerRadius)
	pace := min(1, float32(h*max(commonRate, fastestSound/spacing)))
	stiffness := func(of share, strength float32) float32 {
		return min(float32(of.usual*strength*pace*pace), of.most) / h
	}
	drag := func(of share, strength float32) float32 { return min(float32(of.usual*strength*pace), of.most) }
	*t = coefficients{
		radius: s.Radius, mass: ParticleMass(s), gravity: gravity.Scale(float32(s.GravityScale * h)),
		spacing: spacing, reach: float32(spacing * reach), tensionRange: float32(spacing * tensionRange),
		pressureRange: float32(spacing * pressureRange), metres: float32(spacing*pressureRange) / lanes.SmoothingRadius,

		pressure: float32(stiffness(pressureShare, s.Pressure) * spacing * pressureRange),
		tension:  float32(stiffness(tensionShare, s.Tension) * spacing),
		powder:   stiffness(powderShare, s.Powder), spring: stiffness(springShare, s.Spring), elastic: stiffness(elasticShare, s.Elastic),
		damping: drag(dampingShare, s.Damping), viscosity: drag(viscosityShare, s.Viscosity),
		pace: pace, forget: h / (h + memoryTime),
		correction: float32(correctedShare * min(s.Damping/leastDamping, 1)),
	}
	// A lattice shakes for ever once its stiffest wave has stiffness + 2·damping above 4 in a
	// substep. That wave stretches 6 springs' worth, or 8 of what acts in all directions. So the
	// dampers of solids get what the other forces leave.
	room := steady - float32(2*t.damping)
	t.grainDamping = min(float32(grainDamping*pace), (room-float32(6*t.powder*h))/(2*8))
	t.tieDamping = min(float32(tieDamping*pace), (room-float32(6*pressureShare.most))/(2*8))
}
