package view3d

import (
	"image"
	"math"
	"time"

	"github.com/retrace/retrace/render/render3d"
)

const (
	// paintBudget is the time that a moving picture may take to paint. One that would take longer
	// is a draft: it has fewer pixels, and is stretched.
	paintBudget = 14 * time.Millisecond
	// The sides of a draft are a whole number of eighths of the pane's.
	allEighths, leastEighths = 8, 3
	// restBeforeDetail is how long a draft stays unchanged before it is painted in full. It is
	// longer than the time between two steps at 30 Hz.
	restBeforeDetail = 120 * time.Millisecond
)

// canvas is the picture of one pane, as a [render.Bitmap]. It keeps its display list and its pixels until
// what they show changes, and paints only when a back end asks for the pixels.
type canvas struct {
	list     render3d.List
	renderer render3d.Renderer
	contents contents      // of the list
	rested   time.Duration // since they last changed

	pixels  *image.RGBA
	version uint64
	stale   bool // the pixels are not of the list at the wanted size
	eighths int  // the wanted size

	// fullCost is about how long a picture of the pane's size takes to paint, or 0 before the first.
	fullCost time.Duration
	draft    int // the eighths that fit the budget
}

// update notes what a frame shows, and reports whether the caller must fill the list anew. Only a
// picture in which time passes is ever a draft, so exported ones and screenshots never are.
func (c *canvas) update(now contents, elapsed time.Duration) (changed bool) {
	changed = now != c.contents
	c.rested += elapsed
	if changed {
		c.contents = now
		c.rested = 0
		c.list.Reset()
	}
	eighths := allEighths
	if elapsed > 0 && c.rested < restBeforeDetail && c.draft != 0 {
		eighths = c.draft
	}
	if changed || eighths > c.eighths {
		c.stale = true
		c.eighths = eighths
	}
	return changed
}

// Pixels implements [render.Bitmap].
func (c *canvas) Pixels() (*image.RGBA, uint64) {
	if c.stale {
		c.paint()
	}
	return c.pixels, c.version
}

func (c *canvas) paint() {
	camera := c.contents.camera
	size := camera.View.Size().Mul(c.eighths).Div(allEighths)
	camera.View = image.Rect(0, 0, max(size.X, 1), max(size.Y, 1))
	if c.pixels == nil || c.pixels.Rect != camera.View {
		c.pixels = image.NewRGBA(camera.View)
	}
	c.renderer.Scale = float32(c.contents.scale) * float32(c.eighths) / allEighths
	start := time.Now()
	c.renderer.Draw(c.pixels, &c.list, camera)
	c.version++
	c.stale = false
	if c.version > 1 { // The first picture also pays for the renderer's memory.
		c.noteCost(time.Since(start))
	}
}

// noteCost chooses the size of drafts from the time that the last picture took. The size changes only
// when it is well off, or the picture would shimmer between two.
func (c *canvas) noteCost(took time.Duration) {
	full := took * allEighths * allEighths / time.Duration(c.eighths*c.eighths)
	if c.fullCost == 0 {
		c.fullCost = full
	}
	c.fullCost += (min(full, 2*c.fullCost) - c.fullCost) / 8 // One stall must not blur the picture.
	fits := allEighths * math.Sqrt(float64(paintBudget)/float64(max(c.fullCost, 1)))
	if math.Abs(fits-float64(c.draft)) > 0.9 {
		c.draft = int(min(max(math.Round(fits), leastEighths), allEighths))
	}
}
