package enginetest

import (
	"runtime"
	"strings"
)

// Allocations counts what f allocates, on any goroutine, but for what the
// runtime needs to park one.
func Allocations(f func()) (count int64) {
	total := func() (sum int64) {
		runtime.GC()
		runtime.GC() // the profile lags by a cycle
		records := make([]runtime.MemProfileRecord, 1<<15)
		n, _ := runtime.MemProfile(records, true)
		for _, r := range records[:n] {
			if isEngine(r.Stack()) {
				sum += r.AllocObjects
			}
		}
		return sum
	}
	defer func(rate int) { runtime.MemProfileRate = rate }(runtime.MemProfileRate)
	runtime.MemProfileRate = 1
	before := total()
	f()
	return total() - before
}

// isEngine reports whether an allocation with this stack is the engine's. What the runtime
// allocates to park a goroutine is not, nor is what the counting itself allocates.
func isEngine(stack []uintptr) bool {
	frames := runtime.CallersFrames(stack)
	for {
		frame, more := frames.Next()
		name := frame.Function
		parking := name == "runtime.acquireSudog" || name == "time.Sleep"
		counting := strings.Contains(name, ".Allocations.") || strings.HasSuffix(name, ".isEngine")
		switch {
		case parking || counting:
			return false
		case strings.Contains(name, "/retrace/physics"):
			return true
		case !more:
			return false
		}
	}
}

// BytesAllocated returns how many bytes the program allocates while f runs.
func BytesAllocated(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}
