package fluid

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/dim2/lanes"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// This file turns the fluid's settings into the numbers of one step.

// At rest, particles lie on a triangular lattice in which each has the area of the square around it.
// The lengths here are in units of that lattice's spacing.
const (
	spacingPerRadius = 2.1491399 // 2·√(2/√3)
	rowPitch         = 0.8660254 // √3/2

	// smoothingRadius is how far the pressure reaches. At this one, the lattice has no resistance to shear.
	smoothingRadius = 4.0 / 3
	// restWeight is the sum of the weights of a particle's six neighbors at rest.
	restWeight = state.Sides * (1 - 1/smoothingRadius) * (1 - 1/smoothingRadius)
	// searchRadius adds a margin, for neighbors that come into range during an interval.
	searchRadius = 1.5
	// tensionRadius is how far surface tension reaches.
	tensionRadius = 2.2
)

// share states a force for one substep, as a share of what would cancel its error in that time. A stiff
// fluid needs short substeps, and this way each force gets stiffer as they get shorter. The force's
// strength in the settings multiplies the usual share, up to the most that is stable.
type share struct{ usual, stable float32 }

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
	// Shorter substeps stop adding stiffness once the speed of sound is maxSoundSpeed and there are at least
	// commonSubstepRate a second. So one very short step does not burst deep water.
	maxSoundSpeed     = 50 // m/s
	commonSubstepRate = 240

	// The pressure overshoots by a share of how far it is from its own running mean. That calms sound waves
	// as long as a tank is deep, and leaves currents alone.
	overshoot        = 0.5
	meanPressureTime = 0.1 // s

	// Fast particles can be deep in each other before a search finds them. So that this adds no energy, a
	// pair's pressure adds at most a share of the full one, plus a share of the speed at which the two close.
	maxPushShare = 1.0 / 3
	maxPushSlope = 0.25

	// A lattice shakes forever once its stiffest wave has stiffness + 2·damping above 4 in a substep.
	// stabilityLimit is that, less a margin.
	stabilityLimit = 3.9
	// That wave stretches six springs' worth, or eight of what acts in all directions.
	waveSprings = 6
	waveDampers = 8
)

// coefficients is the numbers of one step. Lengths are in meters, and a force is given as the speed that
// it adds in one substep.
type coefficients struct {
	radius, mass                                 float32
	spacing                                      float32
	smoothingRadius, searchRadius, tensionRadius float32
	metersPerUnit                                float32 // of the kernels' coordinates
	gravity                                      geom.Vec

	pressure, tension        float32 // at their fullest
	powder, spring, elastic  float32 // for each meter of error
	damping, viscosity       float32 // for each m/s
	grainDamping, tieDamping float32 // for each m/s

	timeScale  float32 // at most 1: the substep, over the shortest one that gets the full shares
	meanWeight float32 // of one substep in the running mean of the pressure
	correction float32 // the share of the fabric's anisotropy that is canceled
}

func (c *coefficients) set(s *state.Fluid, gravity geom.Vec, h float32) {
	spacing := float32(s.Radius * spacingPerRadius)
	timeScale := min(1, float32(h*max(commonSubstepRate, maxSoundSpeed/spacing)))
	stiffness := func(of share, strength float32) float32 {
		return min(float32(of.usual*strength*timeScale*timeScale), of.stable) / h
	}
	damping := func(of share, strength float32) float32 {
		return min(float32(of.usual*strength*timeScale), of.stable)
	}
	*c = coefficients{
		radius:          s.Radius,
		mass:            ParticleMass(s),
		spacing:         spacing,
		smoothingRadius: float32(spacing * smoothingRadius),
		searchRadius:    float32(spacing * searchRadius),
		tensionRadius:   float32(spacing * tensionRadius),
		metersPerUnit:   float32(spacing*smoothingRadius) / lanes.SmoothingRadius,
		gravity:         gravity.Scale(float32(s.GravityScale * h)),

		pressure:  float32(stiffness(pressureShare, s.Pressure) * spacing * smoothingRadius),
		tension:   float32(stiffness(tensionShare, s.Tension) * spacing),
		powder:    stiffness(powderShare, s.Powder),
		spring:    stiffness(springShare, s.Spring),
		elastic:   stiffness(elasticShare, s.Elastic),
		damping:   damping(dampingShare, s.Damping),
		viscosity: damping(viscosityShare, s.Viscosity),

		timeScale:  timeScale,
		meanWeight: h / (h + meanPressureTime),
		correction: float32(correctedShare * min(s.Damping/fullCorrectionDamping, 1)),
	}

	// The dampers of grains and ties get what the other forces leave of the stability limit.
	spare := stabilityLimit - float32(2*c.damping)
	spareForGrains := spare - float32(waveSprings*c.powder*h)
	spareForTies := spare - float32(waveSprings*pressureShare.stable)
	c.grainDamping = min(float32(grainDamping*timeScale), spareForGrains/(2*waveDampers))
	c.tieDamping = min(float32(tieDamping*timeScale), spareForTies/(2*waveDampers))
}
