package bench

import (
	"fmt"

	"github.com/retrace/retrace/physics/physics3d"
)

// A time counts only if its scene ends as Box3D's does.

func heights3D(w *physics3d.World) (lowest, mean, highest float64) {
	var all []float64
	for id := range w.Bodies() {
		if b := w.Body(id); b.Type() == physics3d.Dynamic {
			all = append(all, b.Center().Y)
		}
	}
	return spread(all)
}

// pyramidStands3D allows for the contacts' give. Box3D's pyramid ends with its top at 98.81 m.
func pyramidStands3D(w *physics3d.World) (string, bool) {
	lowest, mean, top := heights3D(w)
	return fmt.Sprintf("the top at %.2f m, and the mean at %.2f m", top, mean), top > 98.5 && top < 99.6 && lowest > 0.4
}
