package physics_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestFiltersDecideWhatCollides(t *testing.T) {
	for _, c := range []struct {
		floor, box physics.Filter
		lands      bool
	}{
		{lands: true},
		{physics.Filter{Category: 4}, physics.Filter{}, true},
		{physics.Filter{Category: 4}, physics.Filter{Mask: 3}, false},
		{physics.Filter{Mask: 2}, physics.Filter{}, false},
		{physics.Filter{Group: -1}, physics.Filter{Group: -1}, false},
		{physics.Filter{Group: -1}, physics.Filter{Group: -2}, true},
		{physics.Filter{Group: 1, Mask: 2}, physics.Filter{Group: 1}, true},
	} {
		w := onEarth(t)
		w.add(staticAt(0, -1), geom.Box(5, 1), physics.ShapeDef{Filter: c.floor})
		box := w.add(dynamicAt(0, 30), geom.Box(0.5, 0.5), physics.ShapeDef{Filter: c.box})
		w.run(200)
		if landed := w.Body(box).Position().Y > 0; landed != c.lands {
			t.Errorf("box %+v on floor %+v: landed is %v", c.box, c.floor, landed)
		}
	}
}
