package scenes

import (
	"testing"

	"github.com/retrace/retrace/physics/random"
	"github.com/retrace/retrace/physics/rollback"
)

func TestEveryScenePassesTheSyncTest(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			p, user := start(t, scene), masher{dice: random.New(2)}
			frames := min(max(150_000/load(p.World), 12), 600)
			check(t, rollback.SyncTest(rollback.Config[Input]{
				World: p.World, Players: 1, Window: 2,
				Step: func(f *rollback.Frame[Input]) error { return p.Step(f.Inputs[0], Dt) },
			}, frames, func(frame, _ int) Input {
				if frame > frames/2 {
					return user.next(p)
				}
				return p.Script(1)
			}))
		})
	}
}
