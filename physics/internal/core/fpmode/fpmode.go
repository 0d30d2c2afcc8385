// Package fpmode keeps a thread's floating-point mode out of the results.
//
// A C library that was built with -ffast-math makes the thread that loads it flush subnormal
// numbers to zero. New threads inherit that, Go never resets it, and ordinary scenes do reach
// subnormal numbers. So the engine computes only between [Enter] and [Mode.Leave].
package fpmode

import (
	"runtime"

	"github.com/retrace/retrace/physics/internal/core/fault"
)

// Mode is a thread's floating-point mode as [Enter] found it.
type Mode struct {
	control uint32 // the control register as it was
	changed bool   // Enter has changed the register, so Leave must put it back
}

// ErrStuck is the error of a thread whose mode is not the default, and cannot be set.
var ErrStuck = fault.New(fault.ErrInvalid, "this thread flushes subnormal numbers to zero or does not round to nearest, "+
	"and this build cannot reset that: look for a C library built with -ffast-math, or build without the tag purego")

// Enter locks the goroutine to its thread, and gives the thread the default mode of IEEE 754.
// Unless it fails with [ErrStuck], the goroutine must call [Mode.Leave]. Such pairs may nest.
func Enter() (Mode, error) {
	runtime.LockOSThread()
	found, ok := setDefault()
	if !ok {
		runtime.UnlockOSThread()
		return Mode{}, ErrStuck
	}
	return found, nil
}

// Leave puts the thread's mode back, and lets the goroutine move again.
func (m Mode) Leave() {
	if m.changed {
		writeControl(m.control)
	}
	runtime.UnlockOSThread()
}
