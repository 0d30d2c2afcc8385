package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// smooth antialiases. Where two neighbors show different solids, their geometry says where between
// the two centers the boundary lies, and the pixel that it crosses takes that much of the other's
// color. The idea is that of Malan's "distance-to-edge antialiasing". It costs nothing inside a solid.
func (p *Painter) smooth() {
	p.final = p.shaded
	var above []run
	for row := range p.window.Bottom - p.window.Top {
		runs := p.runs[p.firstRuns[row]:p.firstRuns[row+1]]
		for i := range runs[1:] {
			left := &runs[i]
			at := p.offset(left.right-1, left.y)
			if !p.solids[left.solid].joins(&p.solids[runs[i+1].solid]) && rgb.Differ(p.shaded[at], p.shaded[at+1]) {
				p.smoothPair(at, at+1, probe{x: float64(left.right - 1), y: float64(left.y), dx: 1})
			}
		}
		p.smoothRows(above, runs)
		above = runs
	}
}

// smoothRows smooths the boundaries between one row and the next.
func (p *Painter) smoothRows(above, below []run) {
	for len(above) > 0 && len(below) > 0 {
		upper, lower := &above[0], &below[0]
		right := min(upper.right, lower.right)
		if upper.solid != lower.solid && !p.solids[upper.solid].joins(&p.solids[lower.solid]) {
			for x := max(upper.left, lower.left); x < right; x++ {
				at := p.offset(x, upper.y)
				if rgb.Differ(p.shaded[at], p.shaded[at+stride]) {
					p.smoothPair(at, at+stride, probe{x: float64(x), y: float64(upper.y), dy: 1})
				}
			}
		}
		if upper.right == right {
			above = above[1:]
		}
		if lower.right == right {
			below = below[1:]
		}
	}
}

// probe is the way from the center of one pixel to that of a neighbor.
type probe struct{ x, y, dx, dy float64 }

func (w probe) reversed() probe { return probe{w.x + w.dx, w.y + w.dy, -w.dx, -w.dy} }

// boundary is where a probe leaves a solid.
type boundary struct {
	at float64 // the share of the way; 1 or more if it does not leave
	// facing says that the boundary runs more across the probe than along it. If not, the pairs of
	// pixels in the other direction smooth it.
	facing bool
	crease bool
}

// faces reports whether a boundary whose normal has these two components is facing. One at 45° goes to
// the horizontal probes, whichever way it is rounded.
func (w probe) faces(along, across float64) bool {
	const favor = 1.001
	if w.dy == 0 {
		return math.Abs(along)*favor >= math.Abs(across)
	}
	return math.Abs(along) > math.Abs(across)*favor
}

func (p *Painter) smoothPair(first, second int, way probe) {
	a, b := &p.solids[p.shown[first]], &p.solids[p.shown[second]]
	// The nearer solid most likely ends between the two. If not, the other may.
	if p.nearness[second] > p.nearness[first] {
		a, b = b, a
		first, second = second, first
		way = way.reversed()
	}
	edge := p.leave(a, way)
	if edge.at >= 1 {
		a, b = b, a
		first, second = second, first
		way = way.reversed()
		edge = p.leave(a, way)
	}
	if edge.at >= 1 {
		edge = p.intersect(first, second, way)
	}
	if !edge.facing {
		return
	}
	// What a solid has of its neighbor's pixel is next to its outline, so it has any crease's color.
	if edge.at >= 0.5 {
		p.final[second].Blend(a.atEdge(p.shaded[first], edge), rgb.ShareOf(space.Clamp(edge.at-0.5, 0, 0.5)))
		return
	}
	var other boundary
	if b.creaseInk != 0 {
		other = b.face.leave(way.reversed())
		other.crease = other.crease && math.Abs(1-other.at-edge.at) < 0.25
	}
	p.final[first].Blend(b.atEdge(p.shaded[second], other), rgb.ShareOf(space.Clamp(0.5-edge.at, 0, 0.5)))
}

// atEdge returns a solid's color at a boundary, given its color at the nearest center of a pixel.
func (s *solid) atEdge(center rgb.Pixel, edge boundary) rgb.Color {
	if !edge.crease {
		return center.Color()
	}
	return center.Color().Mix(s.crease.Color(), s.creaseInk)
}

// joins reports whether two solids are of one color, and have creases. Those are already smooth, and
// no other step lies between the two. That is most of the boundaries in a wall of boxes.
func (s *solid) joins(other *solid) bool {
	return s.color == other.color && s.color != 0 && s.creaseInk != 0 && other.creaseInk != 0
}

// leave returns where a probe that starts on a solid crosses its outline.
func (p *Painter) leave(s *solid, way probe) boundary {
	switch {
	case s.face != nil:
		return s.face.leave(way)
	case s.round != nil:
		return s.round.leave(&p.frame.Lens, way)
	}
	return boundary{at: 1}
}

func (f *Face) leave(way probe) boundary {
	from := f.Corners[len(f.Corners)-1]
	fromSide := (from.Y-way.y)*way.dx - (from.X-way.x)*way.dy
	edge := len(f.Corners) - 1
	for i, to := range f.Corners {
		toSide := (to.Y-way.y)*way.dx - (to.X-way.x)*way.dy
		if fromSide > 0 && toSide <= 0 {
			fromAhead := (from.X-way.x)*way.dx + (from.Y-way.y)*way.dy
			run := (to.X-from.X)*way.dx + (to.Y-from.Y)*way.dy
			rise := fromSide - toSide
			return boundary{at: fromAhead + run*fromSide/rise + 1e-9, facing: way.faces(rise, run), crease: f.Plain>>uint(edge)&1 == 0}
		}
		from = to
		fromSide = toSide
		edge = i
	}
	return boundary{at: 0.5}
}

func (r *Round) leave(lens *space.Lens, way probe) boundary {
	depth, offset := r.Pass(lens.Ray(way.x+way.dx/2, way.y+way.dy/2))
	distance := offset.Len()
	// These are how the distance from the segment grows with each pixel, times that distance.
	perX, perY := offset.Dot(lens.ToRay.X)*depth, offset.Dot(lens.ToRay.Y)*depth
	along := perX*way.dx + perY*way.dy
	if along <= 0 {
		return boundary{at: 1}
	}
	return boundary{at: 0.5 + (r.Radius-distance)*distance/along, facing: way.faces(along, perX*way.dy+perY*way.dx)}
}

// intersect returns where the solids at two pixels pass through each other.
func (p *Painter) intersect(first, second int, way probe) boundary {
	a := p.tangent(first, way)
	b := p.tangent(second, way.reversed())
	lead := space.Gradient{PerX: a.PerX - b.PerX, PerY: a.PerY - b.PerY, AtZero: a.AtZero - b.AtZero}
	along := lead.PerX*way.dx + lead.PerY*way.dy
	across := lead.PerX*way.dy + lead.PerY*way.dx
	if !(along < 0) {
		return boundary{}
	}
	return boundary{at: -lead.At(way.x, way.y) / along, facing: way.faces(along, across)}
}

// tangent returns the nearness of the plane that touches the solid at the start of a probe.
func (p *Painter) tangent(at int, way probe) space.Gradient {
	lens := &p.frame.Lens
	switch s := &p.solids[p.shown[at]]; {
	case s.face != nil:
		return s.face.Nearness
	case s.round != nil:
		place := lens.Ray(way.x, way.y).Scale(tie / p.nearness[at])
		normal := s.round.normalAt(place)
		return lens.Nearness(normal, normal.Dot(place))
	}
	return space.Gradient{}
}
