package sceneview

import (
	"testing"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/platformer"
)

func TestTheStripShowsJudderOnlyWhenSnapped(t *testing.T) {
	stalls := func(blended bool) (n int) {
		p := scenetest.Start(t, &platformer.Scene)
		var renderer Renderer
		var poses render.Poses
		for range 25 {
			poses.Capture(p.World, 2*kit.Dt)
			scenetest.Check(t, p.Step(kit.Input{Held: kit.Right}, 2*kit.Dt))
			for _, alpha := range []float32{0.25, 0.75} {
				if !blended {
					alpha = 1
				}
				renderer.Trace(p.World, render.Blend{From: &poses, Alpha: alpha}, time.Second/60)
			}
		}
		for i := 1; i < len(renderer.trail); i++ {
			if renderer.trail[i].at == renderer.trail[i-1].at {
				n++
			}
		}
		return n
	}
	if snapped, blended := stalls(false), stalls(true); snapped != 9 || blended != 0 {
		t.Errorf("of 18 frames, %d stand still when snapped and %d when blended", snapped, blended)
	}
}
