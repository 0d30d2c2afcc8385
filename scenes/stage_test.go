package scenes

import (
	"bytes"
	"image"
	"testing"
	"time"

	"github.com/retrace/retrace/render"
)

func BenchmarkDraw(b *testing.B) {
	for _, scene := range All() {
		b.Run(scene.Name, func(b *testing.B) {
			p := start(b, scene)
			var poses render.Poses
			check(b, p.Run(1, 30))
			poses.Capture(p.World, Dt)
			check(b, p.Run(1, 1))
			v := View{Scene: scene, Blend: render.Blend{From: &poses, Alpha: 0.5}}
			v.Camera = Frame(p.World, scene, v.Blend, image.Rect(0, 0, 1280, 720))
			var stage Stage
			var list render.List
			b.ReportAllocs()
			for b.Loop() {
				list.Reset(v.Camera.View)
				stage.Draw(&list, p.World, v)
			}
		})
	}
}

func TestDrawingShowsEverySceneAndChangesNone(t *testing.T) {
	size := image.Pt(320, 200)
	for _, scene := range All() {
		p := start(t, scene)
		check(t, p.Run(1, 2))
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
	for scene, same := range map[*Scene]bool{&platformer: true, &car: false} {
		w, size := start(t, scene).World, image.Pt(320, 200)
		if bytes.Equal(Picture(w, nil, size).Pix, Picture(w, &platformer, size).Pix) != same {
			t.Errorf("%s: drawn as the platformer should be %v", scene.Name, same)
		}
	}
}

func TestTheStripShowsJudderOnlyWhenSnapped(t *testing.T) {
	stalls := func(blended bool) (n int) {
		p := start(t, &platformer)
		var stage Stage
		var poses render.Poses
		for range 25 {
			poses.Capture(p.World, 2*Dt)
			check(t, p.Step(Input{Held: Right}, 2*Dt))
			for _, alpha := range []float32{0.25, 0.75} {
				if !blended {
					alpha = 1
				}
				stage.Trace(p.World, render.Blend{From: &poses, Alpha: alpha}, time.Second/60)
			}
		}
		for i := 1; i < len(stage.trail); i++ {
			if stage.trail[i].at == stage.trail[i-1].at {
				n++
			}
		}
		return n
	}
	if snapped, blended := stalls(false), stalls(true); snapped != 9 || blended != 0 {
		t.Errorf("of 18 frames, %d stand still when snapped and %d when blended", snapped, blended)
	}
}
