// Package fpflags reads the processor's sticky floating-point exception flags,
// which show a bad intermediate even after a clamp has hidden it. Only tests use it.
package fpflags

import (
	"runtime"
	"strings"
)

// During runs f on this thread, and names the exceptions that it raised. It sees
// none unless [Supported].
func During(f func()) string {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	take()
	f()
	var raised []string
	flags := take()
	for bit, name := range []string{0: "invalid operation", 2: "division by zero", 3: "overflow"} {
		if name != "" && flags>>bit&1 != 0 {
			raised = append(raised, name)
		}
	}
	return strings.Join(raised, ", ")
}

// Supported reports whether this target's flags can be read.
const Supported = runtime.GOARCH == "amd64"
