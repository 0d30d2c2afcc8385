package collide

import (
	"math"
	"slices"

	"github.com/retrace/retrace/physics/geom"
)

// This file computes the part of a sphere or a capsule that lies in a box of water.
//
// Each slice across the axis is a disc, and the part of a disc that some lines leave is known exactly. The slices
// are summed by Gauss–Legendre quadrature, in pieces that end wherever their area has a kink. A sphere is
// sliced level, so at the surface of open water its sum is exact. In any other case it is within 0.1% of the shape's volume.

// gaussRule is the five-point rule, for the interval from 0 to 1.
var gaussRule = [...]struct{ at, weight float64 }{
	{0.046910077030668, 0.118463442528095},
	{0.230765344947158, 0.239314335249683},
	{0.5, 0.284444444444444},
	{0.769234655052842, 0.239314335249683},
	{0.953089922969332, 0.118463442528095},
}

// slicedCapsule is a capsule about the origin whose axis is z, and the sides of the water that cut it.
type slicedCapsule struct {
	halfLength, radius float64
	sides              [6]slicedSide
	sideCount          int
}

// slicedSide is a side of the water in the capsule's frame.
type slicedSide struct {
	halfSpace
	across float64 // the length of the part of its normal that lies in a slice
}

// submergedCapsule returns the part of a capsule about the origin that is in the water, given half its segment.
func submergedCapsule(half vec64, radius float64, water *waterBox) Displacement {
	c := slicedCapsule{halfLength: math.Sqrt(half.Dot(half)), radius: radius, sideCount: water.sideCount}
	axis := vec64{Y: 1}
	if c.halfLength > 1e-9 {
		axis = half.Scale(1 / c.halfLength)
	}
	first, second := narrow(axis).Tangents()
	x, y := widen(first), widen(second)
	for i, side := range water.sides[:water.sideCount] {
		normal := vec64{X: side.normal.Dot(x), Y: side.normal.Dot(y), Z: side.normal.Dot(axis)}
		c.sides[i] = slicedSide{halfSpace{normal, side.distance}, math.Sqrt(float64(normal.X*normal.X) + float64(normal.Y*normal.Y))}
	}

	var buffer [4 + 6*6 + 8]float64 // the parts of the capsule, the sides and the corners give the kinks
	kinks := c.appendKinks(buffer[:0])
	if water.sideCount > 1 {
		kinks = water.appendCornersAlong(kinks, axis, c.halfLength+radius)
	}
	slices.Sort(kinks)

	var sum Displacement
	for i := 1; i < len(kinks); i++ {
		if kinks[i] > kinks[i-1] {
			sum = sum.Add(c.between(kinks[i-1], kinks[i]))
		}
	}
	sum.moment = x.Scale(sum.moment.X).AddScaled(y, sum.moment.Y).AddScaled(axis, sum.moment.Z)
	return sum
}

// appendKinks appends the places along the axis at which each part of the capsule ends, and at which a side
// begins or ceases to cut the slices.
func (c *slicedCapsule) appendKinks(kinks []float64) []float64 {
	kinks = append(kinks, -c.halfLength-c.radius, -c.halfLength, c.halfLength, c.halfLength+c.radius)
	for i := range c.sides[:c.sideCount] {
		side := &c.sides[i]
		for _, sign := range [...]float64{-1, 1} {
			onCylinder := side.distance + float64(sign*side.across*c.radius)
			if math.Abs(onCylinder) < float64(math.Abs(side.normal.Z)*c.halfLength) {
				kinks = append(kinks, onCylinder/side.normal.Z)
			}
			kinks = c.appendKinksOnCap(kinks, side, sign)
		}
	}
	return kinks
}

// appendKinksOnCap appends the two ends, along the axis, of the circle in which a side cuts the ball at one
// end of the capsule, if they are on its outer half.
func (c *slicedCapsule) appendKinksOnCap(kinks []float64, side *slicedSide, end float64) []float64 {
	center := float64(end * c.halfLength)
	distance := side.distance - float64(side.normal.Z*center)
	if math.Abs(distance) >= c.radius {
		return kinks
	}
	middle := float64(side.normal.Z * distance)
	spread := float64(side.across * halfChord(c.radius, distance))
	for _, fromCenter := range [...]float64{middle - spread, middle + spread} {
		if float64(fromCenter*end) > 0 {
			kinks = append(kinks, center+fromCenter)
		}
	}
	return kinks
}

// appendCornersAlong appends how far along an axis each corner of the box is, if that is within a reach.
func (w *waterBox) appendCornersAlong(kinks []float64, axis vec64, reach float64) []float64 {
	ends := [2]vec64{w.lower, w.upper}
	for corner := range 8 {
		along := axis.Dot(vec64{X: ends[corner&1].X, Y: ends[corner>>1&1].Y, Z: ends[corner>>2].Z})
		if math.Abs(along) < reach {
			kinks = append(kinks, along)
		}
	}
	return kinks
}

