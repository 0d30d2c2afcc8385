package bench

import (
	"fmt"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

const (
	// A dam is 4 m of water over most of a tank's floor, and has at least this many particles.
	damParticles = 10_000
	damSteps     = 240
)

// dams returns a world with so many tanks side by side, in each of which a dam breaks.
func dams(count, workers int) (*physics.World, error) {
	const width = 32 // m
	w, err := physics.NewWorld(physics.WorldDef{
		Gravity: geom.Vec{Y: -10}, Workers: workers,
		Capacity: physics.Capacity{Bodies: count, Chains: count, Particles: count * damParticles * 11 / 10},
	})
	for i := 0; i < count && err == nil; i++ {
		var tank physics.BodyID
		at := geom.Pos{X: float64(i * (width + 1))}
		tank, err = w.CreateBody(physics.BodyDef{Position: at})
		if err == nil {
			_, err = w.CreateChain(tank,
				physics.ChainDef{Loop: true, Points: []geom.Vec{{}, {X: width}, {X: width, Y: 20}, {Y: 20}}})
		}
		if err == nil {
			_, err = w.FillParticles(geom.Box(12.55, 2.02), physics.ParticleDef{Position: at.Add(geom.Vec{X: 12.55, Y: 2.02})})
		}
	}
	return w, err
}

// breakDams returns the milliseconds of a step in the four seconds after so many dams
// break, in the best of the runs.
func breakDams(o Options, count int) (r Result, particles int, err error) {
	r = Result{Steps: damSteps, Ms: math.Inf(1)}
	for range o.Runs {
		w, err := dams(count, o.Workers)
		if err != nil {
			return r, 0, err
		}
		took, err := stepTime(w, 1, damSteps)
		w.Close()
		if err != nil {
			return r, 0, err
		}
		r.Ms = min(r.Ms, took)
		r.Hash = hex(w.Hash())
		particles = 0
		mean := 0.0
		for id := range w.ParticlesIn(geom.Bounds{Max: geom.Pos{X: float64(33 * count), Y: 20}}) {
			particles++
			mean += w.Particle(id).Position().Y
		}
		mean /= float64(particles)
		// At rest the water would be 3.1 m deep, so its mean height is about half of that.
		if particles != w.Counters().Particles || particles < count*damParticles || mean < 1.3 || mean > 1.9 {
			return r, 0, fmt.Errorf("%w: %d of %d particles are in the tanks, at a mean height of %.2f m", ErrWrongEnd,
				particles, w.Counters().Particles, mean)
		}
	}
	return r, particles, nil
}

// measureWater times a dam against the large pyramid, and ten dams against one.
func measureWater(o Options) ([]Result, error) {
	pyramid, err := pyramidStep(o)
	if err != nil {
		return nil, err
	}
	one, few, err := breakDams(o, 1)
	if err != nil {
		return nil, err
	}
	ten, many, err := breakDams(o, 10)
	one.Scene = "water"
	one.Ratio = new(one.Ms / pyramid)
	one.Note = fmt.Sprintf("a step of %d particles: %.2f× large_pyramid's step of %.3f ms", few, *one.Ratio, pyramid)
	ten.Scene = "flood"
	ten.Ratio = new(ten.Ms / float64(max(many, 1)) / (one.Ms / float64(few)))
	ten.Note = fmt.Sprintf("a step of %d particles: %.2f× the time for each that %d take", many, *ten.Ratio, few)
	return []Result{one, ten}, err
}
