//go:build (amd64 || 386.sse2 || arm64) && !purego

package fpmode

// Settable reports whether this build can set the mode.
const Settable = true

// readControl and writeControl reach the register that holds the mode: MXCSR on x86, FPCR on arm64.
func readControl() uint32
func writeControl(control uint32)

// setDefault gives the thread the default mode, and returns the mode that it had.
func setDefault() (found Mode, ok bool) {
	control := readControl()
	if control&modeBits == defaultMode {
		return Mode{}, true
	}
	writeControl(control&^modeBits | defaultMode)
	return Mode{control: control, changed: true}, true
}
