package scenes

import (
	"bytes"
	"image"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// paintedScenes returns the scenes that draw their own shapes.
func paintedScenes() []*Scene {
	return slices.DeleteFunc(All(), func(s *Scene) bool { return s.tint == nil })
}

func TestEverySpriteThatTheArtNamesExists(t *testing.T) {
	all, err := sprites()
	check(t, err)
	names := slices.Clone(buriedThings[:])
	for _, prop := range pantryProps {
		names = append(names, prop.sprite)
	}
	files, err := filepath.Glob("*.go")
	check(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		check(t, err)
		for _, match := range regexp.MustCompile(`c\.sprite\("(\w+)"`).FindAllSubmatch(source, -1) {
			names = append(names, string(match[1]))
		}
	}
	for name := range all {
		inLevel := slices.ContainsFunc(levelEntries(), func(e entry) bool { return e.words == name })
		if !inLevel && !slices.Contains(names, name) {
			t.Errorf("nothing draws the sprite %q", name)
		}
	}
	for _, name := range names {
		if all[name] == nil {
			t.Errorf("there is no sprite %q", name)
		}
	}
}

func TestPaintedScenesShowEveryBodyThatCanBeDragged(t *testing.T) {
	size := image.Pt(24, 24)
	for _, scene := range paintedScenes() {
		p := start(t, scene)
		for i := range 5 { // One of each kind of shape, and then a ball.
			check(t, p.Step(Input{Pressed: Drop, Pointer: off(scene.View.Min, float32(4+2*i), 8)}, Dt))
		}
		check(t, p.Step(Input{Pressed: Shoot, Pointer: off(scene.View.Min, 14, 8)}, Dt))
		for id := range p.World.Shapes() {
			shape := p.World.Shape(id)
			middle := shape.Bounds().Min.Add(shape.Bounds().Max.Sub(shape.Bounds().Min).Scale(0.5))
			grabbed, ok := Draggable(p.World, middle)
			if !ok || grabbed != shape.Body() {
				continue
			}
			closeUp := func() []byte {
				img := image.NewRGBA(image.Rectangle{Max: size})
				list := render.List{Clip: img.Rect}
				new(Stage).Draw(&list, p.World, View{Scene: scene, Camera: render.Camera{Center: middle, Zoom: 100, View: img.Rect}})
				render.Rasterize(img, &list)
				return img.Pix
			}
			body := p.World.Body(grabbed)
			there, pose, angle := closeUp(), body.Pose(), body.Angle()
			body.SetPose(off(pose.Position, 0, 500), angle)
			if bytes.Equal(there, closeUp()) {
				t.Errorf("%s does not show body %d", scene.Name, grabbed.Index())
			}
			body.SetPose(pose.Position, angle)
		}
	}
}

func TestTheArtRewindsWithTheWorld(t *testing.T) {
	for _, scene := range paintedScenes() {
		p := start(t, scene)
		var stage Stage
		draw := func() []render.Vertex {
			var list render.List
			stage.Draw(&list, p.World, View{Scene: scene, Camera: Frame(p.World, scene, render.Blend{}, image.Rect(0, 0, 720, 630))})
			return list.Vertices
		}
		check(t, p.Run(1, 50))
		saved, before := snapshot(t, p.World), draw()
		check(t, p.Run(1, 30))
		later := draw()
		check(t, p.World.Restore(saved))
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
		w := start(t, owner).World
		for _, scene := range paintedScenes() {
			for _, center := range []geom.Pos{scene.View.Min, {X: -1e12, Y: 1e12}, {X: 50, Y: -1e12}} {
				for _, zoom := range []float64{render.MinZoom, 8, render.MaxZoom} {
					var list render.List
					new(Stage).Draw(&list, w, View{Scene: scene, Camera: render.Camera{Center: center, Zoom: zoom, View: area}})
					broken := slices.ContainsFunc(list.Vertices, func(v render.Vertex) bool { return math.IsNaN(float64(v.At.X - v.At.Y)) })
					if broken || len(list.Vertices) > mostVertices {
						t.Errorf("%s drawn as %s at %v, zoom %v: %d vertices; a NaN: %v", owner.Name, scene.Name, center, zoom, len(list.Vertices), broken)
					}
				}
			}
		}
	}
}

func TestTheScoreboardShowsEachScore(t *testing.T) {
	w := start(t, &Netplay).World
	d, err := NewDuel(w)
	check(t, err)
	seen := map[string][2]uint32{}
	for _, score := range [][2]uint32{{0, 0}, {1, 0}, {0, 1}, {2, 0}, {3, 0}, {4, 0}, {5, 0}, {6, 0}, {7, 0}, {8, 0}, {9, 0}, {10, 0}} {
		g := d.block.Get()
		g.Score = score
		d.block.Set(g)
		img := image.NewRGBA(image.Rect(0, 0, 120, 40))
		list := render.List{Clip: img.Rect}
		new(Stage).Draw(&list, w, View{Scene: &Netplay, Camera: render.Camera{Center: geom.Pos{Y: 10}, Zoom: 28, View: img.Rect}})
		render.Rasterize(img, &list)
		other, same := seen[string(img.Pix)]
		if same {
			t.Errorf("%v looks like %v", score, other)
		}
		seen[string(img.Pix)] = score
	}
}

func TestThePlatformerKeepsItsHeroInViewAndItsHintsOffIt(t *testing.T) {
	p := start(t, &platformer)
	var stage Stage
	var list render.List
	var fonts render.Fonts
	hints := map[string]bool{}
	for range 600 {
		check(t, p.Run(1, 4))
		feet := p.World.Character(gameOf[platformGame](t, p).Hero.Character).Position()
		for _, area := range []image.Rectangle{image.Rect(0, 0, 720, 630), image.Rect(0, 0, 500, 200)} {
			camera := Frame(p.World, &platformer, render.Blend{}, area)
			low, high := camera.ToScreen(off(feet, -0.45, 0)), camera.ToScreen(off(feet, 0.45, 1.5))
			hero := image.Rect(int(low.X), int(low.Y), int(high.X), int(high.Y))
			if hero.Max.Y > area.Max.Y {
				t.Fatalf("step %d: the hero, at %v, is under the view %v", p.World.StepCount(), hero, area)
			}
			list.Reset(area)
			stage.Draw(&list, p.World, View{Scene: &platformer, Camera: camera})
			for _, label := range list.Labels {
				hints[label.Text] = true
				text := image.Rect(0, -label.Font.Size, fonts.Width(label.Font, label.Text), 0).Add(image.Pt(int(label.At.X), int(label.At.Y)))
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
	w := start(t, &platformer).World
	for _, height := range []int{440, 630, 1400} {
		soil := -Frame(w, &platformer, render.Blend{}, image.Rect(0, 0, 720, height)).Visible().Min.Y
		if soil < 1.5 || soil > 2.5 {
			t.Errorf("a view %d high shows %v m of soil", height, soil)
		}
	}
}

func TestThePlatformersViewMovesWithoutJolts(t *testing.T) {
	p := start(t, &platformer)
	area := image.Rect(0, 0, 720, 630)
	before := Frame(p.World, &platformer, render.Blend{}, area).Center
	for range 1400 {
		check(t, p.Run(1, 1))
		now := Frame(p.World, &platformer, render.Blend{}, area).Center
		if math.Abs(now.Y-before.Y) > 0.25 {
			t.Fatalf("step %d: the view jumps from %v to %v", p.World.StepCount(), before, now)
		}
		before = now
	}
}

func TestTheLetteringOfLimitsIsLegibleInTheSmallestWindow(t *testing.T) {
	const leastSize, leastGap = 11, 4 // pixels
	w := start(t, &limits).World
	area := image.Rect(0, 0, 478, 464) // The panels leave this much of 1024 by 640.
	list := render.List{Clip: area}
	new(Stage).Draw(&list, w, View{Scene: &limits, Camera: Frame(w, &limits, render.Blend{}, area)})
	var fonts render.Fonts
	var taken []image.Rectangle
	for _, label := range list.Labels {
		text := image.Rect(0, -label.Font.Size, fonts.Width(label.Font, label.Text), 0).Add(image.Pt(int(label.At.X), int(label.At.Y)))
		if label.Font.Size < leastSize || !text.In(area) || slices.ContainsFunc(taken, text.Inset(-leastGap).Overlaps) {
			t.Errorf("%q has size %d, at %v", label.Text, label.Font.Size, text)
		}
		taken = append(taken, text)
	}
	if len(taken) != 3*bays {
		t.Errorf("%d texts show", len(taken))
	}
}
