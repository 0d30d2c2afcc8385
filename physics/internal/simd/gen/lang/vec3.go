package lang

// Vec3 is a lane's vector of three dimensions.
type Vec3 struct{ X, Y, Z *Value }

// xyz returns the paths of a vector's components.
func xyz(path string) []string { return []string{path + ".X", path + ".Y", path + ".Z"} }

func vec3Of(components []*Value) Vec3 { return Vec3{components[0], components[1], components[2]} }

// LoadVec3 reads the arrays X, Y and Z of a field.
func (p *Program) LoadVec3(path string) Vec3 {
	return Vec3{p.Load(path + ".X"), p.Load(path + ".Y"), p.Load(path + ".Z")}
}

// StoreVec3 writes the arrays X, Y and Z of a field, and returns the vector.
func (p *Program) StoreVec3(path string, v Vec3) Vec3 {
	return Vec3{p.Store(path+".X", v.X), p.Store(path+".Y", v.Y), p.Store(path+".Z", v.Z)}
}

// GatherVec3 reads one vector of a row.
func (p *Program) GatherVec3(table string, row *Value, path string) Vec3 {
	return vec3Of(p.Gather(table, row, xyz(path)...))
}

// ScatterVec3 writes one vector of a row. A field named _ must follow it.
func (p *Program) ScatterVec3(table string, row *Value, path string, v Vec3) {
	p.Scatter(table, row, xyz(path), v.X, v.Y, v.Z)
}

// Offset3 is [Program.Offset] for a position with the float64 X, Y and Z.
func (p *Program) Offset3(table string, a, b *Value, path string, bound float64) Vec3 {
	x, y := p.offsets(table, a, b, xyz(path)[:2], bound)
	_, z := p.offsets(table, a, b, xyz(path)[1:], bound)
	return Vec3{x, y, z}
}

// Plus is v + u.
func (v Vec3) Plus(u Vec3) Vec3 { return Vec3{v.X.Plus(u.X), v.Y.Plus(u.Y), v.Z.Plus(u.Z)} }

// Minus is v − u.
func (v Vec3) Minus(u Vec3) Vec3 { return Vec3{v.X.Minus(u.X), v.Y.Minus(u.Y), v.Z.Minus(u.Z)} }

// Times is v scaled by s.
func (v Vec3) Times(s *Value) Vec3 { return Vec3{v.X.Times(s), v.Y.Times(s), v.Z.Times(s)} }

// Negate is −v.
func (v Vec3) Negate() Vec3 { return Vec3{v.X.Negate(), v.Y.Negate(), v.Z.Negate()} }

// Clamp holds each component to ±bound.
func (v Vec3) Clamp(bound float64) Vec3 {
	return Vec3{v.X.Clamp(bound), v.Y.Clamp(bound), v.Z.Clamp(bound)}
}

// Dot is v·u.
func (v Vec3) Dot(u Vec3) *Value { return v.X.Times(u.X).Plus(v.Y.Times(u.Y)).Plus(v.Z.Times(u.Z)) }

// Cross is v×u.
func (v Vec3) Cross(u Vec3) Vec3 {
	return Vec3{
		v.Y.Times(u.Z).Minus(v.Z.Times(u.Y)),
		v.Z.Times(u.X).Minus(v.X.Times(u.Z)),
		v.X.Times(u.Y).Minus(v.Y.Times(u.X)),
	}
}

// Length is |v|.
func (v Vec3) Length() *Value { return v.Dot(v).Sqrt() }
