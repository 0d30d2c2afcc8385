package tile

import (
	"image/color"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// The lights act on sRGB values directly. The sky's and the sun's sum to 1 at most, so a surface is
// never brighter than its color.
var (
	groundLight = rgb.Light{R: 0.36, G: 0.35, B: 0.37}
	skyLight    = rgb.Light{R: 0.58, G: 0.61, B: 0.66}
	sunLight    = rgb.Light{R: 0.42, G: 0.39, B: 0.34}

	// brightestSky is off the vertical, so that the sides of a box differ even in the shade.
	brightestSky = space.Vec{X: 0.1, Y: 0.9, Z: 0.42}.Unit()

	white   = rgb.Of(color.NRGBA{R: 255, G: 255, B: 255})
	horizon = rgb.Of(color.NRGBA{R: 40, G: 45, B: 57})
	zenith  = rgb.Of(render.Background)
	gridInk = rgb.Of(render.Joint)
)

// SkyOn returns how much a unit normal faces the sky and not the ground, from 0 to 1.
func SkyOn(normal space.Vec) float64 { return 0.5 + 0.5*normal.Dot(brightestSky) }

// SunOn returns how much of the sun's light falls on a surface with a unit normal, from 0 to 1.
func SunOn(normal space.Vec) float64 {
	// Below this cosine a surface is too steep for the shadow maps.
	const grazing = 0.05
	cosine := space.Ramp(normal.Dot(shadow.Sun), grazing, 1)
	// The eye sees light on a curve like this one.
	return cosine * (1.3 - 0.3*cosine)
}

// brush is one color in each of the lights.
type brush struct {
	color            color.NRGBA
	ground, sky, sun rgb.Color
	crease           rgb.Color
}

func (b *brush) dip(c color.NRGBA) {
	c.A = 255
	if c == b.color {
		return
	}
	*b = brush{
		color:  c,
		ground: groundLight.On(c),
		sky:    skyLight.On(c),
		sun:    sunLight.Adds(c),
		crease: rgb.Of(c).Mix(white, 90),
	}
}

// inShade returns the color without the sun, given [SkyOn].
func (b *brush) inShade(sky float64) rgb.Color {
	return b.ground.Mix(b.sky, rgb.ShareOf(space.Clamp(sky, 0, 1)))
}

// inSun returns the color of a surface that nothing shadows.
func (b *brush) inSun(normal space.Vec) rgb.Color {
	return b.inShade(SkyOn(normal)).Plus(b.sun, rgb.ShareOf(SunOn(normal)))
}

// haze returns how far something has faded into the horizon.
func (f *Frame) haze(nearness float64) rgb.Share {
	beyond := space.Clamp(1-nearness*f.HazeDepth, 0, 1)
	return rgb.ShareOf(beyond * beyond)
}

// isHazy reports whether something may have begun to fade.
func (f *Frame) isHazy(nearness float64) bool { return nearness*f.HazeDepth < 1 }

// sky returns the color behind a row. It is lightest at the horizon.
func (f *Frame) sky(y int32) rgb.Color {
	elevation := f.Lens.Ray(float64(f.Lens.Width)/2, float64(y)).Unit().Y
	glow := 0.2 // the sine of the elevation at which half of the horizon's glow is left
	if elevation < 0 {
		glow = 0.45
	}
	return horizon.Mix(zenith, rgb.ShareOf(space.Clamp(elevation*elevation/(elevation*elevation+glow*glow), 0, 1)))
}
