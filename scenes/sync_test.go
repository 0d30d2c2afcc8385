package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/rollback"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

func TestEveryScenePassesTheSyncTest(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			p := scenetest.StartAny(t, scene)
			user := randomUser{rng: random.New(2)}
			frames := min(max(sampled(150_000)/stepCost(p.World), 12), sampled(600))
			scenetest.Check(t, rollback.SyncTest(rollback.Config[kit.Input]{
				AnyWorld: p.World, Players: 1, Window: 2,
				Step: func(f *rollback.Frame[kit.Input]) error { return p.Step(f.Inputs[0], kit.Dt) },
			}, frames, func(frame, _ int) kit.Input {
				if frame > frames/2 {
					return user.next(p)
				}
				return p.Script(1)
			}))
		})
	}
}
