package geom3d

// Bounds is a box in the world whose sides are along the axes.
type Bounds struct{ Min, Max Pos }

// Overlaps reports whether two boxes share a point.
func (b Bounds) Overlaps(c Bounds) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// Contains reports whether c lies wholly in b.
func (b Bounds) Contains(c Bounds) bool {
	return b.Min.X <= c.Min.X && c.Max.X <= b.Max.X &&
		b.Min.Y <= c.Min.Y && c.Max.Y <= b.Max.Y &&
		b.Min.Z <= c.Min.Z && c.Max.Z <= b.Max.Z
}

// ContainsPoint reports whether a place lies in b, or on its side.
func (b Bounds) ContainsPoint(p Pos) bool { return b.Contains(Bounds{p, p}) }

// Grow returns b with each side moved out by a margin.
func (b Bounds) Grow(margin float64) Bounds {
	return Bounds{
		Pos{b.Min.X - margin, b.Min.Y - margin, b.Min.Z - margin},
		Pos{b.Max.X + margin, b.Max.Y + margin, b.Max.Z + margin},
	}
}

// Union returns the smallest box around both.
func (b Bounds) Union(c Bounds) Bounds {
	return Bounds{
		Pos{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Pos{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}
