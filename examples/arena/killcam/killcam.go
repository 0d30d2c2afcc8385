// Package killcam plays the last blow of a round again, slowly. It takes the steps from the
// session's flight recorder into a world of its own, so the game goes on untouched.
package killcam

import (
	"errors"

	"github.com/retrace/retrace/examples/arena/rules"
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
)

const (
	ticksPerStep = 2
	stepsBefore  = 60 // the kill
	stepsAfter   = rules.ReplayFrames/ticksPerStep - stepsBefore
)

// Replay is one showing of a kill.
type Replay struct {
	Kill rules.Kill

	cursor *recording.Cursor
	state  physics.Game[rules.State]
	poses  render.Poses
	ticks  int // since the last step
}

// Ready reports whether all that a replay of a kill shows is confirmed, so that no rollback can change it.
func Ready(kill rules.Kill, confirmed int) bool { return uint64(confirmed) >= kill.Step+stepsAfter }

// Start returns a replay that stands shortly before a kill.
func Start(run *recording.Run, kill rules.Kill) (*Replay, error) {
	cursor, err := run.Cursor()
	if err != nil {
		return nil, err
	}
	state, err := physics.GameOf[rules.State](cursor.World())
	r := &Replay{Kill: kill, cursor: cursor, state: state}
	if err := errors.Join(err, r.show(kill.Step-stepsBefore)); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// show moves to the end of a frame. The rules change the world after its step, too.
func (r *Replay) show(step uint64) error {
	if err := r.cursor.Seek(step); err != nil {
		return err
	}
	return r.cursor.FinishFrame()
}

// Tick lets a sixtieth of a second pass, and reports whether the replay took a step. At its end, it stands still.
func (r *Replay) Tick() (stepped bool, err error) {
	r.ticks++
	if r.ticks < ticksPerStep {
		return false, nil
	}
	r.ticks = 0
	r.poses.Capture(r.World(), rules.Dt)
	if r.cursor.Step() == r.Kill.Step+stepsAfter {
		return false, nil
	}
	return true, r.show(r.cursor.Step() + 1)
}

// World returns the replay's world, to read.
func (r *Replay) World() *physics.World { return r.cursor.World() }

// State returns the game block of that world.
func (r *Replay) State() rules.State { return r.state.Get() }

// Blend returns the moment to draw, given how far the clock is through the tick.
func (r *Replay) Blend(alpha float32) render.Blend {
	return render.Blend{From: &r.poses, Alpha: (float32(r.ticks) + alpha) / ticksPerStep}
}

// Close frees the replay's world.
func (r *Replay) Close() { r.cursor.Close() }
