package joint

// A line constraint keeps anchor B on a line through anchor A, whose direction u turns with body A.
// Because the line turns, A's arm reaches all the way to anchor B. With n perpendicular to u:
//
//	C = d·n
//	Ċ = n·(vB + wB×rB − vA − wA×(rA + d))
//
// The translation d·u is free to travel, and its row is the same with u in place of n.

// line returns the rows along the axis and across it, and the position of anchor B in each.
func (c *constraint) line() (along, across jacobian, translation, offLine float64) {
	armA, armB, separation := c.anchors()
	axis := c.a.toWorld(c.env, c.joint.Axis)
	normal := axis.Left()
	armToB := armA.Add(separation)
	along = linearRow(axis, armToB, armB)
	across = linearRow(normal, armToB, armB)
	return along, across, float64(separation.Dot(axis)), float64(separation.Dot(normal))
}