// halfChord returns half the length of a circle's chord at a distance from its center.
func halfChord(radius, distance float64) float64 {
	return math.Sqrt(max(float64((radius-distance)*(radius+distance)), 0))
}

// between sums the slices between two kinks.
func (c *slicedCapsule) between(from, to float64) (sum Displacement) {
	length := to - from
	for _, node := range &gaussRule {
		z := from + float64(node.at*length)
		area, moment := c.slice(z)
		moment.Z = float64(area * z)
		thickness := float64(node.weight * length)
		sum = sum.Add(Displacement{float64(area * thickness), moment.Scale(thickness)})
	}
	return sum
}

// slice returns the wet area of the slice at a place along the axis, and that area's first moment about the axis.
func (c *slicedCapsule) slice(z float64) (area float64, moment vec64) {
	radius := c.radius
	if pastEnd := math.Abs(z) - c.halfLength; pastEnd > 0 {
		radius = halfChord(radius, pastEnd)
	}
	var buffer [6]halfSpace
	lines := buffer[:0]
	for i := range c.sides[:c.sideCount] {
		side := &c.sides[i]
		distance := side.distance - float64(side.normal.Z*z)
		reach := float64(side.across * radius)
		if distance <= -reach {
			return 0, vec64{}
		}
		if distance < reach {
			lines = append(lines, halfSpace{vec64{X: side.normal.X / side.across, Y: side.normal.Y / side.across}, distance / side.across})
		}
	}
	switch len(lines) {
	case 0:
		return float64(math.Pi * radius * radius), vec64{}
	case 1:
		return circularSegment(radius, &lines[0])
	}
	return clippedDisc(radius, lines)
}

// angleOf returns the angle of a direction in a plane.
func angleOf(y, x float64) float64 { return float64(geom.Atan2(float32(y), float32(x))) }

// circularSegment returns the area and the first moment of the part of a disc that one line leaves.
func circularSegment(radius float64, line *halfSpace) (area float64, moment vec64) {
	half := halfChord(radius, line.distance)
	area = float64(radius*radius*angleOf(half, -line.distance)) + float64(line.distance*half)
	return area, line.normal.Scale(-2.0 / 3 * half * half * half)
}

// clippedDisc returns the area and the first moment of the part of a disc that some lines leave. It cuts a
// square around the disc by them, and adds what the disc has in common with the triangle from its center to each edge.
func clippedDisc(radius float64, lines []halfSpace) (area float64, moment vec64) {
	var buffers [2][maxClipped]vec64
	r := radius + radius
	polygon := append(buffers[0][:0], vec64{X: r, Y: r}, vec64{X: -r, Y: r}, vec64{X: -r, Y: -r}, vec64{X: r, Y: -r})
	for i := range lines {
		polygon = lines[i].clip(polygon, buffers[(i+1)%2][:0])
	}
	disc := discSum{radius: radius}
	for i, to := range polygon {
		disc.addEdge(polygon[(i+len(polygon)-1)%len(polygon)], to)
	}
	return disc.area, disc.moment
}

// discSum sums signed parts of a disc about the origin.
type discSum struct {
	radius, area float64
	moment       vec64
}

// addEdge adds a triangle for the part of an edge that is in the disc, and a sector for each part outside.
func (d *discSum) addEdge(from, to vec64) {
	edge := to.Sub(from)
	length := math.Sqrt(edge.Dot(edge))
	if length <= float64(1e-12*d.radius) {
		return
	}
	direction := edge.Scale(1 / length)
	nearest := -from.Dot(direction)
	half := halfChord(d.radius, from.Cross(direction).Z)
	entry := from.AddScaled(direction, max(0, min(nearest-half, length)))
	exit := from.AddScaled(direction, max(0, min(nearest+half, length)))

	triangle := float64(0.5 * entry.Cross(exit).Z)
	d.area += triangle
	d.moment = d.moment.AddScaled(entry.AddScaled(exit, 1), triangle/3)
	if nearest-half > 0 {
		d.addSector(from, entry)
	}
	if nearest+half < length {
		d.addSector(exit, to)
	}
}

// addSector adds the sector between the directions of two points that are not inside the disc.
func (d *discSum) addSector(from, to vec64) {
	from = from.Scale(1 / max(math.Sqrt(from.Dot(from)), d.radius))
	to = to.Scale(1 / max(math.Sqrt(to.Dot(to)), d.radius))
	squared := float64(d.radius * d.radius)
	d.area += float64(0.5 * squared * angleOf(from.Cross(to).Z, from.Dot(to)))
	d.moment = d.moment.AddScaled(vec64{X: to.Y - from.Y, Y: from.X - to.X}, float64(squared*d.radius)/3)
}
