package geometry

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// CheckCharacter verifies that a character can have a size whose fields are each in range.
func CheckCharacter(z state.CharacterSize) error {
	switch {
	case !z.Box && z.Height < 2*z.Radius:
		return fault.New(fault.ErrInvalid, "height %v is less than twice the radius, %v", z.Height, z.Radius)
	case z.Radius < limit.MinRadius:
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", z.Radius, limit.MinRadius)
	case z.Height < 2*limit.MinRadius:
		return fault.New(fault.ErrInvalid, "height %v is less than that of the lowest box, %v", z.Height, 2*limit.MinRadius)
	case z.Radius > limit.LocalLength/2:
		return fault.New(fault.ErrLimit, "radius %v is above the limit of %v", z.Radius, limit.LocalLength/2)
	}
	return nil
}
