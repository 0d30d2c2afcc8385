package schema

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Range is the values that a field may hold.
type Range struct {
	Min, Max float64 // beyond these, a value is over the engine's limit
	// Unsigned says that a value below 0 has no meaning, and Closed that one
	// above Max has none. Such a value is invalid, not merely too large.
	Unsigned, Closed bool
}

func signed(bound float64) Range   { return Range{Min: -bound, Max: bound} }
func unsigned(bound float64) Range { return Range{Max: bound, Unsigned: true} }

// ranges are the names that a `range` tag may give.
var ranges = map[string]Range{
	"finite":       signed(math.MaxFloat64),
	"speed":        signed(limit.Speed),
	"acceleration": signed(limit.Acceleration),
	"gravityScale": signed(limit.GravityScale),
	"rate":         unsigned(limit.Rate),
	"coefficient":  unsigned(limit.Coefficient),
	"fraction":     {Max: 1, Unsigned: true, Closed: true},
	"density":      unsigned(limit.Density),
	"mass":         unsigned(limit.Mass),
	"inertia":      unsigned(limit.Inertia),
	"force":        signed(limit.Force),
	"budget":       unsigned(limit.Force),
	"impulse":      signed(limit.Impulse),
	"push":         unsigned(limit.Impulse),
	"timeStep":     {Min: limit.MinTimeStep, Max: limit.TimeStep, Unsigned: true},
	"duration":     unsigned(limit.TimeStep),
	"lifetime":     unsigned(limit.Lifetime),
	"substeps":     {Min: 1, Max: limit.Substeps, Unsigned: true},
	"angle":        signed(limit.Angle),
	"offset":       signed(2 * limit.Reach),
	"reach":        signed(limit.Reach),
	"length":       unsigned(limit.Reach),
	"local":        signed(limit.LocalLength),
	"radius":       unsigned(limit.LocalLength),
	"lever":        signed(10 * limit.LocalLength),
	"unit":         signed(1.001),
	"index":        unsigned(math.MaxInt32),
	"ratio":        signed(limit.Ratio),
	"slope":        {Max: math.Pi / 2, Unsigned: true, Closed: true},
	"passing":      unsigned(limit.Colors + 1),
	"color":        unsigned(limit.Colors),
}
