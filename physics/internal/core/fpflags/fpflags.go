// Package fpflags reads the processor's sticky floating-point exception flags,
// which show a bad intermediate even after a clamp has hidden it. It also sets the mode
// that flushes subnormal numbers to zero. Only tests use it.
package fpflags

import (
	"math"
	"runtime"
	"strings"
)

// exceptions is the flags of MXCSR that show a fault. Underflow and inexact results are normal.
var exceptions = []struct {
	flag uint32
	name string
}{
	{1 << 0, "invalid operation"},
	{1 << 2, "division by zero"},
	{1 << 3, "overflow"},
}

// During runs f on this thread, and names the exceptions that it raised. It sees
// none unless [Supported].
func During(f func()) string {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	takeFlags()
	f()
	flags := takeFlags()
	var raised []string
	for _, e := range exceptions {
		if flags&e.flag != 0 {
			raised = append(raised, e.name)
		}
	}
	return strings.Join(raised, ", ")
}

// Supported reports whether this target's flags can be read.
const Supported = runtime.GOARCH == "amd64"

// The operands are variables, so that the compiler leaves their product to the processor.
var subnormal, half = math.Float32frombits(4), float32(0.5)

// IsFlushing reports whether this thread flushes subnormal numbers to zero.
func IsFlushing() bool { return math.Float32bits(subnormal*half) == 0 }

// WhileFlushing runs f on a thread that flushes subnormal numbers to zero.
func WhileFlushing(f func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	SetFlushing(true)
	defer SetFlushing(false)
	f()
}
