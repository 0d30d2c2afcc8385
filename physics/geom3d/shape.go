package geom3d

// Shape is a [Sphere], a [Capsule], a [Cuboid], a [Plane], a [Hull], a [Mesh], a [HeightField] or [Voxels], in the
// frame of its body. Pass one by value.
type Shape interface{ isShape() }

// Sphere is a ball.
type Sphere struct {
	Center Vec
	Radius float32
}

// Capsule is all that lies within a radius of the segment from A to B, which is at least geom.MinEdge long.
type Capsule struct {
	A, B   Vec
	Radius float32
}

// Cuboid is a box. [Box] makes one. Each half size is at least [MinHalfSize].
type Cuboid struct {
	HalfSize Vec
	Center   Vec
	Rotation Quat
}

// Box returns a box about the origin that reaches so far along each axis.
func Box(hx, hy, hz float32) Cuboid { return Cuboid{HalfSize: Vec{hx, hy, hz}} }

// At returns the box turned about the origin, and then moved.
func (c Cuboid) At(offset Vec, rotation Quat) Cuboid {
	rotation = rotation.Unit()
	return Cuboid{HalfSize: c.HalfSize, Center: offset.Add(rotation.Apply(c.Center)), Rotation: rotation.Mul(c.Rotation.Unit())}
}

// Plane is level ground, or a wall, that is solid on the side that its normal points away from. It
// reaches 100 km each way from its point, and can be only on a static or a kinematic body.
type Plane struct {
	Normal Vec // of any length; default +y
	Point  Vec
}

func (Sphere) isShape()      {}
func (Capsule) isShape()     {}
func (Cuboid) isShape()      {}
func (Plane) isShape()       {}
func (Hull) isShape()        {}
func (Mesh) isShape()        {}
func (HeightField) isShape() {}
