package render3d_test

import (
	"fmt"
	"image"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d"
)

func Example() {
	const floorID, crateID = 1, 2
	crate := geom3d.Pose{Position: geom3d.Pos{Y: 0.5}}
	var list render3d.List
	gray := render.Mix(render.Background, render.Static, 0.5)
	list.Shape(geom3d.Plane{}, geom3d.Pose{}, render3d.Paint{Fill: gray, Grid: true}, floorID)
	list.Shape(geom3d.Box(0.5, 0.5, 0.5), crate, render3d.Paint{Fill: render.Dynamic}, crateID)

	img := image.NewRGBA(image.Rect(0, 0, 320, 200))
	camera := render3d.Fit(geom3d.Bounds{Min: crate.Position, Max: crate.Position}.Grow(1.5), img.Rect)
	var renderer render3d.Renderer
	renderer.Draw(img, &list, camera)

	// The middle of the crate's lid is drawn at a point, and picking there finds it again.
	lid, _ := camera.ToScreen(geom3d.Pos{Y: 1})
	hit, _ := renderer.Pick(lid)
	fmt.Printf("id %d, at a height of %.2f m\n", hit.ID, hit.Position.Y)
	// Output: id 2, at a height of 1.00 m
}
