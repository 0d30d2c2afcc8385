//go:build !linux

package system

// The other systems come with all that the window needs.
func loads(string) bool { return true }
