package app

import (
	"strings"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/overlay"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/ui"
)

var shotNames = []struct {
	button kit.Buttons
	name   string
}{
	{kit.Drop, "a shape"}, {kit.Shoot, "a ball"}, {kit.Explode, "an explosion"}, {kit.Delete, "delete"}, {kit.Fire, "fire"},
}

// control hands a frame's controls to the session, and explains a tool that has to wait.
func (a *App) control(c session.Controls) {
	s := a.session
	waiting := len(s.Shots())
	s.Control(c)
	if s.Paused() && len(s.Shots()) > waiting {
		a.say("Paused, so that acts at its ring when time moves on. Escape takes it back.")
		a.toast.until = func() bool { return len(s.Shots()) == 0 }
	}
}

// drawShots marks where the tools that were used during a pause will act.
func (a *App) drawShots() {
	s := a.session
	if !s.Paused() || len(s.Shots()) == 0 || s.Scene() == nil {
		return
	}
	p := overlay.Painter{Canvas: a.ui.Layer(a.view.camera.View), World: s.World(), Camera: a.view.camera}
	for _, shot := range s.Shots() {
		var names []string
		for _, tool := range shotNames {
			if shot.Buttons.Has(tool.button) {
				names = append(names, tool.name)
			}
		}
		p.Ring(shot.At, 2, ui.Changed)
		p.Ring(shot.At, 9, ui.Changed)
		ring := geom.Bounds{Min: shot.At, Max: shot.At}.Grow(float64(p.Px(9)) / p.Camera.Zoom)
		p.Caption(ring, strings.Join(names, " and "), ui.Changed)
	}
}
