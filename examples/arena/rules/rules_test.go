package rules

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/rollback"
)

const floor = 2.01 // where feet stand at the bottom of the arena

// duel is a fight between two archers, who start where a test puts them.
type duel struct {
	*Game
	t *testing.T
}

func newDuel(t *testing.T, feet ...geom.Pos) duel {
	t.Helper()
	g, err := New(2, 1)
	if err != nil {
		t.Fatal(err)
	}
	d := duel{g, t}
	d.edit(func(t *turn) {
		t.enter(Fight)
		t.Elapsed = 1 // past the first supply
	})
	feet = append(feet, geom.Pos{X: 14, Y: 13.01}) // By default, the second is out of the way.
	for player := range 2 {
		d.character(player).SetPosition(feet[player])
	}
	d.play(2)
	return d
}

func (d duel) edit(change func(*turn)) {
	t := turn{Game: d.Game, State: d.State(), frame: &rollback.Frame[Input]{}}
	change(&t)
	d.state.Set(t.State)
}

// play holds the players' inputs for some frames. A missing input is zero.
func (d duel) play(frames int, inputs ...Input) {
	d.t.Helper()
	f := rollback.Frame[Input]{Inputs: append(inputs, Input{}, Input{})[:2]}
	for range frames {
		if err := errors.Join(d.Step(&f), d.World.LastMisuse()); err != nil {
			d.t.Fatal(err)
		}
	}
}

func (d duel) until(what string, done func() bool, inputs ...Input) {
	d.t.Helper()
	for frames := 0; !done(); frames++ {
		d.expect(frames < 600, what)
		d.play(1, inputs...)
	}
}

func (d duel) expect(holds bool, what string) {
	d.t.Helper()
	if !holds {
		d.t.Fatalf("expected %s; the archers are %+v at %v and %+v at %v, with %+v", what, d.archer(0), d.at(0), d.archer(1), d.at(1), d.Score)
	}
}

func (d duel) expectKill(killer, victim int, cause Cause, inputs ...Input) {
	d.t.Helper()
	d.until("a kill", func() bool { return len(d.Score.Kills) > 0 }, inputs...)
	k := d.Score.Kills[0]
	d.expect(k.Killer == killer && k.Victim == victim && k.Cause == cause && !d.character(victim).Enabled(), "another kill")
}

func (d duel) archer(player int) Archer {
	s := d.State()
	return *s.Archers.At(player)
}

func (d duel) character(player int) physics.Character {
	return d.World.Character(d.archer(player).Character)
}

func (d duel) at(player int) geom.Pos { return d.character(player).Position() }

func (d duel) pickups() []Pickup {
	s := d.State()
	return s.Pickups.Items()
}

// newStandoff puts two archers on one ledge, three meters apart.
func newStandoff(t *testing.T) duel {
	t.Helper()
	return newDuel(t, geom.Pos{X: 4.5, Y: 7.01}, geom.Pos{X: 7.5, Y: 7.01})
}

var shootRight = Input{X: 1, Shoot: true}

func TestTheLevelIsItsOwnMirrorImage(t *testing.T) {
	d := newDuel(t, geom.Pos{Y: 10.01})
	for x := 0.13; x < Columns/2; x += 0.25 {
		for y := 0.11; y < Rows; y += 0.25 {
			solid := func(x float64) bool {
				return len(d.World.OverlapPoint(geom.Pos{X: x, Y: y}, physics.Filter{Mask: Stone | ledgeShape}, nil)) > 0
			}
			if solid(x) != solid(-x) {
				t.Fatalf("the sides differ at ±%v, %v", x, y)
			}
		}
	}
	if inside := d.World.OverlapPoint(d.Level.place(keystonePixel), physics.Filter{}, nil); len(inside) > 0 {
		t.Error("the keystone has no window")
	}
}

func TestOnlyACrouchFitsTheTunnelAndItLastsUntilThereIsRoom(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -10, Y: floor})
	d.play(30, Input{X: 1})
	d.expect(d.at(0).X < -9, "the roof to stop an archer who stands")
	d.play(30, Input{X: 1, Y: -1})
	d.play(10)
	d.expect(d.at(0).X > -8.5 && Crouching(d.character(0)), "a crouch in the tunnel")
	d.until("to stand up", func() bool { return !Crouching(d.character(0)) }, Input{X: 1})
	d.expect(d.at(0).X > -5, "to be out of the tunnel")
}

func TestAnArcherWalksUpTheSlope(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -10, Y: floor})
	for range 60 {
		d.play(1, Input{X: -1})
		d.expect(d.character(0).Grounded(), "to stay on the ground")
	}
	d.expect(d.at(0).X < -14.5 && d.at(0).Y > 3, "to reach the wall")
}

