package state

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/limit"
	"github.com/retrace/retrace/physics/internal/core/pool"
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
	type head = [unsafe.Offsetof(c.RelativePosition)]byte
	return *(*head)(unsafe.Pointer(c)) == *(*head)(unsafe.Pointer(d))
}

// SameEdge reports whether two contacts are of the same pair, and agree on whether
// it touches and on its color.
func (c *Contact) SameEdge(d *Contact) bool {
	return (c.ShapeA == d.ShapeA && c.ShapeB == d.ShapeB || c.ShapeA == d.ShapeB && c.ShapeB == d.ShapeA) &&
		c.Color == d.Color && (c.Count > 0) == (d.Count > 0)
}

// EventKind says what happened between two shapes.
type EventKind uint8

// The kinds of event.
const (
	ContactBegin EventKind = iota
	ContactEnd
	SensorBegin
	SensorEnd
)

// Pair is two shapes in an event. It carries what a game needs, because they may be
// gone when it is read.
type Pair struct {
	ShapeA, ShapeB       pool.ID `ref:"shape"`
	BodyA, BodyB         pool.ID `ref:"body"`
	UserDataA, UserDataB uint64
	BodyDataA, BodyDataB uint64
}

// Event says that two shapes began or ceased to touch.
type Event struct {
	Pair
	Kind EventKind `max:"3"`
	_    [7]uint8
}

// Hit says that two shapes struck each other.
type Hit struct {
	Pair
	Point  geom.Pos `range:"finite" unit:"m"`
	Normal geom.Vec `range:"unit"`
	Speed  float32  `range:"speed" unit:"m/s"`
	_      uint32
}
