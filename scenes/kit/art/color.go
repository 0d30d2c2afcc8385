package art

import (
	"image/color"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/render"
)

// The colors of text and of the cards behind it.
var (
	InkBright = color.NRGBA{232, 236, 244, 255}
	InkDim    = color.NRGBA{160, 168, 184, 255}
	InkAccent = color.NRGBA{255, 122, 162, 255}
	cardPaint = render.Paint{Fill: color.NRGBA{18, 20, 26, 225}, Edge: color.NRGBA{62, 68, 82, 255}, Width: 1}
)

// Faded multiplies a color's alpha by a share, which is held between 0 and 1.
func Faded(ink color.NRGBA, share float32) color.NRGBA {
	ink.A = uint8(float32(ink.A) * geom.Clamp(share, 0, 1))
	return ink
}

// This file has the gradients, glows and lit solids that the scenes' art is made of.
// The light comes from above.

// The colors of light and of shadow.
var (
	White = RGB(0xffffff)
	Night = RGB(0x0b0c18) // the color of shadows
)

// RGB returns the opaque color 0xRRGGBB.
func RGB(code uint32) color.NRGBA {
	return color.NRGBA{uint8(code >> 16), uint8(code >> 8), uint8(code), 255}
}

// Lighter mixes a share of white into a color.
func Lighter(ink color.NRGBA, share float32) color.NRGBA { return render.Mix(ink, White, share) }

// Darker mixes a share of [Night] into a color.
func Darker(ink color.NRGBA, share float32) color.NRGBA { return render.Mix(ink, Night, share) }

// Flat returns a paint of one color, with no edge.
func Flat(ink color.NRGBA) render.Paint { return render.Paint{Fill: ink} }

// HideAll is the tint of a scene that paints every shape itself.
func HideAll(uint64) (color.NRGBA, bool) { return color.NRGBA{}, true }

// DimmedAsleep returns the color of a body, which is darker while it sleeps.
func DimmedAsleep(body physics.Body, ink color.NRGBA) color.NRGBA {
	if body.Type() == physics.Dynamic && !body.Awake() {
		return Darker(ink, 0.32)
	}
	return ink
}

// Colors that several scenes use.
var (
	Gold       = RGB(0xffd75e)
	Timber     = RGB(0xc08a55)
	TimberDark = RGB(0x5e3b24)
)
