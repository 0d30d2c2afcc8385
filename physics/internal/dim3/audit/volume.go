package audit

import (
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// CheckVolume verifies what the ranges of a volume's fields cannot.
func CheckVolume(v *state.VolumeSettings) error {
	if !v.Bounds.ContainsPoint(v.Bounds.Min) {
		return fault.New(fault.ErrInvalid, "bounds.min %v lies past bounds.max %v", v.Bounds.Min, v.Bounds.Max)
	}
	return nil
}
