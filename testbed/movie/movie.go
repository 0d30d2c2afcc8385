// Package movie makes animated GIFs: of a run as a viewport shows it, or of any pictures.
// It needs no window.
package movie

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"
)

// Movie is the frames so far. The zero value has none.
type Movie struct {
	gif     gif.GIF
	seconds float64
	written int // hundredths of a second, so that rounding does not add up
}

// Add appends a frame that shows for some seconds. All must be of one size.
func (m *Movie) Add(frame *image.RGBA, seconds float64) {
	m.seconds += seconds
	// Viewers slow anything shorter than 2/100 s down to a tenth of a second.
	delay := max(int(math.Round(m.seconds*100))-m.written, 2)
	m.written += delay
	m.gif.Image = append(m.gif.Image, reduce(frame))
	m.gif.Delay = append(m.gif.Delay, delay)
}

// Write encodes the movie, to play in a loop.
func (m *Movie) Write(w io.Writer) error { return gif.EncodeAll(w, &m.gif) }

// reduce keeps a picture's 256 commonest colors, told apart by six bits a channel.
// Flat drawings with soft edges need no dithering.
func reduce(img *image.RGBA) *image.Paletted {
	type bin struct {
		count int32
		color color.RGBA
		index uint8
	}
	key := func(p []uint8) int { return int(p[0]>>2)<<12 | int(p[1]>>2)<<6 | int(p[2]>>2) }
	bins := make([]bin, 1<<18)
	var used []*bin
	for p := range slices.Chunk(img.Pix, 4) {
		b := &bins[key(p)]
		b.count++
		if b.count == 1 {
			b.color = color.RGBA{p[0], p[1], p[2], 255}
			used = append(used, b)
		}
	}
	slices.SortStableFunc(used, func(a, b *bin) int { return cmp.Compare(b.count, a.count) })
	out := image.NewPaletted(img.Rect, nil)
	for i, b := range used {
		if i < 256 {
			b.index = uint8(i)
			out.Palette = append(out.Palette, b.color)
		} else {
			b.index = uint8(out.Palette.Index(b.color))
		}
	}
	for i := range out.Pix {
		out.Pix[i] = bins[key(img.Pix[4*i:])].index
	}
	return out
}
