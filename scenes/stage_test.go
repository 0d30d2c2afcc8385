package scenes

import (
	"image"
	"testing"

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
