package app

import (
	"fmt"
	"image"

	"github.com/retrace/retrace/render"
)

// icon is convex polygons, in points about the middle of a button.
type icon [][]render.Point

func bar(x float32) []render.Point {
	return []render.Point{{X: x - 1, Y: -5}, {X: x + 1, Y: -5}, {X: x + 1, Y: 5}, {X: x - 1, Y: 5}}
}

func arrow(base, tip, half float32) []render.Point {
	return []render.Point{{X: base, Y: -half}, {X: tip}, {X: base, Y: half}}
}

var (
	iconStart = icon{bar(-6), arrow(1, -5, 5), arrow(7, 1, 5)}
	iconBack  = icon{arrow(2, -6, 5), bar(4)}
	iconPlay  = icon{arrow(-4, 7, 6.5)}
	iconPause = icon{bar(-4), bar(-3), bar(3), bar(4)}
	iconOn    = icon{bar(-4), arrow(-2, 6, 5)}
	iconEnd   = icon{arrow(-7, -1, 5), arrow(-1, 5, 5), bar(6)}
)

func (c *canvas) iconButton(row *image.Rectangle, shape icon, chosen bool, act func(*App)) {
	r := cutLeft(row, c.px(36))
	cutLeft(row, c.px(4))
	c.face(r, chosen, act)
	middle, scale := point((r.Min.X+r.Max.X)/2, (r.Min.Y+r.Max.Y)/2), float32(c.app.layout.Scale)
	for _, polygon := range shape {
		var buffer [4]render.Point
		points := buffer[:0]
		for _, p := range polygon {
			points = append(points, render.Point{X: middle.X + p.X*scale, Y: middle.Y + p.Y*scale})
		}
		c.Shape(points, 0, render.Paint{Fill: colorText})
	}
}

func (a *App) drawTransport() {
	c, s := &a.panels, a.session
	c.panel(a.layout.Transport)
	row := inset(a.layout.Transport, c.px(margin), c.px(7))

	buttons := cutLeft(&row, c.px(sidebarWidth-margin))
	toggle := iconPause
	if s.Paused() {
		toggle = iconPlay
	}
	c.iconButton(&buttons, iconStart, false, (*App).toStart)
	c.iconButton(&buttons, iconBack, false, (*App).stepBack)
	c.iconButton(&buttons, toggle, true, (*App).togglePause)
	c.iconButton(&buttons, iconOn, false, (*App).stepOn)
	c.iconButton(&buttons, iconEnd, false, (*App).toEnd)

	speed := cutRight(&row, c.px(108))
	for _, b := range []struct {
		r     image.Rectangle
		label string
		act   func(*App)
	}{{cutLeft(&speed, c.px(28)), "−", (*App).slower}, {cutRight(&speed, c.px(28)), "+", (*App).faster}} {
		c.face(b.r, false, b.act)
		c.centred(b.r, body, b.label)
	}
	c.centred(speed, body, s.Clock.Speed.String())

	c.run(&row, strong, fmt.Sprintf("step %d", s.Step()), 5)
	c.run(&row, dim, fmt.Sprintf("/ %d", s.Run().Last()), 18)
	c.run(&row, body, fmt.Sprintf("%.2f s", s.Run().Seconds(s.Step())), 18)
	c.run(&row, strong.in(colorAccent), a.state(), 18)
	cutRight(&row, c.px(margin))
	a.drawHint(row)
}

// drawHint says what is special about the step that is shown.
func (a *App) drawHint(row image.Rectangle) {
	c, s := &a.panels, a.session
	switch diff := s.Diff(); {
	case diff == nil && s.Scene() != nil && !s.AtHead():
		c.text(row, dim, "Acting here replaces the later steps")
	case diff == nil:
	case s.Step() < diff.First || s.Step() > diff.Last:
		c.text(row, dim, "B does not have this step")
	case diff.At(s.Step()) == 0:
		c.text(row, dim, "A and B are the same here")
	default:
		c.text(row, body.in(colorDiffers), "B differs in "+diff.At(s.Step()).String())
	}
}
