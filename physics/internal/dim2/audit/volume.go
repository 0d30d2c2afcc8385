package audit

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim2/state"
)

// CheckVolume verifies what the ranges of a volume's fields cannot.
func CheckVolume(v *state.VolumeSettings) error {
	if v.Bounds.Min.X > v.Bounds.Max.X || v.Bounds.Min.Y > v.Bounds.Max.Y {
		return fault.New(fault.ErrInvalid, "bounds.min %v lies past bounds.max %v", v.Bounds.Min, v.Bounds.Max)
	}
	return nil
}
