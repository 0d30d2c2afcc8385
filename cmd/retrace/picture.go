package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/sceneview"
)

var (
	captionGround = color.NRGBA{R: 16, G: 18, B: 24, A: 230}
	captionInk    = color.NRGBA{R: 235, G: 238, B: 245, A: 255}
	ringInk       = color.NRGBA{R: 255, G: 225, B: 60, A: 255}
)

// drawComparison draws B as outlines over A, with a ring about each of the first objects
// that differ: at one ulp, nothing else would show them.
func drawComparison(o opened, found *recording.Comparison, path string) error {
	step, caption := found.Last, fmt.Sprintf("step %d: the runs are the same", found.Last)
	if !found.Same {
		step, caption = found.Step, fmt.Sprintf("step %d: %s", found.Step, found.Reason)
	}
	var worlds [2]*physics.World
	for i, run := range o.runs {
		c, err := o.cursorAt(run, min(max(step, run.First()), run.Last()))
		if err != nil {
			return err
		}
		defer c.Close()
		worlds[i] = c.World()
	}
	img := image.NewRGBA(image.Rectangle{Max: pictureSize})
	view := sceneview.View{Scene: sceneOf(o.runs[0])}
	view.Camera = sceneview.Frame(worlds[0], view.Scene, render.Blend{}, img.Rect)
	places := placesOf(found.Objects, worlds)
	if len(places) > 0 && !view.Camera.Visible().Overlaps(geom.Bounds{Min: places[0].at, Max: places[0].at}) {
		at := places[0].at
		view.Camera = render.Fit(geom.Bounds{Min: at, Max: at}.Grow(10), img.Rect).Upright(worlds[0])
	}

	var stage sceneview.Renderer
	scene, marks := render.List{Clip: img.Rect}, render.List{Clip: img.Rect}
	stage.Draw(&scene, worlds[0], view)
	marks.World(worlds[1], view.Camera, render.Style{Ghost: true})
	font := render.Font{Size: 16}
	for i, p := range places {
		const radius = 26
		at := view.Camera.ToScreen(p.at)
		marks.Shape([]render.Point{at}, radius, render.Paint{Edge: ringInk, Width: 3})
		if i == 0 {
			var fonts render.Fonts
			corner := image.Pt(int(at.X)+radius+6, int(at.Y)-13)
			marks.Rect(image.Rectangle{Min: corner, Max: corner.Add(image.Pt(fonts.Width(font, p.name)+12, 26))}, captionGround)
			marks.Text(render.Point{X: float32(corner.X + 6), Y: float32(corner.Y + 18)}, p.name, font, ringInk)
		}
	}
	marks.Rect(image.Rect(0, 0, pictureSize.X, 36), captionGround)
	marks.Text(render.Point{X: 12, Y: 24}, caption+". A is filled, and B outlined.", font, captionInk)
	render.Rasterize(img, &scene, &marks)
	return render.SavePNG(path, img)
}

type place struct {
	at   geom.Pos
	name string
}

// placesOf returns where the first few objects that have a place are.
func placesOf(objects []recording.ObjectDiff, worlds [2]*physics.World) (places []place) {
	const most = 8
	for _, d := range objects[:min(len(objects), most)] {
		w := worlds[0]
		if d.Only == "B" {
			w = worlds[1]
		}
		view, name := recording.Inspect(w), d.String()
		if d.Label != "" {
			name += " " + d.Label
		}
		x, placed := view.Field(d.Object, "position.x")
		y, _ := view.Field(d.Object, "position.y")
		if body, ok := view.Body(d.Object); ok {
			places = append(places, place{w.Body(body).Center(), name})
		} else if placed {
			places = append(places, place{geom.Pos{X: x.Float(), Y: y.Float()}, name})
		}
	}
	return places
}
