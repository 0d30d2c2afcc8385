package inspect

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/retrace/retrace/physics/recording"
)

// Parse reads what the user typed for a field of a kind of object, and returns the field with
// that value. Its error says what to type instead.
func Parse(view recording.View, kind string, f recording.Field, text string) (recording.Field, error) {
	text = strings.TrimSpace(text)
	bits, err := parseBits(f.Type, view.ValueNames(kind, f.Name), text)
	if err != nil {
		return f, fmt.Errorf("%s cannot be %q: %w", f.Name, text, err)
	}
	return recording.Field{Name: f.Name, Unit: f.Unit, Type: f.Type, Bits: bits}, nil
}

// parseBits reads one of the names of a field's values, or if it has none a value of its type.
func parseBits(t reflect.Kind, names []string, text string) (uint64, error) {
	if names != nil {
		return parseName(names, text)
	}
	switch t {
	case reflect.Bool:
		return parseName([]string{"false", "true"}, text)
	case reflect.Float32:
		x, err := parseFinite(text, 32)
		return uint64(math.Float32bits(float32(x))), err
	case reflect.Float64:
		x, err := parseFinite(text, 64)
		return math.Float64bits(x), err
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return parseSigned(text, widths[t])
	}
	return parseUnsigned(text, widths[t])
}

// widths is the number of bits in each type of integer.
var widths = map[reflect.Kind]int{
	reflect.Int8: 8, reflect.Int16: 16, reflect.Int32: 32, reflect.Int64: 64,
	reflect.Uint8: 8, reflect.Uint16: 16, reflect.Uint32: 32, reflect.Uint64: 64,
}

func parseName(names []string, text string) (uint64, error) {
	value := slices.Index(names, strings.ToLower(text))
	if value < 0 || text == "" {
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
		last := len(named) - 1
		return 0, fmt.Errorf("give %s or %s", strings.Join(named[:last], ", "), named[last])
	}
	return uint64(value), nil
}

func parseFinite(text string, width int) (float64, error) {
	x, err := strconv.ParseFloat(text, width)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("give a number")
	}
	return x, nil
}

func parseSigned(text string, width int) (uint64, error) {
	n, err := strconv.ParseInt(text, baseOf(text), width)
	if err != nil {
		return 0, fmt.Errorf("give a whole number of %d bits", width)
	}
	return uint64(n) & largest(width), nil
}

func parseUnsigned(text string, width int) (uint64, error) {
	n, err := strconv.ParseUint(text, baseOf(text), width)
	switch {
	case err == nil:
		return n, nil
	case width > 16:
		return 0, errors.New("give a whole number, 0 or more")
	}
	return 0, fmt.Errorf("give a whole number from 0 to %d", largest(width))
}

// baseOf returns 10, so that 010 is ten. For a prefix such as 0x it returns 0, which leaves the base to strconv.
func baseOf(text string) int {
	if strings.ContainsAny(text, "xXbB") {
		return 0
	}
	return 10
}

// largest returns the largest unsigned number of some bits.
func largest(width int) uint64 { return math.MaxUint64 >> (64 - width) }
