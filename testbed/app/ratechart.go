package app

import (
	"image"

	"github.com/retrace/retrace/testbed/ui"
)

// The platformer charts how smoothly its character is drawn. That is about this window's
// frames, so it is no part of an exported picture.

func (a *App) toggleRateChart() {
	a.Settings.HideRateChart = !a.Settings.HideRateChart
	a.keepSettings()
}

// rateChartCross returns where the button that closes the chart is, or nothing.
func (a *App) rateChartCross() image.Rectangle {
	if _, second := a.panes(); !second.Empty() {
		return image.Rectangle{}
	}
	corner := a.view.stages[0].RateChart()
	corner = ui.CutTop(&corner, a.ui.Px(28))
	return ui.CutRight(&corner, a.ui.Px(24))
}

func (a *App) drawRateChartCross() {
	cross := a.rateChartCross()
	if !cross.Empty() && a.ui.Layer(a.layout.World).Glyph(cross, ui.IconCross, ui.Faint, "Close the chart. The View menu brings it back.") {
		a.later(a.toggleRateChart)
	}
}
