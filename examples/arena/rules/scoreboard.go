package rules

import (
	"encoding/json"
	"slices"

	"github.com/retrace/retrace/physics"
)

// WinsNeeded is how many rounds win a match.
const WinsNeeded = 5

// Scoreboard is ordinary Go, kept outside the world as a game's entities might be. The session
// rolls it back through save and load, and checks it with the world's hash.
type Scoreboard struct {
	Round  int    // from 1
	Wins   []int  // by player
	Winner int    // of this round, or Nobody
	Kills  []Kill // of this round, in their order
}

// Kill is one archer's end.
type Kill struct {
	Step   uint64
	Killer int // a player, or Nobody
	Victim int
	Cause  Cause
	Weapon physics.BodyID // the arrow, the stomper or the press, which may be gone by now
}

// Cause is how an archer died.
type Cause uint8

// The causes.
const (
	ByArrow Cause = iota
	ByBomb
	ByStomp
	ByPress
	ByLeaving
)

// MatchOver reports whether a player has won enough rounds.
func (s *Scoreboard) MatchOver() bool { return slices.Contains(s.Wins, WinsNeeded) }

func (s *Scoreboard) startMatch() {
	s.Round = 0
	clear(s.Wins)
}

func (s *Scoreboard) startRound() {
	s.Round++
	s.Winner = Nobody
	s.Kills = nil
}

func (s *Scoreboard) endRound(winner int) {
	s.Winner = winner
	if winner != Nobody {
		s.Wins[winner]++
	}
}

func (s *Scoreboard) save(dst []byte) ([]byte, error) {
	data, err := json.Marshal(s)
	return append(dst, data...), err
}

func (s *Scoreboard) load(saved []byte) error {
	*s = Scoreboard{}
	return json.Unmarshal(saved, s)
}
