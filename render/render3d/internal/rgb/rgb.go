// Package rgb does arithmetic on all the channels of an opaque color at once, in one integer.
package rgb

import (
	"encoding/binary"
	"image/color"
	"unsafe"
)

// Whole is the share that stands for all of a color.
const Whole = 256

// Share is a part of [Whole].
type Share uint32

// ShareOf converts a fraction, which must be from 0 to 1.
func ShareOf(fraction float64) Share { return Share(int32(fraction * Whole)) }

// Pixel is a color whose bytes lie in memory as those of an [image.RGBA] do.
type Pixel uint32

// Color is a [Pixel] with eight spare bits above each channel, which leaves room to multiply it by a share.
type Color uint64

const (
	channels = 0x00ff_00ff_00ff_00ff
	halves   = 0x0080_0080_0080_0080
)

func pack(r, g, b, a uint8) Pixel { return Pixel(binary.NativeEndian.Uint32([]byte{r, g, b, a})) }

// Of returns a color without its transparency.
func Of(c color.NRGBA) Color { return pack(c.R, c.G, c.B, 255).Color() }

// Light is a factor for each channel, from 0 to 1.
type Light struct{ R, G, B float32 }

// On returns the color of a surface in the light.
func (l Light) On(c color.NRGBA) Color { return l.times(c, 255) }

// Adds returns what the light adds to a surface that is already lit, for [Color.Plus].
func (l Light) Adds(c color.NRGBA) Color { return l.times(c, 0) }

func (l Light) times(c color.NRGBA, alpha uint8) Color {
	return pack(uint8(l.R*float32(c.R)), uint8(l.G*float32(c.G)), uint8(l.B*float32(c.B)), alpha).Color()
}

// Color spreads the channels out.
func (p Pixel) Color() Color { return (Color(p) | Color(p)<<24) & channels }

// Pixel packs the channels together.
func (c Color) Pixel() Pixel { return Pixel(c | c>>24) }

// Mix returns the color that is a share of the way from c to d.
func (c Color) Mix(d Color, share Share) Color {
	// This is c·(Whole − share) + d·share. What the difference borrows between channels, the sum returns.
	return (c<<8 + (d-c)*Color(share) + halves) >> 8 & channels
}

// Plus returns c with a share of some light added. No channel may pass 255.
func (c Color) Plus(light Color, share Share) Color { return c + (light*Color(share))>>8&channels }

// Blend moves the pixel a share of the way to a color.
func (p *Pixel) Blend(c Color, share Share) { *p = p.Color().Mix(c, share).Pixel() }

// Differ reports whether two pixels are far enough apart, in any channel, for a step between them to show.
func Differ(p, q Pixel) bool {
	const (
		offset = 0x0108_0108_0108_0108 // makes the differences from −8 to 7 into 0x100 to 0x10f
		high   = 0x01f0_01f0_01f0_01f0
		alike  = 0x0100_0100_0100_0100
	)
	return (p.Color()+offset-q.Color())&high != alike
}

// Fill sets all of a row to one pixel.
func Fill(row []Pixel, p Pixel) {
	for len(row) >= 4 {
		*(*[4]Pixel)(row) = [4]Pixel{p, p, p, p}
		row = row[4:]
	}
	for i := range row {
		row[i] = p
	}
}

// Bytes returns the memory of some pixels, to be copied into an image.
func Bytes(row []Pixel) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(row))), 4*len(row))
}
