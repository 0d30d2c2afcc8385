package app

import (
	"image"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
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

// sceneRow is a line of the list of scenes: a scene, or else the title of a group.
type sceneRow struct {
	scene *kit.Scene
	title string
}

func sceneRows() []sceneRow {
	var rows []sceneRow
	for _, group := range scenes.Groups() {
		rows = append(rows, sceneRow{title: group.Title})
		for _, scene := range group.Scenes {
			rows = append(rows, sceneRow{scene: scene})
		}
	}
	return rows
}

func (b *sidebar) revealScene(scene *kit.Scene) {
	if scene != nil {
		b.scenes.Reveal(slices.Index(sceneRows(), sceneRow{scene: scene}))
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
	b.tab = c.Tabs(ui.CutTop(&area, c.Px(tabsHeight)), tabs, b.tab)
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
	sliders, switches := a.sceneSettings()
	if len(sliders)+len(switches) > 0 {
		height := c.Px(24) + len(sliders)*c.Px(ui.SliderHeight) + len(switches)*c.Px(ui.CheckHeight)
		column := ui.CutBottom(&area, min(height, area.Dy()-c.Px(44)))
		drawSettings(c, ui.Inset(column, c.Px(6), 0), sliders, switches)
	}
	a.drawSceneList(c, area)
}

func (a *App) drawSceneList(c *ui.Canvas, area image.Rectangle) {
	rows := sceneRows()
	for i, row := range c.Rows(area, &a.sidebar.scenes, len(rows), 21) {
		scene := rows[i].scene
		text := ui.Inset(row, c.Px(6), 0)
		if scene == nil {
			ui.CutTop(&text, c.Px(4))
			c.Heading(&text, rows[i].title)
			continue
		}
		if c.Row(row, scene == a.session.Scene()) {
			a.later(func() { a.startScene(scene) })
		}
		c.Hint(row, scene.About)
		ui.CutLeft(&text, c.Px(8))
		c.Label(text, ui.Body, scene.Name)
	}
}

func drawSettings(c *ui.Canvas, area image.Rectangle, sliders []Slider, switches []Choice) {
	c.Heading(&area, "Settings")
	for _, s := range sliders {
		if c.Slider(&area, s.Label, s.Text, &s.Value, s.Min, s.Max) {
			s.Set(s.Value)
		}
	}
	for _, s := range switches {
		if c.Check(&area, s.Label, s.On) {
			s.Press()
		}
	}
}
