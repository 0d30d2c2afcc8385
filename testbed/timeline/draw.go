package timeline

import (
	"image"
	"image/color"
	"math"
	"sort"
	"strconv"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// Ruler numbers the steps along a row.
func (x *Axis) Ruler(c *ui.Canvas, row image.Rectangle) {
	start := x.first + uint64(math.Ceil(x.from))
	end := x.first + uint64(x.from+x.span)
	tick := x.tick(max(c.Px(64), c.Width(ui.Small, strconv.FormatUint(end, 10))+c.Px(20)))
	for n := (tick - start%tick) % tick; n <= end-start; n += tick {
		at := x.Pixel(start + n)
		label := strconv.FormatUint(start+n, 10)
		c.Rect(image.Rect(at, row.Max.Y-c.Px(4), at+c.Px(1), row.Max.Y), ui.Off)
		half := c.Width(ui.Small, label)/2 + 1
		if r := image.Rect(at-half, row.Min.Y, at+half, row.Max.Y-c.Px(6)); r.Max.X <= c.Clip.Max.X {
			c.Label(r, ui.Small, label)
		}
	}
}

// Between returns the part of a row from one step to another.
func (x *Axis) Between(row image.Rectangle, from, to uint64) image.Rectangle {
	row.Min.X = x.Pixel(from)
	row.Max.X = x.Pixel(to)
	return row
}

// Lane marks some steps along a row. One step alone shows, however long the run is.
// The cost follows the pixels, and not the steps.
func (x *Axis) Lane(c *ui.Canvas, row image.Rectangle, spans Spans, ink color.NRGBA) {
	first, last := x.Visible()
	least := c.Px(2)
	for {
		passed := sort.Search(len(spans), func(i int) bool { return spans[i].Last >= first })
		spans = spans[passed:]
		if len(spans) == 0 || spans[0].First > last {
			return
		}
		r := x.Between(row, max(spans[0].First, first), min(spans[0].Last+1, x.last))
		r.Min.X = min(r.Min.X, row.Max.X-least)
		r.Max.X = max(r.Max.X, r.Min.X+least)
		c.Rect(r, ink)
		spans = spans[1:]
		first = max(first, x.Step(float32(r.Max.X-1)))
	}
}

// Curve is a series, and how to draw it.
type Curve struct {
	*Series
	Ink color.NRGBA
}

// Plot draws curves along a row, on one scale that fits what is in view, and returns
// its ends; they are NaN if nothing is. A log scale leaves out zeros.
func (x *Axis) Plot(c *ui.Canvas, row image.Rectangle, log bool, curves ...Curve) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	all := make([][]column, len(curves))
	for i, curve := range curves {
		all[i] = x.columns(curve.Series, log, c.Px(2))
		for _, col := range all[i] {
			lo = min(lo, col.lo)
			hi = max(hi, col.hi)
		}
	}
	if lo > hi {
		return math.NaN(), math.NaN()
	}
	scaled := func(v float64) float64 {
		if log {
			return math.Log(v)
		}
		return v / 2 // Halving keeps the difference of any two finite.
	}
	row = ui.Inset(row, 0, c.Px(3))
	point := func(pixel int, v float64) render.Point {
		share := 0.5
		if span := scaled(hi) - scaled(lo); span > 0 {
			share = (scaled(v) - scaled(lo)) / span
		}
		return render.Point{X: float32(pixel), Y: float32(row.Max.Y) - float32(share)*float32(row.Dy())}
	}
	if log {
		drawDecades(c, row, lo, hi, func(v float64) int { return int(point(0, v).Y) })
	}
	width := float32(1.3 * c.Scale)
	for i, columns := range all {
		for n, col := range columns {
			top, bottom := point(col.pixel, col.hi), point(col.pixel, col.lo)
			if col.joined {
				c.Line(point(columns[n-1].pixel, columns[n-1].last), point(col.pixel, col.first), width, curves[i].Ink)
			} else {
				top.Y -= width
				bottom.Y += width
			}
			if bottom.Y-top.Y > 0.5 {
				c.Line(top, bottom, width, curves[i].Ink)
			}
		}
	}
	return lo, hi
}

// drawDecades rules a log scale at powers of ten, leaving out those that would crowd.
func drawDecades(c *ui.Canvas, row image.Rectangle, lo, hi float64, height func(float64) int) {
	free := row.Max.Y
	for power := math.Ceil(math.Log10(lo)); power <= math.Log10(min(hi, math.MaxFloat64)); power++ {
		if y := height(math.Pow(10, power)); y <= free {
			c.Rect(image.Rect(row.Min.X, y, row.Max.X, y+1), ui.Face)
			free = y - c.Px(8)
		}
	}
}

// column is the values that fall within a few pixels.
type column struct {
	pixel               int
	first, last, lo, hi float64
	joined              bool // to the column before
}

func (x *Axis) columns(s *Series, log bool, pixels int) (columns []column) {
	first, last := x.Visible()
	group := max(uint64(x.span*float64(pixels)/float64(x.width)), 1)
	var end uint64 // of the last column's steps
	joined := false
	for step := first; step-first <= last-first; step++ {
		v, known := s.At(step)
		switch {
		case !known:
		case math.IsNaN(v) || log && v <= 0:
			joined = false
		case joined && step < end:
			col := &columns[len(columns)-1]
			col.last = v
			col.lo = min(col.lo, v)
			col.hi = max(col.hi, v)
		default:
			columns = append(columns, column{pixel: x.Pixel(step), first: v, last: v, lo: v, hi: v, joined: joined})
			joined = true
			end = step - step%group + group
		}
	}
	return columns
}
