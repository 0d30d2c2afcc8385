package physics_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestEveryListComesInSlotOrderAndItsLoopMayDestroy(t *testing.T) {
	w := newAPIWorld(t)
	w.destroyAll()
	w.populate() // in slots that were freed out of order
	w.populate()
	w.start = w.snapshot()
	world := reflect.ValueOf(w.World)
	w.eachHandle(func(name string, _ []reflect.Value) {
		var all, visited []int
		index := func(id reflect.Value) int { return int(id.MethodByName("Index").Call(nil)[0].Int()) }
		for id := range w.idsOf(name) {
			all = append(all, index(id))
		}
		for id := range w.idsOf(name) {
			visited = append(visited, index(id))
			world.MethodByName(name).Call([]reflect.Value{id})[0].MethodByName("Destroy").Call(nil)
		}
		w.check(w.Validate())
		if len(all) < 2 || !slices.IsSorted(all) || !slices.Equal(visited, all) {
			t.Errorf("the list of %s is %v, and %v while its loop destroys", name, all, visited)
		}
		w.check(w.Restore(w.start))
	})
}

func TestALoopOverEventsMayDestroyWhatTheyName(t *testing.T) {
	w := onEarth(t)
	w.floor()
	w.pyramid(4)
	w.run(1)
	all := slices.Collect(w.ContactBegins())
	var visited []physics.TouchEvent
	for e := range w.ContactBegins() {
		visited = append(visited, e)
		if w.Body(e.BodyB).Valid() {
			w.Body(e.BodyB).Destroy()
		}
	}
	w.check(w.Validate())
	if len(all) < 10 || !slices.Equal(visited, all) {
		t.Errorf("the loop saw %d of %d begins", len(visited), len(all))
	}
}

func TestALoopMayDestroyWhatItVisits(t *testing.T) {
	w := onEarth(t)
	body, other := w.crate(0, 0), w.crate(9, 0)
	for range 5 {
		w.check(errorOf(w.CreateShape(body, geom.Circle{Radius: 1}, physics.ShapeDef{})))
	}
	var visited []int
	for id := range w.Body(body).Shapes() {
		visited = append(visited, id.Index())
		w.Shape(id).Destroy()
		w.check(errorOf(w.CreateShape(other, geom.Circle{Radius: 1}, physics.ShapeDef{}))) // takes its slot
	}
	if !slices.Equal(visited, []int{0, 2, 3, 4, 5, 6}) {
		t.Errorf("visited the shapes %v", visited)
	}
}
