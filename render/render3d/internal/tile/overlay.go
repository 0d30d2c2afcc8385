package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// overlayTie lets an overlay show on a solid of the same shape.
const overlayTie = 1 + 1e-5

// overlay blends lines and translucent shapes over the solids. They read the depth buffer, and do not write it.
func (p *Painter) overlay(tile int) {
	for _, batch := range p.frame.Batches {
		if !batch.overlay {
			continue
		}
		for _, r := range batch.inTile(tile) {
			switch r.kind() {
			case faceRef:
				p.blendFace(&batch.faces[r.index()])
			case roundRef:
				p.blendRound(&batch.rounds[r.index()])
			default:
				p.blendLine(&batch.lines[r.index()])
			}
		}
	}
}

// opacities returns an overlay's two alphas as shares.
func (l *Look) opacities() (inView, hidden rgb.Share) {
	share := func(alpha uint8) rgb.Share { return rgb.Share(alpha) + rgb.Share(alpha>>7) }
	return share(l.Color.A), share(l.HiddenAlpha)
}

// glow returns the color of a translucent surface, which is half lit and half its own color.
func (p *Painter) glow(normal space.Vec) rgb.Color {
	return p.brush.inSun(normal).Mix(rgb.Of(p.brush.color), rgb.Whole/2)
}

func (p *Painter) blendFace(f *Face) {
	top, bottom := p.spans.Scan(f.Corners, p.inside)
	p.brush.dip(f.Color)
	normal := p.frame.Lens.Normal(f.Nearness)
	c := p.glow(normal)
	inView, hidden := f.opacities()
	for y := top; y < bottom; y++ {
		left, right := p.spans.Row(y)
		if f.Clarity > 0 {
			p.blendWater(f, c, left, right, y)
		} else if inView|hidden != 0 {
			p.blendSpan(f, c, left, right, y)
		}
		if f.Grid {
			p.ruleOverlay(f, normal, left, right, y)
		}
	}
}

func (p *Painter) blendSpan(f *Face, c rgb.Color, left, right, y int32) {
	const hazeSteps = 16 // pixels that share one value of the haze
	inView, hidden := f.opacities()
	// Within this ratio of depths, the face may pass through the solid inside the pixel.
	closeBy := 1 + 16/p.frame.Lens.Focal
	for x := left; x < right; x += hazeSteps {
		nearness := f.Nearness.At(float64(x), float64(y))
		hazy := inView * (rgb.Whole - p.frame.haze(nearness)) / rgb.Whole
		for at, end := p.offset(x, y), p.offset(min(x+hazeSteps, right), y); at < end; at++ {
			switch behind := p.nearness[at]; {
			case nearness > behind*closeBy:
				p.final[at].Blend(c, hazy)
			case nearness*closeBy > behind:
				share := p.shareInFront(f, at, nearness)
				p.final[at].Blend(c, (hazy*share+hidden*(rgb.Whole-share))/rgb.Whole)
			case hidden > 0:
				p.final[at].Blend(c, hidden)
			}
			nearness += f.Nearness.PerX
		}
	}
}

// shareInFront returns in how much of a pixel a face is not behind the solid there. That smooths a shoreline.
func (p *Painter) shareInFront(f *Face, at int, nearness float64) rgb.Share {
	lead := nearness*overlayTie - p.nearness[at]
	perPixel := 0.0
	if solid := p.solids[p.shown[at]].face; solid != nil {
		perPixel = math.Abs(f.Nearness.PerX-solid.Nearness.PerX) + math.Abs(f.Nearness.PerY-solid.Nearness.PerY)
	}
	return rgb.ShareOf(space.Clamp(0.5+lead/perPixel, 0, 1))
}

// ruleOverlay draws the grid on the pixels of a span where a translucent face is in plain view.
func (p *Painter) ruleOverlay(f *Face, normal space.Vec, left, right, y int32) {
	var part piece
	for x := left; x < right; {
		end := x
		for end < right && f.Nearness.At(float64(end), float64(y))*overlayTie >= p.nearness[p.offset(end, y)] {
			end++
		}
		for ; x < end; x += int32(len(part.pixels)) {
			p.cut(&part, f, p.final[p.offset(x, y):p.offset(end, y)], x, y)
			p.rule(f, normal, &part)
		}
		x++
	}
}

