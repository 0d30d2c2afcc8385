package inspect

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/retrace/retrace/physics/recording"
	"github.com/retrace/retrace/testbed/session"
	"github.com/retrace/retrace/testbed/timeline"
)

// MostPlayers is how many players' inputs get a lane.
const MostPlayers = 8

// Inputs is what each player of run A does over its steps. The zero value has read none.
type Inputs struct {
	Lanes []InputLane // in the order of the players

	read uint64 // how many of the run's steps the lanes cover
}

// InputLane is the steps that one player's inputs led to.
type InputLane struct {
	Player  int
	Active  timeline.Spans // the input is not all zero
	Changes timeline.Spans // it is not the one before

	last []byte // without its trailing zeros
}

// Reset forgets the steps, but not who plays. Call it when the session's epoch changes.
func (in *Inputs) Reset() {
	in.read = 0
	for i, lane := range in.Lanes {
		in.Lanes[i] = InputLane{Player: lane.Player}
	}
}

// Fill reads the steps that the lanes lack until its time is spent, and reports whether all are done.
func (in *Inputs) Fill(s *session.Session, spent func() bool) (done bool) {
	run := s.Run()
	for last := s.Horizon(); run.First()+in.read <= last; in.read++ {
		if spent() {
			return false
		}
		step := run.First() + in.read
		inputs, _ := run.Inputs(step) // The list of calls reports a step that cannot be read.
		for i, input := range inputs {
			replaced := slices.ContainsFunc(inputs[i+1:], func(later recording.Input) bool { return later.Player == input.Player })
			if !replaced {
				in.add(step, input)
			}
		}
	}
	return true
}

func (in *Inputs) add(step uint64, input recording.Input) {
	i, found := slices.BinarySearchFunc(in.Lanes, input.Player, func(l InputLane, player int) int { return cmp.Compare(l.Player, player) })
	if !found && len(in.Lanes) == MostPlayers {
		return
	}
	if !found {
		in.Lanes = slices.Insert(in.Lanes, i, InputLane{Player: input.Player})
	}
	lane := &in.Lanes[i]
	data := bytes.TrimRight(input.Data, "\x00")
	if len(data) > 0 {
		lane.Active.Add(step)
	}
	if !bytes.Equal(data, lane.last) {
		lane.Changes.Add(step)
	}
	lane.last = data
}
