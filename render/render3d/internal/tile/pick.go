package tile

import (
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Hit is the surface that a pixel shows.
type Hit struct {
	Item          int32
	Place, Normal space.Vec
}

// locate returns the tile that a pixel is in, and its place in the tile's buffers.
func (f *Frame) locate(x, y int) (tile, offset int, ok bool) {
	ok = x >= 0 && y >= 0 && x < f.Lens.Width && y < f.Lens.Height
	return y/tileHeight*f.columns + x/tileWidth, (y%tileHeight+apron)*stride + x%tileWidth + apron, ok
}

// Solid returns the solid that a pixel showed when its tile was last painted.
func (f *Frame) Solid(x, y int) (hit Hit, ok bool) {
	tile, offset, ok := f.locate(x, y)
	if !ok {
		return Hit{}, false
	}
	switch s := f.tiles[tile].solids[f.tiles[tile].shown[offset]]; {
	case s.face != nil:
		return f.hitFace(s.face, x, y), true
	case s.round != nil:
		hit, _ = f.hitRound(s.round, x, y)
		return hit, true
	}
	return Hit{}, false
}

func (f *Frame) hitFace(face *Face, x, y int) Hit {
	nearness := space.Clamp(face.Nearness.At(float64(x), float64(y)), 1/space.Far, space.Far)
	return Hit{face.Item, f.Lens.Ray(float64(x), float64(y)).Scale(1 / nearness), f.Lens.Normal(face.Nearness)}
}

// hitRound returns the ray's nearest approach if it misses.
func (f *Frame) hitRound(r *Round, x, y int) (hit Hit, ok bool) {
	ray := f.Lens.Ray(float64(x), float64(y))
	depth, ok := r.depth(ray)
	place := ray.Scale(depth)
	return Hit{r.Item, place, r.normalAt(place).Unit()}, ok && depth > f.Lens.Near
}

// Translucent calls visit for each translucent surface that shows at a pixel.
func (f *Frame) Translucent(x, y int, visit func(Hit)) {
	tile, _, ok := f.locate(x, y)
	if !ok {
		return
	}
	limit := space.Far
	if solid, ok := f.Solid(x, y); ok {
		limit = f.Lens.Depth(solid.Place) * overlayTie
	}
	offer := func(look *Look, hit Hit) {
		alpha := look.Color.A
		if f.Lens.Depth(hit.Place) > limit {
			alpha = look.HiddenAlpha
		}
		if alpha > 0 {
			visit(hit)
		}
	}
	var spans scan.Spans
	pixel := scan.Rect{Left: int32(x), Top: int32(y), Right: int32(x + 1), Bottom: int32(y + 1)}
	for _, batch := range f.Batches {
		if !batch.overlay {
			continue
		}
		for _, r := range batch.inTile(tile) {
			switch r.kind() {
			case faceRef:
				face := &batch.faces[r.index()]
				top, bottom := spans.Scan(face.Corners, pixel)
				if left, right := spans.Row(pixel.Top); top < bottom && left < right {
					offer(&face.Look, f.hitFace(face, x, y))
				}
			case roundRef:
				round := &batch.rounds[r.index()]
				if hit, ok := f.hitRound(round, x, y); ok && round.RimWidth == 0 {
					offer(&round.Look, hit)
				}
			}
		}
	}
}
