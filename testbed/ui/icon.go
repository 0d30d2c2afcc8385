package ui

import (
	"image"
	"image/color"

	"github.com/retrace/retrace/render"
)

// Icon is convex polygons, in points about its middle.
type Icon [][]render.Point

func polygon(xy ...float32) (points []render.Point) {
	for i := 0; i < len(xy); i += 2 {
		points = append(points, render.Point{X: xy[i], Y: xy[i+1]})
	}
	return points
}

func bar(x, half float32) []render.Point {
	return polygon(x-half, -5, x+half, -5, x+half, 5, x-half, 5)
}

func arrow(base, tip, half float32) []render.Point { return polygon(base, -half, tip, 0, base, half) }

// The icons.
var (
	IconStart    = Icon{bar(-6, 1), arrow(1, -5, 5), arrow(7, 1, 5)}
	IconBack     = Icon{arrow(2, -6, 5), bar(4, 1)}
	IconReverse  = Icon{arrow(4, -7, 6.5)}
	IconPlay     = Icon{arrow(-4, 7, 6.5)}
	IconPause    = Icon{bar(-3.5, 1.5), bar(3.5, 1.5)}
	IconOn       = Icon{bar(-4, 1), arrow(-2, 6, 5)}
	IconEnd      = Icon{arrow(-7, -1, 5), arrow(-1, 5, 5), bar(6, 1)}
	IconClosed   = Icon{arrow(-2, 3, 4)}
	IconOpen     = Icon{polygon(-4, -2, 4, -2, 0, 3)}
	IconTick     = Icon{polygon(-5, 0, -3.5, -1.5, 0, 2, -1.5, 3.5), polygon(-1.5, 3.5, -2.5, 1.5, 3.5, -4.5, 5, -3)}
	IconCross    = Icon{polygon(-4, -3, -3, -4, 4, 3, 3, 4), polygon(4, -3, 3, -4, -4, 3, -3, 4)}
	IconPlot     = Icon{polygon(-5, 1, -3, 1, -3, 4, -5, 4), polygon(-1, -4, 1, -4, 1, 4, -1, 4), polygon(3, -1, 5, -1, 5, 4, 3, 4)}
	IconDiamond  = Icon{polygon(-5, 0, 0, -5, 5, 0, 0, 5)}
	IconFlag     = Icon{bar(0, 0.75), polygon(0, -5.5, 7, -2.5, 0, 0.5)}
	IconRollback = Icon{arrow(2, -4, 4)}
	IconBranch   = Icon{polygon(-3.75, -5, -2.25, -5, -2.25, 5, -3.75, 5), polygon(-3, 0.5, 3, -5, 4, -3.8, -3, 2.6)}
	IconPlayhead = Icon{polygon(-5, -4, 5, -4, 0, 3)}
)

// Icon draws an icon about a point.
func (c *Canvas) Icon(at render.Point, icon Icon, ink color.NRGBA) {
	scale := float32(c.Scale)
	for _, corners := range icon {
		var buffer [4]render.Point
		points := buffer[:0]
		for _, p := range corners {
			points = append(points, render.Point{X: at.X + p.X*scale, Y: at.Y + p.Y*scale})
		}
		c.Shape(points, 0, render.Paint{Fill: ink})
	}
}

// IconButton is like Button, with an icon.
func (c *Canvas) IconButton(row *image.Rectangle, icon Icon, chosen bool, hint string) bool {
	r := CutLeft(row, c.Px(32))
	CutLeft(row, c.Px(3))
	clicked := c.Key(r, chosen, hint)
	c.Icon(Center(r), icon, Ink)
	return clicked
}

// Glyph is an icon in r that can be clicked, with no ground of its own.
func (c *Canvas) Glyph(r image.Rectangle, icon Icon, ink color.NRGBA, hint string) bool {
	if c.Hovered(r) {
		ink = Ink
	}
	c.Icon(Center(r), icon, ink)
	c.Hint(r, hint)
	return c.Clicked(r)
}
