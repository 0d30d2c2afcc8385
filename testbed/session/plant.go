package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/retrace/retrace/scenes/fault"
	"github.com/retrace/retrace/scenes/kit"
)

// Where Plant puts its fault, and how long its runs are.
const (
	FaultStep  = 90
	PlantSteps = 300
)

// Plant runs a scene twice on its script, the second time with a fault of a kind.
func Plant(ctx context.Context, scene *kit.Scene, kind string, workers int, progress func(done, total int64)) ([]NamedRun, error) {
	var done int64
	stepped := func() {
		progress(done, 2*PlantSteps)
		done++
	}
	// The faulty run is made first, as the scene may have nothing to plant that kind on.
	faulty, err := recordScript(ctx, scene, fault.Fault{Kind: kind, Step: FaultStep}, workers, stepped)
	if err != nil {
		return nil, err
	}
	sound, err := recordScript(ctx, scene, fault.Fault{}, workers, stepped)
	if err != nil {
		return nil, err
	}
	faulty.Name += " with a fault"
	return []NamedRun{sound, faulty}, nil
}

// recordScript records a scene on its script, with a fault unless that is zero.
func recordScript(ctx context.Context, scene *kit.Scene, planted fault.Fault, workers int, stepped func()) (NamedRun, error) {
	play, err := scene.New(workers)
	if err != nil {
		return NamedRun{}, err
	}
	defer play.World.Close()
	recorder := record(play, workers)
	for step := 0; step < PlantSteps && err == nil; step++ {
		var in kit.Input
		in, err = planted.Plant(play, play.Script(0), kit.Dt)
		if err == nil {
			err = errors.Join(play.NoteInput(recorder, in), play.Step(in, kit.Dt), ctx.Err())
		}
		stepped()
	}
	err = errors.Join(err, recorder.Close())
	if err != nil {
		return NamedRun{}, fmt.Errorf("%s: %w", scene.Name, err)
	}
	return NamedRun{Name: scene.Name, Run: recorder.Run(), Written: built()}, nil
}
