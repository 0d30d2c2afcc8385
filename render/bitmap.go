package render

import "image"

// Bitmap is a picture that something else paints, such as package render3d, to lie under a
// list's triangles. It is stretched over the list's clip.
type Bitmap interface {
	// Pixels returns the picture, which must be opaque, and a number that changes whenever the
	// picture does. A back end calls it only when it draws, so the painting may wait until then.
	Pixels() (img *image.RGBA, version uint64)
}

// stretch fills the part of dst that is in an area with the nearest pixels of a picture of that area.
func stretch(dst *image.RGBA, area image.Rectangle, src *image.RGBA) {
	if src == nil || src.Rect.Empty() {
		return
	}
	part := dst.Rect.Intersect(area)
	for y := part.Min.Y; y < part.Max.Y; y++ {
		row := src.Rect.Min.Y + (y-area.Min.Y)*src.Rect.Dy()/area.Dy()
		for x := part.Min.X; x < part.Max.X; x++ {
			column := src.Rect.Min.X + (x-area.Min.X)*src.Rect.Dx()/area.Dx()
			dst.SetRGBA(x, y, src.RGBAAt(column, row))
		}
	}
}
