package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Particles look at where each awake body began the step. One that wakes later than they
// first look must not be taken to have begun where it was in some earlier run.
func TestABodyThatWakesAmongParticlesWithinAStepOwesNothingToEarlierRuns(t *testing.T) {
	for name, waker := range map[string]func(testWorld){
		"a contact": func(w testWorld) { w.Body(w.crate(-1.2, 0.5)).SetVelocity(geom.Vec{X: 5}) },
		"a character": func(w testWorld) {
			w.character(physics.CharacterDef{Position: geom.Pos{X: -1, Y: 0.01}}).SetVelocity(geom.Vec{X: 5})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := particleWorld(t, gravity)
			w.floor()
			sleeper := w.Body(w.crate(0, 0.5))
			w.run(60)
			w.particle(physics.ParticleDef{Position: geom.Pos{X: 0.7, Y: 0.05}})
			waker(w)
			saved := w.snapshot()
			sleeper.SetPose(geom.Pos{X: 2, Y: 0.5}, 0)
			w.run(1)
			w.check(w.Restore(saved))
			if sleeper.Awake() {
				t.Fatal("the crate was not asleep")
			}
			w.checkStepsLikeACopy(10)
			if !sleeper.Awake() {
				t.Error("the crate did not wake")
			}
		})
	}
}
