package recording

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/gameblock"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/internal/record/history"
)

// entryMemory is about what one entry takes once it has been read into a list.
const entryMemory = 1024

// eachEntry visits the entries on the way to a point.
func (r *Run) eachEntry(id history.ID, visit func(history.Entry, *history.Decoder) error) error {
	data, err := r.line.Entries(id)
	var fields history.Decoder
	for entries := (history.Decoder{Rest: data}); err == nil && len(entries.Rest) > 0; {
		var kind uint8
		kind, fields = entries.Item()
		if !entries.Short {
			err = visit(history.Entry(kind), &fields)
		}
		if entries.Short || fields.Short {
			return fault.New(physics.ErrFormat, "an entry is malformed")
		}
	}
	return err
}

// pointsAfter returns the points on the way from a step of the run to the next.
func (r *Run) pointsAfter(step uint64) ([]history.ID, error) {
	r.recorder.endPending()
	if r.forgot(step) {
		return nil, errForgotten
	}
	return r.line.AppendPointsAfter(nil, step), nil
}

// anyPoint is a bound that leaves out no point.
const anyPoint history.ID = math.MaxInt64

// collectEntries lists what read makes of one kind of entry, between a step and the next, up to a point.
func collectEntries[T any](r *Run, after uint64, until history.ID, wanted history.Entry, read func(*history.Decoder) (T, bool)) (list []T, err error) {
	points, err := r.pointsAfter(after)
	if err != nil {
		return nil, err
	}
	for _, id := range points {
		if id > until {
			break
		}
		err := r.eachEntry(id, func(kind history.Entry, w *history.Decoder) error {
			if kind == wanted {
				if item, ok := read(w); ok {
					list = append(list, item)
				}
			}
			return r.checkEntryCount(len(list))
		})
		if err != nil {
			return nil, fmt.Errorf("after step %d: %w", after, err)
		}
	}
	return list, nil
}

// checkEntryCount refuses a file that has more entries in one step than memory may hold.
func (r *Run) checkEntryCount(entries int) error {
	if need, allowed := int64(entries)*entryMemory, r.source.options.MaxMemory/4; r.line.OnFile() && need > allowed {
		return catalog.OverLimit("the list of one step's calls", need, allowed)
	}
	return nil
}

// leadsTo reports whether the run has the way to a step, and fails if the step is far outside it.
func (r *Run) leadsTo(step uint64) (bool, error) {
	if step < r.First() || step > r.Last()+1 {
		return false, r.errOutside(step)
	}
	return step > r.First(), nil
}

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
	return collectEntries(r, step-1, until, history.Input, func(w *history.Decoder) (Input, bool) {
		player := int(int32(w.Number()))
		return Input{Player: player, Data: append([]byte(nil), w.Rest...), names: r.line.InputNames, symbols: r.line.Symbols}, true
	})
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
	places := make(map[string]int, len(fields))
	for i, f := range fields {
		places[f.Name] = i
	}
	for _, symbol := range in.symbols {
		if i, found := places[symbol.Field]; found && fields[i].Bits == symbol.Bits {
			fields[i].Symbol = symbol.Text
		}
	}
	return fields
}

// String gives the player, and the fields that are not zero or else the bytes, such as
// "player 0 {Held: Left|Jump}".
func (in Input) String() string { return in.text(Field.Text) }

// Stored is [Input.String] with numbers in place of the names of values.
func (in Input) Stored() string { return in.text(Field.String) }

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
	const most = 48
	if len(data) > most {
		return fmt.Sprintf("%x… (%d bytes)", data[:most], len(data))
	}
	return hex.EncodeToString(data)
}

// Figures returns what the game drew at a step.
func (r *Run) Figures(step uint64) ([]Figure, error) {
	if !r.has(step) {
		return nil, r.errOutside(step)
	}
	return collectEntries(r, step, anyPoint, history.Figure, readFigure)
}

// Value is a number that the game recorded.
type Value struct {
	Name  string
	Value float64
}

// Values returns the numbers that the game recorded at a step.
func (r *Run) Values(step uint64) ([]Value, error) {
	if !r.has(step) {
		return nil, r.errOutside(step)
	}
	return collectEntries(r, step, anyPoint, history.Value, func(w *history.Decoder) (Value, bool) {
		return Value{Value: math.Float64frombits(w.Fixed(8)), Name: w.Text()}, true
	})
}
