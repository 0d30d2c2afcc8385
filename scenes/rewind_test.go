package scenes

import (
	"iter"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
)

// outcome is what a game could observe after a step.
type outcome struct {
	parts    physics.HashParts
	events   [4][]physics.TouchEvent
	events3D [4][]physics3d.TouchEvent
}

func observe(w physics.AnyWorld) outcome {
	o := outcome{parts: w.HashParts()}
	switch w := w.(type) {
	case *physics.World:
		o.events = collect(w.ContactBegins(), w.ContactEnds(), w.SensorBegins(), w.SensorEnds())
	case *physics3d.World:
		o.events3D = collect(w.ContactBegins(), w.ContactEnds(), w.SensorBegins(), w.SensorEnds())
	}
	return o
}

func collect[E comparable](kinds ...iter.Seq[E]) (events [4][]E) {
	for i, kind := range kinds {
		events[i] = slices.Collect(kind)
	}
	return events
}

const rewindSeed = 7

func TestEverySceneRepeatsAfterARestore(t *testing.T) {
	for _, scene := range All() {
		t.Run(scene.Name, func(t *testing.T) {
			used := scenetest.StartAny(t, scene)
			// Large scenes get fewer steps and restores.
			bodies := stepCost(used.World)
			steps := min(max(sampled(300_000)/bodies, 24), sampled(600))
			restores := 12
			if bodies > 1000 {
				restores = 4
			}

			want := []outcome{observe(used.World)}
			var saved [][]byte
			for step := range steps {
				if step%(steps/restores|1) == 0 {
					saved = append(saved, scenetest.Snapshot(t, used.World))
				}
				scenetest.Check(t, used.Run(rewindSeed, 1))
				want = append(want, observe(used.World))
			}
			if err := used.World.LastMisuse(); err != nil {
				t.Fatalf("the scene misuses the engine: %v", err)
			}

			for _, data := range saved {
				scenetest.Check(t, used.World.Restore(data))
				// Each restore is followed past the next, so every step is repeated.
				want := want[:min(int(used.World.StepCount())+3*steps/restores/2+2, len(want))]
				follow(t, "the same world", used, want)

				w, err := scene.Form.FromSnapshot(data, physics.Options{})
				scenetest.Check(t, err)
				fresh, err := scene.Attach(w)
				scenetest.Check(t, err)
				follow(t, "a fresh world", fresh, want)
				w.Close()
			}
		})
	}
}

// follow plays to the last step of want, and stops the test at the first difference.
func follow(t *testing.T, where string, p *kit.Play, want []outcome) {
	t.Helper()
	from := int(p.World.StepCount())
	for step := from; step < len(want); step++ {
		if step > from {
			scenetest.Check(t, p.Run(rewindSeed, 1))
		}
		got := observe(p.World)
		if got.parts != want[step].parts {
			t.Fatalf("%s, restored at step %d: step %d differs in %v", where, from, step, got.parts.Diff(want[step].parts))
		}
		for i, events := range got.events {
			if !slices.Equal(events, want[step].events[i]) {
				t.Fatalf("%s, restored at step %d: step %d has events %v, want %v", where, from, step, events, want[step].events[i])
			}
			if events := got.events3D[i]; !slices.Equal(events, want[step].events3D[i]) {
				t.Fatalf("%s, restored at step %d: step %d has events %v, want %v", where, from, step, events, want[step].events3D[i])
			}
		}
	}
}
