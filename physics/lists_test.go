package physics_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

func TestEveryListComesInSlotOrderAndItsLoopMayDestroy(t *testing.T) {
	s := newStage(t)
	s.destroyAll()
	s.populate() // in slots that were freed out of order
	s.populate()
	s.start = s.snapshot()
	world := reflect.ValueOf(s.World)
	s.eachHandle(func(name string, _ []reflect.Value) {
		var all, visited []int
		index := func(id reflect.Value) int { return int(id.MethodByName("Index").Call(nil)[0].Int()) }
		for id := range s.list(name) {
			all = append(all, index(id))
		}
		for id := range s.list(name) {
			visited = append(visited, index(id))
			world.MethodByName(name).Call([]reflect.Value{id})[0].MethodByName("Destroy").Call(nil)
		}
		s.check(s.Validate())
		if len(all) < 2 || !slices.IsSorted(all) || !slices.Equal(visited, all) {
			t.Errorf("the list of %s is %v, and %v while its loop destroys", name, all, visited)
		}
		s.check(s.Restore(s.start))
	})
}

func TestALoopOverEventsMayDestroyWhatTheyName(t *testing.T) {
	l := onEarth(t)
	l.floor()
	l.pyramid(4)
	l.run(1)
	all := slices.Collect(l.ContactBegins())
	var visited []physics.TouchEvent
	for e := range l.ContactBegins() {
		visited = append(visited, e)
		if l.Body(e.BodyB).Valid() {
			l.Body(e.BodyB).Destroy()
		}
	}
	l.check(l.Validate())
	if len(all) < 10 || !slices.Equal(visited, all) {
		t.Errorf("the loop saw %d of %d begins", len(visited), len(all))
	}
}

func TestALoopMayDestroyWhatItVisits(t *testing.T) {
	l := onEarth(t)
	body, other := l.crate(0, 0), l.crate(9, 0)
	for range 5 {
		l.check(second(l.CreateShape(body, geom.Circle{Radius: 1}, physics.ShapeDef{})))
	}
	var visited []int
	for id := range l.Body(body).Shapes() {
		visited = append(visited, id.Index())
		l.Shape(id).Destroy()
		l.check(second(l.CreateShape(other, geom.Circle{Radius: 1}, physics.ShapeDef{}))) // takes its slot
	}
	if !slices.Equal(visited, []int{0, 2, 3, 4, 5, 6}) {
		t.Errorf("visited the shapes %v", visited)
	}
}
