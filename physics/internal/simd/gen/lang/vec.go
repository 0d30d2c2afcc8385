package lang

// Vec is a lane's vector of two dimensions. A rotation is the vector (cos, sin).
type Vec struct{ X, Y *Value }

// LoadVec reads the arrays X and Y of a field.
func (p *Program) LoadVec(path string) Vec { return Vec{p.Load(path + ".X"), p.Load(path + ".Y")} }

// StoreVec writes the arrays X and Y of a field, and returns the vector.
func (p *Program) StoreVec(path string, v Vec) Vec {
	return Vec{p.Store(path+".X", v.X), p.Store(path+".Y", v.Y)}
}

// GatherVec reads one vector of a row.
func (p *Program) GatherVec(table string, row *Value, path string) Vec {
	xy := p.Gather(table, row, path+".X", path+".Y")
	return Vec{xy[0], xy[1]}
}

// Plus is v + u.
func (v Vec) Plus(u Vec) Vec { return Vec{v.X.Plus(u.X), v.Y.Plus(u.Y)} }

// Minus is v − u.
func (v Vec) Minus(u Vec) Vec { return Vec{v.X.Minus(u.X), v.Y.Minus(u.Y)} }

// Times is v scaled by s.
func (v Vec) Times(s *Value) Vec { return Vec{v.X.Times(s), v.Y.Times(s)} }

// Dot is v·u.
func (v Vec) Dot(u Vec) *Value { return v.X.Times(u.X).Plus(v.Y.Times(u.Y)) }

// Cross is v×u.
func (v Vec) Cross(u Vec) *Value { return v.X.Times(u.Y).Minus(v.Y.Times(u.X)) }

// Length is |v|.
func (v Vec) Length() *Value { return v.Dot(v).Sqrt() }

// Clamp holds each component to ±bound.
func (v Vec) Clamp(bound float64) Vec { return Vec{v.X.Clamp(bound), v.Y.Clamp(bound)} }

// Widen converts each component to a float64.
func (v Vec) Widen() Vec { return Vec{v.X.Widen(), v.Y.Widen()} }

// Rotate returns u turned by the rotation v.
func (v Vec) Rotate(u Vec) Vec {
	return Vec{v.X.Times(u.X).Minus(v.Y.Times(u.Y)), v.Y.Times(u.X).Plus(v.X.Times(u.Y))}
}

// Unrotate returns u turned back by the rotation v.
func (v Vec) Unrotate(u Vec) Vec { return Vec{v.Dot(u), v.Cross(u)} }
