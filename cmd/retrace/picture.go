package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/testbed/ui"
	"github.com/retrace/retrace/testbed/view"
	"github.com/retrace/retrace/testbed/view/forms"
)

var (
	captionGround = color.NRGBA{R: 16, G: 18, B: 24, A: 230}
	captionInk    = color.NRGBA{R: 235, G: 238, B: 245, A: 255}
	ringInk       = color.NRGBA{R: 255, G: 225, B: 60, A: 255}
	captionFont   = render.Font{Size: 16}
)

// drawing is a picture for a file, made through the same viewport as the testbed's window.
type drawing struct {
	layers   ui.Context
	viewport view.Viewport
	pane     image.Rectangle
}

// newDrawing starts a picture, with the camera that a subject opens with.
func newDrawing(subject view.Subject) *drawing {
	d := &drawing{viewport: forms.For(subject.World), pane: image.Rectangle{Max: pictureSize}}
	d.layers.Begin(ui.Input{Size: pictureSize}.Idle(), 1)
	d.viewport.Aim(subject, d.pane, false)
	return d
}

func (d *drawing) save(path string) error {
	img := image.NewRGBA(d.pane)
	render.Rasterize(img, d.layers.Lists()...)
	return render.SavePNG(path, img)
}

// drawWorld draws a world with the art of a scene, which may be nil.
func drawWorld(w physics.AnyWorld, scene *kit.Scene, path string) error {
	subject := view.Subject{World: w, Art: scene}
	d := newDrawing(subject)
	d.viewport.Draw(&d.layers, view.Picture{Subject: subject, Pane: d.pane, Status: true})
	return d.save(path)
}

// drawComparison draws B as outlines over A, with a ring about each of the first objects
// that differ: at one ulp, nothing else would show them.
func drawComparison(o opened, found *recording.Comparison, path string) error {
	const mostRings = 8
	step := found.Last
	verdict := "the runs are the same"
	if !found.Same {
		step = found.Step
		verdict = found.Reason
	}
	var subjects [2]view.Subject
	for i, run := range o.runs {
		c, err := o.cursorAt(run, min(max(step, run.First()), run.Last()))
		if err != nil {
			return err
		}
		defer c.Close()
		subjects[i] = view.Subject{World: c.AnyWorld(), Art: sceneOf(run)}
	}
	d := newDrawing(subjects[0])
	rings := d.placeRings(found.Objects[:min(len(found.Objects), mostRings)], subjects)
	d.viewport.Draw(&d.layers, view.Picture{Subject: subjects[0], Pane: d.pane, Ghost: subjects[1], BoldGhost: true})

	marks := &d.layers.Layer(d.pane).List
	drawRings(marks, rings)
	marks.Rect(image.Rect(0, 0, pictureSize.X, 36), captionGround)
	caption := fmt.Sprintf("step %d: %s. A is filled, and B outlined.", step, verdict)
	marks.Text(render.Point{X: 12, Y: 24}, caption, captionFont, captionInk)
	return d.save(path)
}

type ring struct {
	at   render.Point
	name string
}

// placeRings brings into view the first of some objects that has a place, and returns where
// all those are drawn that have one.
func (d *drawing) placeRings(objects []recording.ObjectDiff, subjects [2]view.Subject) (rings []ring) {
	for _, o := range objects {
		subject := subjects[0]
		if o.Only == "B" {
			subject = subjects[1]
		}
		if len(rings) == 0 {
			d.viewport.Reveal(&d.layers, subject, o.Object, view.Surroundings)
		}
		name := o.String()
		if o.Label != "" {
			name += " " + o.Label
		}
		if at, placed := d.viewport.Locate(subject, o.Object); placed {
			rings = append(rings, ring{at, name})
		}
	}
	return rings
}

// drawRings draws some rings, and names the first.
func drawRings(marks *render.List, rings []ring) {
	const radius = 26
	for i, r := range rings {
		marks.Shape([]render.Point{r.at}, radius, render.Paint{Edge: ringInk, Width: 3})
		if i > 0 {
			continue
		}
		var fonts render.Fonts
		corner := image.Pt(int(r.at.X)+radius+6, int(r.at.Y)-13)
		size := image.Pt(fonts.Width(captionFont, r.name)+12, 26)
		marks.Rect(image.Rectangle{Min: corner, Max: corner.Add(size)}, captionGround)
		marks.Text(render.Point{X: float32(corner.X + 6), Y: float32(corner.Y + 18)}, r.name, captionFont, ringInk)
	}
}
