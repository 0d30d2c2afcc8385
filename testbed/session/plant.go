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
func Plant(ctx context.Context, scene *kit.Scene, kind string, workers int, progress func(done, total int64)) ([]Take, error) {
	takes := []Take{{Name: scene.Name + " with a fault"}, {Name: scene.Name}}
	// The faulty run goes first, as the scene may have nothing to plant that kind on.
	for i, fault := range []fault.Fault{{Kind: kind, Step: FaultStep}, {}} {
		play, err := scene.New(workers)
		if err != nil {
			return nil, err
		}
		recorder := record(play, workers)
		for step := 0; step < PlantSteps && err == nil; step++ {
			var in kit.Input
			in, err = fault.Plant(play, play.Script(0), kit.Dt)
			if err == nil {
				noteInput(recorder, in)
				err = errors.Join(play.Step(in, kit.Dt), ctx.Err())
			}
			progress(int64(i*PlantSteps+step), 2*PlantSteps)
		}
		err = errors.Join(err, recorder.Close())
		play.World.Close()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", scene.Name, err)
		}
		takes[i].Run = recorder.Run()
	}
	return []Take{takes[1], takes[0]}, nil
}
