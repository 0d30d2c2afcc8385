package render3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// Water is a box of liquid that can be seen into. The farther behind its surface a solid is, the less of that shows.
type Water struct {
	Box geom3d.Bounds // drawn for up to 100 km each way from its middle, and down from its top
	// Color's alpha is how opaque the water is where it is shallowest.
	Color color.NRGBA
	// Clarity is the meters of water that hide about half of what would show.
	Clarity float32
	// Joined leaves out the sides at which more water goes on, in the order −x, +x, −y, +y, −z, +z.
	Joined [6]bool
}

// Water adds some water, as a translucent shape with an id of 0.
func (l *List) Water(w Water) {
	lower, upper := space.Vec(w.Box.Min).Scale(0.5), space.Vec(w.Box.Max).Scale(0.5)
	half := upper.Sub(lower)
	half = space.Vec{X: min(half.X, planeReach), Y: min(half.Y, planeReach), Z: min(half.Z, planeReach)}
	if drawable := half.X > 0 && half.Y > 0 && half.Z > 0 && w.Clarity > 0; !drawable {
		return
	}
	it := setup.Item{
		Kind: setup.Polyhedron, Polyhedron: model.Cube, Origin: lower.Add(upper), Axes: space.Rotation(geom3d.NoRot()), Size: half,
		Clarity: w.Clarity,
	}
	it.Origin.Y = w.Box.Max.Y - half.Y
	for face, joined := range w.Joined {
		if joined {
			it.OmittedFaces |= 1 << face
		}
	}
	w.Color.A = min(w.Color.A, 254) // An opaque fill would make it a solid.
	l.add(&it, Paint{Fill: w.Color}, 0)
}
