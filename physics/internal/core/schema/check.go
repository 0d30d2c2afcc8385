package schema

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Bits returns the field's raw bits, from a record in memory.
func (f *Field) Bits(record []byte) uint64 {
	switch f.Size {
	case 1:
		return uint64(record[f.Offset])
	case 2:
		return uint64(binary.NativeEndian.Uint16(record[f.Offset:]))
	case 4:
		return uint64(binary.NativeEndian.Uint32(record[f.Offset:]))
	}
	return binary.NativeEndian.Uint64(record[f.Offset:])
}

// SetBits sets the field's raw bits, in a record in memory.
func (f *Field) SetBits(record []byte, bits uint64) {
	at := record[f.Offset:]
	switch f.Size {
	case 1:
		at[0] = byte(bits)
	case 2:
		binary.NativeEndian.PutUint16(at, uint16(bits))
	case 4:
		binary.NativeEndian.PutUint32(at, uint32(bits))
	default:
		binary.NativeEndian.PutUint64(at, bits)
	}
}

// Value returns the field as a number, from a record in memory.
func (f *Field) Value(record []byte) float64 {
	bits := f.Bits(record)
	switch f.Kind {
	case reflect.Float32:
		return float64(math.Float32frombits(uint32(bits)))
	case reflect.Float64:
		return math.Float64frombits(bits)
	case reflect.Int16:
		return float64(int16(bits))
	case reflect.Int32:
		return float64(int32(bits))
	default:
		return float64(bits)
	}
}

// Check reports a field of the record that is outside its range. An invalid
// value is reported in preference to one that is only over a limit.
func (l *Layout) Check(record []byte) error {
	var overLimit error
	for i := range l.Fields {
		f := &l.Fields[i]
		v := f.Value(record)
		r := f.Range
		switch {
		case v >= r.Min && v <= r.Max: // it is in range
		case math.IsNaN(v) || math.IsInf(v, 0):
			return fault.New(fault.ErrInvalid, "%s %v is not a finite number", f.Name, v)
		case v < 0 && r.Unsigned, v > r.Max && r.Closed:
			return fault.New(fault.ErrInvalid, "%s %s is outside %s to %s", f.Name, f.format(v), f.format(r.Min), f.format(r.Max))
		case overLimit != nil: // only the first is reported
		case v > r.Max:
			overLimit = fault.New(fault.ErrLimit, "%s %s is above the limit of %s", f.Name, f.format(v), f.format(r.Max))
		default:
			overLimit = fault.New(fault.ErrLimit, "%s %s is below the limit of %s", f.Name, f.format(v), f.format(r.Min))
		}
	}
	return overLimit
}

// format prints a value in the fewest digits that tell it apart, for the type of the field.
func (f *Field) format(v float64) string {
	if f.Kind == reflect.Float32 {
		return strconv.FormatFloat(v, 'g', -1, 32)
	}
	return strconv.FormatFloat(v, 'g', -1, 64)
}
