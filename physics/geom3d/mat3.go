package geom3d

// Mat3 is a 3×3 matrix, as its rows.
type Mat3 [3][3]float32

// Diagonal returns the matrix that scales each axis by a component of v.
func Diagonal(v Vec) Mat3 { return Mat3{{v.X, 0, 0}, {0, v.Y, 0}, {0, 0, v.Z}} }

func (m *Mat3) row(i int) Vec { return Vec{m[i][0], m[i][1], m[i][2]} }

// Column returns column i, from 0 to 2.
func (m Mat3) Column(i int) Vec { return Vec{m[0][i], m[1][i], m[2][i]} }

// Apply returns m·v.
func (m Mat3) Apply(v Vec) Vec { return Vec{m.row(0).Dot(v), m.row(1).Dot(v), m.row(2).Dot(v)} }

// Transpose returns m with its rows as columns. For a rotation, that is the inverse.
func (m Mat3) Transpose() Mat3 {
	return Mat3{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}
}

// Mul returns m·n.
func (m Mat3) Mul(n Mat3) (product Mat3) {
	for i := range 3 {
		for k := range 3 {
			product[i][k] = m.row(i).Dot(n.Column(k))
		}
	}
	return product
}
