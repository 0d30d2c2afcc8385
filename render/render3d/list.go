package render3d

import (
	"image/color"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/render/render3d/internal/model"
	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

const (
	defaultWidth = 1.25 // points, as in package render
	planeReach   = 1e5  // meters, as in the engine
)

// Paint says how something is colored. The zero value draws nothing.
type Paint struct {
	// Fill is the color of a shape's surface. If it is opaque the shape is a solid, which hides what is
	// behind it and casts a shadow. Otherwise the shape tints what is behind it, or a solid of the
	// same shape.
	Fill color.NRGBA
	// Edge is the color of a line, of a point, or of a shape's outline and of the creases that face the eye.
	// With no Fill and no Through, it fades on a shape that is only a few pixels wide.
	Edge color.NRGBA
	// Width is that of a line, a point or an outline, in points. 0 means 1.25, and the most is 64 pixels.
	Width float32
	// MaxWorldWidth, if it is not 0, is the most meters that a line or a point is wide. From far away it then
	// thins and fades, so that marks do not bury what they are on.
	MaxWorldWidth float32
	// Through is how strongly the paint shows where a solid hides it, from 0 to 1.
	Through float32
	// Grid rules the shape with lines that are fixed in the world, at powers of ten of meters. On a
	// plane with no fill, it gives an empty scene a floor to judge by.
	Grid bool
}

// List is a display list. Solids are drawn first, then translucent shapes from the farthest to the
// nearest, and then outlines, lines and points in the order that they were added. Whatever has a
// number that is not finite, or a size that is not positive, is left out.
//
// The zero value is ready. Once a list has grown, refilling it does not allocate.
type List struct {
	items  []setup.Item
	ids    []uint64 // by item
	models modelCache
	// Items point into this. When it grows, earlier ones keep the old array alive.
	colors []color.NRGBA

	deformed     []*model.Deformed // all that were ever needed
	deformedUsed int
}

// Reset empties the list.
func (l *List) Reset() {
	l.items = l.items[:0]
	l.ids = l.ids[:0]
	l.colors = l.colors[:0]
	l.models.age()
	l.deformedUsed = 0
}

// Shape adds a shape in the frame of a pose. Picking gives back the id. An id of 0 is for scenery
// and marks: it hides what is behind it like any other, but [Renderer.PickNear] leaves it out.
//
// A hull, a mesh or a height field is prepared when a list first meets it, which for a million
// triangles takes about a second. The list keeps the result for as long as the shape is in use.
// Voxels are prepared a chunk at a time, so an edit costs the chunks that it has changed.
//
// A plane shows only from the side of its normal, and a closed mesh only the fronts of its
// triangles. A height field shadows only what is above it.
func (l *List) Shape(shape geom3d.Shape, pose geom3d.Pose, p Paint, id uint64) {
	it := setup.Item{Origin: space.Vec(pose.Position), Axes: space.Rotation(pose.Rotation)}
	var drawable bool
	switch s := shape.(type) {
	case geom3d.Sphere:
		drawable = setCapsule(&it, geom3d.Capsule{A: s.Center, B: s.Center, Radius: s.Radius})
	case geom3d.Capsule:
		drawable = setCapsule(&it, s)
	case geom3d.Cuboid:
		drawable = setCuboid(&it, s)
	case geom3d.Plane:
		drawable = setPlane(&it, s)
	case geom3d.Hull:
		drawable = l.models.setHull(&it, s)
	case geom3d.Mesh:
		drawable = l.models.setMesh(&it, s)
	case geom3d.HeightField:
		drawable = l.models.setHeightField(&it, s)
	case geom3d.Voxels:
		l.voxels(s, pose, p, nil, id)
	}
	if drawable {
		l.add(&it, p, id)
	}
}

// Line adds a line with round ends, in the paint's Edge.
func (l *List) Line(a, b geom3d.Pos, p Paint) {
	half := space.Vec(b).Sub(space.Vec(a)).Scale(0.5)
	it := setup.Item{Kind: setup.Line, Origin: space.Vec(a).Add(half), Size: half}
	l.add(&it, Paint{Edge: p.Edge, Width: p.Width, MaxWorldWidth: p.MaxWorldWidth, Through: p.Through}, 0)
}

// Point adds a disc that is as wide as the paint's Width, in its Edge.
func (l *List) Point(at geom3d.Pos, p Paint) { l.Line(at, at, p) }

func (l *List) add(it *setup.Item, p Paint, id uint64) {
	turned := it.Axes.X.Add(it.Axes.Y).Add(it.Axes.Z)
	if !it.Origin.Finite() || !turned.Finite() || !(it.Size.Dot(it.Size) < space.Far*space.Far) {
		return
	}
	it.Fill = p.Fill
	it.Edge = p.Edge
	it.Grid = p.Grid
	it.Through = float32(space.Clamp(float64(p.Through), 0, 1))
	it.MaxWorldWidth = p.MaxWorldWidth
	it.Width = defaultWidth
	if p.Width > 0 {
		it.Width = p.Width
	}
	l.items = append(l.items, *it)
	l.ids = append(l.ids, id)
}

// moveBy moves an item to a point of its own frame.
func moveBy(it *setup.Item, local space.Vec) { it.Origin = it.Origin.Add(it.Axes.Apply(local)) }

// place gives an item a pose within its own frame.
func place(it *setup.Item, offset geom3d.Vec, rotation geom3d.Quat) {
	moveBy(it, space.Widen(offset))
	if rotation != (geom3d.Quat{}) && rotation != geom3d.NoRot() {
		turn := space.Rotation(rotation)
		it.Axes = it.Axes.Mul(&turn)
	}
}

// turnUpTo turns an item within its own frame, so that its y axis lies along a direction.
func turnUpTo(it *setup.Item, direction space.Vec) {
	up := direction.Unit()
	helper := space.Vec{Z: 1}
	if up.Abs().Z > 0.7 {
		helper = space.Vec{X: 1}
	}
	side := up.Cross(helper).Unit()
	it.Axes = it.Axes.Mul(&space.Mat{X: side, Y: up, Z: side.Cross(up)})
}

func setCapsule(it *setup.Item, c geom3d.Capsule) (drawable bool) {
	a, b := space.Widen(c.A), space.Widen(c.B)
	it.Kind = setup.Round
	it.Size = space.Vec{X: float64(c.Radius), Y: b.Sub(a).Len() / 2}
	moveBy(it, a.Lerp(b, 0.5))
	if a != b {
		turnUpTo(it, b.Sub(a))
	}
	return c.Radius > 0
}

func setCuboid(it *setup.Item, c geom3d.Cuboid) (drawable bool) {
	it.Kind = setup.Polyhedron
	it.Polyhedron = model.Cube
	it.Size = space.Widen(c.HalfSize)
	place(it, c.Center, c.Rotation)
	return c.HalfSize.X > 0 && c.HalfSize.Y > 0 && c.HalfSize.Z > 0
}

func setPlane(it *setup.Item, p geom3d.Plane) (drawable bool) {
	it.Kind = setup.Plane
	it.Polyhedron = model.Square
	it.Size = space.Vec{X: planeReach, Y: 1, Z: planeReach}
	moveBy(it, space.Widen(p.Point))
	if p.Normal != (geom3d.Vec{}) {
		turnUpTo(it, space.Widen(p.Normal))
	}
	return true
}
