package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// These are the texels by which a caster must clear a surface to shadow it. A curved surface needs
// more, since its other faces rise above the plane of each.
const (
	flatClearance  = 0.25
	curveClearance = 0.9
)

// shade colors each pixel of the window, a solid at a time.
func (p *Painter) shade() {
	for i := range p.solids {
		s := &p.solids[i]
		switch {
		case s.lastRun == 0:
		case s.face != nil:
			p.shadeFace(s)
		case s.round != nil:
			p.shadeRound(s.round, s.lastRun)
		default:
			p.shadeSky(s.lastRun)
		}
	}
}

func (p *Painter) shadeSky(lastRun int32) {
	for i := lastRun; i != 0; i = p.runs[i].previous {
		r := &p.runs[i]
		rgb.Fill(p.shaded[p.offset(r.left, r.y):p.offset(r.right, r.y)], p.frame.sky(r.y).Pixel())
	}
}

// piece is a part of a run that is short enough for perspective to be taken as linear along it.
type piece struct {
	pixels      []rgb.Pixel
	x, y        float64   // of the first pixel
	first, step space.Vec // the place that the first pixel shows, and the way to the next one's
	// These are the depths of the first and the last pixel.
	firstDepth, lastDepth float64
	haze                  rgb.Share
}

// faceShader is what all the pieces of a face share.
type faceShader struct {
	face     *Face
	normal   space.Vec
	shadowed bool // the sun is on the face, and there are shadows
	inShadow bool // one has fallen on some piece so far
	receiver shadow.Receiver
	haze     rgb.Share // at some place of it, once it is shaded
	// These are the two colors of a flat face.
	inShade, inSun rgb.Color
}

func (p *Painter) shadeFace(shown *solid) {
	f := shown.face
	p.brush.dip(f.Color)
	s := faceShader{face: f, normal: p.frame.Lens.Normal(f.Nearness)}
	sun := SunOn(s.normal)
	s.inShade = p.brush.inShade(SkyOn(s.normal))
	s.inSun = s.inShade.Plus(p.brush.sun, rgb.ShareOf(sun))
	s.shadowed = p.frame.Shadows != nil && sun > 0
	switch {
	case f.Curve != nil && p.frame.Shadows != nil:
		// A corner can be lit though the middle is turned from the sun.
		facing := f.Curve.Normal.AddScaled(shadow.Sun, max(0.1-f.Curve.Normal.Dot(shadow.Sun), 0))
		s.receiver = shadow.NewReceiver(facing, curveClearance)
		s.shadowed = !p.isOpen(f, &s.receiver)
	case s.shadowed:
		s.receiver = shadow.NewReceiver(s.normal, flatClearance)
	}

	if !p.shadeEvenly(&s, shown) {
		p.shadePieces(&s, shown)
	}
	if f.CreaseInk|f.PlainInk != 0 {
		p.inkEdges(f, shown.lastRun)
	}
	shown.crease = p.brush.crease.Pixel()
	shown.creaseInk = f.CreaseInk * (rgb.Whole - s.haze) / rgb.Whole
}

// shadePieces colors a face along each of its runs.
func (p *Painter) shadePieces(s *faceShader, shown *solid) {
	f := s.face
	var part piece
	for i := shown.lastRun; i != 0; i = p.runs[i].previous {
		r := &p.runs[i]
		for x := r.left; x < r.right; x += int32(len(part.pixels)) {
			p.cut(&part, f, p.shaded[p.offset(x, r.y):p.offset(r.right, r.y)], x, r.y)
			if f.Curve != nil {
				p.lightCurve(s, &part)
			} else {
				p.lightFlat(s, &part)
			}
			if f.Grid {
				p.rule(f, s.normal, &part)
			}
		}
	}
	s.haze = part.haze
	if f.Curve == nil && !s.inShadow {
		shown.color = s.inSun.Pixel()
	}
}

// isOpen reports whether a triangle is sure to have no shadow on it, which spares asking for each piece.
func (p *Painter) isOpen(f *Face, r *shadow.Receiver) bool {
	var places [3]space.Vec
	if len(f.Corners) != len(places) {
		return false
	}
	for i, corner := range f.Corners {
		places[i] = p.frame.Lens.Ray(corner.X, corner.Y).Scale(1 / f.Nearness.At(corner.X, corner.Y))
	}
	return p.frame.Shadows.Open(r, places[0], places[1], places[2])
}

// cut makes a piece of the first of some pixels of a face, which begin at (x, y).
func (p *Painter) cut(part *piece, f *Face, pixels []rgb.Pixel, x, y int32) {
	// A piece of n pixels misplaces its middle by n²·|PerX|/(4·nearness) pixels.
	const tolerance = 0.1
	part.x, part.y = float64(x), float64(y)
	first := space.Clamp(f.Nearness.At(part.x, part.y), 1/space.Far, space.Far)
	steps := float64(len(pixels) - 1)
	if change := math.Abs(f.Nearness.PerX); steps*steps*change > 4*tolerance*first {
		pixels = pixels[:1+int(math.Sqrt(4*tolerance*first/change))]
		steps = float64(len(pixels) - 1)
	}
	last := space.Clamp(first+steps*f.Nearness.PerX, 1/space.Far, space.Far)
	lens := &p.frame.Lens
	ray := lens.Ray(part.x, part.y)
	part.pixels = pixels
	part.firstDepth = 1 / first
	part.lastDepth = 1 / last
	part.first = ray.Scale(part.firstDepth)
	part.step = lens.ToRay.X.AddScaled(part.first, -f.Nearness.PerX).Scale(part.lastDepth)
	part.haze = p.frame.haze((first + last) / 2)
}

