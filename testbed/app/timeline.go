package app

import (
	"image"
	"image/color"
	"math"
	"strconv"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/session"
)

// liveSpan is the fewest steps that a live scene's timeline spans, so that its
// first seconds fill it from the left instead of racing past.
const liveSpan = 600

// axis maps steps to pixels along the timeline.
type axis struct {
	first, span uint64 // span is at least 1
	left, width int
}

func (a *App) axis() axis {
	run, track := a.session.Run(), a.layout.Track
	least := uint64(1)
	if a.session.Scene() != nil {
		least = liveSpan
	}
	return axis{run.First(), max(run.Last()-run.First(), least), track.Min.X, max(track.Dx(), 1)}
}

func (x axis) pixel(step uint64) int {
	along := float64(min(max(step, x.first)-x.first, x.span)) / float64(x.span)
	return x.left + int(along*float64(x.width)+0.5)
}

func (x axis) step(pixel float32) uint64 {
	along := min(max((float64(pixel)-float64(x.left))/float64(x.width), 0), 1)
	return x.first + uint64(along*float64(x.span)+0.5)
}

// tick returns the least of 1, 2, 5, 10, 20… steps that is some pixels long.
func (x axis) tick(pixels int) uint64 {
	least := float64(x.span) * float64(pixels) / float64(x.width)
	decade := math.Pow(10, math.Floor(math.Log10(max(least, 1))))
	for _, times := range []float64{1, 2, 5} {
		if decade*times >= least {
			return uint64(decade * times)
		}
	}
	return uint64(decade * 10)
}

// scrub is a drag of the playhead. Play stops for it, and goes on after it.
type scrub struct{ active, resume bool }

func (a *App) scrubInput() {
	s, in := a.session, &a.in
	over := in.over(a.layout.Timeline)
	if over && in.Left.Pressed && in.Pointer.X >= float32(a.layout.Track.Min.X-a.layout.px(8)) {
		a.scrub = scrub{active: true, resume: !s.Paused()}
		s.SetPaused(true)
	}
	if a.scrub.active {
		s.Seek(a.axis().step(in.Pointer.X))
		if !in.Left.Held {
			atEnd := s.Scene() == nil && s.Playhead() == s.Run().Last()
			s.SetPaused(s.Paused() && (!a.scrub.resume || atEnd))
			a.scrub = scrub{}
		}
	}
}

func (a *App) drawTimeline() {
	c, s, x := &a.panels, a.session, a.axis()
	c.Rect(a.layout.Timeline, colorPanel)
	area := a.layout.Track
	ruler, bar := cutTop(&area, c.px(rulerHeight)), cutTop(&area, c.px(barHeight))
	a.drawRuler(ruler, x)

	a.nameRow(bar, small, "history")
	upTo := func(step uint64) image.Rectangle { return image.Rect(bar.Min.X, bar.Min.Y, x.pixel(step), bar.Max.Y) }
	c.Rect(bar, colorWell)
	c.Rect(upTo(s.Run().Last()), colorButton)
	c.Rect(upTo(s.Step()), colorChosen)
	for step := range s.Run().Keyframes() {
		at := x.pixel(step)
		c.Rect(image.Rect(at, bar.Max.Y-c.px(4), at+c.px(1), bar.Max.Y), render.Mix(colorChosen, colorText, 0.35))
	}
	if step, ok := s.Mark(); ok {
		a.drawDiamond(x.pixel(step), bar, render.Sensor)
	}
	if diff := s.Diff(); diff != nil {
		a.drawLanes(diff, x)
		if step, _, found := diff.Divergence(); found {
			a.drawDiamond(x.pixel(step), bar, colorDiffers)
		}
	}

	at, size := x.pixel(s.Playhead()), c.px(5)
	c.Rect(image.Rect(at-c.px(1), bar.Min.Y-size, at+c.px(1), a.layout.Track.Max.Y+c.px(2)), colorText)
	top := bar.Min.Y - size - c.px(1)
	c.Shape([]render.Point{point(at-size, top), point(at+size, top), point(at, bar.Min.Y+c.px(1))}, 0, render.Paint{Fill: colorText})
}

func (a *App) drawRuler(ruler image.Rectangle, x axis) {
	c := &a.panels
	tick := x.tick(max(c.px(70), c.width(small, strconv.FormatUint(x.first+x.span, 10))+c.px(20)))
	for n := (tick - x.first%tick) % tick; n <= x.span; n += tick {
		at, label := x.pixel(x.first+n), strconv.FormatUint(x.first+n, 10)
		c.Rect(image.Rect(at, ruler.Max.Y-c.px(5), at+c.px(1), ruler.Max.Y), colorHover)
		half := c.width(small, label)/2 + 1
		if r := image.Rect(at-half, ruler.Min.Y, at+half, ruler.Max.Y-c.px(8)); r.Max.X <= a.layout.Timeline.Max.X {
			c.text(r, small, label)
		}
	}
}

func (a *App) drawLanes(diff *session.Diff, x axis) {
	c := &a.panels
	for part, spans := range diff.Lanes {
		lane := a.layout.Lane(physics.Part(part))
		name := small
		if len(spans) > 0 {
			name = small.in(colorDiffers)
		}
		a.nameRow(lane, name, physics.Part(part).String())
		lane = inset(lane, 0, c.px(2))
		// A single step stays visible however long the run is.
		stretch := func(first, last uint64) image.Rectangle {
			left := min(x.pixel(first), lane.Max.X-c.px(2))
			return image.Rect(left, lane.Min.Y, max(x.pixel(last+1), left+c.px(2)), lane.Max.Y)
		}
		c.Rect(stretch(diff.First, diff.Last), colorWell)
		drawn := 0
		for _, span := range spans {
			if r := stretch(span.First, span.Last); r.Max.X > drawn {
				c.Rect(r, colorDiffers)
				drawn = r.Max.X
			}
		}
	}
}

func (a *App) nameRow(row image.Rectangle, p pen, name string) {
	row.Min.X, row.Max.X = a.layout.px(margin), row.Min.X
	a.panels.text(row, p, name)
}

func (a *App) drawDiamond(at int, bar image.Rectangle, ink color.NRGBA) {
	y, r := (bar.Min.Y+bar.Max.Y)/2, a.layout.px(6)
	a.panels.Shape([]render.Point{point(at-r, y), point(at, y-r), point(at+r, y), point(at, y+r)}, 0, render.Paint{Fill: ink})
}
