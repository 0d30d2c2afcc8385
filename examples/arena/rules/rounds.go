package rules

import (
	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// Phase is a part of a round.
type Phase uint8

// The phases, in their order.
const (
	Ready   Phase = iota // nobody may move yet
	Fight                // until at most one archer is left
	Decided              // the last blow sinks in
	Replay               // the rules only wait, while each window shows its kill-cam
	Result               // the winner is named
)

// Times, in frames.
const (
	readyFrames    = 90
	decidedFrames  = 50
	ReplayFrames   = 180
	resultFrames   = 80
	championFrames = 240 // of the result that ends a match

	supplyEvery = 200
	SuddenDeath = 25 * 60 // into a fight, bombs begin to fall
	bombEvery   = 25
)

const startArrows = 3

// runRound moves the round on by a frame.
func (t *turn) runRound() {
	t.Elapsed++
	switch {
	case t.Phase == Ready && t.Elapsed == readyFrames:
		t.enter(Fight)
	case t.Phase == Fight:
		t.runFight()
	case t.Phase == Decided && t.Elapsed == decidedFrames:
		t.enter(Replay)
	case t.Phase == Replay && t.Elapsed == ReplayFrames:
		t.enter(Result)
	case t.Phase == Result && t.Elapsed == resultFrames && !t.Score.MatchOver():
		t.startRound()
	case t.Phase == Result && t.Elapsed == championFrames:
		t.Score.startMatch()
		t.startRound()
	}
}

func (t *turn) enter(phase Phase) {
	t.Phase = phase
	t.Elapsed = 0
}

func (t *turn) runFight() {
	if t.Elapsed%supplyEvery == 1 {
		t.supply()
	}
	if t.Elapsed >= SuddenDeath && t.Elapsed%bombEvery == 0 {
		from := t.Level.Map.Position(t.Dice.Range(2, Columns-2), 2)
		t.launch(Arrow{Shooter: Nobody, Bomb: true, Heading: geom.Vec{Y: -1}}, from, geom.Vec{X: t.Dice.Range(-4, 4), Y: -2}, physics.CharacterID{})
	}

	alive := 0
	survivor := Nobody
	for player, a := range t.Archers.Items() {
		// An archer whose player has left the session forfeits each round.
		if t.frame.Dropped(player) {
			t.kill(Kill{Killer: Nobody, Victim: player, Cause: ByLeaving}, geom.Vec{Y: 1})
		}
		if t.World.Character(a.Character).Enabled() {
			alive++
			survivor = player
		}
	}
	if alive <= 1 {
		t.Score.endRound(survivor)
		t.enter(Decided)
	}
}

// startRound clears the arena, and deals out the places by lot, so that no seat has the best one.
func (t *turn) startRound() {
	t.enter(Ready)
	t.Score.startRound()
	for t.Arrows.Len() > 0 {
		t.removeArrow(0)
	}
	for t.Pickups.Len() > 0 {
		t.removePickup(0)
	}

	spawns := spawnPixels
	for i := range t.Archers.Len() {
		j := t.Dice.IntN(i + 1)
		spawns[i], spawns[j] = spawns[j], spawns[i]
	}
	for player := range t.Archers.Len() {
		t.spawn(t.Archers.At(player), t.Level.place(spawns[player]))
	}
}

func (t *turn) spawn(a *Archer, feet geom.Pos) {
	t.letGo(a)
	*a = Archer{Character: a.Character, Arrows: startArrows, Facing: 1}
	if feet.X > 0 {
		a.Facing = -1
	}
	c := t.World.Character(a.Character)
	c.SetPosition(feet)
	c.SetVelocity(geom.Vec{})
	c.SetEnabled(true)
}
