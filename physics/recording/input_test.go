package recording_test

import (
	"encoding/binary"
	"reflect"
	"testing"

	"github.com/retrace/retrace/physics/recording"
)

type keys uint8

func (k keys) String() string { return []string{"none", "Left", "Jump", "Left|Jump"}[k] }

func TestAnInputShowsTheNamesOfItsKeysWithoutTheGame(t *testing.T) {
	type input struct {
		Aim  float32
		Pads [2]struct{ Held keys }
	}
	for name, start := range recorders {
		g := start(newGame(t), recording.Options{})
		check(t, g.rec.NameInputs(reflect.TypeFor[input]()))
		var in input
		in.Pads[0].Held = 9 // String panics at this one
		in.Pads[1].Held = 3
		g.rec.Input(0, must(binary.Append(nil, binary.LittleEndian, in)))
		run := g.play(1, 0).run()
		for _, r := range []*recording.Run{run, must(open(written(run, recording.Recording)))} {
			got := must(r.Inputs(1))[0]
			if got.String() != "player 0 {Pads[0].Held: 9, Pads[1].Held: Left|Jump}" || got.StoredText() != "player 0 {Pads[0].Held: 9, Pads[1].Held: 3}" {
				t.Errorf("%s: got %v, stored as %s", name, got, got.StoredText())
			}
		}
	}
}
