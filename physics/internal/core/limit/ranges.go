package limit

import (
	"math"

	"github.com/retrace/retrace/physics/internal/core/schema"
)

// Ranges returns the ranges that the `range` tags of any engine may name. An engine may add its own.
func Ranges() map[string]schema.Range {
	return map[string]schema.Range{
		"speed":        schema.Within(Speed),
		"acceleration": schema.Within(Acceleration),
		"gravityScale": schema.Within(GravityScale),
		"rate":         schema.UpTo(Rate),
		"coefficient":  schema.UpTo(Coefficient),
		"fraction":     schema.Closed(1),
		"density":      schema.UpTo(Density),
		"mass":         schema.UpTo(Mass),
		"inertia":      schema.UpTo(Inertia),
		"force":        schema.Within(Force),
		"budget":       schema.UpTo(Force),
		"impulse":      schema.Within(Impulse),
		"push":         schema.UpTo(Impulse),
		"timeStep":     {Min: MinTimeStep, Max: TimeStep, Unsigned: true},
		"duration":     schema.UpTo(TimeStep),
		"lifetime":     schema.UpTo(Lifetime),
		"substeps":     {Min: 1, Max: Substeps, Unsigned: true},
		"angle":        schema.Within(Angle),
		"offset":       schema.Within(2 * Reach),
		"reach":        schema.Within(Reach),
		"length":       schema.UpTo(Reach),
		"local":        schema.Within(LocalLength),
		"radius":       schema.UpTo(LocalLength),
		"lever":        schema.Within(10 * LocalLength),
		"unit":         schema.Within(1.001),
		"ratio":        schema.Within(Ratio),
		"slope":        schema.Closed(math.Pi / 2),
		"passing":      schema.UpTo(Colors + 1),
		"color":        schema.UpTo(Colors),
	}
}
