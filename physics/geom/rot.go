package geom

// Rot is a rotation, held as its cosine and sine. The zero value is not a
// rotation: use [RotOf] or [NoRot].
type Rot struct{ Cos, Sin float32 }

// NoRot returns the rotation that changes nothing.
func NoRot() Rot { return Rot{Cos: 1} }

// RotOf returns the rotation by an angle in radians.
func RotOf(angle float32) Rot {
	sin, cos := SinCos(angle)
	return Rot{cos, sin}
}

// Angle returns the angle of r in radians, from −π to π.
func (r Rot) Angle() float32 { return Atan2(r.Sin, r.Cos) }

// Apply returns v rotated by r.
func (r Rot) Apply(v Vec) Vec {
	return Vec{float32(r.Cos*v.X) - float32(r.Sin*v.Y), float32(r.Sin*v.X) + float32(r.Cos*v.Y)}
}

// Undo returns v rotated by the inverse of r.
func (r Rot) Undo(v Vec) Vec {
	return Vec{float32(r.Cos*v.X) + float32(r.Sin*v.Y), float32(r.Cos*v.Y) - float32(r.Sin*v.X)}
}

// Add returns the rotation by the angle of r plus that of q.
func (r Rot) Add(q Rot) Rot {
	return Rot{float32(r.Cos*q.Cos) - float32(r.Sin*q.Sin), float32(r.Sin*q.Cos) + float32(r.Cos*q.Sin)}
}

// Sub returns the rotation by the angle of r minus that of q.
func (r Rot) Sub(q Rot) Rot {
	return Rot{float32(r.Cos*q.Cos) + float32(r.Sin*q.Sin), float32(r.Sin*q.Cos) - float32(r.Cos*q.Sin)}
}

// Unit returns r with its rounding drift removed. The zero value becomes
// [NoRot].
func (r Rot) Unit() Rot {
	v := Vec{r.Cos, r.Sin}.Unit()
	if v == (Vec{}) {
		return NoRot()
	}
	return Rot{v.X, v.Y}
}

// Lerp returns a rotation about a fraction t of the short way from r to q.
func (r Rot) Lerp(q Rot, t float32) Rot {
	v := Vec{r.Cos, r.Sin}.Lerp(Vec{q.Cos, q.Sin}, t)
	return Rot{v.X, v.Y}.Unit()
}

// Pose is where a body is and how it is turned.
type Pose struct {
	Position Pos
	Rotation Rot
}

// ToWorld returns the place of a point given relative to the pose.
func (p Pose) ToWorld(local Vec) Pos { return p.Position.Add(p.Rotation.Apply(local)) }

// ToLocal returns a place as a point relative to the pose.
func (p Pose) ToLocal(world Pos) Vec { return p.Rotation.Undo(world.Sub(p.Position)) }
