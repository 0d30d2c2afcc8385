//go:build !amd64

package fpflags

// takeFlags sees no flags on this target.
func takeFlags() uint32 { return 0 }
