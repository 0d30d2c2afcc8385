package physics_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
)

// answer makes a call that only reads, and returns its results with any list drawn out.
func answer(c call, args []reflect.Value) (results []reflect.Value) {
	for _, result := range c.method.Call(args) {
		if result.Kind() == reflect.Func {
			results = slices.AppendSeq(results, result.Seq())
		} else {
			results = append(results, result)
		}
	}
	return results
}

// allFinite reports whether a result holds no NaN and no infinity.
func allFinite(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Abs(v.Float()) <= math.MaxFloat64
	case reflect.Struct:
		for _, field := range v.Fields() {
			if !allFinite(field) {
				return false
			}
		}
	case reflect.Slice, reflect.Array:
		for _, element := range v.Seq2() {
			if !allFinite(element) {
				return false
			}
		}
	default:
	}
	return true
}

func (l lab) answersInFiniteNumbers(c call, args []reflect.Value, what string) {
	l.t.Helper()
	for _, result := range answer(c, args) {
		if !allFinite(result) {
			l.t.Fatalf("%s with %s answers %+v", c.name, what, result)
		}
	}
}

func TestNoArgumentMakesAQueryPanicOrAnswerWithANaN(t *testing.T) {
	s := newStage(t)
	s.SetWind(physics.Wind{Velocity: gravity, Drag: 1, Gust: 1, GustHertz: 1})
	s.run(2)
	before := s.snapshot()
	for _, c := range slices.DeleteFunc(s.calls, func(c call) bool { return c.changes }) {
		s.answersInFiniteNumbers(c, c.args(), "its sample")
		for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -math.MaxFloat64, 1e9, -1e5, 1e-45, 1e-20, -1} {
			all := map[string]float64{}
			for _, n := range c.numbers() {
				all[n.path] = x
				if !math.IsInf(x, 0) {
					all[n.path] = n.rounded(x)
				}
				s.answersInFiniteNumbers(c, c.with(map[string]float64{n.path: all[n.path]}), fmt.Sprint(n.path, " = ", x))
				s.answersInFiniteNumbers(c, c.with(all), fmt.Sprint("all up to ", n.path, " = ", x))
			}
		}
		if !bytes.Equal(s.snapshot(), before) || s.LastMisuse() != nil {
			t.Fatalf("%s changes the world, or counts the misuse %v", c.name, s.LastMisuse())
		}
	}
}

func (l lab) destroyAll() {
	for _, last := range []bool{false, true} {
		l.eachHandle(func(name string, handles []reflect.Value) {
			for _, handle := range handles {
				if name != "Shape" && (name == "Body") == last {
					handle.MethodByName("Destroy").Call(nil)
				}
			}
		})
	}
}

func TestAStaleIdReadsAsZeroAndCannotReachItsSlotsNewTenant(t *testing.T) {
	s := newStage(t)
	s.run(1)
	s.destroyAll()
	for _, tenants := range []bool{false, true} {
		if tenants {
			s.populate()
		}
		for _, c := range s.calls {
			switch {
			case strings.HasPrefix(c.name, "World."):
			case c.changes:
				_ = s.refuses(c.name, physics.ErrInvalid, 1, func() error { return s.do(c, c.args()) })
			default:
				_ = s.refuses(c.name, nil, 0, func() error {
					for _, result := range answer(c, c.args()) {
						if !result.IsZero() {
							t.Errorf("%s on a stale id gives %+v", c.name, result)
						}
					}
					return nil
				})
			}
		}
	}
	s.eachHandle(func(name string, handles []reflect.Value) {
		if reflect.Zero(handles[0].Type()).MethodByName("Valid").Call(nil)[0].Bool() {
			t.Errorf("the zero %s is valid", name)
		}
	})
}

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
