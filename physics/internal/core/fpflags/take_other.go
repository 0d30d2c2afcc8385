//go:build !amd64

package fpflags

func take() uint32 { return 0 }
