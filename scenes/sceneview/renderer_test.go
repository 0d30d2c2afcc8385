package sceneview

import (
	"bytes"
	"image"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
	"github.com/retrace/retrace/scenes/platformer"
	"github.com/retrace/retrace/scenes/scenes2d"
)

func BenchmarkDraw(b *testing.B) {
	for _, scene := range scenes.OfDimensions(2) {
		b.Run(scene.Name, func(b *testing.B) {
			p := scenetest.Start(b, scene)
			var poses render.Poses
			scenetest.Check(b, p.Run(1, 30))
			poses.Capture(p.World, kit.Dt)
			scenetest.Check(b, p.Run(1, 1))
			v := View{Scene: scene, Blend: render.Blend{From: &poses, Alpha: 0.5}}
			v.Camera = Frame(p.World, scene, v.Blend, image.Rect(0, 0, 1280, 720))
			var renderer Renderer
			var list render.List
			b.ReportAllocs()
			for b.Loop() {
				list.Reset(v.Camera.View)
				renderer.Draw(&list, p.World, v)
			}
		})
	}
}

func TestDrawingShowsEverySceneAndChangesNone(t *testing.T) {
	size := image.Pt(320, 200)
	for _, scene := range scenes.OfDimensions(2) {
		p := scenetest.Start(t, scene)
		scenetest.Check(t, p.Run(1, 2))
		hash := p.World.Hash()
		img := Picture(p.World, scene, size)
		lit := 0
		for i := 2; i < len(img.Pix); i += 4 {
			if img.Pix[i] > 2*render.Background.B {
				lit++
			}
		}
		if lit < size.X*size.Y/50 || p.World.Hash() != hash {
			t.Errorf("%s lights %d pixels, or drawing has changed it", scene.Name, lit)
		}
	}
}

func TestAPlatformerFromAFileKeepsItsArt(t *testing.T) {
	for scene, same := range map[*kit.Scene]bool{&platformer.Scene: true, &scenes2d.Car: false} {
		w := scenetest.Start(t, scene).World
		size := image.Pt(320, 200)
		if bytes.Equal(Picture(w, nil, size).Pix, Picture(w, &platformer.Scene, size).Pix) != same {
			t.Errorf("%s: drawn as the platformer should be %v", scene.Name, same)
		}
	}
}

func TestDrawingASceneLeavesItsFutureAlone(t *testing.T) {
	const rounds, stepsEach = 2, 2
	for _, scene := range scenes.OfDimensions(2) {
		hashAfter := func(draw bool) uint64 {
			play, err := kit2d.New(scene, 1)
			for round := 0; round < rounds && err == nil; round++ {
				if draw {
					Picture(play.World, scene, image.Pt(160, 100))
				}
				err = play.Run(1, stepsEach)
			}
			if err != nil || play.World.StepCount() != rounds*stepsEach {
				t.Fatalf("%s has not taken its steps: %v", scene.Name, err)
			}
			return play.World.Hash()
		}
		if hashAfter(true) != hashAfter(false) {
			t.Errorf("%s runs differently when it is drawn", scene.Name)
		}
	}
}
