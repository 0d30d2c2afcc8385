package quality

import (
	"math"

	"github.com/retrace/retrace/physics/geom3d"
)

// vec is a place or a direction in float64, since overlaps of micrometers are measured on shapes of 800 m.
type vec geom3d.Pos

func widen(v geom3d.Vec) vec { return vec{float64(v.X), float64(v.Y), float64(v.Z)} }

func (v vec) add(u vec) vec       { return vec{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }
func (v vec) sub(u vec) vec       { return vec{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }
func (v vec) scale(s float64) vec { return vec{v.X * s, v.Y * s, v.Z * s} }
func (v vec) dot(u vec) float64   { return v.X*u.X + v.Y*u.Y + v.Z*u.Z }
func (v vec) length() float64     { return math.Sqrt(v.dot(v)) }
func (v vec) unit() vec           { return v.scale(1 / v.length()) }

func (v vec) cross(u vec) vec {
	return vec{v.Y*u.Z - v.Z*u.Y, v.Z*u.X - v.X*u.Z, v.X*u.Y - v.Y*u.X}
}

// frame is a pose, as its origin and axes.
type frame struct{ origin, x, y, z vec }

func frameOf(pose geom3d.Pose) frame {
	return frame{origin: vec(pose.Position), x: vec{X: 1}, y: vec{Y: 1}, z: vec{Z: 1}}.within(geom3d.Vec{}, pose.Rotation)
}

// within returns the frame that has an offset and a rotation in f.
func (f frame) within(offset geom3d.Vec, rotation geom3d.Quat) frame {
	axis := func(v geom3d.Vec) vec { return f.direction(widen(rotation.Apply(v))) }
	return frame{f.point(widen(offset)), axis(geom3d.Vec{X: 1}), axis(geom3d.Vec{Y: 1}), axis(geom3d.Vec{Z: 1})}
}

func (f frame) direction(v vec) vec { return f.x.scale(v.X).add(f.y.scale(v.Y)).add(f.z.scale(v.Z)) }
func (f frame) point(v vec) vec     { return f.origin.add(f.direction(v)) }
