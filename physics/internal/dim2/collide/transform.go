package collide

import "github.com/retrace/retrace/physics/geom"

// Transform is the pose of body B's center of mass in the frame of body A's.
type Transform struct {
	Position geom.Vec
	Rotation geom.Rot
}

// Apply takes a point from B's frame to A's.
func (t Transform) Apply(point geom.Vec) geom.Vec { return t.Rotation.Apply(point).Add(t.Position) }

// Inverse returns the pose of A in the frame of B.
func (t Transform) Inverse() Transform {
	return Transform{
		Position: t.Rotation.Undo(t.Position).Neg(),
		Rotation: geom.Rot{Cos: t.Rotation.Cos, Sin: -t.Rotation.Sin},
	}
}
