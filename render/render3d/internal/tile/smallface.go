package tile

import (
	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/scan"
)

// The edge of a shadow is about six points wide. So on a face that is little larger, a few places tell
// whether one crosses it, and most faces of a large heap need not ask for each pixel.
const (
	smallFace = 10 // points across
	tinyFace  = 4  // points across, so that its middle speaks for all of it
)

// shadeEvenly colors a small flat face that is lit evenly, and reports whether it was such a one.
func (p *Painter) shadeEvenly(s *faceShader, shown *solid) (shaded bool) {
	f := s.face
	size := float64(max(f.bounds.Right-f.bounds.Left, f.bounds.Bottom-f.bounds.Top))
	// At the picture's border, the bounds may be of only a part of the face.
	atBorder := f.bounds.Left == 0 || f.bounds.Top == 0 || f.bounds.Right == int32(p.frame.Lens.Width) || f.bounds.Bottom == int32(p.frame.Lens.Height)
	if size > smallFace*p.frame.Grain() || atBorder || f.Curve != nil || f.Grid {
		return false
	}
	middle := middleOf(f.Corners)
	c := s.inSun
	if s.shadowed {
		light := p.sunAt(s, middle)
		if size > tinyFace*p.frame.Grain() && !p.cornersHave(light, s, middle) {
			return false
		}
		c = s.inShade.Mix(s.inSun, light)
	}
	s.haze = p.frame.haze(f.Nearness.At(middle.X, middle.Y))
	pixel := c.Mix(horizon, s.haze).Pixel()
	for i := shown.lastRun; i != 0; i = p.runs[i].previous {
		r := &p.runs[i]
		rgb.Fill(p.shaded[p.offset(r.left, r.y):p.offset(r.right, r.y)], pixel)
	}
	shown.color = c.Pixel()
	return true
}

func middleOf(corners []scan.Point) scan.Point {
	var sum scan.Point
	for _, corner := range corners {
		sum.X += corner.X
		sum.Y += corner.Y
	}
	share := 1 / float64(len(corners))
	return scan.Point{X: sum.X * share, Y: sum.Y * share}
}

// cornersHave reports whether a face has about some share of the sun just inside each of its corners.
func (p *Painter) cornersHave(light rgb.Share, s *faceShader, middle scan.Point) bool {
	const (
		inset     = 0.15 // of the way to the middle
		tolerance = rgb.Whole / 16
	)
	for _, corner := range s.face.Corners {
		there := p.sunAt(s, scan.Point{X: corner.X + inset*(middle.X-corner.X), Y: corner.Y + inset*(middle.Y-corner.Y)})
		if max(there, light)-min(there, light) > tolerance {
			return false
		}
	}
	return true
}

// sunAt returns the share of the sun on the place of a face that is drawn at a point.
func (p *Painter) sunAt(s *faceShader, at scan.Point) rgb.Share {
	place := p.frame.Lens.Ray(at.X, at.Y).Scale(1 / s.face.Nearness.At(at.X, at.Y))
	return p.frame.Shadows.Light(&s.receiver, place)
}
