package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"time"

	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/testbed/ui"
)

// clip is a part of a film: pictures of one size and one palette, each under a caption.
type clip struct {
	colors int // the fewer, the smaller the file; at most 255
	frames []image.Image
	delays []int // hundredths of a second
}

// add appends a picture that shows for a time, with a frame drawn round each of some parts.
func (c *clip) add(picture *image.RGBA, lasts time.Duration, caption string, parts ...image.Rectangle) {
	const captionHeight, lineWidth = 52, 3 // pixels
	shift := image.Pt(0, captionHeight)
	frame := image.NewRGBA(image.Rectangle{Max: picture.Rect.Max.Add(shift)})
	draw.Draw(frame, picture.Rect.Add(shift), picture, image.Point{}, draw.Src)

	list := render.List{Clip: frame.Rect}
	list.Rect(image.Rect(0, 0, frame.Rect.Dx(), captionHeight), ui.Chosen)
	list.Text(render.Point{X: 16, Y: 35}, caption, render.Font{Size: 25, Bold: true}, ui.Ink)
	for _, part := range parts {
		part = part.Add(shift)
		for _, cut := range []func(*image.Rectangle, int) image.Rectangle{ui.CutTop, ui.CutBottom, ui.CutLeft, ui.CutRight} {
			list.Rect(cut(&part, lineWidth), ui.Changed)
		}
	}
	render.Rasterize(frame, &list)
	c.frames = append(c.frames, frame)
	c.delays = append(c.delays, int(lasts/(10*time.Millisecond)))
}

// encodeGIF returns some clips as a film that plays in a loop. Within a clip, each frame is transparent where it is like
// the one before.
func encodeGIF(clips ...clip) ([]byte, error) {
	var film gif.GIF
	for _, c := range clips {
		frames := reduce(c.colors, c.frames...)
		palette := append(slices.Clone(frames[0].Palette), color.Transparent)
		transparent := uint8(len(palette) - 1)
		for n, frame := range frames {
			changes := image.NewPaletted(frame.Rect, palette)
			for i, shade := range frame.Pix {
				changes.Pix[i] = shade
				if n > 0 && shade == frames[n-1].Pix[i] {
					changes.Pix[i] = transparent
				}
			}
			film.Image = append(film.Image, changes)
			film.Disposal = append(film.Disposal, gif.DisposalNone)
		}
		film.Delay = append(film.Delay, c.delays...)
	}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &film)
	return out.Bytes(), err
}
