//go:build debugui

package testbed

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/render/debugpanel"
	"github.com/retrace/retrace/testbed/app"
	"github.com/retrace/retrace/testbed/panel"
)

// floatingPanel has the controls of the play view, while the docked panels are hidden.
type floatingPanel struct {
	window debugpanel.Window
}

// update lets the panel act on the app before its frame, and takes from the app's input what
// was meant for the panel.
func (p *floatingPanel) update(a *app.App, in *app.Input) error {
	view, ok := a.PlayView()
	if !ok {
		return nil
	}
	p.window.Title = view.Title
	p.window.Scale = int(a.Layout().Scale + 0.25) // debugui has whole scales, and 2 is too large below 1.75.
	p.window.Top = view.Top
	err := p.window.Update(func(r *debugpanel.Rows) { addControls(r, view) })
	in.OverPanel = p.window.HasPointer()
	if p.window.HasKeyboard() {
		in.Held = nil
		in.Pressed = nil
	}
	return err
}

func (p *floatingPanel) draw(a *app.App, screen *ebiten.Image) {
	if _, ok := a.PlayView(); ok {
		p.window.Draw(screen)
	}
}

func addControls(r *debugpanel.Rows, view app.PlayView) {
	if !view.Settings.Empty() {
		r.Section("Settings", true, func() {
			for _, slider := range view.Settings.Sliders {
				addSlider(r, slider)
			}
			addChoices(r, view.Settings.Switches)
		})
	}
	r.Section("Rate", true, func() { addChoices(r, view.Rates) })
	// Open, this section would reach down to where the platformer is played.
	r.Section("Overlays", false, func() { addChoices(r, view.Overlays) })
	if r.Button("Show the panels (Tab)") {
		view.ShowPanels()
	}
}

func addSlider(r *debugpanel.Rows, s panel.Slider) {
	label := s.Label
	if _, unit, ok := strings.Cut(s.Text, " "); ok {
		label += " (" + unit + ")"
	}
	before := float32(s.Value)
	// A setting has 32 bits, so a notch that is held would seem new in every frame.
	if r.Slider(label, &s.Value, s.Min, s.Max, s.Step) && float32(s.Value) != before {
		s.Set(s.Value)
	}
}

func addChoices(r *debugpanel.Rows, choices []panel.Choice) {
	for _, choice := range choices {
		if r.Switch(choice.Label, &choice.On) {
			choice.Press()
		}
	}
}
