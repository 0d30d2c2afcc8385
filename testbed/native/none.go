//go:build !(windows || (darwin && cgo) || (linux && cgo && gtk))

package native

import "github.com/retrace/retrace/testbed/browser"

// Picker returns nil: this build has no dialog of the system's.
func Picker() browser.Picker { return nil }