func TestIceIsSlipperyAndABeltCarries(t *testing.T) {
	skid := func(from geom.Pos) float64 {
		d := newDuel(t, from)
		d.character(0).SetVelocity(geom.Vec{X: 6})
		d.play(40)
		return d.at(0).X - from.X
	}
	if ice, stone := skid(geom.Pos{X: -12.5, Y: 10.01}), skid(geom.Pos{X: -1, Y: 10.01}); ice < 1 || stone > 0.3 {
		t.Errorf("an archer skids %v m on ice, and %v m on stone", ice, stone)
	}
	d := newDuel(t, geom.Pos{X: -4.4, Y: floor}, geom.Pos{X: 4.4, Y: floor})
	d.play(30)
	d.expect(d.at(0).X > -3 && d.at(1).X < 3, "the belts to carry inward")
}

func TestALedgeLetsAJumpUpAndADropDown(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -14, Y: 3.01})
	d.play(60, Input{Jump: true})
	d.expect(d.at(0).Y > 6, "to stand on the ledge")
	d.play(1)
	d.play(40, Input{Y: -1, Jump: true})
	d.expect(d.at(0).Y < 3.1, "to have dropped")
}

func TestAWallSlowsAFallAndAWallJumpKicksAway(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -14.5, Y: 10})
	d.play(30, Input{X: -1})
	d.expect(d.character(0).Velocity().Y > -slideSpeed-1, "a slow slide")
	from := d.at(0)
	d.play(12, Input{X: -1, Jump: true})
	d.expect(d.at(0).X > from.X+0.5 && d.at(0).Y > from.Y+1.5, "a jump up and away, though it steers at the wall")
}

func TestArchersBlockEachOther(t *testing.T) {
	d := newStandoff(t)
	d.play(60, Input{X: 1}, Input{X: -1})
	d.expect(math.Abs(d.at(0).X+d.at(1).X-12) < 0.01 && d.at(1).X-d.at(0).X > 2*HalfWidth, "them to meet in the middle")
}

func TestAStompKillsAndBounces(t *testing.T) {
	d := newDuel(t, geom.Pos{X: 6, Y: 10}, geom.Pos{X: 6.3, Y: 7.01})
	d.expectKill(0, 1, ByStomp)
	d.expect(d.character(0).Velocity().Y == bounceSpeed, "a bounce")
}

func TestOneWhoCrouchesCarriesTheOtherInstead(t *testing.T) {
	d := newDuel(t, geom.Pos{X: 5, Y: 10}, geom.Pos{X: 5, Y: 7.01})
	d.play(40, Input{}, Input{Y: -1})
	d.play(30, Input{}, Input{X: 1, Y: -1})
	d.expect(len(d.Score.Kills) == 0 && d.at(0).X > 6.4 && d.at(0).Y > 7+CrouchHeight, "a ride")
}

func TestAnArrowLeavesItsShooterAndKillsAnother(t *testing.T) {
	d := newStandoff(t)
	d.play(1, shootRight)
	d.expectKill(0, 1, ByArrow)
	d.expect(d.archer(0).Arrows == startArrows-1 && d.Score.Wins[0] == 1, "an arrow spent, and a round won")
}

func TestAnArrowKillsAtPointBlank(t *testing.T) {
	d := newStandoff(t)
	d.play(60, Input{X: 1})
	d.expectKill(0, 1, ByArrow, shootRight)
}

func TestAnArrowHarmsItsShooterOnceItHasFlown(t *testing.T) {
	d := newStandoff(t)
	d.edit(func(t *turn) { t.launch(Arrow{}, Middle(d.character(0)), geom.Vec{Y: 8}, d.archer(0).Character) })
	d.expectKill(0, 0, ByArrow)
}

func TestACrouchDucksAnArrowWhichSticksAndCanBeFetched(t *testing.T) {
	d := newStandoff(t)
	d.play(1, shootRight)
	d.until("the arrow to stick", func() bool { return len(d.pickups()) == 1 }, Input{}, Input{Y: -1})
	d.character(1).SetPosition(d.World.Body(d.pickups()[0].Body).Position().Add(geom.Vec{X: -0.6, Y: -0.3}))
	d.play(2)
	d.expect(len(d.Score.Kills) == 0 && len(d.pickups()) == 0 && d.archer(1).Arrows == startArrows+1, "the other to have it")
}

func TestArrowsThatCrossMakeADraw(t *testing.T) {
	d := newStandoff(t)
	d.play(20, shootRight, Input{X: -1, Shoot: true})
	d.expect(len(d.Score.Kills) == 2 && d.Score.Winner == Nobody && d.State().Phase == Decided, "a draw")
}

