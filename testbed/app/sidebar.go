package app

import (
	"image"
	"math"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/ui"
)

const (
	tabScenes  = "Scenes"
	tabObjects = "Objects"
	tabRun     = "Run"
	tabStats   = "Stats"
	tabDiff    = "Diff"
)

type sidebar struct {
	tab                string
	scenes, run, stats ui.Scroll
	outliner           outliner
}

func (b *sidebar) revealScene(scene *scenes.Scene) {
	if at := slices.Index(scenes.All(), scene); at >= 0 {
		b.scenes.Reveal(at)
	}
}

func (a *App) drawSidebar(c *ui.Canvas) {
	b, area := &a.sidebar, dock(c, a.layout.Sidebar, ui.CutRight)
	tabs := []string{tabScenes, tabObjects, tabRun, tabStats}
	if a.session.Diff() != nil {
		tabs = append(tabs, tabDiff)
	}
	if !slices.Contains(tabs, b.tab) {
		b.tab = tabScenes
	}
	b.tab = c.Tabs(ui.CutTop(&area, c.Px(30)), tabs, b.tab)
	area = area.Inset(c.Px(6))
	switch b.tab {
	case tabScenes:
		a.drawScenes(c, area)
	case tabObjects:
		a.drawOutliner(c, area)
	case tabRun:
		a.drawRun(c, area)
	case tabStats:
		a.drawStats(c, area)
	case tabDiff:
		a.drawDiffs(c, area)
	}
}

func (a *App) drawScenes(c *ui.Canvas, area image.Rectangle) {
	if live := a.session.Scene(); live != nil && len(live.Settings) > 0 {
		height := c.Px(24)
		for _, setting := range live.Settings {
			if setting.Switch() {
				height += c.Px(24)
			} else {
				height += c.Px(ui.SliderHeight)
			}
		}
		a.drawSettings(c, ui.Inset(ui.CutBottom(&area, min(height, area.Dy()-c.Px(44))), c.Px(6), 0), live)
	}
	a.drawSceneList(c, area)
}

func (a *App) drawSceneList(c *ui.Canvas, area image.Rectangle) {
	all, live := scenes.All(), a.session.Scene()
	for i, row := range c.Rows(area, &a.sidebar.scenes, len(all), 22) {
		if c.Row(row, all[i] == live) {
			a.later(func() { a.startScene(all[i]) })
		}
		c.Hint(row, all[i].About)
		c.Label(ui.Inset(row, c.Px(6), 0), ui.Body, all[i].Name)
	}
}

func (a *App) drawSettings(c *ui.Canvas, area image.Rectangle, scene *scenes.Scene) {
	c.Heading(&area, "Settings")
	for i, setting := range scene.Settings {
		now := a.session.Setting(i)
		value := float64(now)
		switch {
		case setting.Switch():
			if c.Check(&area, setting.Name, now != 0) {
				a.session.Adjust(i, 1-now)
			}
		case c.Slider(&area, setting.Name, setting.Format(now), &value, float64(setting.Min), float64(setting.Max)):
			if setting.Step > 0 {
				value = float64(float32(math.Round(value/float64(setting.Step))) * setting.Step)
			}
			a.session.Adjust(i, float32(value))
		}
	}
}
