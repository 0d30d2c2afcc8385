//go:build amd64 || arm64

package fpflags

// SetFlushing makes this thread flush subnormal numbers to zero, as a C library built with
// -ffast-math does, or makes it stop. The caller must be locked to its thread.
func SetFlushing(on bool)
