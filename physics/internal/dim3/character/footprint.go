package character

import (
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/geom3d"
)

// To each other, solid characters are upright prisms with flat heads. A capsule's footprint is a disc, and a box's
// is a square.

// footprint is a level square with rounded corners. The sum of two is the offsets at which those overlap.
type footprint struct{ halfSide, rounding float32 }

func (p *progress) footprint() footprint {
	if p.Box {
		return footprint{halfSide: p.Radius}
	}
	return footprint{rounding: p.Radius}
}

func (f footprint) plus(g footprint) footprint {
	return footprint{f.halfSide + g.halfSide, f.rounding + g.rounding}
}

// gapAt returns how far an offset from the middle is outside the footprint, and the level unit vector along which
// that grows. The very middle has none.
func (f footprint) gapAt(offset geom3d.Vec) (gap float32, outward geom3d.Vec) {
	beyond := level(offset.Sub(f.nearestInSquare(offset)))
	switch x, z := geom.Abs(offset.X), geom.Abs(offset.Z); {
	case beyond != (geom3d.Vec{}):
		return beyond.Len() - f.rounding, beyond.Unit()
	case x >= z:
		return x - f.halfSide - f.rounding, geom3d.Vec{X: offset.X}.Unit()
	default:
		return z - f.halfSide - f.rounding, geom3d.Vec{Z: offset.Z}.Unit()
	}
}

func (f footprint) nearestInSquare(offset geom3d.Vec) geom3d.Vec {
	return geom3d.Vec{X: geom.Clamp(offset.X, -f.halfSide, f.halfSide), Z: geom.Clamp(offset.Z, -f.halfSide, f.halfSide)}
}

// nearest returns the point of the footprint that is nearest to an offset from its middle.
func (f footprint) nearest(offset geom3d.Vec) geom3d.Vec {
	gap, outward := f.gapAt(offset)
	return level(offset).AddScaled(outward, -max(gap, 0))
}

// isEntered reports whether a point that moves from an offset along a vector comes within the skin of the footprint.
// The gap is a convex function of the way, so Newton's method never overshoots.
func (f footprint) isEntered(offset, by geom3d.Vec) bool {
	const maxAdvances = 12
	for range maxAdvances {
		gap, outward := f.gapAt(offset)
		closing := -by.Dot(outward)
		switch room := gap - skin; {
		case room <= slack:
			return true
		case room >= closing:
			return false
		default:
			offset = offset.AddScaled(by, room/closing)
			by = by.Scale(1 - room/closing)
		}
	}
	return true
}

// gaps is how far apart two characters are in each sense. Below 0, they overlap in it.
type gaps struct {
	level, upright float32
	toward         geom3d.Vec // the level unit vector from the first to the second
}

// gapsAt returns the gaps to another character, given the offset from these feet to the other's.
func (p *progress) gapsAt(other *progress, offset geom3d.Vec) (g gaps) {
	g.level, g.toward = p.footprint().plus(other.footprint()).gapAt(offset)
	g.upright = max(offset.Y-p.Height, -offset.Y-other.Height)
	return g
}

func (p *progress) gapsTo(other *progress) gaps {
	return p.gapsAt(other, other.position.Sub(p.position))
}

func (p *progress) startGapsTo(other *progress) gaps {
	return p.gapsAt(other, other.start.Sub(p.start))
}

// startsAbove reports whether the character began the step higher than another's head. If they overlap, up
// has to be the shorter way out.
func (p *progress) startsAbove(other *progress) bool {
	gap := p.startGapsTo(other)
	return p.start.Sub(other.start).Y > other.Height/2 && gap.upright >= min(gap.level, 0)
}

// heightOver returns how far the character's feet are above another's head.
func (p *progress) heightOver(other *progress) float32 {
	return p.position.Sub(other.position).Y - other.Height
}
