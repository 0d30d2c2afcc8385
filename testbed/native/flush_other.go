//go:build windows || (darwin && cgo)

package native

// flush has nothing to do where the system removes a dialog itself.
func flush() {}
