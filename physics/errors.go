package physics

import (
	"errors"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// The kinds of error, for [errors.Is].
var (
	// ErrInvalid is a NaN, an infinity, a stale id, or a value that has no meaning
	// for its quantity, such as a density below 0.
	ErrInvalid = fault.ErrInvalid
	// ErrLimit is a number outside its range, such as a speed above [MaxSpeed].
	ErrLimit = fault.ErrLimit
	// ErrCapacity is a full table or a buffer that is too small. See [Needed].
	ErrCapacity = fault.ErrCapacity
	// ErrFormat is a snapshot or tape that is damaged, or is not for this world.
	ErrFormat = fault.ErrFormat
	// ErrVersion is a snapshot or tape from another minor version of the engine.
	ErrVersion = fault.ErrVersion
)

// Needed returns the capacity or buffer size that would have avoided an
// [ErrCapacity], or 0 if err names none.
func Needed(err error) int {
	if short, ok := errors.AsType[*fault.Capacity](err); ok {
		return short.Need
	}
	return 0
}

// LastMisuse returns the error of the last call that was refused with [ErrInvalid]
// or [ErrLimit], or nil. [Counters] counts them.
func (w *World) LastMisuse() error {
	_, last := w.sim.Misuses()
	return last
}
