package tile

import (
	"image"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

const (
	// A tile's buffers fit in a core's second-level cache.
	tileWidth  = 128
	tileHeight = 64
	// apron is the pixels around a tile that it also shades, since smoothing reads a pixel's neighbors.
	apron = 1

	stride     = tileWidth + 2*apron
	bufferRows = tileHeight + 2*apron
	bufferSize = stride * bufferRows
)

// Frame is all that the tiles of one picture share. They only read it, but for each one's own entry in tiles.
type Frame struct {
	Lens space.Lens
	// Eye is the eye's place in the world, which the grid is fixed to.
	Eye     space.Vec
	Shadows *shadow.Maps // nil for none
	// HazeDepth is the depth at which things begin to fade into the horizon.
	HazeDepth float64
	// Scale multiplies the width of creases and of the grid's lines.
	Scale float64
	// Batches are drawn in order, the solids of all before the overlays of any.
	Batches []*Batch

	columns, rows int
	tiles         []*visibility
}

// visibility is what each pixel of a tile shows. It is kept until the next frame, for picking.
type visibility struct {
	// shown holds indexes into solids. 0 is the sky.
	shown  [bufferSize]uint32
	solids []solid
}

// solid is a face, a round shape, or with neither, the sky.
type solid struct {
	face  *Face
	round *Round
	// lastRun is the end of a list through the runs that show the solid, or 0 if there are none.
	lastRun int32

	// Shading a face leaves these for smoothing. The color is 0 unless the face has only one.
	color, crease rgb.Pixel
	creaseInk     rgb.Share
}

// Layout cuts the lens's picture into tiles.
func (f *Frame) Layout() {
	f.columns = (f.Lens.Width + tileWidth - 1) / tileWidth
	f.rows = (f.Lens.Height + tileHeight - 1) / tileHeight
	for len(f.tiles) < f.Tiles() {
		f.tiles = append(f.tiles, new(visibility))
	}
}

// Grain returns the pixels across the least detail that is worth drawing: a point, or a pixel if that is larger.
func (f *Frame) Grain() float64 { return max(f.Scale, 1) }

// Tiles returns how many tiles there are.
func (f *Frame) Tiles() int { return f.columns * f.rows }

func (f *Frame) picture() scan.Rect {
	return scan.Rect{Right: int32(f.Lens.Width), Bottom: int32(f.Lens.Height)}
}

// Painter is the scratch space in which one worker paints tiles.
type Painter struct {
	frame *Frame
	*visibility
	inside scan.Rect // the tile's own pixels
	window scan.Rect // those and the apron, as far as it is in the picture

	spans     scan.Spans
	occlusion occlusion
	nearness  [bufferSize]float64
	shaded    [bufferSize]rgb.Pixel
	final     [bufferSize]rgb.Pixel

	runs      [bufferSize + 1]run // in reading order, from index 1
	firstRuns [bufferRows + 1]int32

	brush brush
	light [stride]rgb.Share
}

// Paint draws one tile into dst, in which the picture's top left pixel is at a point.
func (p *Painter) Paint(f *Frame, index int, dst *image.RGBA, at image.Point) {
	left := int32(index % f.columns * tileWidth)
	top := int32(index / f.columns * tileHeight)
	p.frame = f
	p.visibility = f.tiles[index]
	p.inside = scan.Rect{Left: left, Top: top, Right: left + tileWidth, Bottom: top + tileHeight}.Intersect(f.picture())
	p.window = scan.Rect{
		Left: left - apron, Top: top - apron,
		Right: p.inside.Right + apron, Bottom: p.inside.Bottom + apron,
	}.Intersect(f.picture())

	p.findVisible(index)
	p.findRuns()
	p.shade()
	p.smooth()
	p.overlay(index)

	for y := p.inside.Top; y < p.inside.Bottom; y++ {
		row := p.final[p.offset(p.inside.Left, y):p.offset(p.inside.Right, y)]
		copy(dst.Pix[dst.PixOffset(at.X+int(left), at.Y+int(y)):], rgb.Bytes(row))
	}
}

// offset returns where a pixel of the picture is in the tile's buffers.
func (p *Painter) offset(x, y int32) int {
	return int((y-p.inside.Top+apron)*stride + x - p.inside.Left + apron)
}
