package panel

import (
	"image"
	"slices"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
)

// SceneList is the sidebar's tab of scenes.
type SceneList struct {
	Start func(*kit.Scene)

	scroll ui.Scroll
}

// sceneRow is a scene, or else the title of a group.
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

// Reveal scrolls to a scene.
func (l *SceneList) Reveal(scene *kit.Scene) {
	l.scroll.Reveal(slices.Index(sceneRows(), sceneRow{scene: scene}))
}

// Draw draws the list, and marks the open scene unless that is nil.
func (l *SceneList) Draw(c *ui.Canvas, area image.Rectangle, open *kit.Scene) {
	rows := sceneRows()
	for i, row := range c.Rows(area, &l.scroll, len(rows), 21) {
		scene := rows[i].scene
		text := ui.Inset(row, c.Px(6), 0)
		if scene == nil {
			ui.CutTop(&text, c.Px(4))
			c.Heading(&text, rows[i].title)
			continue
		}
		if c.Row(row, scene == open) {
			c.Later(func() { l.Start(scene) })
		}
		c.Hint(row, scene.About)
		ui.CutLeft(&text, c.Px(8))
		c.Label(text, ui.Body, scene.Name)
	}
}
