package render3d

import (
	"image"
	"math"

	"github.com/retrace/retrace/render/render3d/internal/setup"
	"github.com/retrace/retrace/render/render3d/internal/shadow"
	"github.com/retrace/retrace/render/render3d/internal/space"
	"github.com/retrace/retrace/render/render3d/internal/tile"
)

// Renderer draws lists, and remembers its last picture for picking. The zero value is ready. It must not
// be copied once it has drawn, and only one goroutine may use it at a time. It needs no closing.
type Renderer struct {
	// Scale is the pixels in a point, for dense displays. 0 means 1.
	Scale float32
	// Workers is how many goroutines draw. 0 means as many as can run at once.
	Workers int
	// NoShadows leaves shadows out, which is faster.
	NoShadows bool

	frame   tile.Frame
	plan    setup.Plan
	shadows *shadow.Maps
	pool    pool

	dst  *image.RGBA     // only during Draw
	area image.Rectangle // of the last picture
	ids  []uint64        // of its items
}

// Draw fills the part of dst that is in the camera's view with the sky and a list. The list may be
// reset as soon as it returns. Once the renderer has grown to suit the scene, it does not allocate.
func (r *Renderer) Draw(dst *image.RGBA, l *List, c Camera) {
	r.area = image.Rectangle{}
	if dst != nil {
		r.area = c.View.Intersect(dst.Rect)
	}
	if r.area.Empty() {
		return
	}
	var items []setup.Item
	r.ids = r.ids[:0]
	if l != nil {
		items = l.items
		r.ids = append(r.ids, l.ids...)
	}
	r.aim(c)
	r.plan.Make(&r.frame, items)
	r.dst = dst
	r.pool.run(r, r.plan.Jobs(), (*Renderer).setUp)
	r.pool.run(r, r.frame.Tiles(), (*Renderer).paint)
	r.dst = nil
}

func (r *Renderer) setUp(w *worker, job int)  { w.setup.Do(&r.plan, job) }
func (r *Renderer) paint(w *worker, tile int) { w.painter.Paint(&r.frame, tile, r.dst, r.area.Min) }

// aim prepares the frame for a camera.
func (r *Renderer) aim(c Camera) {
	const (
		leastHazeDepth = 25  // meters, so that a close look at one thing does not hide the rest
		shadowSpread   = 1.3 // the width of the finest shadow map, over the view's diagonal at the target
	)
	f := &r.frame
	f.Lens = c.lens(r.area)
	f.Eye = space.Vec(c.Eye())
	f.HazeDepth = max(1.25*c.distance(), leastHazeDepth)
	f.Scale = 1
	if r.Scale > 0 {
		f.Scale = space.Clamp(float64(r.Scale), 0.25, 16)
	}
	f.Layout()

	f.Shadows = nil
	if r.NoShadows {
		return
	}
	if r.shadows == nil {
		r.shadows = new(shadow.Maps)
	}
	f.Shadows = r.shadows
	diagonal := math.Hypot(float64(c.View.Dx()), float64(c.View.Dy())) / c.PixelsPerMeter(c.distance())
	// A picture with less than a pixel to a point gets shadows as coarse, which are sooner drawn.
	f.Shadows.Aim(f.Eye, c.axes().Z.Scale(c.distance()), shadowSpread*diagonal*f.Grain()/f.Scale)
}
