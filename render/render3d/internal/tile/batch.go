// Package tile turns flat primitives into pixels, one tile of the picture at a time.
//
// A tile first finds the solid that each pixel shows, and shades only that one (Burns and Hunt, "The
// Visibility Buffer", 2013). It then smooths the boundaries between solids, and blends the overlays
// on top. Its pixels depend only on the batches and their order, so any worker may paint it.
package tile

import (
	"image/color"
	"slices"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Look is how a primitive is colored.
type Look struct {
	// Color's alpha is how opaque an overlay is where it is in plain view. A solid ignores it.
	Color color.NRGBA
	// HiddenAlpha is how opaque an overlay is where a solid hides it.
	HiddenAlpha uint8
	Grid        bool
	Item        int32 // what the primitive is a part of, for picking
	// Nearest is a nearness that none of a solid exceeds.
	Nearest float32
	// Clarity is 0, or for a face of water, the meters of it that hide about half of what would show.
	Clarity float32
}

// Face is a flat convex polygon.
type Face struct {
	Look
	Corners  []scan.Point // counter-clockwise as they are seen
	Nearness space.Gradient
	bounds   scan.Rect
	// Plain has bit i set if the edge from corner i to the next is not a crease.
	Plain uint64
	// CreaseInk and PlainInk are how strongly each kind of edge is drawn on a solid.
	CreaseInk, PlainInk rgb.Share
	// Curve is nil, unless the face is a part of a smooth surface.
	Curve *Curve
}

// Curve is the light across a face of a smooth surface. Each gradient is multiplied by the nearness,
// which makes it linear.
type Curve struct {
	Sky, Sun space.Gradient
	Normal   space.Vec // the surface's at about the face's middle, of unit length
}

// Round is a sphere or a capsule.
type Round struct {
	Look
	space.Capsule
	Across space.Vec // a unit vector at right angles to the axis, which turns with the shape
	Bounds scan.Rect
	// RimWidth is 0, or for an overlay that is only the shape's outline, its width in pixels.
	RimWidth float64
}

// Line is a segment with round ends. It is always an overlay.
type Line struct {
	Look
	From, To                 scan.Point
	FromNearness, ToNearness float64
	Width                    float64 // pixels
}

// ref names a primitive of a batch: its kind in the low bits, and its index above them.
type ref uint32

const (
	faceRef ref = iota
	roundRef
	lineRef

	kindBits = 2
)

func (r ref) kind() ref  { return r & (1<<kindBits - 1) }
func (r ref) index() int { return int(r >> kindBits) }

// binned says that a primitive may touch a tile.
type binned struct {
	tile int32
	ref  ref
}

// Batch is some primitives, sorted by the tiles that they touch. One worker fills it. Once it has
// grown, refilling it does not allocate.
type Batch struct {
	overlay bool
	picture scan.Rect
	columns int32 // of tiles

	faces  []Face
	rounds []Round
	lines  []Line
	// Faces point into these two. When one grows, earlier faces keep the old array alive.
	corners []scan.Point
	curves  []Curve

	unsorted []binned
	refs     []ref   // by tile, and within a tile in the order that they were added
	starts   []int32 // of each tile's part of refs
}

// Reset empties the batch, for solids or for overlays.
func (b *Batch) Reset(f *Frame, overlay bool) {
	b.overlay = overlay
	b.picture = f.picture()
	b.columns = int32(f.columns)
	b.faces = b.faces[:0]
	b.rounds = b.rounds[:0]
	b.lines = b.lines[:0]
	b.corners = b.corners[:0]
	b.curves = b.curves[:0]
	b.unsorted = b.unsorted[:0]
	b.starts = slices.Grow(b.starts[:0], f.Tiles()+2)[:f.Tiles()+2]
}

// AddFace adds a polygon, and returns the face for the caller to fill in. It returns nil if the
// polygon covers no pixel.
func (b *Batch) AddFace(corners []scan.Point) *Face {
	// The bounds are found among integers, whose comparisons need no branches.
	bounds := scan.Rect{Left: b.picture.Right, Top: b.picture.Bottom}
	for _, corner := range corners {
		x := scan.Ceil(corner.X, 0, b.picture.Right)
		y := scan.Ceil(corner.Y, 0, b.picture.Bottom)
		bounds = scan.Rect{
			Left: min(bounds.Left, x), Top: min(bounds.Top, y),
			Right: max(bounds.Right, x), Bottom: max(bounds.Bottom, y),
		}
	}
	if bounds.Empty() {
		return nil
	}
	b.bin(faceRef, len(b.faces), bounds)
	first := len(b.corners)
	b.corners = append(b.corners, corners...)
	b.faces = append(b.faces, Face{})
	face := &b.faces[len(b.faces)-1]
	face.Corners = b.corners[first:]
	face.bounds = bounds
	return face
}

// KeepCurve returns a copy of a curve that lasts until the batch is reset.
func (b *Batch) KeepCurve(c Curve) *Curve {
	b.curves = append(b.curves, c)
	return &b.curves[len(b.curves)-1]
}

// AddRound adds a sphere or a capsule.
func (b *Batch) AddRound(r *Round) {
	if !r.Bounds.Empty() {
		b.bin(roundRef, len(b.rounds), r.Bounds)
		b.rounds = append(b.rounds, *r)
	}
}

// AddLine adds a line.
func (b *Batch) AddLine(l *Line) {
	if bounds := l.bounds(b.picture); !bounds.Empty() {
		b.bin(lineRef, len(b.lines), bounds)
		b.lines = append(b.lines, *l)
	}
}

func (b *Batch) bin(kind ref, index int, bounds scan.Rect) {
	r := ref(index)<<kindBits | kind
	left := max(bounds.Left-apron, 0) / tileWidth
	right := min(bounds.Right-1+apron, b.picture.Right-1) / tileWidth
	top := max(bounds.Top-apron, 0) / tileHeight
	bottom := min(bounds.Bottom-1+apron, b.picture.Bottom-1) / tileHeight
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			b.unsorted = append(b.unsorted, binned{row*b.columns + column, r})
		}
	}
}

// Finish sorts the primitives by tile, with a counting sort.
func (b *Batch) Finish() {
	// The counts begin two places late. Summing and then filling each move them one place forward.
	clear(b.starts)
	for _, entry := range b.unsorted {
		b.starts[entry.tile+2]++
	}
	for i := 2; i < len(b.starts); i++ {
		b.starts[i] += b.starts[i-1]
	}
	b.refs = slices.Grow(b.refs[:0], len(b.unsorted))[:len(b.unsorted)]
	for _, entry := range b.unsorted {
		b.refs[b.starts[entry.tile+1]] = entry.ref
		b.starts[entry.tile+1]++
	}
}

func (b *Batch) inTile(index int) []ref { return b.refs[b.starts[index]:b.starts[index+1]] }
