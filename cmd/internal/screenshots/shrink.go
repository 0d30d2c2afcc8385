package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"iter"
	"math"
)

// encoder turns a picture into a file's bytes.
type encoder func(image.Image) ([]byte, error)

func encodePNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&out, img)
	return out.Bytes(), err
}

// encodeIn256Colors about halves a PNG.
func encodeIn256Colors(img image.Image) ([]byte, error) { return encodePNG(reduce(256, img)[0]) }

// reduce redraws some pictures in one palette, of at most so many colors.
func reduce(colors int, pictures ...image.Image) (reduced []*image.Paletted) {
	var shades []shade
	found := map[color.RGBA]int{} // into shades
	for _, img := range pictures {
		for _, c := range pixelsOf(img) {
			if _, ok := found[c]; !ok {
				found[c] = len(shades)
				shades = append(shades, shade{color: c, distance: math.MaxFloat32})
			}
			shades[found[c]].count++
		}
	}
	palette := choosePalette(shades, colors)
	for _, img := range pictures {
		small := image.NewPaletted(img.Bounds(), palette)
		for i, c := range pixelsOf(img) {
			small.Pix[i] = shades[found[c]].nearest
		}
		reduced = append(reduced, small)
	}
	return reduced
}

// pixelsOf visits a picture's pixels in reading order, each with its number.
func pixelsOf(img image.Image) iter.Seq2[int, color.RGBA] {
	flat := image.NewRGBA(img.Bounds())
	draw.Draw(flat, flat.Rect, img, flat.Rect.Min, draw.Src)
	return func(yield func(int, color.RGBA) bool) {
		for i := range len(flat.Pix) / 4 {
			p := flat.Pix[4*i:]
			if !yield(i, color.RGBA{p[0], p[1], p[2], p[3]}) {
				return
			}
		}
	}
}

// shade is a color of the picture.
type shade struct {
	color    color.RGBA
	count    float64
	nearest  uint8   // in the palette
	distance float64 // to that, squared
}

// choosePalette adds to a palette, again and again, the color that it has the worst match
// for, weighted by how common that color is.
func choosePalette(shades []shade, colors int) (palette color.Palette) {
	for next := 0; len(palette) < colors && shades[next].distance > 0; {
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
