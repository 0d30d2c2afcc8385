package platformer_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/scenes/kit/calc"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/platformer"
	"github.com/retrace/retrace/scenes/sceneview"
)

func TestThePlatformerKeepsItsHeroInViewAndItsHintsOffIt(t *testing.T) {
	p := scenetest.Start(t, &platformer.Scene)
	var renderer sceneview.Renderer
	var list render.List
	var fonts render.Fonts
	hints := map[string]bool{}
	for range 600 {
		scenetest.Check(t, p.Run(1, 4))
		feet := p.World.Character(slices.Collect(p.World.Characters())[0]).Position()
		for _, area := range []image.Rectangle{image.Rect(0, 0, 720, 630), image.Rect(0, 0, 500, 200)} {
			camera := sceneview.Frame(p.World, &platformer.Scene, render.Blend{}, area)
			low := camera.ToScreen(calc.Offset(feet, -0.45, 0))
			high := camera.ToScreen(calc.Offset(feet, 0.45, 1.5))
			hero := image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
			if hero.Max.Y > area.Max.Y {
				t.Fatalf("step %d: the hero, at %v, is under the view %v", p.World.StepCount(), hero, area)
			}
			list.Reset(area)
			renderer.Draw(&list, p.World, sceneview.View{Scene: &platformer.Scene, Camera: camera})
			for _, label := range list.Labels {
				hints[label.Text] = true
				text := image.Rect(0, -label.Font.Size, fonts.Width(label.Font, label.Text),
					0).Add(image.Pt(int(label.At.X), int(label.At.Y)))
				if text.Overlaps(hero) {
					t.Fatalf("step %d: %q covers the hero in %v", p.World.StepCount(), label.Text, area)
				}
			}
		}
	}
	if len(hints) != 5 {
		t.Errorf("showed %v, want the four signs and the finish", hints)
	}
}

func TestATallWindowShowsMoreSkyAndNoMoreSoil(t *testing.T) {
	w := scenetest.Start(t, &platformer.Scene).World
	for _, height := range []int{440, 630, 1400} {
		soil := -sceneview.Frame(w, &platformer.Scene, render.Blend{}, image.Rect(0, 0, 720, height)).Visible().Min.Y
		if soil < 1.5 || soil > 2.5 {
			t.Errorf("a view %d high shows %v m of soil", height, soil)
		}
	}
}

func TestThePlatformersViewMovesWithoutJolts(t *testing.T) {
	p := scenetest.Start(t, &platformer.Scene)
	area := image.Rect(0, 0, 720, 630)
	before := sceneview.Frame(p.World, &platformer.Scene, render.Blend{}, area).Center
	for range 1400 {
		scenetest.Check(t, p.Run(1, 1))
		now := sceneview.Frame(p.World, &platformer.Scene, render.Blend{}, area).Center
		if math.Abs(now.Y-before.Y) > 0.25 {
			t.Fatalf("step %d: the view jumps from %v to %v", p.World.StepCount(), before, now)
		}
		before = now
	}
}