// sunAlong returns the share of the sun at each pixel of a piece, or nil if no shadow falls on it.
func (p *Painter) sunAlong(s *faceShader, part *piece) []rgb.Share {
	light := p.light[:len(part.pixels)]
	if !s.shadowed || p.frame.Shadows.Span(&s.receiver, part.first, part.step, light) {
		return nil
	}
	s.inShadow = true
	return light
}

func (p *Painter) lightFlat(s *faceShader, part *piece) {
	inSun := s.inSun.Mix(horizon, part.haze)
	light := p.sunAlong(s, part)
	if light == nil {
		rgb.Fill(part.pixels, inSun.Pixel())
		return
	}
	inShade := s.inShade.Mix(horizon, part.haze)
	pixels := part.pixels[:len(light)]
	for i, share := range light {
		pixels[i] = inShade.Mix(inSun, share).Pixel()
	}
}

// lightCurve blends the colors of a piece's two ends (Henri Gouraud, "Continuous Shading of Curved Surfaces", 1971).
func (p *Painter) lightCurve(s *faceShader, part *piece) {
	steps := len(part.pixels) - 1
	firstShade, firstSun := p.curveColors(s.face.Curve, part, part.x, part.firstDepth)
	lastShade, lastSun := p.curveColors(s.face.Curve, part, part.x+float64(steps), part.lastDepth)
	const fractionBits = 16
	step := rgb.Share(rgb.Whole<<fractionBits) / rgb.Share(max(steps, 1))
	light := p.sunAlong(s, part)
	for i := range part.pixels {
		along := rgb.Share(i) * step >> fractionBits
		c := firstSun.Mix(lastSun, along)
		if i < len(light) {
			c = firstShade.Mix(lastShade, along).Mix(c, light[i])
		}
		part.pixels[i] = c.Pixel()
	}
}

func (p *Painter) curveColors(c *Curve, part *piece, x, depth float64) (inShade, inSun rgb.Color) {
	inShade = p.brush.inShade(c.Sky.At(x, part.y) * depth)
	inSun = inShade.Plus(p.brush.sun, rgb.ShareOf(space.Clamp(c.Sun.At(x, part.y)*depth, 0, 1)))
	return inShade.Mix(horizon, part.haze), inSun.Mix(horizon, part.haze)
}

// inkEdges draws each edge's half of a line, on the face's own pixels. So no depth test is needed.
func (p *Painter) inkEdges(f *Face, lastRun int32) {
	// The ink falls from full to none across the pixel that ends at this distance from the edge.
	reach := 0.5 + 0.55*p.frame.Scale
	from := f.Corners[len(f.Corners)-1]
	edge := len(f.Corners) - 1
	for i, to := range f.Corners {
		ink := f.CreaseInk
		if f.Plain>>uint(edge)&1 != 0 {
			ink = f.PlainInk
		}
		alongX, alongY := to.X-from.X, to.Y-from.Y
		hazy := p.frame.isHazy(f.Nearness.At(from.X, from.Y)) || p.frame.isHazy(f.Nearness.At(to.X, to.Y))
		from = to
		edge = i
		if ink == 0 {
			continue
		}
		inverse := 1 / (math.Sqrt(alongX*alongX+alongY*alongY) + 1e-9)
		cover := space.Gradient{PerX: -alongY * inverse, PerY: alongX * inverse}
		cover.AtZero = reach - cover.At(to.X, to.Y)
		p.inkEdge(cover, ink, hazy, lastRun)
	}
}

// inkEdge blends the crease's color into the pixels of some runs where a gradient is above zero.
func (p *Painter) inkEdge(cover space.Gradient, ink rgb.Share, hazy bool, lastRun int32) {
	crease := p.brush.crease
	fall := math.Abs(cover.PerX)
	strength := float64(ink)
	for i := lastRun; i != 0; i = p.runs[i].previous {
		r := &p.runs[i]
		// The walk begins at the end of the run that is nearer to the edge.
		x, direction := r.left, 1
		if cover.PerX > 0 {
			x, direction = r.right-1, -1
		}
		covered := cover.At(float64(x), float64(r.y))
		if covered <= 0 {
			continue
		}
		at := p.offset(x, r.y)
		if hazy {
			strength = float64(ink * (rgb.Whole - p.frame.haze(p.nearness[at])) / rgb.Whole)
		}
		for remaining := r.right - r.left; remaining > 0 && covered > 0; remaining-- {
			p.shaded[at].Blend(crease, rgb.Share(int32(strength*space.Clamp(covered, 0, 1))))
			covered -= fall
			at += direction
		}
	}
}
