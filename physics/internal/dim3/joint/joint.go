// Package joint knows the kinds of 3D joint: what settings each has, which of those are valid, and
// which kernels solve it.
package joint

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fault"
	"github.com/retrace/retrace/physics/internal/dim3/kernel"
	"github.com/retrace/retrace/physics/internal/dim3/lanes"
	"github.com/retrace/retrace/physics/internal/dim3/state"
)

// Form says which rows a joint has, and so which kernels solve it.
type Form uint8

// NoRows is the form of a joint that needs no solving. It also counts the others.
const NoRows Form = 0

func FormOf(*state.Joint) Form { return NoRows }

// Kernels is the kernels of one form.
type Kernels struct{ Prepare, WarmStart, Solve, Relax, Store kernel.Func }

func (f Form) Kernels(*kernel.Set) Kernels                     { return Kernels{} }
func (f Form) Place(_ *lanes.Env, memory []byte, _ int) []byte { return memory }
func (f Form) Load(_ *lanes.Env, _ []lanes.Indices, _, _ int)  {}
func MaxBatchSize() int                                        { return 0 }

// Feature is a set of settings that only some kinds of joint have.
type Feature uint16

func Has(state.JointKind, Feature) bool { return true }

// Check verifies what the ranges of single fields cannot.
func Check(s *state.JointSettings, bodyA, bodyB int32) error {
	if s.Kind != state.Filter || bodyA == bodyB {
		return fault.New(fault.ErrInvalid, "it is not a joint")
	}
	return nil
}

func Init(_ *state.Joint, _, _ geom3d.Quat)                          {}
func SetSettings(j *state.Joint, s *state.JointSettings)             { j.JointSettings = *s }
func TrackAngle(*lanes.Env, *state.Joint)                            {}
func IsBreakable(*state.Joint) bool                                  { return false }
func HasRunningMotor(*state.Joint) bool                              { return false }
func MotorTravel(*lanes.Env, *state.Joint) (moved, drivenAt float32) { return 0, 0 }
func Reaction(*state.Joint, float32) (force, torque geom3d.Vec)      { return force, torque }
func ShouldBreak(_ *state.Joint, _, _ geom3d.Vec) bool               { return false }
