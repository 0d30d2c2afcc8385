package state

import "github.com/retrace/retrace/physics/geom"

// Geometry is a convex core inflated by a radius, in its body's frame.
//
// A link of a chain has two points. The chain's points before and after it
// follow in Points[2] and Points[3]; at an open end, that is the end itself.
type Geometry struct {
	Points [geom.MaxVertices]geom.Vec `range:"local" unit:"m"`
	Radius float32                    `range:"radius" unit:"m"`
	Count  int32                      `max:"8"`
}
