package testbed

import (
	"fmt"
	"io"
	"math"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording/old"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/session"
)

const (
	demoPicture = "divergence.png"
	demoSteps   = 300
	demoNudge   = 90 // the step just before which run B is changed
)

// demonstrate runs a scene twice with the smallest possible difference, reports
// where the hashes part, and saves the comparison as the window would show it.
func demonstrate(c Config, picture string, out io.Writer) error {
	var change string
	first, err := c.demoTrack("as scripted", func(*physics.World) {})
	if err != nil {
		return err
	}
	second, err := c.demoTrack("one bit changed", func(w *physics.World) { change = nudge(w) })
	if err != nil {
		session.CloseTracks([]*session.Track{first})
		return err
	}
	s, err := session.Open([]*session.Track{first, second})
	if err != nil {
		return err
	}
	a := app.New(s, c.options(), ".")
	defer a.Close()

	_, err = fmt.Fprintf(out, "Ran %s twice, for %d steps each.\nJust before step %d of the second run, %s.\n%s\n",
		c.Scene.Name, demoSteps, demoNudge, change, s.Diff().Verdict())
	if err != nil {
		return err
	}
	s.PauseAt(demoSteps)
	a.Look(c.Scene.View)
	if err := render.SavePNG(picture, a.Picture(c.Size)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Wrote %s: step %d, with the second run in orange outlines.\n", picture, demoSteps)
	return err
}

func (c Config) demoTrack(name string, change func(*physics.World)) (*session.Track, error) {
	play, err := c.Scene.New(c.options().Workers)
	if err != nil {
		return nil, err
	}
	defer play.World.Close()
	run := recording.Record(play.World, c.options())
	defer run.Close()
	if err := play.Run(0, demoNudge-1); err != nil {
		return nil, err
	}
	change(play.World)
	if err := play.Run(0, demoSteps-demoNudge+1); err != nil {
		return nil, err
	}
	saved, err := recording.Open(run.Tape(), c.options())
	if err != nil {
		return nil, err
	}
	return session.NewTrack(name, saved)
}

// nudge moves the fastest dynamic body's velocity to the next float32, and says so.
func nudge(w *physics.World) string {
	var fastest physics.BodyID
	top := float32(-1)
	for id := range w.Bodies() {
		if body := w.Body(id); body.Type() == physics.Dynamic && body.Velocity().Len() > top {
			fastest, top = id, body.Velocity().Len()
		}
	}
	before := w.Body(fastest).Velocity()
	after := before
	after.X = math.Nextafter32(before.X, math.MaxFloat32)
	w.Body(fastest).SetVelocity(after)
	return fmt.Sprintf("velocity.x of body %d went from %v to %v m/s: one ulp", fastest.Index(), before.X, after.X)
}
