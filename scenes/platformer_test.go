package scenes

import (
	"math"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// player plays the platformer at one rate.
type player struct {
	t    *testing.T
	play *Play
	dt   float32
	held Buttons
}

func atBothRates(t *testing.T, test func(t *testing.T, p *player)) {
	t.Run("60 Hz", func(t *testing.T) { test(t, &player{t: t, play: start(t, &platformer), dt: 1.0 / 60}) })
	t.Run("30 Hz", func(t *testing.T) { test(t, &player{t: t, play: start(t, &platformer), dt: 1.0 / 30}) })
}

func (p *player) game() platformGame {
	block, err := physics.GameOf[platformGame](p.play.World)
	check(p.t, err)
	return block.Get()
}

func (p *player) at() geom.Pos { return p.play.World.Body(p.game().Player.Body).Position() }

func (p *player) step(held Buttons) {
	check(p.t, p.play.Step(Input{Held: held, Pressed: held &^ p.held}, p.dt))
	p.held = held
}

// hold holds buttons for a time, and returns the greatest height reached.
func (p *player) hold(held Buttons, seconds float32) (peak float64) {
	peak = p.at().Y
	for range int(seconds/p.dt + 0.5) {
		p.step(held)
		peak = max(peak, p.at().Y)
	}
	return peak
}

func (p *player) until(what string, held Buttons, done func() bool) {
	p.t.Helper()
	for range int(15 / p.dt) {
		if p.step(held); done() {
			return
		}
	}
	p.t.Fatalf("never came to %s: the player is at %v", what, p.at())
}

func (p *player) runTo(x float64) {
	p.t.Helper()
	p.until("the next place", Right, func() bool { return p.at().X >= x })
}

func (p *player) leap(held Buttons) {
	p.t.Helper()
	p.hold(held|Jump, 0.2)
	p.until("a landing", held|Jump, func() bool { return p.game().Player.Grounded })
	p.step(0)
}

func (p *player) put(at geom.Pos) {
	p.play.World.Body(p.game().Player.Body).SetPose(at, 0)
	p.hold(0, 1)
}

func TestJumpHeightFollowsTheButton(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.hold(0, 0.5)
		floor := p.at().Y
		const want = jumpSpeed * jumpSpeed / (2 * 25)
		if full := p.hold(Jump, 1.5) - floor; math.Abs(full/want-1) > 0.025 {
			t.Errorf("a held jump rises %.3f m, want %.3f", full, want)
		}
		p.step(0)
		p.hold(Jump, 2.0/30)
		if hop := p.hold(0, 1) - floor; math.Abs(hop-1.02) > 0.05 {
			t.Errorf("a tap rises %.3f m, want 1.02", hop)
		}
	})
}

func TestJumpWorksJustAfterALedgeButNotLater(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		for _, c := range []struct {
			late  float32
			jumps bool
		}{{1.0 / 30, true}, {0.2, false}} {
			p.put(geom.Pos{X: 13, Y: 2.3})
			p.until("the ledge", Right, func() bool { return !p.game().Player.Grounded })
			p.hold(0, c.late)
			if from := p.at().Y; (p.hold(Jump, 0.2) > from+1) != c.jumps {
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
			p.hold(Jump, 0.5)
			p.until("the way down", 0, func() bool { return p.at().Y < floor+c.height })
			p.hold(Jump, 0.5)
			if jumped := p.at().Y > floor+1; jumped != c.jumps {
				t.Errorf("pressed %v m up: jumped is %v", c.height, jumped)
			}
		}
	})
}

func TestPlayerStandsOnASlopeAndRidesTheLift(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.put(geom.Pos{X: 7, Y: 1.2})
		from := p.at()
		if p.hold(0, 3); p.at().Sub(from).Len() > 0.03 {
			t.Errorf("crept down the slope from %v to %v", from, p.at())
		}
		lift := p.play.World.Body(p.game().Lifts[0].Body)
		p.put(lift.Position().Add(geom.Vec{Y: 1}))
		offset := p.at().Sub(lift.Position())
		if p.hold(0, 8); p.at().Sub(lift.Position()).Sub(offset).Len() > 0.05 {
			t.Errorf("slid on the lift from %v to %v", offset, p.at().Sub(lift.Position()))
		}
	})
}

func TestRestoreTakesBackACoin(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		w := p.play.World
		before, bodies := snapshot(t, w), w.Counters().Bodies
		p.runTo(4)
		if coins := p.game().Coins; coins != 1 || w.Counters().Bodies != bodies-1 {
			t.Fatalf("%d coins and %d bodies, want 1 and %d", coins, w.Counters().Bodies, bodies-1)
		}
		check(t, w.Restore(before))
		if status := platformer.Status(w); !strings.HasPrefix(status, "Coins 0 /") || w.Counters().Bodies != bodies {
			t.Errorf("after the restore: %q, with %d bodies", status, w.Counters().Bodies)
		}
	})
}

func TestAFallReturnsToTheLastCheckpoint(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.put(geom.Pos{X: 20, Y: 2})
		p.put(geom.Pos{X: 16.5, Y: -3})
		if at := p.at(); at.Sub(geom.Pos{X: 19, Y: 1.75}).Len() > 0.1 {
			t.Errorf("the player is at %v, want the checkpoint at x 19", at)
		}
	})
}

func TestLevelCanBeFinished(t *testing.T) {
	atBothRates(t, func(t *testing.T, p *player) {
		p.runTo(14.3)
		p.leap(Right)    // the gap
		p.hold(Right, 4) // pushes the crates to the wall
		for i := 0; i < 3 && p.at().X < 29; i++ {
			p.leap(Right)
		}
		p.runTo(32.5)
		lift := p.play.World.Body(p.game().Lifts[0].Body)
		p.until("the lift", 0, func() bool { return lift.Position().X < 35.9 })
		p.runTo(35.3)
		p.until("the far side", 0, func() bool { return lift.Position().X > 42.1 })
		for range 12 {
			p.hold(Right, 0.3)
			p.leap(Right)
		}
		if g := p.game(); !g.Finished || g.Coins < 4 {
			t.Errorf("at %v: %s", p.at(), platformer.Status(p.play.World))
		}
	})
}

func TestBadLevelsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"start 0 0\n\ntree 1 2":           `line 3: there is no object called "tree"`,
		"coin 1":                          "line 1: coin takes 2 numbers, not 1",
		"coin 1 up":                       `"up"`,
		"lift 0 0 1 1 0":                  "there and back in 0 s",
		strings.Repeat("crate 0 0\n", 20): "line 9: a level may have at most 8 crates",
	} {
		scene := platformer
		scene.build = func(b *builder) { buildLevel(b, text) }
		if _, err := scene.New(1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
