package lang

import "slices"

// Mat3 is a lane's 3×3 matrix, as its columns. In memory it has the vectors X, Y and Z, in that order.
type Mat3 struct{ X, Y, Z Vec3 }

// LoadMat3 reads the nine arrays of a field.
func (p *Program) LoadMat3(path string) Mat3 {
	return Mat3{p.LoadVec3(path + ".X"), p.LoadVec3(path + ".Y"), p.LoadVec3(path + ".Z")}
}

// StoreMat3 writes the nine arrays of a field, and returns the matrix.
func (p *Program) StoreMat3(path string, m Mat3) Mat3 {
	return Mat3{p.StoreVec3(path+".X", m.X), p.StoreVec3(path+".Y", m.Y), p.StoreVec3(path+".Z", m.Z)}
}

// GatherMat3 reads one matrix of a row. No padding may lie between its columns.
func (p *Program) GatherMat3(table string, row *Value, path string) Mat3 {
	entries := p.Gather(table, row, slices.Concat(xyz(path+".X"), xyz(path+".Y"), xyz(path+".Z"))...)
	return Mat3{vec3Of(entries), vec3Of(entries[3:]), vec3Of(entries[6:])}
}

// Plus is m + n.
func (m Mat3) Plus(n Mat3) Mat3 { return Mat3{m.X.Plus(n.X), m.Y.Plus(n.Y), m.Z.Plus(n.Z)} }

// Scale is m with each entry times s.
func (m Mat3) Scale(s *Value) Mat3 { return Mat3{m.X.Times(s), m.Y.Times(s), m.Z.Times(s)} }

// Apply is m·v.
func (m Mat3) Apply(v Vec3) Vec3 { return m.X.Times(v.X).Plus(m.Y.Times(v.Y)).Plus(m.Z.Times(v.Z)) }

// Times is m·n.
func (m Mat3) Times(n Mat3) Mat3 { return Mat3{m.Apply(n.X), m.Apply(n.Y), m.Apply(n.Z)} }

// Transpose exchanges rows and columns, which takes no operation.
func (m Mat3) Transpose() Mat3 {
	return Mat3{Vec3{m.X.X, m.Y.X, m.Z.X}, Vec3{m.X.Y, m.Y.Y, m.Z.Y}, Vec3{m.X.Z, m.Y.Z, m.Z.Z}}
}

// Determinant is the triple product of the columns.
func (m Mat3) Determinant() *Value { return m.X.Dot(m.Y.Cross(m.Z)) }

// Adjugate is the inverse of m times its determinant. It lets a kernel guard the division itself.
func (m Mat3) Adjugate() Mat3 {
	return Mat3{m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)}.Transpose()
}

// Inverse is m⁻¹. The determinant must not be 0.
func (m Mat3) Inverse() Mat3 {
	adjugate := m.Adjugate()
	determinant := m.X.Dot(adjugate.Transpose().X)
	return adjugate.Scale(determinant.constant(1).Over(determinant))
}
