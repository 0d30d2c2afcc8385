package app

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/session"
)

const menuRow = 24 // points

func (a *App) drawSidebar() {
	c, area := &a.panels, a.layout.Sidebar
	c.Rect(cutRight(&area, c.px(1)), colorRule)
	c.Rect(area, colorPanel)
	area = inset(area, c.px(margin), c.px(6))

	c.heading(&area, "SCENES")
	a.drawMenu(cutTop(&area, a.menuRows()*c.px(menuRow)))
	cutTop(&area, c.px(8))

	switch s := a.session; {
	case s.Diff() != nil:
		a.drawComparison(area)
	case s.Scene() != nil:
		c.heading(&area, "THIS SCENE")
		c.paragraph(&area, body, s.Scene().About)
		cutTop(&area, c.px(8))
		c.keys(&area, slices.Concat(s.Scene().Keys, []scenes.Key{
			{Keys: "Drag", Does: "move a body"}, {Keys: "R", Does: "hold to rewind"}, {Keys: "F1", Does: "all keys"},
		}), 48)
	default:
		c.heading(&area, "THIS FILE")
		c.track(&area, s.Tracks()[0], "A", colorAccent)
		cutTop(&area, c.px(8))
		c.paragraph(&area, body, "Compare opens a second run over this one, and shows where they part.")
	}
}

func (c *canvas) heading(area *image.Rectangle, text string) {
	c.text(cutTop(area, c.px(26)), heading, text)
}

// keys lists keys in a column of a width in points, and what they do beside it.
func (c *canvas) keys(area *image.Rectangle, keys []scenes.Key, width float64) {
	for _, k := range keys {
		if area.Dy() < c.px(lineHeight) {
			return
		}
		does := *area
		name := cutLeft(&does, c.px(width))
		c.text(cutTop(&name, c.px(lineHeight)), strong.in(colorAccent), k.Keys)
		c.paragraph(&does, dim, k.Does)
		area.Min.Y = does.Min.Y
		cutTop(area, c.px(2))
	}
}

// menuRows is how many scenes show at once, in the room that the text below leaves.
func (a *App) menuRows() int {
	room := a.layout.Sidebar.Dy() - a.layout.px(290)
	return min(len(scenes.All()), max(room/a.layout.px(menuRow), 3))
}

func (a *App) revealScene() {
	if at := slices.Index(scenes.All(), a.session.Scene()); at >= 0 && a.layout.Scale > 0 {
		a.menuTop = min(max(a.menuTop, at+1-a.menuRows()), at)
	}
}

func (a *App) drawMenu(area image.Rectangle) {
	c, all, rows := &a.panels, scenes.All(), a.menuRows()
	if a.in.over(area) && a.in.Wheel != 0 {
		a.menuTop -= int(math.Copysign(1, a.in.Wheel))
	}
	a.menuTop = min(max(a.menuTop, 0), len(all)-rows)
	if rows < len(all) {
		x, top, height := area.Max.X+c.px(8), area.Min.Y, area.Dy()
		c.Rect(image.Rect(x, top+height*a.menuTop/len(all), x+c.px(3), top+height*(a.menuTop+rows)/len(all)), colorHover)
	}
	for _, scene := range all[a.menuTop:][:rows] {
		row := cutTop(&area, c.px(menuRow))
		wide := image.Rect(row.Min.X-c.px(6), row.Min.Y, row.Max.X+c.px(6), row.Max.Y)
		if over := c.hot(wide, func(a *App) { a.startScene(scene) }); scene == a.session.Scene() {
			c.box(wide, render.Paint{Fill: colorChosen})
		} else if over {
			c.box(wide, render.Paint{Fill: colorButton})
		}
		c.text(row, body, scene.Name)
	}
}

func (a *App) drawComparison(area image.Rectangle) {
	c, s := &a.panels, a.session
	c.heading(&area, "COMPARING")
	c.track(&area, s.Tracks()[0], "A", colorAccent)
	c.track(&area, s.Tracks()[1], "B", colorDiffers)
	cutTop(&area, c.px(4))
	c.paragraph(&area, body, s.Diff().Verdict())
	cutTop(&area, c.px(8))
	if row := cutTop(&area, c.px(26)); row.Dy() == c.px(26) {
		if _, _, found := s.Diff().Divergence(); found {
			c.button(&row, "Go there (N)", false, (*App).toDivergence)
		}
		c.button(&row, "Close B", false, func(a *App) { a.session.StopComparing() })
	}
}

func (c *canvas) track(area *image.Rectangle, t *session.Track, letter string, ink color.NRGBA) {
	r := cutTop(area, c.px(2*lineHeight))
	mark := cutLeft(&r, c.px(20))
	c.text(cutTop(&mark, c.px(lineHeight)), strong.in(ink), letter)
	c.text(cutTop(&r, c.px(lineHeight)), body, t.Name)
	extent := fmt.Sprintf("steps %d to %d", t.Run.First(), t.Run.Last())
	if t.Run.First() == t.Run.Last() {
		extent = fmt.Sprintf("step %d alone", t.Run.First())
	}
	c.text(r, small, extent)
}
