package schema

import (
	"math"
	"strconv"
	"strings"
)

// Vocabulary is what the tags of one engine's records may name.
type Vocabulary struct {
	Ranges map[string]Range
	Enums  map[string]*Enum
}

// Range is the values that a field may hold.
type Range struct {
	Min, Max float64 // beyond these, a value is over the engine's limit
	// Unsigned says that a value below 0 has no meaning, and Closed that one
	// above Max has none. Such a value is invalid, not merely too large.
	Unsigned, Closed bool
}

// Within returns the range from −bound to bound.
func Within(bound float64) Range { return Range{Min: -bound, Max: bound} }

// UpTo returns the range of a quantity that cannot be negative, and is limited to bound.
func UpTo(bound float64) Range { return Range{Max: bound, Unsigned: true} }

// Closed returns the range of a quantity that has no meaning outside 0 to bound.
func Closed(bound float64) Range { return Range{Max: bound, Unsigned: true, Closed: true} }

// rangeNamed looks up a range. Every vocabulary has "finite" and "index".
func (v *Vocabulary) rangeNamed(name string) (Range, bool) {
	switch name {
	case "finite":
		return Within(math.MaxFloat64), true
	case "index":
		return UpTo(math.MaxInt32), true
	}
	r, known := v.Ranges[name]
	return r, known
}

// Enum names the values of a field.
type Enum struct {
	// Names holds each value's name in lower case, or "" for a value that has none.
	Names []string
	// Flags says that a value is a set of bits, each with a name of its own.
	Flags bool
	// Suffix ends the name of each public constant, as "Joint" does in RevoluteJoint.
	Suffix string
	// Internal says that the values have no public constants.
	Internal bool
}

// largest returns the largest valid value.
func (e *Enum) largest() int {
	last := len(e.Names) - 1
	if e.Flags {
		return 2*last - 1
	}
	return last
}

// Text returns a value as "dynamic" or "viscous|tensile". What has no name is a number.
func (e *Enum) Text(value uint64) string {
	return e.join(value, func(name string) string { return name })
}

// Constant returns a value as a game's code writes it, such as "ViscousParticle|TensileParticle".
// It is "" if the enum is internal.
func (e *Enum) Constant(value uint64) string {
	if e.Internal {
		return ""
	}
	return e.join(value, func(name string) string { return strings.ToUpper(name[:1]) + name[1:] + e.Suffix })
}

func (e *Enum) join(value uint64, spell func(name string) string) string {
	text := func(part uint64) string {
		if part < uint64(len(e.Names)) && e.Names[part] != "" {
			return spell(e.Names[part])
		}
		return strconv.FormatUint(part, 10)
	}
	if !e.Flags || value == 0 {
		return text(value)
	}
	var parts []string
	for bit := uint64(1); bit != 0; bit <<= 1 {
		if value&bit != 0 {
			parts = append(parts, text(bit))
		}
	}
	return strings.Join(parts, "|")
}
