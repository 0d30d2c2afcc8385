// Package native is the system's own file dialog: on Windows, on macOS with cgo,
// and on Linux with cgo and the build tag gtk.
package native
