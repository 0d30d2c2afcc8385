package platformer

import (
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/scenes/kit"
	"github.com/retrace/retrace/scenes/kit/scenetest"
	"github.com/retrace/retrace/scenes/kit2d"
)

// player plays the platformer at one rate.
type player struct {
	t    *testing.T
	play *kit2d.Play
	dt   float32
	held kit.Buttons
}

func atBothRates(t *testing.T, test func(t *testing.T, p *player)) {
	t.Run("60 Hz", func(t *testing.T) { test(t, &player{t: t, play: scenetest.Start(t, &Scene), dt: 1.0 / 60}) })
	t.Run("30 Hz", func(t *testing.T) { test(t, &player{t: t, play: scenetest.Start(t, &Scene), dt: 1.0 / 30}) })
}

func (p *player) game() game { return scenetest.GameOf[game](p.t, p.play) }

func (p *player) hero() physics.Character { return p.play.World.Character(p.game().Hero.Character) }

func (p *player) at() geom.Pos { return p.hero().Position() }

func (p *player) step(held kit.Buttons) {
	scenetest.Check(p.t, p.play.Step(kit.Input{Held: held, Pressed: held &^ p.held}, p.dt))
	p.held = held
}

// hold holds buttons for a time, and returns the greatest height reached.
func (p *player) hold(held kit.Buttons, seconds float32) (peak float64) {
	peak = p.at().Y
	for range int(seconds/p.dt + 0.5) {
		p.step(held)
		peak = max(peak, p.at().Y)
	}
	return peak
}

func (p *player) until(what string, held kit.Buttons, done func() bool) {
	p.t.Helper()
	for range int(15 / p.dt) {
		p.step(held)
		if done() {
			return
		}
	}
	p.t.Fatalf("never came to %s: the player is at %v", what, p.at())
}

func (p *player) runTo(x float64) {
	p.t.Helper()
	p.until("the next place", kit.Right, func() bool { return p.at().X >= x })
}

func (p *player) put(at geom.Pos) {
	p.hero().SetPosition(at)
	p.hold(0, 1)
}

func TestJumpHeightFollowsTheButtonAlikeAtBothRates(t *testing.T) {
	var full, hop []float64
	atBothRates(t, func(_ *testing.T, p *player) {
		p.hold(0, 0.5)
		floor := p.at().Y
		full = append(full, p.hold(kit.Jump, 1.5)-floor)
		p.step(0)
		p.hold(kit.Jump, 2.0/30)
		hop = append(hop, p.hold(0, 1)-floor)
	})
	t.Logf("at 60 and 30 Hz, a held jump rises %.3f m and a tap %.3f m", full, hop)
	if math.Abs(full[0]-2.6) > 0.03 || math.Abs(full[1]/full[0]-1) > 0.05 || hop[0] > full[0]/2 || math.Abs(hop[1]/hop[0]-1) > 0.05 {
		t.Error("want 2.6 m and under half of that, within 5% at both rates")
	}
}

func TestJumpWorksJustAfterALedgeButNotLater(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		for _, c := range []struct {
			late  float32
			jumps bool
		}{{1.0 / 30, true}, {0.2, false}} {
			p.put(geom.Pos{X: 42, Y: 6.1})
			p.until("the ledge", kit.Left, func() bool { return !p.hero().Grounded() })
			p.hold(0, c.late)
			if from := p.at().Y; (p.hold(kit.Jump, 0.2) > from+1) != c.jumps {
				t.Errorf("%v s after the ledge: want a jump to be %v", c.late, c.jumps)
			}
		}
	})
}

func TestJumpPressedJustBeforeLandingIsKept(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		for _, c := range []struct {
			height float64
			jumps  bool
		}{{0.6, true}, {2.2, false}} {
			p.hold(0, 1.5)
			floor := p.at().Y
			p.hold(kit.Jump, 0.5)
			p.until("the way down", 0, func() bool { return p.at().Y < floor+c.height })
			p.hold(kit.Jump, 0.5)
			if jumped := p.at().Y > floor+1; jumped != c.jumps {
				t.Errorf("pressed %v m up: jumped is %v", c.height, jumped)
			}
		}
	})
}

