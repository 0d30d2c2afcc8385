package physics_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
	"github.com/retrace/retrace/physics/internal/dim2/sim"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// put stores a number in a field of a stored record.
func put(record []byte, f schema.Field, x float64) {
	bits := uint64(int64(x))
	switch f.Kind {
	case reflect.Float32:
		bits = uint64(math.Float32bits(float32(x)))
	case reflect.Float64:
		bits = math.Float64bits(x)
	default:
	}
	copy(record[f.Offset:f.Offset+f.Size], binary.LittleEndian.AppendUint64(nil, bits))
}

func isFloat(f schema.Field) bool { return f.Kind == reflect.Float32 || f.Kind == reflect.Float64 }

// forbidden returns the values next to a field's declared range, and those not finite.
func forbidden(f schema.Field) (values []float64) {
	if isFloat(f) {
		n := number{wide: f.Size == 8}
		return []float64{n.next(f.Range.Min, -1), n.next(f.Range.Max, 1), math.NaN(), math.Inf(1), math.Inf(-1)}
	}
	if f.Kind == reflect.Int32 && f.Range.Min > math.MinInt32 || f.Range.Min > 0 {
		values = append(values, f.Range.Min-1)
	}
	if f.Range.Max < min(float64(uint64(1)<<(8*f.Size)-1), math.MaxInt32) {
		values = append(values, f.Range.Max+1)
	}
	return values
}

// rowsOf returns the stored rows of each table, within a snapshot of the world.
func (l lab) rowsOf(data []byte) [][]byte {
	tables, end := make([][]byte, len(state.Model.Tables)), len(snapshot.Body(data))
	for i := range slices.Backward(tables) {
		size := len(sim.Of(l.World).Stores().At(i).Bytes())
		end -= snapshot.Align(size)
		tables[i] = data[end : end+size]
	}
	return tables
}

// The stage's tables are long enough for the vector screen, which takes eight rows at once.
func TestEveryStoredFieldOutsideItsRangeIsRefusedByName(t *testing.T) {
	s := newStage(t)
	s.pyramid(4)
	s.run(1)
	for _, l := range []lab{sampler(t), s.lab} {
		data := l.snapshot()
		for i, rows := range l.rowsOf(data) {
			table := state.Model.Tables[i]
			for _, f := range table.Layout.Fields {
				for k, x := range forbidden(f) {
					if len(rows) == 0 {
						continue
					}
					row := (k + f.Offset) % (len(rows) / table.Layout.Size)
					record := rows[row*table.Layout.Size:][:table.Layout.Size]
					sound, place := slices.Clone(record), fmt.Sprintf("%s[%d]: %s", table.Name, row, f.Name)
					put(record, f, x)
					mentions(t, l.refuses(place, physics.ErrFormat, 0, func() error { return l.Restore(resealed(data)) }), place)
					copy(record, sound)
				}
			}
		}
	}
}

func TestEveryRecordedFieldOutsideItsRangeIsRefusedByName(t *testing.T) {
	s, tried := newStage(t), map[tape.Op]bool{}
	for _, c := range s.changes() {
		records, _ := s.outcome(c, c.args())
		call := records[len(records)-1]
		if tried[call.Op] {
			continue
		}
		tried[call.Op] = true
		for _, f := range sim.Calls.Numbered(call.Op).Layout.Fields {
			for _, x := range forbidden(f) {
				body := slices.Clone(call.Body)
				put(body, f, x)
				forged := tape.Join(&spec.TapeStamp, []tape.Record{records[0], {Op: call.Op, Body: body}})
				err := s.refuses(fmt.Sprint(c.name, " with ", f.Name, " = ", x), physics.ErrFormat, 0, func() error { return s.ReplayJournal(forged) })
				mentions(t, err, "record 1: "+sim.Calls.Numbered(call.Op).Name)
				if math.IsNaN(x) {
					mentions(t, err, f.Name)
				}
			}
		}
	}
	tried[sim.SetFluid.Op] = true // only NewWorld makes it, before there can be a journal
	for kind := range sim.Calls.All() {
		if !tried[kind.Op] && slices.ContainsFunc(kind.Layout.Fields, isFloat) {
			t.Errorf("no method made the call %s", kind.Name)
		}
	}
}

// partOf is where the hash has each table. A new table has to be placed here too.
var partOf = map[string]string{
	"World":  "world",
	"Bodies": "bodies", "Shapes": "bodies", "Chains": "bodies", "Characters": "bodies",
	"FreeBodies": "bodies", "FreeShapes": "bodies", "FreeChains": "bodies", "FreeCharacters": "bodies",
	"Contacts": "contacts", "Events": "contacts", "Queued": "contacts", "Hits": "contacts",
	"Joints": "joints", "FreeJoints": "joints", "Breaks": "joints",
	"Particles": "particles", "FreeParticles": "particles", "Fluid": "particles",
	"Volumes": "volumes", "FreeVolumes": "volumes",
	"Game": "game", "GameData": "game", "GameNames": "",
}

func TestEveryStoredBitIsInTheHashAndInItsOwnPartAlone(t *testing.T) {
	l := sampler(t)
	data, parts := l.snapshot(), l.HashParts()
	for i, table := range state.Model.Tables {
		want, placed := partOf[table.Name]
		if !placed {
			t.Fatalf("the table %s is not in partOf", table.Name)
		}
		rows := sim.Of(l.World).Stores().At(i).Bytes()
		for bit := range 8 * len(rows) {
			rows[bit/8] ^= 1 << (bit % 8)
			changed := l.HashParts()
			if got := parts.Diff(changed).String(); got != want || (l.Hash() != parts.Sum()) != (want != "") || bytes.Equal(l.snapshot(), data) {
				t.Fatalf("bit %d of %s shows in the parts %q, want %q, and in the hash and the snapshot", bit, table.Name, got, want)
			}
			rows[bit/8] ^= 1 << (bit % 8)
		}
	}
}

func TestEveryStoredValueIsLittleEndianAndAligned(t *testing.T) {
	l := sampler(t)
	data := l.snapshot()
	for i, stored := range l.rowsOf(data) {
		layout, memory := state.Model.Tables[i].Layout, sim.Of(l.World).Stores().At(i).Bytes()
		for row := 0; row < len(stored); row += layout.Size {
			for _, f := range layout.Fields {
				want := binary.LittleEndian.AppendUint64(nil, f.Bits(memory[row:]))[:f.Size]
				if at := cap(data) - cap(stored) + row + f.Offset; at%f.Size != 0 || !bytes.HasPrefix(data[at:], want) {
					t.Fatalf("%s.%s is at byte %d, as %x and not %x", state.Model.Tables[i].Name, f.Name, at, data[at:at+f.Size], want)
				}
			}
		}
	}
}
