package tile

import (
	"math"

	"github.com/retrace/retrace/render/render3d/internal/rgb"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
)

// normalAt returns the unit normal at a place on the surface.
func (r *Round) normalAt(place space.Vec) space.Vec {
	return place.Sub(r.Spine(place)).Scale(1 / r.Radius)
}

// depth returns that at which a ray enters the shape. If it misses, it is that of its nearest approach.
func (r *Round) depth(ray space.Vec) (depth float64, hit bool) {
	sight := r.Sight()
	if nearness := sight.Nearness(ray); nearness > 0 {
		return 1 / nearness, true
	}
	depth, _ = r.Pass(ray)
	return depth, false
}

// roundReceiver suits all of a round shape, since its shadow is cast from a surface that faces the sun.
var roundReceiver = shadow.NewReceiver(shadow.Sun, curveClearance)

// shadeRound lights each pixel by its own normal. Every other eighth of the shape is darker, which
// shows a turn about any axis.
func (p *Painter) shadeRound(r *Round, lastRun int32) {
	const (
		markingDepth = 0.26 * rgb.Whole
		gloss        = 0.30 * rgb.Whole
		rimLight     = 0.30 * rgb.Whole
	)
	p.brush.dip(r.Color)
	lens := &p.frame.Lens
	middle := r.Start.AddScaled(r.Axis, r.Length/2)
	sideways := r.Axis.Cross(r.Across)
	toEye := r.Spine(space.Vec{}).Lerp(middle, 0.5).Unit().Scale(-1)
	halfway := toEye.Add(shadow.Sun).Unit()
	inverseRadius := 1 / r.Radius
	for i := lastRun; i != 0; i = p.runs[i].previous {
		run := &p.runs[i]
		first := p.offset(run.left, run.y)
		ray := lens.Ray(float64(run.left), float64(run.y))
		haze := p.frame.haze(p.nearness[first])
		for at := first; at < first+int(run.right-run.left); at++ {
			place := ray.Scale(tie / p.nearness[at])
			ray = ray.Add(lens.ToRay.X)
			normal := place.Sub(r.Spine(place)).Scale(inverseRadius)
			sun := SunOn(normal)
			if sun > 0 && p.frame.Shadows != nil {
				sun *= float64(p.frame.Shadows.Light(&roundReceiver, place)) / rgb.Whole
			}
			c := p.brush.inShade(SkyOn(normal)).Plus(p.brush.sun, rgb.ShareOf(sun))

			// Each factor goes from −1 to 1 across about a pixel, at one of the planes between the eighths.
			local := place.Sub(middle).Scale(1.5 * lens.Focal * p.nearness[at])
			parity := space.Clamp(local.Dot(r.Axis), -1, 1) *
				space.Clamp(local.Dot(r.Across), -1, 1) *
				space.Clamp(local.Dot(sideways), -1, 1)
			c = c.Mix(p.brush.ground, rgb.Share(int32(markingDepth*(0.5+0.5*parity))))

			// A lighter rim sets a shape off from others of its color, as creases do for a box.
			rim := 1 - space.Clamp(math.Abs(normal.Dot(toEye)), 0, 1)
			c = c.Mix(p.brush.crease, rgb.Share(int32(rimLight*rim*rim*rim)))

			if shine := space.Ramp(normal.Dot(halfway), 0.85, 1); shine > 0 {
				shine *= shine
				c = c.Mix(white, rgb.Share(int32(gloss*sun*shine*shine)))
			}
			p.shaded[at] = c.Mix(horizon, haze).Pixel()
		}
	}
}
