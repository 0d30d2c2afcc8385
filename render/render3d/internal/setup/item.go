// Package setup turns the items of a display list into what the tiles and the shadow maps draw. It
// culls, chooses levels of detail, projects and clips.
package setup

import (
	"image/color"

	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// Kind is the form of an item's geometry.
type Kind uint8

// The kinds of item.
const (
	Polyhedron Kind = iota
	Plane           // a polyhedron that has no creases and casts no shadow
	Round
	Surface
	Chunk // of voxels
	Line
)

// Item is one thing to draw. All its numbers are finite.
type Item struct {
	Kind Kind
	// Origin is the place in the world of a surface's origin, or of anything else's center.
	Origin space.Vec
	Axes   space.Mat
	// Size stretches a polyhedron along each axis. For a round shape, X is the radius and Y half the
	// length of its segment, which lies along y. For a line it is the way from its center to one end.
	// For a chunk, X is the side of a cell.
	Size       space.Vec
	Polyhedron *model.Polyhedron
	Surface    *model.Surface
	Chunk      *model.Chunk

	Fill, Edge    color.NRGBA
	Width         float32 // points
	MaxWorldWidth float32 // meters, or 0
	Through       float32 // from 0 to 1
	Grid          bool

	// Colors, if there are any, take the place of Fill. They are by material, or by a chunk's index of a payload.
	Colors []color.NRGBA

	// These are for water.
	OmittedFaces uint8   // a bit for each of the first faces
	Clarity      float32 // meters
}

// radius returns that of a ball about the origin that holds the item, which must be no surface.
func (it *Item) radius() float64 {
	switch it.Kind {
	case Round:
		return it.Size.X + it.Size.Y
	case Chunk:
		return it.Chunk.HalfSize.Len() * it.Size.X
	case Line:
		return it.Size.Len()
	}
	return it.Polyhedron.HalfSize.Mul(it.Size).Len()
}

// pass is one of the ways in which an item is drawn.
type pass uint8

const (
	solidPass pass = iota
	translucentPass
	edgePass
	passCount
)

func (it *Item) isSolid() bool { return it.Fill.A == 255 }

// drawnIn reports whether a pass has anything to do for the item.
func (it *Item) drawnIn(p pass) bool {
	switch p {
	case solidPass:
		return it.isSolid()
	case translucentPass:
		if it.isSolid() {
			return it.Through > 0
		}
		return it.Fill.A > 0 || it.Grid
	}
	return it.Edge.A > 0
}

// look returns how a pass colors the item with an index.
func (it *Item) look(p pass, index int32) tile.Look {
	look := tile.Look{Color: it.Fill, Grid: it.Grid, Item: index, Clarity: it.Clarity}
	if p == edgePass {
		look.Color = it.Edge
	}
	look.HiddenAlpha = uint8(float32(look.Color.A)*it.Through + 0.5)
	if p == translucentPass && it.isSolid() {
		// The solid itself shows wherever it is in plain view.
		look.Color.A = 0
		look.Grid = false
	}
	return look
}

// capsule returns a round item's shape, given its center's offset from the eye.
func (it *Item) capsule(center space.Vec) space.Capsule {
	return space.Capsule{Start: center.AddScaled(it.Axes.Y, -it.Size.Y), Axis: it.Axes.Y, Length: 2 * it.Size.Y, Radius: it.Size.X}
}
