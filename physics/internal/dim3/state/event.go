package state

import (
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/pool"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/internal/dim3/voxel"
)

// EventKind says what happened between two shapes.
type EventKind uint8

// The kinds of event.
const (
	ContactBegin EventKind = iota
	ContactEnd
	SensorBegin
	SensorEnd
)

// EventKinds names the kinds of event.
var EventKinds = &schema.Enum{Internal: true, Names: []string{
	ContactBegin: "contact begins", ContactEnd: "contact ends", SensorBegin: "sensor begins", SensorEnd: "sensor ends",
}}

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
	Kind EventKind `enum:"eventKind"`
	_    [7]uint8
}

// Hit says that two shapes struck each other.
type Hit struct {
	Pair
	Point  geom3d.Pos `range:"finite" unit:"m"`
	Normal geom3d.Vec `range:"unit"`
	Speed  float32    `range:"speed" unit:"m/s"`
	// Triangle is the number of the triangle that was struck plus 1, or 0 if neither shape has triangles.
	Triangle     int32 `range:"index"`
	Material     uint8 // of that triangle
	_            [3]uint8
	CellA, CellB StruckCell
}

// StruckCell is the cell of a grid that a contact is on. Its payload is 0 if there is none.
type StruckCell struct {
	voxel.StoredCell
	Payload uint16
}
