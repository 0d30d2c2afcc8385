package inspect

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

// Editable reports whether the public API has a call that sets a field.
func Editable(o Object, field string) bool { return setters[o.Kind][field] != nil }

// Edit reads what the user typed for an editable field, and returns the call that sets it.
func Edit(o Object, f recording.Field, text string) (func(*physics.World), error) {
	text = strings.TrimSpace(text)
	var err error
	names, want := choices[[2]string{o.Kind, f.Name}], "a number"
	switch {
	case names != nil:
		want = strings.Join(names, ", ")
		f.Bits = uint64(slices.Index(names, strings.ToLower(text)))
		if f.Bits >= uint64(len(names)) {
			err = strconv.ErrSyntax
		}
	case f.Type == reflect.Bool:
		want = "true or false"
		f.Bits = uint64(slices.Index([]string{"false", "true"}, strings.ToLower(text)))
		if f.Bits > 1 {
			err = strconv.ErrSyntax
		}
	case f.Type == reflect.Float32:
		var x float64
		x, err = parseFinite(text, 32)
		f.Bits = uint64(math.Float32bits(float32(x)))
	case f.Type == reflect.Float64:
		var x float64
		x, err = parseFinite(text, 64)
		f.Bits = math.Float64bits(x)
	case f.Type == reflect.Int32:
		var n int64
		n, err = strconv.ParseInt(text, 0, 32)
		f.Bits, want = uint64(uint32(n)), "a whole number of 32 bits"
	case f.Type == reflect.Uint8:
		f.Bits, err = strconv.ParseUint(text, 0, 8)
		want = "a whole number from 0 to 255"
	default:
		f.Bits, err = strconv.ParseUint(text, 0, 64)
		want = "a whole number, 0 or more"
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be %q: give %s", f.Name, text, want)
	}
	return func(w *physics.World) { setters[o.Kind][f.Name](w, o.Index, value(f)) }, nil
}

func parseFinite(text string, bits int) (float64, error) {
	x, err := strconv.ParseFloat(text, bits)
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, strconv.ErrRange
	}
	return x, err
}

// value is a field's new value.
type value recording.Field

func (v value) float() float32 { return float32(recording.Field(v).Float()) }

func (v value) on() bool { return v.Bits != 0 }

// vec returns a vector with the part that the field's name ends in replaced.
func (v value) vec(old geom.Vec) geom.Vec {
	if strings.HasSuffix(v.Name, ".x") {
		return geom.Vec{X: v.float(), Y: old.Y}
	}
	return geom.Vec{X: old.X, Y: v.float()}
}

// pos is like vec.
func (v value) pos(old geom.Pos) geom.Pos {
	if strings.HasSuffix(v.Name, ".x") {
		return geom.Pos{X: recording.Field(v).Float(), Y: old.Y}
	}
	return geom.Pos{X: old.X, Y: recording.Field(v).Float()}
}