func TestEachPickupGivesWhatItShould(t *testing.T) {
	for kind, want := range map[PickupKind]Archer{
		Quiver: {Arrows: 6}, Shield: {Arrows: 3, HasShield: true}, Bomb: {Arrows: 4, HasBomb: true}, SpentArrow: {Arrows: 4},
	} {
		d := newStandoff(t)
		d.edit(func(t *turn) { t.addPickup(kind, geom.Pos{X: 6, Y: 7.5}, 0) })
		d.until("the pickup to go", func() bool { return len(d.pickups()) == 0 }, Input{X: 1})
		a := d.archer(0)
		d.expect(Archer{Arrows: a.Arrows, HasShield: a.HasShield, HasBomb: a.HasBomb} == want, "another gift")
	}
}

func TestAShieldTakesOneArrowAndIsKnockedBack(t *testing.T) {
	d := newStandoff(t)
	d.edit(func(t *turn) { t.Archers.At(1).HasShield = true })
	d.play(1, shootRight)
	d.play(30)
	d.expect(len(d.Score.Kills) == 0 && !d.archer(1).HasShield && d.at(1).X > 9, "a broken shield, and a shove")
}

func TestABombKillsTheNearAndThrowsTheFar(t *testing.T) {
	d := newStandoff(t)
	d.edit(func(t *turn) { t.Archers.At(0).HasBomb = true })
	d.play(1, shootRight)
	d.expectKill(0, 1, ByBomb)
	d.expect(d.character(0).Knockback().X < -5, "the shooter to be thrown")
}

func TestThePressCrushesThroughAShield(t *testing.T) {
	d := newDuel(t, geom.Pos{Y: floor})
	d.edit(func(t *turn) { t.Archers.At(0).HasShield = true })
	d.expectKill(Nobody, 0, ByPress)
	d.expect(d.at(0).Y >= 2, "the archer to stay above the floor")
}

func TestThePressLiftsARiderIntoTheKeystone(t *testing.T) {
	d := newStandoff(t)
	d.play(pressLands + 5)
	d.character(0).SetPosition(geom.Pos{Y: 3.3})
	d.expectKill(Nobody, 0, ByPress)
	d.expect(d.at(0).Y > 5.5 && d.at(0).Y+Height <= 7, "the archer to end under the keystone")
}

func TestAnArcherSwingsOnARopeAndJumpsOff(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -2, Y: 10.01})
	d.play(14, Input{X: -1, Jump: true})
	d.until("to hang", func() bool { a := d.archer(0); return a.Hanging() }, Input{X: -1})
	rope := d.Level.Ropes[0]
	var xs []float64
	for range 200 {
		d.play(1)
		hand := d.at(0).Add(geom.Vec{Y: HandHeight})
		xs = append(xs, hand.X)
		d.expect(hand.Sub(d.World.Body(rope.Hook).Position()).Len() < ropeLength+0.05, "the rope to hold")
	}
	ring := d.World.Body(rope.Ring).Position()
	d.expect(ring.Sub(d.at(0)).Sub(geom.Vec{Y: HandHeight}).Len() < 0.15, "the ring to be in the hand")
	d.expect(slices.Min(xs) < -7 && slices.Max(xs[100:]) > -5, "a swing there and back")
	d.play(1, Input{Jump: true})
	a := d.archer(0)
	d.expect(!a.Hanging() && d.character(0).Velocity().Y > 10, "a jump")
}

func TestBombsEndARoundInWhichNobodyMoves(t *testing.T) {
	d := newDuel(t, geom.Pos{X: -7, Y: 4.51}, geom.Pos{X: 14, Y: 3.01})
	d.play(SuddenDeath)
	d.expect(len(d.Score.Kills) == 0, "peace until then")
	d.expectKill(Nobody, 0, ByBomb)
}

func TestRoundsStartAfreshAndFiveWinAMatch(t *testing.T) {
	d := newStandoff(t)
	for round := 1; round <= WinsNeeded; round++ {
		d.until("a fight", func() bool { return d.State().Phase == Fight })
		d.expect(d.Score.Round == round && d.character(1).Enabled() && d.archer(0).Arrows == startArrows, "a fresh round")
		d.play(1, shootRight)
		d.edit(func(t *turn) { t.kill(Kill{Victim: 1}, geom.Vec{}) })
		d.play(1)
		d.expect(d.Score.Wins[0] == round && d.Score.MatchOver() == (round == WinsNeeded), "one more win")
	}
	d.until("a new match", func() bool { return d.State().Phase == Ready })
	d.expect(d.Score.Round == 1 && d.Score.Wins[0] == 0 && len(d.pickups()) == 0, "a clean slate")
}

func TestNoInputIsFasterThanTheKeys(t *testing.T) {
	d := newStandoff(t)
	d.character(0).SetPosition(geom.Pos{X: 7.5, Y: 10})
	d.play(15, Input{X: -128, Y: 127})
	d.expect(d.character(0).Velocity().X == -runSpeed, "the usual speed")
}
