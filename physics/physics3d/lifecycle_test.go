package physics3d_test

import (
	"bytes"
	"errors"
	"iter"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/physics3d"
)

// A pair on a mesh has up to four contacts, which come and go while it touches.
func TestEveryBeginOfAWalkGetsExactlyOneEnd(t *testing.T) {
	type pair struct{ a, b physics3d.ShapeID }
	for seed := range *walks {
		w := startWalk(t, seed)
		// Within a step, a pair may end and begin again, or begin and end.
		open := map[pair]int{}
		count := func(events iter.Seq[physics3d.TouchEvent], change int) {
			for e := range events {
				key := pair{e.ShapeA, e.ShapeB}
				if e.ShapeB.Index() < e.ShapeA.Index() {
					key = pair{e.ShapeB, e.ShapeA}
				}
				open[key] += change
			}
		}
		follow := func(most int) {
			count(w.ContactBegins(), 1)
			count(w.SensorBegins(), 1)
			count(w.ContactEnds(), -1)
			count(w.SensorEnds(), -1)
			for p, begins := range open {
				if begins < 0 || begins > most {
					t.Fatalf("walk %d, step %d: %v has %d more begins than ends", seed, w.StepCount(), p, begins)
				}
			}
		}
		for range 300 {
			w.frames(1)
			follow(1)
		}
		for id := range w.Bodies() {
			w.Body(id).Destroy()
		}
		for id := range w.SoftBodies() {
			w.SoftBody(id).Destroy()
		}
		for id := range w.Volumes() {
			w.Volume(id).Destroy()
		}
		w.run(1)
		follow(0)
		if counters := w.Counters(); len(open) < 100 || counters != (physics3d.Counters{Misuses: counters.Misuses}) {
			t.Errorf("walk %d: %d pairs have touched, and the emptied world has %+v", seed, len(open), counters)
		}
	}
}

func TestEveryGetterOfAStaleIDAnswersZeroAndEverySetterIsRefused(t *testing.T) {
	w := newTestWorld(t, physics3d.WorldDef{Capacity: physics3d.Capacity{Bodies: 2, Shapes: 2, Joints: 1}})
	floor := w.floor(physics3d.ShapeDef{})
	build := func() (physics3d.Body, physics3d.Shape, physics3d.Joint) {
		body := w.Body(w.crate(1, 0.5, 0))
		shape := slices.Collect(body.Shapes())[0]
		w.tie(floor, w.Shape(shape).Body(), 0)
		return body, w.Shape(shape), w.Joint(body.Joints(nil)[0])
	}
	body, shape, joint := build()
	body.Destroy()
	build() // the slots have new tenants
	volume := w.volume(physics3d.VolumeDef{Bounds: sea})
	volume.Destroy()
	w.volume(physics3d.VolumeDef{Bounds: sea})
	w.run(1)
	before := w.snapshot()

	for _, handle := range []reflect.Value{reflect.ValueOf(body), reflect.ValueOf(shape), reflect.ValueOf(joint), reflect.ValueOf(volume)} {
		for method, bound := range handle.Methods() {
			var args []reflect.Value
			for parameter := range bound.Type().Ins() {
				args = append(args, reflect.Zero(parameter))
			}
			wantMisuses := w.Counters().Misuses
			results := bound.Call(args)
			if len(results) == 0 {
				wantMisuses++
			}
			for _, result := range results {
				isEmptyList := result.Kind() == reflect.Func && len(slices.Collect(result.Seq())) == 0
				if !result.IsZero() && !isEmptyList {
					t.Errorf("%v.%s answers %v", handle.Type(), method.Name, result)
				}
			}
			isInvalid := len(results) > 0 || errors.Is(w.LastMisuse(), physics.ErrInvalid)
			if w.Counters().Misuses != wantMisuses || !isInvalid || !bytes.Equal(w.snapshot(), before) {
				t.Fatalf("%v.%s changed the world or counted wrong, and the last misuse is %v", handle.Type(), method.Name, w.LastMisuse())
			}
		}
	}
}
