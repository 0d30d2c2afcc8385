package bench

import (
	"errors"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/benchmarks"
)

func TestEachSceneEndsRightAndItsCheckCanFail(t *testing.T) {
	heaps := []string{"spinner", "rain", "junkyard", "washer", "compounds"}
	for _, r := range sceneBenchmarks {
		t.Run(r.scene, func(t *testing.T) {
			if testing.Short() && slices.Contains(heaps, r.scene) {
				t.Skip("the largest heaps are run to their ends only by make test FULL=1")
			}
			end := r.end
			r.end = func(w *physics.World) (string, bool) {
				if note, right := end(w); !right {
					t.Errorf("it ends with %s", note)
				}
				// Drop the top of it far below, at speed.
				for _, b := range slices.Collect(dynamicBodies(w))[1:] {
					if b.Center().Y > -10 {
						b.SetPose(geom.Pos{X: 2 * b.Center().X, Y: -200}, 0)
						b.SetVelocity(geom.Vec{Y: -9})
					}
				}
				return end(w)
			}
			if _, err := r.once(2, nil); !errors.Is(err, ErrWrongEnd) {
				t.Errorf("a wrecked scene gives %v", err)
			}
		})
	}
}

func TestTimedRollbacksRepeatTheirFrames(t *testing.T) {
	for _, newRing := range []func(physics.AnyWorld) (ring, error){newSnapshotRing, newCheckpointRing} {
		w, err := warmUp(benchmarks.Pyramids(1, 2), 1, 10)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := rollBack(w, newRing, 2, 2); err != nil || w.StepCount() != 10+ringSize {
			t.Errorf("it ends at step %d, with %v", w.StepCount(), err)
		}
	}
}

func TestEveryKindOfJointHasAGridThatHolds(t *testing.T) {
	kinds := map[physics.JointKind]bool{}
	for _, grid := range jointGrids {
		w, err := grid.build(1, 6)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := grid.time(w); err != nil {
			t.Errorf("%s: %v", grid.name, err)
		}
		for id := range w.Joints() {
			kinds[w.Joint(id).Kind()] = true
		}
	}
	if len(kinds) != int(physics.RatchetJoint) {
		t.Errorf("the grids have only the kinds %v", kinds)
	}
}

func TestATimedSessionRollsBackWithOnlyItsBallsAwake(t *testing.T) {
	for _, scenery := range []physics.BodyType{physics.Dynamic, physics.Static} {
		if _, err := tickTime(Options{Workers: 1}, scenery, 100); err != nil {
			t.Error(err)
		}
	}
}

func TestTheBodiesOfATimedRollbackLieOnAMeshOfAnySize(t *testing.T) {
	for _, level := range []meshLevel{smallMesh, {90, 170}} {
		if _, _, err := level.rollBack(Options{Workers: 1, Runs: 1}, 1); err != nil {
			t.Errorf("on %d triangles: %v", level.triangles(), err)
		}
	}
}

func TestThe3DPyramidsOfAnotherSizeHaveRoomAndStand(t *testing.T) {
	cost, err := measurePerBody(Options{Workers: 1, Runs: 1}, pyramids3D(2, 3))
	if err != nil || cost.bodies != 6*55 {
		t.Errorf("%d bodies are awake, with %v", cost.bodies, err)
	}
}
