package schema

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// kindSizes has the size in bytes of each type that a stored field may have.
var kindSizes = [...]int{
	reflect.Bool: 1, reflect.Int8: 1, reflect.Uint8: 1, reflect.Int16: 2, reflect.Uint16: 2,
	reflect.Int32: 4, reflect.Uint32: 4, reflect.Float32: 4, reflect.Int64: 8, reflect.Uint64: 8, reflect.Float64: 8,
}

// KindNamed returns the fixed-width type with a name such as "float32", and its size.
// The size is 0 if there is none.
func KindNamed(name string) (reflect.Kind, int) {
	for kind, size := range kindSizes {
		if size > 0 && reflect.Kind(kind).String() == name {
			return reflect.Kind(kind), size
		}
	}
	return reflect.Invalid, 0
}

// SizeOf returns the bytes of a fixed-width type, or 0 for another.
func SizeOf(kind reflect.Kind) int {
	if int(kind) >= len(kindSizes) {
		return 0
	}
	return kindSizes[kind]
}

// Stored returns the field's raw bits, from a record in its stored form.
func (f *Field) Stored(record []byte) (bits uint64) {
	for i, b := range record[f.Offset : f.Offset+f.Size] {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

// Store sets the field's raw bits, in a record in its stored form.
func (f *Field) Store(record []byte, bits uint64) {
	for i := range f.Size {
		record[f.Offset+i] = byte(bits >> (8 * i))
	}
}

// Signed returns the value of a signed integer's bits, or false for another type.
func Signed(kind reflect.Kind, bits uint64) (int64, bool) {
	if kind < reflect.Int8 || kind > reflect.Int64 {
		return 0, false
	}
	// Shifting up and back down extends the sign.
	unused := 64 - 8*kindSizes[kind]
	return int64(bits) << unused >> unused, true
}

// Number returns the value of a type's bits.
func Number(kind reflect.Kind, bits uint64) float64 {
	n, signed := Signed(kind, bits)
	switch {
	case signed:
		return float64(n)
	case kind == reflect.Float32:
		return float64(math.Float32frombits(uint32(bits)))
	case kind == reflect.Float64:
		return math.Float64frombits(bits)
	}
	return float64(bits)
}

// BitsOf returns the bits of a value as a type.
func BitsOf(kind reflect.Kind, value float64) uint64 {
	switch kind {
	case reflect.Float32:
		return uint64(math.Float32bits(float32(value)))
	case reflect.Float64:
		return math.Float64bits(value)
	default:
		return uint64(int64(value))
	}
}

// Printable returns text from a file with all that could steer a terminal escaped.
func Printable(text string) string {
	needsEscape := func(r rune) bool { return !unicode.IsGraphic(r) || r == unicode.ReplacementChar }
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if needsEscape(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
