package render

import "image/color"

// The colors of the world. A shape is outlined in its color, and filled with
// a darker shade of it.
var (
	Background = color.NRGBA{22, 24, 29, 255}
	Static     = color.NRGBA{122, 131, 148, 255}
	Kinematic  = color.NRGBA{176, 148, 246, 255}
	Dynamic    = color.NRGBA{104, 178, 255, 255}
	Sensor     = color.NRGBA{250, 214, 96, 255}
	OneWay     = color.NRGBA{96, 200, 208, 255}
	Conveyor   = color.NRGBA{222, 232, 150, 255} // the arrows on one
	Joint      = color.NRGBA{232, 236, 244, 255}
	Ghost      = color.NRGBA{255, 158, 66, 255} // a second run, drawn over the first
)

// Mix returns the color a fraction t, from 0 to 1, of the way from a to b.
func Mix(a, b color.NRGBA, t float32) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float32(x) + (float32(y)-float32(x))*t + 0.5) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), mix(a.A, b.A)}
}

func withAlpha(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}
