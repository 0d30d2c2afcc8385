package enginetest

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/internal/core/engine"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/core/snapshot"
	"github.com/retrace/retrace/physics/internal/core/tape"
)

// A checksum stops accidents only, so the checks behind it must hold by themselves. These
// functions make the bytes that test them. Engines use them in their own tests too.

// Resealed returns a changed snapshot with the checksum that its bytes call for.
func Resealed(changed []byte) []byte {
	if len(changed) < snapshot.ChecksumSize {
		return changed
	}
	return snapshot.Seal(slices.Clone(snapshot.Body(changed)))
}

// tapeSealSize is the size of the length and the checksum that end a tape.
const tapeSealSize = 16

// SealedTape returns a tape with the seal that its other bytes call for.
func SealedTape(unsealed []byte) []byte {
	sealed := binary.LittleEndian.AppendUint64(slices.Clone(unsealed), uint64(len(unsealed)+tapeSealSize))
	return binary.LittleEndian.AppendUint64(sealed, xxh3.Hash(sealed))
}

// RowsIn returns the stored rows of each table, within a snapshot of the world as it is now.
func RowsIn(w physics.AnyWorld, data []byte) [][]byte {
	stores := engine.CoreOf(w).Simulation.Stores()
	tables := make([][]byte, len(stores.Model.Tables))
	end := len(snapshot.Body(data)) - assetsSize(w)
	for i := range slices.Backward(tables) {
		size := len(stores.At(i).Bytes())
		end -= snapshot.Align(size)
		tables[i] = data[end : end+size]
	}
	return tables
}

func isFloat(f *schema.Field) bool { return f.Kind == reflect.Float32 || f.Kind == reflect.Float64 }

// forbidden returns the values next to a field's declared range, and those that are not finite.
func forbidden(f *schema.Field) (values []float64) {
	if isFloat(f) {
		return []float64{nextFloat(f, f.Range.Min, -1), nextFloat(f, f.Range.Max, 1), math.NaN(), math.Inf(1), math.Inf(-1)}
	}
	lowest, highest := 0.0, math.Ldexp(1, 8*f.Size)-1
	if _, signed := schema.Signed(f.Kind, 0); signed {
		highest = math.Ldexp(1, 8*f.Size-1) - 1
		lowest = -highest - 1
	}
	if f.Range.Min > lowest {
		values = append(values, f.Range.Min-1)
	}
	if f.Range.Max < highest {
		values = append(values, f.Range.Max+1)
	}
	return values
}

// nextFloat returns the value of a field's type that is next to x, upward or downward.
func nextFloat(f *schema.Field, x float64, direction int) float64 {
	if f.Kind == reflect.Float64 {
		return math.Nextafter(x, math.Inf(direction))
	}
	return float64(math.Nextafter32(float32(x), float32(math.Inf(direction))))
}

// join returns the sealed tape of some records.
func (w world) join(records ...tape.Record) []byte { return tape.Join(&w.core.Spec.TapeStamp, records) }

// records returns copies of a tape's records.
func (w world) records(data []byte) (records []tape.Record) {
	w.suite.Helper()
	opened, err := tape.Open(&w.core.Spec.TapeStamp, slices.Clone(data))
	w.suite.check(err)
	for _, r := range opened.Records() {
		records = append(records, r)
	}
	return records
}
