package sceneview

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
)

// paintedScenes returns the scenes that draw their own shapes.
func paintedScenes() []*kit.Scene {
	return slices.DeleteFunc(scenes.OfDimensions(2), func(s *kit.Scene) bool { return kit2d.FormOf(s).Tint == nil })
}

func TestPaintedScenesShowEveryBodyThatCanBeDragged(t *testing.T) {
	size := image.Pt(24, 24)
	for _, scene := range paintedScenes() {
		p := scenetest.Start(t, scene)
		for i := range 5 { // One of each kind of shape, and then a ball.
			scenetest.Check(t, p.Step(kit.Input{Pressed: kit.Drop, Pointer: calc.Offset(kit2d.FormOf(scene).View.Min, float32(4+2*i), 8)},
				kit.Dt))
		}
		scenetest.Check(t, p.Step(kit.Input{Pressed: kit.Shoot, Pointer: calc.Offset(kit2d.FormOf(scene).View.Min, 14, 8)}, kit.Dt))
		for id := range p.World.Shapes() {
			shape := p.World.Shape(id)
			middle := shape.Bounds().Min.Add(shape.Bounds().Max.Sub(shape.Bounds().Min).Scale(0.5))
			grabbed, ok := kit2d.Draggable(p.World, middle)
			if !ok || grabbed != shape.Body() {
				continue
			}
			closeUp := func() []byte {
				img := image.NewRGBA(image.Rectangle{Max: size})
				list := render.List{Clip: img.Rect}
				new(Renderer).Draw(&list, p.World,
					View{Scene: scene, Camera: render.Camera{Center: middle, Zoom: 100, View: img.Rect}})
				render.Rasterize(img, &list)
				return img.Pix
			}
			body := p.World.Body(grabbed)
			there := closeUp()
			pose := body.Pose()
			angle := body.Angle()
			body.SetPose(calc.Offset(pose.Position, 0, 500), angle)
			if bytes.Equal(there, closeUp()) {
				t.Errorf("%s does not show body %d", scene.Name, grabbed.Index())
			}
			body.SetPose(pose.Position, angle)
		}
	}
}

func TestTheArtRewindsWithTheWorld(t *testing.T) {
	for _, scene := range paintedScenes() {
		p := scenetest.Start(t, scene)
		var renderer Renderer
		draw := func() []render.Vertex {
			var list render.List
			renderer.Draw(&list, p.World,
				View{Scene: scene, Camera: Frame(p.World, scene, render.Blend{}, image.Rect(0, 0, 720, 630))})
			return list.Vertices
		}
		scenetest.Check(t, p.Run(1, 50))
		saved := scenetest.Snapshot(t, p.World)
		before := draw()
		scenetest.Check(t, p.Run(1, 30))
		later := draw()
		scenetest.Check(t, p.World.Restore(saved))
		if slices.Equal(before, later) || !slices.Equal(before, draw()) {
			t.Errorf("%s does not move, or looks different after a restore", scene.Name)
		}
	}
}

// A recording names its scene, and may hold any world. The user may look from anywhere.
func TestTheArtCopesWithAnotherWorldAndAnyCamera(t *testing.T) {
	const mostVertices = 1_000_000
	area := image.Rect(0, 0, 1920, 1080)
	for _, owner := range paintedScenes() {
		w := scenetest.Start(t, owner).World
		for _, scene := range paintedScenes() {
			for _, center := range []geom.Pos{kit2d.FormOf(scene).View.Min, {X: -1e12, Y: 1e12}, {X: 50, Y: -1e12}} {
				for _, zoom := range []float64{render.MinZoom, 8, render.MaxZoom} {
					var list render.List
					new(Renderer).Draw(&list, w, View{Scene: scene, Camera: render.Camera{Center: center, Zoom: zoom, View: area}})
					broken := slices.ContainsFunc(list.Vertices, func(v render.Vertex) bool {
						return math.IsNaN(float64(v.At.X - v.At.Y))
					})
					if broken || len(list.Vertices) > mostVertices {
						t.Errorf("%s drawn as %s at %v, zoom %v: %d vertices; a NaN: %v", owner.Name, scene.Name, center, zoom,
							len(list.Vertices), broken)
					}
				}
			}
		}
	}
}