func TestPlayerStandsOnASlopeAndRidesTheLift(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.put(geom.Pos{X: 9, Y: 1.2})
		from := p.at()
		p.hold(0, 3)
		if p.at().Sub(from).Len() > 0.03 {
			t.Errorf("crept down the slope from %v to %v", from, p.at())
		}
		lift := p.play.World.Body(p.game().Lifts[0].Body)
		p.put(lift.Position().Add(geom.Vec{Y: 0.05}))
		offset := p.at().Sub(lift.Position())
		p.hold(0, 8)
		if p.at().Sub(lift.Position()).Sub(offset).Len() > 0.05 {
			t.Errorf("slid on the lift from %v to %v", offset, p.at().Sub(lift.Position()))
		}
	})
}

func TestRestoreTakesBackACoin(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		w := p.play.World
		before := scenetest.Snapshot(t, w)
		bodies := w.Counters().Bodies
		p.runTo(3.5)
		if coins := p.game().Coins; coins != 1 || w.Counters().Bodies != bodies-1 {
			t.Fatalf("%d coins and %d bodies, want 1 and %d", coins, w.Counters().Bodies, bodies-1)
		}
		scenetest.Check(t, w.Restore(before))
		if status := Scene.Status(w); !strings.HasPrefix(status, "Score 0  ·  Coins 0 /") || w.Counters().Bodies != bodies {
			t.Errorf("after the restore: %q, with %d bodies", status, w.Counters().Bodies)
		}
	})
}

func TestSpikesReturnTheHeroToTheLastCheckpoint(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.put(geom.Pos{X: 42, Y: 6.1})
		p.put(geom.Pos{X: 29, Y: 3.1}) // an earlier one
		p.put(geom.Pos{X: 58, Y: 4.2})
		if at := p.at(); at.Sub(geom.Pos{X: 42, Y: 6}).Len() > 0.1 || p.game().Falls != 1 {
			t.Errorf("the hero is at %v after %d falls, want the checkpoint at x 42", at, p.game().Falls)
		}
	})
}

func TestTheHeroSplashesFloatsDivesAndLeapsOut(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		w := p.play.World
		p.hero().SetPosition(geom.Pos{X: 27.3, Y: 5})
		p.hold(0, 0.6)
		spray := w.Counters().Particles
		p.hold(0, 3)
		if spray == 0 || w.Counters().Particles > 0 || geom.Abs(depthIn(w, p.hero())-floatDepth) > 0.1 {
			t.Errorf("%d drops flew, %d are left, and the hero floats %v m deep", spray,
				w.Counters().Particles, depthIn(w, p.hero()))
		}
		p.hold(kit.Down, 1)
		p.until("a coin under water", kit.Down|kit.Left, func() bool { return p.game().Coins > 0 })
		p.hold(kit.Down|kit.Right, 1.5)
		p.hold(kit.Right, 1.5)
		p.hold(kit.Right|kit.Jump, 1)
		if p.at().X < 28 {
			t.Errorf("the hero is still at %v", p.at())
		}
	})
}

func TestTheWallNeedsACrate(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.put(geom.Pos{X: 38, Y: 2.8})
		p.hold(kit.Right|kit.Jump, 2)
		if p.at().X > 40 {
			t.Errorf("the hero is over it, at %v", p.at())
		}
	})
}

func TestTheScriptReachesTheGoal(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		for seed := range uint64(4) {
			p.play = scenetest.Start(t, &Scene)
			for p.game().Finish == 0 && p.game().Clock < 60 {
				scenetest.Check(t, p.play.Step(p.play.Script(seed), p.dt))
			}
			if g := p.game(); g.Finish == 0 || g.Coins < 8 || g.Falls > 0 {
				t.Errorf("seed %d: at %v after %d falls: %s", seed, p.at(), g.Falls, Scene.Status(p.play.World))
			}
		}
	})
}