// blendRound draws a translucent round shape, or its outline.
func (p *Painter) blendRound(r *Round) {
	lens := &p.frame.Lens
	bounds := r.Bounds.Intersect(p.inside)
	p.brush.dip(r.Color)
	inView, hidden := r.opacities()
	sight := r.Sight()
	farthest := max(lens.Depth(r.Start), lens.Depth(r.End())) + r.Radius
	outerRadius := r.Radius + (r.RimWidth/2+1)*farthest/lens.Focal
	for y := bounds.Top; y < bounds.Bottom; y++ {
		left, right := p.sweep(r, outerRadius, bounds, y)
		for x := left; x < right; x++ {
			ray := lens.Ray(float64(x), float64(y))
			depth, offset := r.Pass(ray)
			if depth <= lens.Near {
				continue
			}
			outside := (offset.Len() - r.Radius) * lens.Focal / depth // pixels
			covered := 0.5 - outside
			if r.RimWidth > 0 {
				covered = r.RimWidth/2 + 0.5 - math.Abs(outside)
			}
			if covered <= 0 {
				continue
			}
			if nearness := sight.Nearness(ray); nearness > 0 {
				depth = 1 / nearness
			}
			c := rgb.Of(r.Color)
			if r.RimWidth == 0 {
				c = p.glow(r.normalAt(ray.Scale(depth)))
			}
			at := p.offset(x, y)
			opacity := hidden
			if depth*p.nearness[at] <= overlayTie+r.RimWidth/lens.Focal {
				opacity = inView
			}
			p.final[at].Blend(c, opacity*rgb.ShareOf(space.Clamp(covered, 0, 1))/rgb.Whole)
		}
	}
}

// reach returns the distance from a line's middle at which its ink ends.
func (l *Line) reach() float64 { return l.Width/2 + 0.5 }

func (l *Line) bounds(window scan.Rect) scan.Rect {
	reach := l.reach()
	return window.Within(
		scan.Point{X: min(l.From.X, l.To.X) - reach, Y: min(l.From.Y, l.To.Y) - reach},
		scan.Point{X: max(l.From.X, l.To.X) + reach, Y: max(l.From.Y, l.To.Y) + reach},
	)
}

func (p *Painter) blendLine(l *Line) {
	bounds := l.bounds(p.inside)
	reach := l.reach()
	c := rgb.Of(l.Color)
	inView, hidden := l.opacities()
	dx, dy := l.To.X-l.From.X, l.To.Y-l.From.Y
	length := math.Sqrt(dx*dx + dy*dy)
	unit := scan.Point{X: 1}
	nearnessPerPixel := 0.0
	if length > 1e-6 {
		unit = scan.Point{X: dx / length, Y: dy / length}
		nearnessPerPixel = (l.ToNearness - l.FromNearness) / length
	}
	// A row meets the endless line at From.X + slope·down, and is inked for halfRun on either side.
	slope, halfRun := 0.0, math.MaxFloat32
	if math.Abs(unit.Y) > 1e-6 {
		slope = unit.X / unit.Y
		halfRun = reach / math.Abs(unit.Y)
	}
	// A line counts as lying on a solid that is up to its own width in front of it.
	slack := 1 + reach/p.frame.Lens.Focal
	for y := bounds.Top; y < bounds.Bottom; y++ {
		down := float64(y) - l.From.Y
		middle := l.From.X + slope*down
		left := scan.Ceil(middle-halfRun, bounds.Left, bounds.Right)
		right := scan.Ceil(middle+halfRun, bounds.Left, bounds.Right)
		for x := left; x < right; x++ {
			across := float64(x) - l.From.X
			along := across*unit.X + down*unit.Y
			distance := math.Abs(across*unit.Y - down*unit.X)
			if along < 0 || along > length {
				beyond := max(-along, along-length)
				distance = math.Sqrt(distance*distance + beyond*beyond)
				along = space.Clamp(along, 0, length)
			}
			at := p.offset(x, y)
			nearness := (l.FromNearness + along*nearnessPerPixel) * slack
			opacity := inView
			if nearness < p.nearness[at] && !p.grazes(at, nearness, l.From.X+along*unit.X, l.From.Y+along*unit.Y) {
				opacity = hidden
			}
			p.final[at].Blend(c, rgb.Share(int32(float64(opacity)*space.Clamp(reach-distance, 0, 1))))
		}
	}
}

// grazes reports whether a point of a line, at (x, y), is not behind the plane of the face that a
// pixel beside it shows. A floor is nearer below a line that lies on it, and would hide that half.
func (p *Painter) grazes(at int, nearness, x, y float64) bool {
	face := p.solids[p.shown[at]].face
	return face != nil && nearness >= face.Nearness.At(x, y)
}
