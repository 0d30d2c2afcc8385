package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Particles look at where each awake body began the step. One that wakes later than they
// first look must not be taken to have begun where it was in some earlier run.
func TestABodyThatWakesAmongParticlesWithinAStepOwesNothingToEarlierRuns(t *testing.T) {
	for name, waker := range map[string]func(lab){
		"a contact": func(l lab) { l.Body(l.crate(-1.2, 0.5)).SetVelocity(geom.Vec{X: 5}) },
		"a character": func(l lab) {
			l.character(physics.CharacterDef{Position: geom.Pos{X: -1, Y: 0.01}}).SetVelocity(geom.Vec{X: 5})
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := wetLab(t, gravity)
			l.floor()
			sleeper := l.Body(l.crate(0, 0.5))
			l.run(60)
			l.particle(physics.ParticleDef{Position: geom.Pos{X: 0.7, Y: 0.05}})
			waker(l)
			saved := l.snapshot()
			sleeper.SetPose(geom.Pos{X: 2, Y: 0.5}, 0)
			l.run(1)
			l.check(l.Restore(saved))
			asleep := !sleeper.Awake()
			l.livesOn(10)
			if !asleep || !sleeper.Awake() {
				t.Error("the crate was not asleep, or did not wake")
			}
		})
	}
}
