package state

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

// Contact is a pair of shapes that are near each other. A dead slot is all
// zero, and a new contact takes the lowest one.
//
// Its manifold is a plane fixed to body A and up to two points fixed to body B,
// each relative to the center of mass. That stays true while the bodies move
// together, so it is kept until B has drifted by Slack in A's frame.
type Contact struct {
	ShapeA, ShapeB int32    `range:"index" ref:"shape"`
	Count          uint8    `max:"2"`                       // of points; 0 while the shapes are apart
	Color          uint8    `range:"passing" name:"colour"` // 0 if it has none, or [Passing]
	Features       [2]uint8 // the two vertices behind each point, which carry its impulses over
	Slack          float32  `range:"fraction" unit:"m"`

	RelativePosition geom.Vec `name:"offset" range:"offset" unit:"m"` // the pose of B in A's frame when the manifold was made
	RelativeRotation geom.Rot `name:"turn" range:"unit"`

	Normal   geom.Vec    `range:"unit"`
	Plane    float32     `range:"lever" unit:"m"` // A's surface, along Normal
	Points   [2]geom.Vec `range:"lever" unit:"m"` // on B's core
	Impulses [2]PointImpulse
	Rolling  float32 `range:"impulse" unit:"N·m·s"` // what resisted rolling in one substep
}

// Passing is the color of a contact in which a body is on its way through a one-way
// shape. It does not touch until the two have come apart.
const Passing = limit.Colors + 1

// PointImpulse is what a contact point applied to body B in one substep.
type PointImpulse struct {
	Normal  float32 `range:"push" unit:"N·s"`
	Tangent float32 `range:"impulse" unit:"N·s"`
}

// Live reports whether the slot holds a contact.
func (c *Contact) Live() bool { return c.ShapeA != c.ShapeB }

// SameHeader reports whether two contacts agree on the fields before their manifolds.
func (c *Contact) SameHeader(d *Contact) bool {
	type header = [unsafe.Offsetof(c.RelativePosition)]byte
	return *(*header)(unsafe.Pointer(c)) == *(*header)(unsafe.Pointer(d))
}

// SameEdge reports whether two contacts are of the same pair, and agree on whether
// it touches and on its color.
func (c *Contact) SameEdge(d *Contact) bool {
	inOrder := c.ShapeA == d.ShapeA && c.ShapeB == d.ShapeB
	swapped := c.ShapeA == d.ShapeB && c.ShapeB == d.ShapeA
	return (inOrder || swapped) && c.Color == d.Color && (c.Count > 0) == (d.Count > 0)
}
