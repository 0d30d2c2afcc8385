// Package posed is what a geom3d.Hull, Mesh or HeightField is made of. Those types are declared as [Shape], so
// the engine can convert them and reach their data, while games see only their methods.
package posed

import "github.com/retrace/retrace/physics/internal/dim3/point"

// Quat converts to a geom3d.Quat at no cost.
type Quat struct{ X, Y, Z, W float32 }

// Shape is some shared data that is turned about its origin, and then moved.
type Shape[Data any] struct {
	data     *Data
	offset   point.Vec
	rotation Quat
}

// New returns data in a pose.
func New[Data any](data *Data, offset point.Vec, rotation Quat) Shape[Data] {
	return Shape[Data]{data, offset, rotation}
}

// Data returns what the shape shares with its copies. It is nil for the zero value.
func (s Shape[Data]) Data() *Data { return s.data }

// Pose returns where the data's origin is, and how the data is turned about it.
func (s Shape[Data]) Pose() (offset point.Vec, rotation Quat) { return s.offset, s.rotation }
