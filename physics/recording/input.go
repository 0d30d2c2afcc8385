package recording

import (
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// Input is what a player did.
type Input struct {
	Player  int
	Data    []byte
	names   string
	symbols []history.Symbol
}

// Inputs returns the inputs that came before a step. The step after the run's last has
// those that no Step followed.
func (r *Run) Inputs(step uint64) ([]Input, error) { return r.inputsUntil(step, anyPoint) }

func (r *Run) inputsUntil(step uint64, until history.ID) ([]Input, error) {
	if ok, err := r.leadsTo(step); !ok {
		return nil, err
	}
	return collectEntries(r, step-1, until, history.Input, func(d *history.Decoder) (Input, bool) {
		return r.readInput(d), true
	})
}

func (r *Run) readInput(d *history.Decoder) Input {
	player := int(int32(d.Number()))
	return Input{Player: player, Data: append([]byte(nil), d.Rest...), names: r.line.InputNames, symbols: r.line.Symbols}
}

// callsBeforeInputs counts the calls of a step, without refused ones, that came before its
// first input.
func (r *Run) callsBeforeInputs(step uint64) (count int, err error) {
	points, err := r.pointsAfter(step - 1)
	if err != nil {
		return 0, err
	}
	hadInput := false
	for _, id := range points {
		err := r.eachEntry(id, func(kind history.Entry, _ *history.Decoder) error {
			hadInput = hadInput || kind == history.Input
			if kind == history.Call && !hadInput {
				count++
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return count, nil
}

// Fields returns the input's numbers, or nil if the game did not use [Recorder.NameInputs].
func (in Input) Fields() []Field {
	t := gameblock.Parse(in.names)
	if t == nil || t.Size > len(in.Data) {
		return nil
	}
	fields := blockFields(t, in.Data, 0, t.Size)
	indexOf := make(map[string]int, len(fields))
	for i, f := range fields {
		indexOf[f.Name] = i
	}
	for _, symbol := range in.symbols {
		if i, found := indexOf[symbol.Field]; found && fields[i].Bits == symbol.Bits {
			fields[i].Symbol = symbol.Text
		}
	}
	return fields
}

// String gives the player, and the fields that are not zero or else the bytes, such as
// "player 0 {Held: Left|Jump}".
func (in Input) String() string { return in.text(Field.Text) }

// StoredText is [Input.String] with numbers in place of the names of values.
func (in Input) StoredText() string { return in.text(Field.String) }

func (in Input) text(valueText func(Field) string) string {
	var set []string
	fields := in.Fields()
	for _, f := range fields {
		if f.Bits != 0 {
			set = append(set, f.Name+": "+valueText(f))
		}
	}
	if fields == nil {
		set = []string{shortHex(in.Data)}
	}
	return fmt.Sprintf("player %d {%s}", in.Player, strings.Join(set, ", "))
}

func shortHex(data []byte) string {
	const maxBytes = 48
	if len(data) > maxBytes {
		return fmt.Sprintf("%x… (%d bytes)", data[:maxBytes], len(data))
	}
	return hex.EncodeToString(data)
}
