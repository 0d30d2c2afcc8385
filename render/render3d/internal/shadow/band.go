package shadow

import (
	"encoding/binary"

	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Four heights lie in the 16-bit lanes of one integer.
const (
	eachLane = 0x0001_0001_0001_0001
	laneTops = 0x8000_8000_8000_8000
)

// ramp returns the lanes 0, 1, 2 and 3 times a slope. Negative lanes borrow from those above, and
// adding a height to each lane pays that back.
func ramp(slope float64) uint64 {
	return uint64(int64(slope))<<16 + uint64(int64(2*slope))<<32 + uint64(int64(3*slope))<<48
}

// Band draws casters into some rows of one map. Different bands may be drawn at the same time, and
// the order of the casters does not matter.
type Band struct {
	level  *level
	window scan.Rect
	spans  scan.Spans
	// ceiling is a height that no earlier caster is above. nextCeiling includes the caster at hand.
	ceiling, nextCeiling uint16
}

// Begin empties one of the [Bands] of the maps, and makes it the one that is drawn in.
func (b *Band) Begin(m *Maps, index int) {
	top := index % bandsPerLevel * bandRows
	b.level = &m.levels[index/bandsPerLevel]
	b.window = scan.Rect{Top: int32(top), Right: side, Bottom: int32(top + bandRows)}
	b.nextCeiling = 0
	clear(b.level.heights[top*rowBytes : (top+bandRows)*rowBytes])
	clear(b.level.blockTops[top>>blockBits : (top+bandRows)>>blockBits])
}

// Frame returns the map from a frame's coordinates to the band's: a column, a height and a row.
func (b *Band) Frame(origin space.Vec, axes *space.Mat) (space.Vec, space.Mat) {
	scale := b.level.texelsPerMeter
	return b.level.locate(flatten(origin)), space.Mat{
		X: flatten(axes.X).Scale(scale),
		Y: flatten(axes.Y).Scale(scale),
		Z: flatten(axes.Z).Scale(scale),
	}
}

// Reserve must precede the polygons of a caster, which lie in a box in the band's coordinates. It
// reports whether that meets the band.
func (b *Band) Reserve(center, extent space.Vec) bool { return !b.reserve(center, extent).Empty() }

func (b *Band) reserve(center, extent space.Vec) scan.Rect {
	low, high := center.Sub(extent), center.Add(extent)
	texels := b.window.Within(scan.Point{X: low.X, Y: low.Z}, scan.Point{X: high.X, Y: high.Z})
	if texels.Empty() || high.Y < lowestHeight {
		return scan.Rect{}
	}
	top := uint16(space.Clamp(high.Y, lowestHeight, highestHeight))
	b.ceiling = b.nextCeiling
	b.nextCeiling = max(b.nextCeiling, top)
	for row := texels.Top >> blockBits; row <= (texels.Bottom-1)>>blockBits; row++ {
		blocks := b.level.blockTops[row][texels.Left>>blockBits : (texels.Right-1)>>blockBits+1]
		for i, old := range blocks {
			blocks[i] = max(old, top)
		}
	}
	return texels
}

// Face draws a convex polygon. Its corners, and a point of its plane, are in the band's coordinates.
// Its normal is in the world's axes, and must not be at right angles to the sun.
func (b *Band) Face(corners []scan.Point, point, normal space.Vec) {
	perColumn, perRow := slopes(normal)
	if height := uint16(space.Clamp(point.Y, 0, highestHeight)); perColumn == 0 && perRow == 0 && height >= b.ceiling {
		b.cover(corners, height)
		return
	}
	b.fill(corners, space.Gradient{PerX: perColumn, PerY: perRow, AtZero: point.Y - perColumn*point.X - perRow*point.Z})
}

// cover draws a level polygon that nothing so far is above, without reading the map. That is the usual
// case of a floor, which may fill all three maps.
func (b *Band) cover(corners []scan.Point, height uint16) {
	top, bottom := b.spans.Scan(corners, b.window)
	for y := top; y < bottom; y++ {
		left, right := b.spans.Row(y)
		if left == right {
			continue
		}
		texels := b.level.heights[y*rowBytes+2*left : y*rowBytes+2*right]
		binary.LittleEndian.PutUint16(texels, height)
		for filled := 2; filled < len(texels); filled *= 2 {
			copy(texels[filled:], texels[:filled])
		}
	}
}

// Triangle draws a triangle whose corners are in the band's coordinates, if it shows the sun one of
// the given sides.
func (b *Band) Triangle(p, q, r space.Vec, front, back bool) {
	normal := q.Sub(p).Cross(r.Sub(p))
	if shown := front && normal.Y > 0 || back && normal.Y < 0; !shown {
		return
	}
	corners := [3]scan.Point{{X: p.X, Y: p.Z}, {X: q.X, Y: q.Z}, {X: r.X, Y: r.Z}}
	scale := -1 / normal.Y
	b.fill(corners[:], space.Gradient{PerX: normal.X * scale, PerY: normal.Z * scale, AtZero: -normal.Dot(p) * scale})
}

func (b *Band) fill(corners []scan.Point, height space.Gradient) {
	top, bottom := b.spans.Scan(corners, b.window)
	if top >= bottom {
		return
	}
	// A span whose two ends are in range cannot be steeper than this, unless it has one texel.
	rise := ramp(space.Clamp(height.PerX, -highestHeight, highestHeight))
	for y := top; y < bottom; y++ {
		left, right := b.spans.Row(y)
		if left == right {
			continue
		}
		first := height.At(float64(left), float64(y))
		last := first + height.PerX*float64(right-left-1)
		texels := b.level.heights[y*rowBytes+2*left:]
		if first > lowestHeight && first < highestHeight && last > lowestHeight && last < highestHeight {
			raiseSpan(texels, right-left, first, height.PerX, rise)
			continue
		}
		for i := range right - left {
			raise(texels[2*i:], first+height.PerX*float64(i))
		}
	}
}

// raiseSpan raises a row of texels to a line, four at a time.
func raiseSpan(texels []byte, count int32, height, slope float64, rise uint64) {
	for ; count > 0; count -= 4 {
		old := binary.LittleEndian.Uint64(texels)
		heights := uint64(int64(height))*eachLane + rise
		higher := ((heights | laneTops) - old) & laneTops
		inSpan := ^uint64(0) >> (uint(4-min(count, 4)) * 16 & 63)
		replaced := (higher - higher>>15) & inSpan
		binary.LittleEndian.PutUint64(texels, old^(old^heights)&replaced)
		texels = texels[8:]
		height += 4 * slope
	}
}

// raise raises one texel to a height, which may be out of range.
func raise(texel []byte, height float64) {
	held := uint16(space.Clamp(height, 0, highestHeight))
	binary.LittleEndian.PutUint16(texel, max(binary.LittleEndian.Uint16(texel), held))
}

// Capsule draws a capsule or a sphere. A texel gets the height at which its ray is nearest to the
// segment. That is inside the capsule, so it shadows just what the surface would, and needs no root.
func (b *Band) Capsule(c *space.Capsule) {
	l := b.level
	start, end := l.locate(flatten(c.Start)), l.locate(flatten(c.End()))
	radius := c.Radius * l.texelsPerMeter
	ball := space.Vec{X: radius / Sun.Y, Y: radius * stepsPerTexel, Z: radius / Sun.Y}
	texels := b.reserve(start.Lerp(end, 0.5), end.Sub(start).Abs().Scale(0.5).Add(ball))

	// These are in texels, along the world's axes. Only what lies across the sun's rays counts for a distance.
	across := func(v space.Vec) space.Vec { return v.AddScaled(Sun, -v.Dot(Sun)) }
	segment := c.Axis.Scale(c.Length * l.texelsPerMeter)
	segmentAcross := across(segment)
	toShare := segmentAcross.Scale(1 / (segmentAcross.Dot(segmentAcross) + 1e-12))
	perColumn := across(space.Vec{X: 1})
	for y := texels.Top; y < texels.Bottom; y++ {
		row := l.heights[y*rowBytes:]
		// This is the way from the segment's start to the ray, at right angles to the ray.
		toRay := across(space.Vec{X: float64(texels.Left) - start.X, Z: float64(y) - start.Z})
		for x := texels.Left; x < texels.Right; x++ {
			share := space.Clamp(toRay.Dot(toShare), 0, 1)
			if offset := toRay.AddScaled(segmentAcross, -share); offset.Dot(offset) <= radius*radius {
				raise(row[2*x:], start.Y+(share*segment.Y+offset.Y)*stepsPerTexel)
			}
			toRay = toRay.Add(perColumn)
		}
	}
}
