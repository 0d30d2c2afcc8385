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
	found := map[color.Color]int{}
	box := img.Bounds()
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := img.At(x, y)
			if _, ok := found[c]; !ok {
				found[c] = len(shades)
				shades = append(shades, shade{color: c, distance: math.MaxFloat32})
			}
			shades[found[c]].count++
			pixels = append(pixels, found[c])
		}
	}
	small := image.NewPaletted(box, choosePalette(shades))
	for i, s := range pixels {
		small.Pix[i] = shades[s].nearest
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, small)
	return out.Bytes(), err
}

// shade is a color of the picture.
type shade struct {
	color    color.Color
	count    float64
	nearest  uint8   // in the palette
	distance float64 // to that, squared
}

// choosePalette adds to a palette, again and again, the color that it has the worst match
// for, weighted by how common that color is.
func choosePalette(shades []shade) (palette color.Palette) {
	for next := 0; len(palette) < 256 && shades[next].distance > 0; {
		r, g, b, _ := shades[next].color.RGBA()
		palette = append(palette, shades[next].color)
		worst := 0.0
		for i := range shades {
			s := &shades[i]
			sr, sg, sb, _ := s.color.RGBA()
			dr := float64(sr) - float64(r)
			dg := float64(sg) - float64(g)
			db := float64(sb) - float64(b)
			if distance := dr*dr + dg*dg + db*db; distance < s.distance {
				s.distance = distance
				s.nearest = uint8(len(palette) - 1)
			}
			if weightedError := s.distance * math.Sqrt(s.count); weightedError > worst {
				worst = weightedError
				next = i
			}
		}
	}
	return palette
}
