package state

import (
	"unsafe"

	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/limit"
)

const (
	// MaxPoints is the most points of a manifold.
	MaxPoints = 4
	// MaxManifolds is the most manifolds between two shapes.
	MaxManifolds = 4
)

// Contact is one manifold of two shapes whose fat AABBs overlap. Its slot is dead if both are shape 0.
//
// A shape may touch a mesh, a height field or a grid of voxels in several directions. Their first contact is then the
// leader of a chain. The leader stands for the pair: it alone reports events and is checked for drift, and it
// touches whenever any follower does. To the solver, each is a constraint like any other.
type Contact struct {
	ShapeA, ShapeB int32 `range:"index" ref:"shape"` // A is convex only if B is, and B has a volume
	Count          uint8 `max:"4"`                   // of points; 0 while the shapes are apart
	Color          uint8 `range:"passing"`           // 0 if it has none, or [Passing]
	Place          uint8 `max:"3"`                   // in its chain; 0 for the leader
	Material       uint8 // of A's triangles that it lies on
	Next           int32 `range:"index" ref:"contact,plus1"` // the contact that follows it plus 1, or 0
	// Slack is how far the shapes may drift before the manifold has to be made again.
	Slack float32 `range:"fraction" unit:"m"`

	Axis     uint32 // what the last collision found, which the next one tries first
	Triangle int32  `range:"index"` // the number of A's deepest triangle plus 1, or 0

	// These are the pose of B's center of mass in the frame of A's, when the manifold was made.
	RelativePosition geom3d.Vec  `name:"offset" range:"offset" unit:"m"`
	RelativeRotation geom3d.Quat `name:"turn" range:"unit"`

	Normal   geom3d.Vec `range:"unit"` // from A to B, in A's frame
	Points   [MaxPoints]ContactPoint
	Features [MaxPoints]uint32 // the names of the points, which carry their impulses over

	// These are the impulses on B in one substep. The vectors are in the world's axes.
	Impulses [MaxPoints]float32 `range:"push" unit:"N·s"` // along the normal
	Friction geom3d.Vec         `range:"impulse" unit:"N·s"`
	Twist    float32            `range:"impulse" unit:"N·m·s"` // friction about the normal
	Rolling  geom3d.Vec         `range:"impulse" unit:"N·m·s"` // what resisted rolling
}

// Passing is the color of a leader in which a body is on its way through a one-way
// shape. It does not touch until the two have come apart.
const Passing = limit.Colors + 1

// ContactPoint is one point of a manifold.
type ContactPoint struct {
	Local geom3d.Vec `range:"lever" unit:"m"` // on B's core, in B's frame
	Plane float32    `range:"lever" unit:"m"` // A's surface there, along the normal
}

// Live reports whether the slot holds a contact.
func (c *Contact) Live() bool { return c.ShapeA != c.ShapeB }

// SameHeader reports whether two contacts are equal in all that comes before the axis. That is all that
// scratch follows from.
func (c *Contact) SameHeader(d *Contact) bool {
	type header = [unsafe.Offsetof(c.Axis)]byte
	return *(*header)(unsafe.Pointer(c)) == *(*header)(unsafe.Pointer(d))
}

// SameEdge reports whether two contacts are the same edge of the constraint graph.
func (c *Contact) SameEdge(d *Contact) bool {
	inOrder := c.ShapeA == d.ShapeA && c.ShapeB == d.ShapeB
	return inOrder && c.Color == d.Color && c.Place == d.Place && (c.Count > 0) == (d.Count > 0)
}
