package geom3d

import (
	"fmt"

	"github.com/retrace/retrace/physics/internal/core/fpmode"
	"github.com/retrace/retrace/physics/internal/dim3/point"
	"github.com/retrace/retrace/physics/internal/dim3/posed"
)

// Digest identifies the data of a [Hull], a [Mesh], a [HeightField] or a [SoftMesh], without its pose. Shapes with
// equal data have equal digests, on every machine and after a restore, so a renderer can keep its models by digest.
// An empty shape has the zero value.
type Digest [4]uint64

// construct makes a shape's data in the default floating-point mode, and names the constructor in its error.
func construct[Data any](constructor string, build func() (*Data, error)) (posed.Shape[Data], error) {
	mode, err := fpmode.Enter()
	if err != nil {
		return posed.Shape[Data]{}, fmt.Errorf("%s: %w", constructor, err)
	}
	defer mode.Leave()
	data, err := build()
	if err != nil {
		return posed.Shape[Data]{}, fmt.Errorf("%s: %w", constructor, err)
	}
	return posed.New(data, point.Vec{}, posed.Quat(NoRot())), nil
}

func offsetOf[Data any](s posed.Shape[Data]) Vec {
	offset, _ := s.Pose()
	return Vec(offset)
}

func rotationOf[Data any](s posed.Shape[Data]) Quat {
	if _, rotation := s.Pose(); rotation != (posed.Quat{}) {
		return Quat(rotation)
	}
	return NoRot()
}

// moved returns a shape turned about its body's origin, and then moved.
func moved[Data any](s posed.Shape[Data], offset Vec, rotation Quat) posed.Shape[Data] {
	rotation = rotation.Unit()
	offset = offset.Add(rotation.Apply(offsetOf(s)))
	return posed.New(s.Data(), point.Vec(offset), posed.Quat(rotation.Mul(rotationOf(s))))
}

func pointsOf(vectors []Vec) []point.Vec {
	points := make([]point.Vec, len(vectors))
	for i, v := range vectors {
		points[i] = point.Vec(v)
	}
	return points
}
