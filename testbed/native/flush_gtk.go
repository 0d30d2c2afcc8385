//go:build linux && cgo && gtk

package native

// #cgo pkg-config: gtk+-3.0
// #include <gdk/gdk.h>
import "C"

// flush sends what GTK has queued for the display. No loop of GTK's runs once a dialog
// has closed, so the request that removes it could wait, and leave it on the screen.
func flush() {
	if display := C.gdk_display_get_default(); display != nil {
		C.gdk_display_sync(display)
	}
}
