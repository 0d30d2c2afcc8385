package shadow

import (
	"encoding/binary"
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// The edge of a shadow is softened by comparing 4 × 4 texels and weighting the answers by how much of each
// lies in a square of 3 × 3 (Reeves, Salesin and Cook, "Rendering Antialiased Shadows with Depth Maps", 1987).
const (
	filterReach = 2 // texels
	phaseBits   = 6
	phases      = 1 << phaseBits // the places between two texels that have weights of their own

	steepestSlope = 16 * stepsPerTexel

	// Coordinates along a span are fixed-point numbers.
	fractionBits = 16
	one          = 1 << fractionBits
)

// weights holds the filter's four weights in each phase. They sum to 255, so that the product of
// two sums fits in a lane. The last is in the lowest lane: a multiplication by four other lanes then
// leaves the dot product in the highest.
var weights = func() (table [phases]uint64) {
	for i := range table {
		last := uint64((85*i + phases/2) / phases)
		table[i] = (85-last)<<48 | 85<<32 | 85<<16 | last
	}
	return table
}()

// Receiver is the slope of a surface that shadows fall on. Each texel is compared with the surface's
// plane at that texel, so a flat or a convex surface does not shadow itself.
type Receiver struct {
	perColumn, perRow int64   // steps of height, in fixed point
	rowStep           uint64  // perRow in each lane
	columnRamp        uint64  // perColumn across the lanes
	bias              float64 // steps by which the surface is lifted
}

// NewReceiver returns the receiver for a unit normal that faces the sun. Clearance is how many
// texels something must be above the surface to shadow it.
func NewReceiver(normal space.Vec, clearance float64) Receiver {
	perColumn, perRow := slopes(normal)
	perColumn = space.Clamp(perColumn, -steepestSlope, steepestSlope)
	perRow = space.Clamp(perRow, -steepestSlope, steepestSlope)
	const rounding = 4 // steps that are lost by the conversions to integers
	steepness := math.Abs(perColumn) + math.Abs(perRow)
	return Receiver{
		perColumn:  int64(perColumn * one),
		perRow:     int64(perRow * one),
		rowStep:    uint64(int64(perRow)) * eachLane,
		columnRamp: ramp(perColumn),
		bias:       rounding + clearance*(stepsPerTexel+steepness/2),
	}
}

// Light returns the share of the sun that a place sees.
func (m *Maps) Light(r *Receiver, place space.Vec) rgb.Share { return m.lightAt(r, flatten(place)) }

func (m *Maps) lightAt(r *Receiver, flat space.Vec) rgb.Share {
	light := 0.0
	undecided := 1.0
	for i := range m.levels {
		l := &m.levels[i]
		at := l.locate(flat)
		offCenter := offCenter(at)
		if !(offCenter < outerReach) {
			continue
		}
		height := space.Clamp(at.Y+r.bias, lowestHeight, highestHeight)
		seen := float64(l.filter(r, int64(at.X*one), int64(at.Z*one), int64(height*one)))
		if offCenter <= innerReach {
			return rgb.Share(int32(light + undecided*seen + 0.5))
		}
		weight := undecided * (outerReach - offCenter) / (outerReach - innerReach)
		light += weight * seen
		undecided -= weight
	}
	return rgb.Share(int32(light + undecided*rgb.Whole + 0.5))
}

// filter returns the share of the sun at a column, a row and a height, all in fixed point.
func (l *level) filter(r *Receiver, column, row, height int64) rgb.Share {
	// The first texel is between one and two before the place, along each axis.
	height -= (r.perColumn*(column&(one-1)+one) + r.perRow*(row&(one-1)+one)) >> fractionBits
	first := (row>>fractionBits-1)*rowBytes + (column>>fractionBits-1)*2
	texels := (*[3*rowBytes + 8]byte)(l.heights[first:])

	// A lane keeps its top bit through the subtraction if the surface is no lower than the texel.
	surface := uint64(height>>fractionBits)*eachLane + r.columnRamp + laneTops
	lit0 := (surface - binary.LittleEndian.Uint64(texels[:])) & laneTops
	surface += r.rowStep
	lit1 := (surface - binary.LittleEndian.Uint64(texels[rowBytes:])) & laneTops
	surface += r.rowStep
	lit2 := (surface - binary.LittleEndian.Uint64(texels[2*rowBytes:])) & laneTops
	surface += r.rowStep
	lit3 := (surface - binary.LittleEndian.Uint64(texels[3*rowBytes:])) & laneTops
	if lit0&lit1&lit2&lit3 == laneTops {
		return rgb.Whole
	}
	down := weights[row>>(fractionBits-phaseBits)&(phases-1)]
	across := weights[column>>(fractionBits-phaseBits)&(phases-1)]
	columns := lit0>>15*(down>>48) + lit1>>15*(down>>32&0xff) + lit2>>15*(down>>16&0xff) + lit3>>15*(down&0xff)
	return rgb.Share((columns * across >> 48) * 259 >> 16) // 255² becomes 256
}

// Span finds the share of the sun at evenly spaced places, from a first one on. It may instead
// report that all are wholly lit, and write nothing.
func (m *Maps) Span(r *Receiver, first, step space.Vec, light []rgb.Share) (allLit bool) {
	return m.span(r, flatten(first), flatten(step), light)
}

// Open reports whether the blocks alone show that no shadow falls within a triangle.
func (m *Maps) Open(r *Receiver, a, b, c space.Vec) bool {
	a, b, c = flatten(a), flatten(b), flatten(c)
	low, high := a.Min(b).Min(c), a.Max(b).Max(c)
	open, _ := m.survey(r, low.Lerp(high, 0.5), high.Sub(low).Scale(0.5))
	return open
}

// survey reports whether the blocks show that no shadow falls in a box of flattened places. If all of the
// box reads one map, and is within its range of heights, it also returns that.
func (m *Maps) survey(r *Receiver, middle, halfSize space.Vec) (open bool, only *level) {
	open = true
	levelsMet := 0
	for i := range m.levels {
		l := &m.levels[i]
		center := l.locate(middle)
		extent := halfSize.Scale(l.texelsPerMeter)
		offX, offZ := math.Abs(center.X-side/2), math.Abs(center.Z-side/2)
		if offX-extent.X >= outerReach || offZ-extent.Z >= outerReach {
			continue
		}
		levelsMet++
		open = open && l.isOpen(center, extent, r.bias)
		if offX+extent.X < innerReach && offZ+extent.Z < innerReach {
			inRange := math.Abs(center.Y+r.bias-middleHeight)+extent.Y < highestHeight-middleHeight
			if levelsMet == 1 && inRange {
				only = l
			}
			break
		}
	}
	return open, only
}

func (m *Maps) span(r *Receiver, first, step space.Vec, light []rgb.Share) (allLit bool) {
	const shortSpan = 24 // places, which are not worth halving
	halfway := step.Scale(float64(len(light)-1) / 2)
	open, only := m.survey(r, first.Add(halfway), halfway.Abs())
	switch {
	case open:
		return true
	case len(light) > shortSpan:
		half := len(light) / 2
		m.spanOrFill(r, first, step, light[:half])
		m.spanOrFill(r, first.AddScaled(step, float64(half)), step, light[half:])
		return false
	case only != nil:
		return only.span(r, first, step, light)
	}
	for i := range light {
		light[i] = m.lightAt(r, first.AddScaled(step, float64(i)))
	}
	return false
}

func (m *Maps) spanOrFill(r *Receiver, first, step space.Vec, light []rgb.Share) {
	if m.span(r, first, step, light) {
		for i := range light {
			light[i] = rgb.Whole
		}
	}
}

// isOpen reports whether the blocks show that nothing is above a box.
func (l *level) isOpen(center, extent space.Vec, bias float64) bool {
	block := func(texel float64) int { return int(space.Clamp(texel, 0, side-1)) >> blockBits }
	left, right := block(center.X-extent.X-filterReach), block(center.X+extent.X+filterReach)
	top, bottom := block(center.Z-extent.Z-filterReach), block(center.Z+extent.Z+filterReach)
	lowest := uint16(space.Clamp(center.Y-extent.Y+bias, lowestHeight, highestHeight))
	for row := top; row <= bottom; row++ {
		for _, blockTop := range l.blockTops[row][left : right+1] {
			if blockTop > lowest {
				return false
			}
		}
	}
	return true
}

// span filters places that are all within the map, and within its range of heights.
func (l *level) span(r *Receiver, first, step space.Vec, light []rgb.Share) (allLit bool) {
	first = l.locate(first)
	step = step.Scale(l.texelsPerMeter * one)
	column, row, height := int64(first.X*one), int64(first.Z*one), int64((first.Y+r.bias)*one)
	perColumn, perRow, perHeight := int64(step.X), int64(step.Z), int64(step.Y)
	common := rgb.Share(rgb.Whole)
	for i := range light {
		share := l.filter(r, column, row, height)
		light[i] = share
		common &= share
		column += perColumn
		row += perRow
		height += perHeight
	}
	return common == rgb.Whole
}
