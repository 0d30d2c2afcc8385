package vehicle

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Check verifies what the ranges of a vehicle's settings cannot.
func Check(s *state.VehicleSettings) error {
	count := s.GearCount()
	for gear := count; gear < state.MaxGears; gear++ {
		if s.Gears[gear] != 0 {
			return fault.New(fault.ErrInvalid, "gear %d has a ratio, and gear %d has none", gear+1, count+1)
		}
	}
	if count == 0 {
		return fault.New(fault.ErrInvalid, "there is no forward gear")
	}
	if s.MaxRPM < 1 {
		return fault.New(fault.ErrLimit, "maxRPM %v is below the limit of 1", s.MaxRPM)
	}
	return nil
}

// CheckWheel verifies what the ranges of a wheel's settings cannot.
func CheckWheel(s *state.WheelSettings) error {
	if s.Radius < limit.MinRadius {
		return fault.New(fault.ErrLimit, "radius %v is below the limit of %v", s.Radius, limit.MinRadius)
	}
	return nil
}

// CheckGear verifies that a vehicle has a gear.
func CheckGear(s *state.VehicleSettings, gear int32) error {
	if gear < -1 || gear > s.GearCount() {
		return fault.New(fault.ErrInvalid, "there is no gear %d: they run from -1 to %d", gear, s.GearCount())
	}
	return nil
}
