package ebitenrender

import (
	"image"
	"image/draw"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/retrace/retrace/render"
)

// keptTextures is how many bitmaps stay on the GPU.
const keptTextures = 4

// texture is the GPU's copy of a bitmap.
type texture struct {
	source  *image.RGBA
	version uint64
	image   *ebiten.Image
}

// textures holds the bitmaps that were drawn last, the oldest first.
type textures []texture

// draw stretches a bitmap over an area.
func (t *textures) draw(dst *ebiten.Image, area image.Rectangle, bitmap render.Bitmap) {
	source, version := bitmap.Pixels()
	if source == nil || source.Rect.Empty() {
		return
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	size := source.Rect.Size()
	if size != area.Size() {
		options.Filter = ebiten.FilterLinear
		options.Blend = ebiten.BlendSourceOver // The filter leaves the outermost pixels translucent.
		options.GeoM.Scale(float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y))
	}
	options.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	dst.DrawImage(t.upload(source, version), &options)
}

// upload returns the copy of a picture, and writes it only if the picture has changed.
func (t *textures) upload(source *image.RGBA, version uint64) *ebiten.Image {
	size := source.Rect.Size()
	var kept texture
	index := slices.IndexFunc(*t, func(old texture) bool { return old.source == source })
	if index < 0 && len(*t) == keptTextures {
		index = 0
	}
	if index >= 0 {
		kept = (*t)[index]
		*t = slices.Delete(*t, index, index+1)
	}
	if kept.image != nil && kept.image.Bounds().Size() != size {
		kept.image.Deallocate()
		kept = texture{}
	}
	if kept.image == nil {
		kept.image = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	if kept.source != source || kept.version != version {
		kept.image.WritePixels(packed(source))
	}
	*t = append(*t, texture{source: source, version: version, image: kept.image})
	return kept.image
}

// packed returns a picture's pixels with no gaps between its rows.
func packed(img *image.RGBA) []byte {
	if img.Stride == 4*img.Rect.Dx() {
		return img.Pix[:img.Stride*img.Rect.Dy()]
	}
	whole := image.NewRGBA(img.Rect)
	draw.Draw(whole, img.Rect, img, img.Rect.Min, draw.Src)
	return whole.Pix
}
