package main

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/testbed/app"
)

// showcase is the scenes of engines.png: a row for each engine.
var showcase = [...][3]string{
	{"shelves", "water", "dominoes"},
	{"fort3d", "rally3d", "harbour3d"},
}

// takeEngines puts the viewports of some scenes side by side.
func takeEngines(s *sandbox) ([]byte, error) {
	const gap = 4 // pixels
	window := image.Pt(1440, 800)
	world := app.NewLayout(window, 1, app.Arrangement{}).World
	tile := world.Size().Mul(5).Div(9)
	sheet := image.NewRGBA(image.Rect(0, 0, len(showcase[0])*(tile.X+gap)-gap, len(showcase)*(tile.Y+gap)-gap))
	for row, names := range showcase {
		for column, name := range names {
			scene, err := scenes.Find(name)
			if err != nil {
				return nil, err
			}
			img, err := s.screenshot(window, atItsBest(scene)...)
			if err != nil {
				return nil, err
			}
			corner := image.Pt(column*(tile.X+gap), row*(tile.Y+gap))
			draw.CatmullRom.Scale(sheet, image.Rectangle{Max: tile}.Add(corner), img, world, draw.Src, nil)
		}
	}
	return encodePNG(sheet)
}
