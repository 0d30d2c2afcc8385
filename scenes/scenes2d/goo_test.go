package scenes2d

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/scenes/kit/calc"
)

// depthAt returns the height of the particles that lie on the floor about an x.
func depthAt(w *physics.World, x, below float64) (top float64) {
	for id := range w.ParticlesIn(calc.Bounds(x-0.2, 0, x+0.2, below)) {
		top = max(top, w.Particle(id).Position().Y)
	}
	return top
}

func TestThePowderEndsInAHeap(t *testing.T) {
	w := idle(t, &Goo, 480, func(*physics.World) {})
	if middle, side := depthAt(w, -5.35, 2.1), depthAt(w, -7.6, 2.1); middle < side+0.6 {
		t.Errorf("it is %.2f m deep in the middle, and %.2f m at the side", middle, side)
	}
}
