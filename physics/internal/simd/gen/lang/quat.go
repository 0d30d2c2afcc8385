package lang

// Quat is a lane's quaternion. In memory it has the fields X, Y, Z and W, in that order.
type Quat struct {
	Vector Vec3
	W      *Value
}

// LoadQuat reads the four arrays of a field.
func (p *Program) LoadQuat(path string) Quat { return Quat{p.LoadVec3(path), p.Load(path + ".W")} }

// StoreQuat writes the four arrays of a field, and returns the quaternion.
func (p *Program) StoreQuat(path string, q Quat) Quat {
	return Quat{p.StoreVec3(path, q.Vector), p.Store(path+".W", q.W)}
}

// GatherQuat reads one quaternion of a row.
func (p *Program) GatherQuat(table string, row *Value, path string) Quat {
	components := p.Gather(table, row, append(xyz(path), path+".W")...)
	return Quat{vec3Of(components), components[3]}
}

// ScatterQuat writes one quaternion of a row.
func (p *Program) ScatterQuat(table string, row *Value, path string, q Quat) {
	p.Scatter(table, row, append(xyz(path), path+".W"), q.Vector.X, q.Vector.Y, q.Vector.Z, q.W)
}

// Times is the Hamilton product q·r. As a rotation, it turns by r and then by q.
func (q Quat) Times(r Quat) Quat {
	vector := r.Vector.Times(q.W).Plus(q.Vector.Times(r.W)).Plus(q.Vector.Cross(r.Vector))
	return Quat{vector, q.W.Times(r.W).Minus(q.Vector.Dot(r.Vector))}
}

// Conjugate is q with its vector part negated. For a rotation, that is the inverse.
func (q Quat) Conjugate() Quat { return Quat{q.Vector.Negate(), q.W} }

// Normalize returns q scaled to unit length. Its length must not be 0.
func (q Quat) Normalize() Quat {
	length := q.Vector.Dot(q.Vector).Plus(q.W.Times(q.W)).Sqrt()
	scale := length.constant(1).Over(length)
	return Quat{q.Vector.Times(scale), q.W.Times(scale)}
}

// Rotate returns v turned by the unit quaternion q. With u its vector part:
//
//	v' = v + w·t + u×t,  t = 2·u×v
func (q Quat) Rotate(v Vec3) Vec3 {
	half := q.Vector.Cross(v)
	t := half.Plus(half)
	return v.Plus(t.Times(q.W)).Plus(q.Vector.Cross(t))
}

// Matrix returns the matrix that turns vectors as the unit quaternion q does.
func (q Quat) Matrix() Mat3 {
	u := q.Vector
	twice := u.Plus(u)
	// Each of these is twice the product that it is named for.
	xx, yy, zz := u.X.Times(twice.X), u.Y.Times(twice.Y), u.Z.Times(twice.Z)
	xy, xz, yz := u.X.Times(twice.Y), u.X.Times(twice.Z), u.Y.Times(twice.Z)
	wx, wy, wz := q.W.Times(twice.X), q.W.Times(twice.Y), q.W.Times(twice.Z)
	one := q.W.constant(1)
	return Mat3{
		Vec3{one.Minus(yy.Plus(zz)), xy.Plus(wz), xz.Minus(wy)},
		Vec3{xy.Minus(wz), one.Minus(xx.Plus(zz)), yz.Plus(wx)},
		Vec3{xz.Plus(wy), yz.Minus(wx), one.Minus(xx.Plus(yy))},
	}
}
