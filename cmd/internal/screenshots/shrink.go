package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
)

// shrink redraws a PNG in 256 colors, which about halves it.
func shrink(data []byte) ([]byte, error) {
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var shades []shade
	var pixels []int // into shades
	found, box := map[color.Color]int{}, img.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := img.At(x, y)
			if _, ok := found[c]; !ok {
				found[c], shades = len(shades), append(shades, shade{color: c, gap: math.MaxFloat32})
			}
			shades[found[c]].count++
			pixels = append(pixels, found[c])
		}
	}
	small := image.NewPaletted(box, choose(shades))
	for i, s := range pixels {
		small.Pix[i] = shades[s].nearest
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small)
	return out.Bytes(), err
}

// shade is a color of the picture.
type shade struct {
	color   color.Color
	count   float64
	nearest uint8   // in the palette
	gap     float64 // to that, squared
}

// choose adds to a palette, again and again, the color whose lack shows most.
func choose(shades []shade) (palette color.Palette) {
	for next := 0; len(palette) < 256 && shades[next].gap > 0; {
		r, g, b, _ := shades[next].color.RGBA()
		palette = append(palette, shades[next].color)
		worst := 0.0
		for i := range shades {
			s := &shades[i]
			sr, sg, sb, _ := s.color.RGBA()
			dr, dg, db := float64(sr)-float64(r), float64(sg)-float64(g), float64(sb)-float64(b)
			if gap := dr*dr + dg*dg + db*db; gap < s.gap {
				s.gap, s.nearest = gap, uint8(len(palette)-1)
			}
			if lack := s.gap * math.Sqrt(s.count); lack > worst {
				worst, next = lack, i
			}
		}
	}
	return palette
}
