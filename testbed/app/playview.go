package app

import (
	"github.com/retrace/retrace/testbed/panel"
	"github.com/retrace/retrace/testbed/ui"
)

// scaleBarHeight is the points that the scale bar takes at the top right of the world.
const scaleBarHeight = 34

// PlayView is the controls that the host offers in a floating panel while the docked
// panels are hidden. It and its functions hold until the next [App.Update].
type PlayView struct {
	Title string
	Top   int // pixels that the scale bar or the rate chart takes at the top right

	Settings   panel.SceneSettings
	Rates      []panel.Choice // of which one is on
	Overlays   []panel.Choice
	ShowPanels func()
}

// PlayView returns the controls of the play view. There are none while the docked panels
// show, under a dialog, or in a match.
func (a *App) PlayView() (view PlayView, ok bool) {
	if !a.dock.hidden || a.panels.help.Open || a.busy() || a.match.playing() {
		return PlayView{}, false
	}
	s := a.work.session
	return PlayView{
		Title:      s.Tracks()[0].Name,
		Top:        max(a.dock.layout.px(scaleBarHeight), a.work.viewport.RateChart().Max.Y),
		Settings:   panel.SettingsOf(s),
		Rates:      choices(a.menus.rates()),
		Overlays:   choices(a.menus.overlays()),
		ShowPanels: a.dock.toggleHidden,
	}, true
}

func choices(items []ui.Item) []panel.Choice {
	var all []panel.Choice
	for _, item := range items {
		all = append(all, panel.Choice{Label: item.Label, On: item.Ticked, Press: item.Do})
	}
	return all
}
