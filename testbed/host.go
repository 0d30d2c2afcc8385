//go:build !js

package testbed

import "github.com/retrace/retrace/testbed/app"

// download is nil: files are saved in folders.
var download func(name string, data []byte)

// shown tells a web page what has been drawn. A window has its title for that.
func shown(*app.App) {}
