package geom

// Bounds is an axis-aligned box in the world.
type Bounds struct{ Min, Max Pos }

// Overlaps reports whether b and c share a point.
func (b Bounds) Overlaps(c Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// Contains reports whether all of c lies in b.
func (b Bounds) Contains(c Bounds) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X && b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y
}

// ContainsPoint reports whether p lies in b, or on its edge.
func (b Bounds) ContainsPoint(p Pos) bool { return b.Contains(Bounds{p, p}) }

// Grow returns b with each side moved out by a margin.
func (b Bounds) Grow(margin float64) Bounds {
	return Bounds{Pos{b.Min.X - margin, b.Min.Y - margin}, Pos{b.Max.X + margin, b.Max.Y + margin}}
}

// Union returns the smallest box that contains b and c.
func (b Bounds) Union(c Bounds) Bounds {
	return Bounds{
		Pos{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)},
		Pos{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)},
	}
}
