package render3d

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// Hit is the place on a shape that the center of a pixel shows.
type Hit struct {
	ID       uint64 // as given to [List.Shape]
	Position geom3d.Pos
	Normal   geom3d.Vec // of unit length, on the side of the eye
}

// Pick returns the solid that the last picture shows at a point. It reports false for the sky, and
// outside the picture. On a distant mesh or height field, the place is on the coarser level that was drawn.
func (r *Renderer) Pick(at render.Point) (hit Hit, ok bool) {
	pixel, ok := r.pixel(at)
	if !ok {
		return Hit{}, false
	}
	solid, ok := r.frame.Solid(pixel.X, pixel.Y)
	if !ok {
		return Hit{}, false
	}
	return r.hit(solid), true
}

// PickNear returns one hit for each id but 0 that the last picture shows within a reach of a point, which
// is at most 64 pixels. Solids come first, by their distance from the point. Then come the translucent
// shapes at the point itself, the nearest first.
func (r *Renderer) PickNear(at render.Point, reach int) []Hit {
	const maxReach = 64
	center, ok := r.pixel(at)
	if !ok {
		return nil
	}
	type candidate struct {
		tile.Hit
		rank float64
	}
	var solids, translucent []candidate
	reach = min(max(reach, 0), maxReach)
	for dy := -reach; dy <= reach; dy++ {
		for dx := -reach; dx <= reach; dx++ {
			solid, ok := r.frame.Solid(center.X+dx, center.Y+dy)
			if distance2 := dx*dx + dy*dy; ok && distance2 <= reach*reach {
				solids = append(solids, candidate{solid, float64(distance2)})
			}
		}
	}
	r.frame.Translucent(center.X, center.Y, func(h tile.Hit) { translucent = append(translucent, candidate{h, h.Place.Len()}) })

	var hits []Hit
	seen := map[uint64]bool{0: true}
	for _, candidates := range [][]candidate{solids, translucent} {
		slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
		for _, c := range candidates {
			if id := r.ids[c.Item]; !seen[id] {
				seen[id] = true
				hits = append(hits, r.hit(c.Hit))
			}
		}
	}
	return hits
}

// pixel returns the pixel of the last picture that holds a point.
func (r *Renderer) pixel(at render.Point) (pixel image.Point, ok bool) {
	x := math.Floor(float64(at.X)) - float64(r.area.Min.X)
	y := math.Floor(float64(at.Y)) - float64(r.area.Min.Y)
	if inside := x >= 0 && y >= 0 && x < float64(r.area.Dx()) && y < float64(r.area.Dy()); !inside {
		return image.Point{}, false
	}
	return image.Pt(int(x), int(y)), true
}

func (r *Renderer) hit(h tile.Hit) Hit {
	return Hit{ID: r.ids[h.Item], Position: geom3d.Pos(r.frame.Eye.Add(h.Place)), Normal: h.Normal.Narrow()}
}
