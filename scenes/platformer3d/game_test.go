package platformer3d

import (
	"image"
	"math"
	"testing"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/physics3d"
	"github.com/retrace/retrace/render/draw3d"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit3d"
)

// player plays the game from some place in the level.
type player struct {
	*testing.T
	play  *kit.Play
	world *physics3d.World
	hero  physics3d.Character
}

func playFrom(t *testing.T, feet geom3d.Pos) player {
	p := player{T: t}
	p.play, p.world = scenetest.Start3D(t, &Scene)
	p.hero = p.world.Character(p.game().Hero.Character)
	p.hero.SetPosition(feet)
	p.hold(0, 10)
	return p
}

func (p player) game() game {
	g, _ := kit.GameIn[game](p.world)
	return g
}

// hold presses some buttons and holds them for some steps.
func (p player) hold(buttons kit.Buttons, steps int) {
	in := kit.Input{Held: buttons, Pressed: buttons}
	for range steps {
		scenetest.Check(p, p.play.Step(in, kit.Dt))
		in.Pressed = 0
	}
}

func (p player) wantNear(what string, got, want, tolerance float64) {
	p.Helper()
	if math.Abs(got-want) > tolerance {
		p.Errorf("%s is %.3f, want %v ± %v", what, got, want, tolerance)
	}
}

func TestThePilotReachesTheGoalWithoutAFallAtAnyRate(t *testing.T) {
	for seed, rate := range []int{30, 60, 144} {
		p, w := scenetest.Start3D(t, &Scene)
		for range 35 * rate {
			scenetest.Check(t, p.Step(p.Script(uint64(seed)), 1/float32(rate)))
		}
		g, _ := kit.GameIn[game](w)
		camera := w.Body(g.Camera).Position().Sub(g.hero(w).Position())
		if g.Finish == 0 || g.Falls > 0 || g.Coins < 12 || camera.Sub(cameraLead).Len() > 0.01 {
			t.Errorf("at %d Hz it ends at %v with %d falls, %v from the camera: %s", rate, g.hero(w).Position(), g.Falls, camera, g.status(w))
		}
	}
}

func TestAFallCostsPointsAndLeadsBackToTheLastCheckpoint(t *testing.T) {
	p := playFrom(t, at(5, terraceHeight, -20.2))
	p.hold(kit.Away, 20)
	p.hold(kit.Right, 40)
	p.hold(0, 120)
	if g := p.game(); g.Falls != 1 || p.hero.Position().Sub(at(0, terraceHeight, -21)).Len() > 0.05 {
		t.Errorf("after %d falls the hero is at %v", g.Falls, p.hero.Position())
	}
}

func TestTheHeroFloatsDivesAndLeapsOutOfThePool(t *testing.T) {
	p := playFrom(t, at(4, 3, -45))
	p.hold(0, 180)
	p.wantNear("height afloat", p.hero.Position().Y, poolSurface-floatDepth, 0.02)
	p.hold(kit.Fire, 90)
	p.wantNear("height after a dive", p.hero.Position().Y, -1.49, 0.01)
	p.hold(0, 150)
	p.hold(kit.Hop|kit.Down, 50)
	p.wantNear("height on the bank", p.hero.Position().Y, terraceHeight, 0.02)
}

func TestARaftBearsTheHero(t *testing.T) {
	p := playFrom(t, at(-0.8, 2, -50))
	p.hold(0, 300)
	p.wantNear("height of its feet", p.hero.Position().Y, poolSurface+0.16, 0.05)
}

func TestTheLedgesAndTheSpringEachLeadToTheSummit(t *testing.T) {
	p := playFrom(t, at(-3.5, terraceHeight, -72))
	for range 3 {
		p.hold(kit.Hop, 50)
	}
	p.wantNear("height on the top ledge", p.hero.Position().Y, 6.5, 0.02)
	p.hold(kit.Fire, 40)
	p.wantNear("height after a drop", p.hero.Position().Y, 5, 0.02)
	p.hold(kit.Hop, 50)
	p.hold(kit.Hop|kit.Away, 50)
	p.wantNear("height from the ledges", p.hero.Position().Y, summitHeight, 0.02)

	p = playFrom(t, at(0.3, terraceHeight, -66))
	p.hold(kit.Away, 75)
	p.hold(0, 40)
	p.wantNear("height from the spring", p.hero.Position().Y, summitHeight, 0.02)
}

func TestTheHeroStaysWellInViewWhileRunningAtTheCameraAndFalling(t *testing.T) {
	for _, pane := range []image.Rectangle{image.Rect(0, 0, 720, 610), image.Rect(0, 0, 1280, 720)} {
		for _, held := range []kit.Buttons{kit.Down, kit.Down | kit.Right, kit.Left} {
			p := playFrom(t, geom3d.Pos{Y: 0.05, Z: 2})
			for p.game().Falls == 0 && p.world.StepCount() < 600 {
				camera := kit3d.AnchorOf(p.world, draw3d.Blend{}).Camera(kit3d.FormOf(&Scene).View, pane)
				feet, _ := camera.ToScreen(p.hero.Position())
				if !image.Pt(int(feet.X), int(feet.Y)).In(pane.Inset(pane.Dy() / 10)) {
					t.Fatalf("with %v held, the feet are at %v of %v at step %d", held, feet, pane, p.world.StepCount())
				}
				p.hold(held, 1)
			}
			p.hold(0, 6)
			lag := kit3d.AnchorOf(p.world, draw3d.Blend{}).Position.Sub(p.hero.Position()).Len()
			if p.game().Falls != 1 || lag > 3.5 {
				t.Errorf("with %v held, the hero falls %d times, and the camera is then %v m away", held, p.game().Falls, lag)
			}
		}
	}
}
