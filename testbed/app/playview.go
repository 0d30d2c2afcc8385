package app

import (
	"math"

	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

// scaleBarHeight is the points that the scale bar takes at the top right of the world.
const scaleBarHeight = 34

// PlayView is the controls that the host offers in a floating panel while the docked
// panels are hidden. It and its functions hold until the next [App.Update].
type PlayView struct {
	Title string
	Top   int // pixels that the scale bar or the rate chart takes at the top right

	// Sliders and Switches are the settings of a live scene.
	Sliders  []Slider
	Switches []Choice

	Rates      []Choice // of which one is on
	Overlays   []Choice
	ShowPanels func()
}

// Slider is a number that the user can set.
type Slider struct {
	Label                 string
	Text                  string // the value as it should read, with its unit
	Value, Min, Max, Step float64
	Set                   func(value float64)
}

// Choice is a switch, or one of several alternatives.
type Choice struct {
	Label string
	On    bool
	Press func()
}

// PlayView returns the controls of the play view. There are none while the docked panels
// show, under a dialog, or in a match.
func (a *App) PlayView() (view PlayView, ok bool) {
	if !a.hidePanels || a.showHelp || a.job != nil || a.picking != nil || a.match != nil {
		return view, false
	}
	view = PlayView{
		Title:      a.session.Tracks()[0].Name,
		Top:        max(a.layout.px(scaleBarHeight), a.view.stages[0].RateChart().Max.Y),
		Rates:      choices(a.rateMenu()),
		Overlays:   choices(a.overlayMenu()),
		ShowPanels: a.togglePanels,
	}
	view.Sliders, view.Switches = a.sceneSettings()
	return view, true
}

func choices(items []ui.Item) []Choice {
	var all []Choice
	for _, item := range items {
		all = append(all, Choice{Label: item.Label, On: item.Ticked, Press: item.Do})
	}
	return all
}

// sceneSettings returns the controls for the settings of a live scene.
func (a *App) sceneSettings() (sliders []Slider, switches []Choice) {
	s := a.session
	if s.Scene() == nil {
		return nil, nil
	}
	for i, setting := range s.Scene().Settings {
		now := s.Setting(i)
		if setting.Switch() {
			switches = append(switches, Choice{Label: setting.Name, On: now != 0, Press: func() { s.Adjust(i, 1-now) }})
			continue
		}
		sliders = append(sliders, Slider{
			Label: setting.Name, Text: setting.Format(now),
			Value: float64(now), Min: float64(setting.Min), Max: float64(setting.Max), Step: float64(setting.Step),
			Set: func(value float64) { s.Adjust(i, nearestNotch(setting, value)) },
		})
	}
	return sliders, switches
}

// nearestNotch returns the value that a setting takes when it is asked for another.
func nearestNotch(setting kit.Setting, value float64) float32 {
	notch := float32(value)
	if setting.Step > 0 {
		notch = float32(math.Round(value/float64(setting.Step))) * setting.Step
	}
	return min(max(notch, setting.Min), setting.Max)
}

func (a *App) togglePanels() {
	a.hidePanels = !a.hidePanels
	if a.hidePanels {
		a.say("Tab brings the panels back.")
		a.toast.until = func() bool { return !a.hidePanels }
	}
}
