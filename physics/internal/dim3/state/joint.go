package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
)

// JointKind says what a joint does.
type JointKind uint8

// The kinds of joint. Their numbers are stored, so a new kind goes last. Package joint has a file
// for each.
const (
	Filter JointKind = iota + 1
)

// JointKinds names the kinds of joint.
var JointKinds = &schema.Enum{Suffix: "Joint", Names: []string{Filter: "filter"}}

// JointSettings is what the game chooses about a joint. Each kind uses the fields that it needs.
type JointSettings struct {
	Kind             JointKind `enum:"jointKind"`
	CollideConnected bool
	_                [6]uint8
	UserData         uint64
}

// Joint ties two bodies together. A joint that ties one body to the world names that body twice.
type Joint struct {
	pool.Slot
	BodyA, BodyB int32 `range:"index" ref:"body"`
	JointSettings
	Color uint8 `range:"color"` // 0 is the overflow color
	_     [7]uint8
}

// Break says that a joint broke in the last step.
type Break struct {
	Joint        pool.ID `ref:"joint"`
	BodyA, BodyB pool.ID `ref:"body"`
	UserData     uint64
	Force        geom3d.Vec `range:"force" unit:"N"`
	Torque       geom3d.Vec `range:"force" unit:"N·m"`
}
