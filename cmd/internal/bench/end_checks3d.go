package bench

import (
	"fmt"
	"math"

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

func pyramidsStand3D(w *physics3d.World) (string, bool) {
	_, mean, _ := heights3D(w)
	return fmt.Sprintf("the mean at %.3f m", mean), math.Abs(mean-3.497) < 0.01
}

// gridHolds3D allows for the joints' give. Box3D's net ends with its lowest ball at −99.26 m.
func gridHolds3D(w *physics3d.World) (string, bool) {
	lowest, _, _ := heights3D(w)
	return fmt.Sprintf("the lowest at %.2f m", lowest), lowest > -99.6
}

// treesLieAsleep holds the trunks to about where Box3D's are, which is from 0.57 to 0.91 m.
func treesLieAsleep(w *physics3d.World) (string, bool) {
	lowest, _, highest := heights3D(w)
	awake := w.Counters().AwakeBodies
	return fmt.Sprintf("%d awake, from %.2f to %.2f m", awake, lowest, highest), awake == 0 && lowest > 0.3 && highest < 1.3
}

// heap is how a scene of many loose bodies must end. Heights are those of their centers.
type heap struct {
	mean      float64 // Box3D's mean height
	tolerance float64 // the share of that by which ours may differ
	floor     float64 // all must be above this
}

func (h heap) check(w *physics3d.World) (string, bool) {
	lowest, mean, _ := heights3D(w)
	right := math.Abs(mean-h.mean) <= h.tolerance*h.mean && lowest > h.floor
	return fmt.Sprintf("the mean at %.2f m, and the lowest at %.3f m", mean, lowest), right
}
