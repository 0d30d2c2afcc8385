//go:build !amd64 && !arm64

package fpflags

// SetFlushing does nothing on this target.
func SetFlushing(bool) {}
