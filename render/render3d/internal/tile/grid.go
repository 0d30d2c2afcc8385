package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// The grid has lines at every power of ten of meters. Each power fades out as its lines crowd, so
// nothing pops as the camera moves.
const (
	crowded = 7 // points between lines, at which they have faded out

	// These are how opaque lines are at ten and at a hundred times that spacing.
	fineInk   = 0.085 * rgb.Whole
	coarseInk = 0.15 * rgb.Whole
)

var gridCells = [...]float64{1e-3, 1e-2, 1e-1, 1, 1e1, 1e2, 1e3, 1e4}

// ruling is the lines that are drawn on one piece.
type ruling struct {
	cell float64    // meters between the finest
	ink  [3]float64 // of the finest, every tenth, and every hundredth
}

// rule draws the grid over a piece of a face. Level and curved faces get
// lines of equal x and z. A wall gets those of the two axes that lie most nearly in it.
func (p *Painter) rule(f *Face, normal space.Vec, part *piece) {
	frame := p.frame
	// Seen at a glancing angle, lines crowd in one direction only. They may stay a little longer.
	glancing := math.Sqrt(space.Clamp(-normal.Dot(part.first)/part.firstDepth, 1e-6, 1))
	strength := float64(rgb.Whole-part.haze) / rgb.Whole
	if f.Curve != nil {
		// Neighboring faces must agree on the cell, so here crowded lines only fade.
		strength *= space.Ramp(glancing, 0.15, 0.45)
		glancing = 0.5
	}
	smallestCell := crowded * frame.Scale * part.firstDepth / (frame.Lens.Focal * glancing * math.Sqrt(glancing))
	var lines ruling
	for _, cell := range gridCells {
		if cell >= smallestCell {
			lines.cell = cell
			break
		}
	}
	if lines.cell == 0 {
		return
	}
	grown := math.Sqrt(space.Ramp(lines.cell/smallestCell, 1, 10))
	lines.ink = [3]float64{strength * fineInk * grown, strength * (fineInk + (coarseInk-fineInk)*grown), strength * coarseInk}

	first, second := space.Vec{X: 1}, space.Vec{Z: 1}
	switch tilt := normal.Abs(); {
	case f.Curve != nil || tilt.Y > 0.5:
	case tilt.X > tilt.Z:
		first = space.Vec{Y: 1}
	default:
		second = space.Vec{Y: 1}
	}
	p.ruleAxis(f, part, &lines, first)
	p.ruleAxis(f, part, &lines, second)
}

// ruleAxis draws the lines on which one of the world's coordinates is a multiple of the cell. It
// visits the lines and not the pixels, since most pixels are on none.
func (p *Painter) ruleAxis(f *Face, part *piece, lines *ruling, axis space.Vec) {
	frame := p.frame
	// These are in cells: the coordinate at the first pixel, and its change to the right and downwards.
	perMeter := 1 / lines.cell
	offset := part.first.Dot(axis)
	start := (frame.Eye.Dot(axis) + offset) * perMeter
	perX := part.step.Dot(axis) * perMeter
	perY := (frame.Lens.ToRay.Y.Dot(axis) - offset*f.Nearness.PerY) * part.firstDepth * perMeter
	bend := -perX * f.Nearness.PerY * part.firstDepth // how perY changes from one pixel to the next
	steps := float64(len(part.pixels) - 1)

	reach := 0.5 + 0.5*frame.Scale // pixels from a line at which its ink ends
	margin := reach * (math.Abs(perX) + math.Abs(perY) + math.Abs(bend)*steps)
	middle := start + perX*steps/2
	halfRange := math.Abs(perX)*steps/2 + margin
	firstLine, high := math.Ceil(middle-halfRange), middle+halfRange
	if !(firstLine <= high && halfRange < stride && math.Abs(middle) < 1e15) {
		return
	}
	if math.Abs(perX) < 1e-9 {
		perX = 1e-9
	}
	pixelsPerCell := 1 / perX
	for line := int64(firstLine); float64(line) <= high; line++ {
		ink := lines.ink[0]
		if line%100 == 0 {
			ink = lines.ink[2]
		} else if line%10 == 0 {
			ink = lines.ink[1]
		}
		crossing := (float64(line) - start) * pixelsPerCell
		down := perY + bend*space.Clamp(crossing, 0, steps)
		// A shallow line is spread over many pixels of the row.
		spread := math.Sqrt(perX*perX+down*down) * math.Abs(pixelsPerCell)
		first := int(space.Clamp(crossing-reach*spread+1, 0, steps+1))
		end := int(space.Clamp(crossing+reach*spread+1, 0, steps+1))
		perPixel := 1 / spread
		for i := first; i < end; i++ {
			covered := space.Clamp(reach-math.Abs(float64(i)-crossing)*perPixel, 0, 1)
			part.pixels[i].Blend(gridInk, rgb.Share(int32(ink*covered)))
		}
	}
}
