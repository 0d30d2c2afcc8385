package tile

import (
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// tie is by how much a solid must be nearer than an earlier one to hide it. Without it, rounding
// would speckle two faces that lie in one plane.
const tie = 1 + 1e-6

// noNearness is a buffer that shows only the sky.
var noNearness = func() (row [stride]float64) {
	for i := range row {
		row[i] = 1 / space.Far
	}
	return row
}()

// findVisible fills the depth buffer, and notes the solid that each pixel shows.
func (p *Painter) findVisible(tile int) {
	clear(p.shown[:])
	for row := range bufferRows {
		copy(p.nearness[row*stride:], noNearness[:])
	}
	p.occlusion.measured = false
	p.occlusion.drawn = 0
	p.solids = append(p.solids[:0], solid{})
	for _, batch := range p.frame.Batches {
		if batch.overlay {
			continue
		}
		for _, r := range batch.inTile(tile) {
			if r.kind() == faceRef {
				p.depthTestFace(&batch.faces[r.index()])
			} else {
				p.depthTestRound(&batch.rounds[r.index()])
			}
		}
	}
}

func (p *Painter) depthTestFace(f *Face) {
	if p.hides(f.bounds, float64(f.Nearest)) {
		return
	}
	index := uint32(len(p.solids))
	p.solids = append(p.solids, solid{face: f})
	top, bottom := p.spans.Scan(f.Corners, p.window)
	rowStart := p.offset(0, top)
	for y := top; y < bottom; y++ {
		left, right := p.spans.Row(y)
		first, end := rowStart+int(left), rowStart+int(right)
		depthTestSpan(p.nearness[first:end], p.shown[first:end], f.Nearness.At(float64(left), float64(y)), f.Nearness.PerX, index)
		rowStart += stride
	}
}

func depthTestSpan(nearnesses []float64, shown []uint32, nearness, step float64, index uint32) {
	shown = shown[:len(nearnesses)]
	for i, old := range nearnesses {
		if nearness > old {
			nearnesses[i] = nearness * tie
			shown[i] = index
		}
		nearness += step
	}
}

func (p *Painter) depthTestRound(r *Round) {
	nearest := float64(r.Nearest)
	if p.hides(r.Bounds, nearest) {
		return
	}
	index := uint32(len(p.solids))
	p.solids = append(p.solids, solid{round: r})
	lens := &p.frame.Lens
	bounds := r.Bounds.Intersect(p.window)
	sight := r.Sight()
	for y := bounds.Top; y < bounds.Bottom; y++ {
		left, right := p.sweep(r, r.Radius, bounds, y)
		ray := lens.Ray(float64(left), float64(y))
		for i, end := p.offset(left, y), p.offset(right, y); i < end; i++ {
			if old := p.nearness[i]; old < nearest {
				if nearness := sight.Nearness(ray); nearness > old && nearness*lens.Near < 1 {
					p.nearness[i] = nearness * tie
					p.shown[i] = index
				}
			}
			ray = ray.Add(lens.ToRay.X)
		}
	}
}

// sweep returns the pixels of a row whose rays may pass within a radius of a round shape's segment.
func (p *Painter) sweep(r *Round, radius float64, bounds scan.Rect, y int32) (left, right int32) {
	const narrow = 12 // pixels, which are sooner all tried
	if bounds.Right-bounds.Left <= narrow {
		return bounds.Left, bounds.Right
	}
	lens := &p.frame.Lens
	low, high := r.Sweep(lens.Ray(0, float64(y)), lens.ToRay.X, radius)
	return scan.Ceil(low, bounds.Left, bounds.Right), scan.Ceil(high, bounds.Left, bounds.Right)
}

// run is pixels side by side that show one solid.
type run struct {
	left, right, y int32
	solid          uint32
	previous       int32 // the run before that shows the same solid, or 0
}

// findRuns cuts the rows into runs, and links each solid's. A solid is then prepared for shading only once.
func (p *Painter) findRuns() {
	next := int32(1)
	for y := p.window.Top; y < p.window.Bottom; y++ {
		p.firstRuns[y-p.window.Top] = next
		row := p.shown[p.offset(p.window.Left, y):p.offset(p.window.Right, y)]
		for x := p.window.Left; len(row) > 0; next++ {
			length := runLength(row)
			s := &p.solids[row[0]]
			p.runs[next] = run{left: x, right: x + int32(length), y: y, solid: row[0], previous: s.lastRun}
			s.lastRun = next
			x += int32(length)
			row = row[length:]
		}
	}
	p.firstRuns[p.window.Bottom-p.window.Top] = next
}

// runLength returns how many values at the start of a row are equal.
func runLength(row []uint32) int {
	first := row[0]
	rest := row
	for len(rest) >= 4 && (rest[0]^first)|(rest[1]^first)|(rest[2]^first)|(rest[3]^first) == 0 {
		rest = rest[4:]
	}
	length := len(row) - len(rest)
	for length < len(row) && row[length] == first {
		length++
	}
	return length
}
