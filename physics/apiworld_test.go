package physics_test

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
)

// The tests of ranges find their calls by reflection, so that no method and no field of a
// def can be left out of them.

// apiWorld is a world with one of each kind of object, and every method that can be called on them.
type apiWorld struct {
	testWorld
	start []byte // its snapshot before any test's call
	calls []apiCall
}

// apiCall is a method of the world or of one object, with one choice of shape or def.
type apiCall struct {
	name   string // such as "Body.SetSpin", "Joint[Gear].SetRatio" or "World.CreateShape[Circle]"
	writes bool   // it changes the world
	method reflect.Value
	sample []reflect.Value // arguments that are in range
}

var (
	triangle     = [geom.MaxVertices]geom.Vec{{X: -0.3, Y: -0.2}, {X: 0.4, Y: -0.1}, {X: 0.1, Y: 0.6}}
	sampleShapes = []geom.Shape{
		geom.Circle{Radius: 0.25}, geom.Capsule{B: geom.Vec{X: 0.4, Y: 0.3}, Radius: 0.25}, geom.Segment{B: geom.Vec{X: 0.4, Y: 0.3}},
		geom.Polygon{Vertices: triangle, Count: 3}, geom.Core{Points: triangle, Count: 3},
	}
	// writerName matches the methods that change the world although they return something.
	writerName = regexp.MustCompile(`^(Create|Set[A-Z]|Fill|Shatter$|Step$)`)
	// These take bytes and not numbers, and have tests of their own.
	byteMethods = regexp.MustCompile(`^(Close|Snapshot|Restore|(Start|Stop|Replay)Journal)$`)
)

// roomyDef returns a def with room for some of everything.
func roomyDef() physics.WorldDef {
	def := physics.WorldDef{Gravity: gravity}
	for _, field := range reflect.ValueOf(&def.Capacity).Elem().Fields() {
		field.SetInt(48)
	}
	return def
}

// zeroJointDefs returns the zero def of each kind of joint, in the order of the kinds.
func zeroJointDefs() (zeros []physics.JointDef) {
	w := walker{rand: rand.New(rand.NewPCG(0, 0))}
	for _, def := range w.jointDefs(physics.BodyID{}, physics.BodyID{}) {
		zeros = append(zeros, reflect.Zero(reflect.TypeOf(def)).Interface().(physics.JointDef))
	}
	return zeros
}

// newWorldCall has the arguments of NewWorld. It has no method, so it cannot be invoked.
func newWorldCall() apiCall {
	return apiCall{name: "NewWorld", sample: []reflect.Value{reflect.ValueOf(roomyDef())}}
}

func newAPIWorld(t testing.TB) *apiWorld { return apiWorldOf(t, roomyDef()) }

func apiWorldOf(t testing.TB, def physics.WorldDef) *apiWorld {
	w := &apiWorld{testWorld: newTestWorld(t, def)}
	w.calls = w.populate()
	w.eachHandle(func(name string, handles []reflect.Value) {
		if name != "Joint" {
			w.calls = append(w.calls, w.callsOn(name, handles[0])...)
			return
		}
		for i, def := range zeroJointDefs() {
			owner := "Joint[" + variantName(reflect.TypeOf(def)) + "]"
			w.calls = append(w.calls, w.callsOn(owner, handles[i])...)
		}
	})
	w.start = w.snapshot()
	return w
}

// populate adds two crates and one of all else, and returns the world's own calls.
func (w testWorld) populate() []apiCall {
	w.crate(0, 0)
	w.crate(0.9, 0.2)
	calls := w.callsOn("World", reflect.ValueOf(w.World))
	for _, c := range calls {
		if strings.HasPrefix(c.name, "World.Create") && !strings.HasPrefix(c.name, "World.CreateShape") {
			w.check(w.invoke(c, c.args()))
		}
	}
	return calls
}

// idsOf visits the ids of a kind of object, such as "Body".
func (w testWorld) idsOf(kind string) iter.Seq[reflect.Value] {
	plural := strings.Replace(kind+"s", "ys", "ies", 1)
	return reflect.ValueOf(w.World).MethodByName(plural).Call(nil)[0].Seq()
}

// eachHandle visits the live objects of each kind. It finds the kinds by methods such as Body(BodyID).
func (w testWorld) eachHandle(visit func(name string, handles []reflect.Value)) {
	for method, open := range reflect.ValueOf(w.World).Methods() {
		if t := open.Type(); t.NumIn() != 1 || t.In(0).Name() != method.Name+"ID" {
			continue
		}
		var handles []reflect.Value
		for id := range w.idsOf(method.Name) {
			handles = append(handles, open.Call([]reflect.Value{id})[0])
		}
		visit(method.Name, handles)
	}
}

// variantName returns "Gear" for the type GearDef.
func variantName(t reflect.Type) string { return strings.TrimSuffix(t.Name(), "Def") }

// callsOn returns the calls of a world or a handle. A method that takes a shape or a joint's def
// gives one call for each kind of those.
func (w testWorld) callsOn(owner string, receiver reflect.Value) (calls []apiCall) {
	for method, bound := range receiver.Methods() {
		if byteMethods.MatchString(method.Name) {
			continue
		}
		call := apiCall{
			name:   owner + "." + method.Name,
			writes: bound.Type().NumOut() == 0 || writerName.MatchString(method.Name),
			method: bound,
		}
		for t := range bound.Type().Ins() {
			call.sample = append(call.sample, reflect.New(t).Elem())
		}
		for _, variant := range call.variants() {
			calls = append(calls, w.withSampleArgs(variant))
		}
	}
	return calls
}

// variants returns the call with each kind of shape or joint, or as it is if it takes neither.
func (c apiCall) variants() (all []apiCall) {
	for i, arg := range c.sample {
		for _, value := range samplesOf(arg.Type()) {
			variant := c
			variant.name += "[" + variantName(value.Type()) + "]"
			variant.sample = slices.Clone(c.sample)
			variant.sample[i] = value
			all = append(all, variant)
		}
	}
	if all == nil {
		return []apiCall{c}
	}
	return all
}

// samplesOf returns a value of each type that implements an interface of the API.
func samplesOf(t reflect.Type) (samples []reflect.Value) {
	switch t {
	case reflect.TypeFor[geom.Shape]():
		for _, shape := range sampleShapes {
			samples = append(samples, reflect.ValueOf(shape))
		}
	case reflect.TypeFor[physics.JointDef]():
		for _, def := range zeroJointDefs() {
			samples = append(samples, reflect.ValueOf(def))
		}
	}
	return samples
}

// withSampleArgs returns a call with arguments that are accepted.
func (w testWorld) withSampleArgs(c apiCall) apiCall {
	bodies := slices.DeleteFunc(slices.Collect(w.Bodies()), func(id physics.BodyID) bool { return w.Body(id).Type() != physics.Dynamic })
	c.sample = c.args()
	visitArgs(c, c.sample, func(path string, v reflect.Value) {
		switch p := v.Addr().Interface().(type) {
		case *physics.BodyID:
			*p = bodies[0]
			bodies = bodies[1:]
		case *[]geom.Vec:
			*p = triangle[:3]
		case *[]geom.Shape:
			*p = sampleShapes[:1]
		case *geom.Bounds:
			*p = geom.Bounds{Min: geom.Pos{X: -2, Y: -2}, Max: geom.Pos{X: 2, Y: 2}}
		case *int:
			if !strings.HasSuffix(path, ".Count") {
				*p = 4
			}
		case *float32, *float64:
			if r, _ := rangeOf(path); r.sample != 0 {
				v.SetFloat(r.sample)
			}
		}
	})
	return c
}

// args returns a copy of the sample arguments, to change.
func (c apiCall) args() (args []reflect.Value) {
	for _, sample := range c.sample {
		args = append(args, settable(sample))
	}
	return args
}

func settable(v reflect.Value) reflect.Value {
	fresh := reflect.New(v.Type()).Elem()
	fresh.Set(v)
	return fresh
}

// visitArgs visits all that is in some arguments, under names such as "World.CreateBody#0.Spin".
func visitArgs(c apiCall, args []reflect.Value, visit func(path string, v reflect.Value)) {
	for i, arg := range args {
		visitValue(fmt.Sprintf("%s#%d", c.name, i), arg, visit)
	}
}

func visitValue(path string, v reflect.Value, visit func(path string, v reflect.Value)) {
	visit(path, v)
	switch v.Kind() {
	case reflect.Struct:
		for field, inner := range v.Fields() {
			if field.IsExported() {
				visitValue(path+"."+field.Name, inner, visit)
			}
		}
		// Moving a corner may have made a triangle clockwise, which is refused for another reason.
		if shape, ok := v.Interface().(geom.Shape); ok && shape.Core().Count == 3 {
			points := v.Field(0).Addr().Interface().(*[geom.MaxVertices]geom.Vec)
			if geom.Turn(points[0], points[1], points[2]) < 0 {
				points[0], points[1] = points[1], points[0]
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v)) // a copy, so that the sample stays as it is
		}
		for i := range min(v.Len(), 3) {
			visitValue(fmt.Sprintf("%s[%d]", path, i), v.Index(i), visit)
		}
	case reflect.Interface:
		inner := settable(v.Elem())
		visitValue(path+"["+inner.Type().Name()+"]", inner, visit)
		v.Set(inner)
	default:
	}
}

// floatArg is one float, or one Optional, in a call's arguments.
type floatArg struct {
	path      string // as visitArgs names it
	isFloat64 bool
}

func (c apiCall) floatArgs() (all []floatArg) {
	visitArgs(c, c.args(), func(path string, v reflect.Value) {
		if v.CanFloat() || v.Type() == reflect.TypeFor[physics.Optional]() {
			all = append(all, floatArg{path, v.Kind() == reflect.Float64})
		}
	})
	return all
}

// with returns the sample arguments with some numbers changed.
func (c apiCall) with(values map[string]float64) []reflect.Value {
	args := c.args()
	visitArgs(c, args, func(path string, v reflect.Value) {
		x, changed := values[path]
		if !changed {
			return
		}
		if v.CanFloat() {
			v.SetFloat(x)
		} else {
			v.Set(reflect.ValueOf(physics.Some(float32(x))))
		}
	})
	return args
}

// invoke makes a call, and returns its error or else the misuse that it counted.
func (w testWorld) invoke(c apiCall, args []reflect.Value) error {
	misuses := w.Counters().Misuses
	for _, result := range c.method.Call(args) {
		if err, ok := result.Interface().(error); ok {
			return err
		}
	}
	if w.Counters().Misuses > misuses {
		return w.LastMisuse()
	}
	return nil
}

var variantSuffix = regexp.MustCompile(`\[\w+\]`)

// acceptedWrites returns the calls that change the world, but for the settings that a kind of
// joint lacks. It fails if a method is refused in all its variants, and leaves the world as it started.
func (w *apiWorld) acceptedWrites() (accepted []apiCall) {
	refusals := map[string]error{}
	worked := map[string]bool{}
	for _, c := range w.calls {
		if !c.writes {
			continue
		}
		method := variantSuffix.ReplaceAllString(c.name, "")
		err := w.invoke(c, c.args())
		w.check(w.Restore(w.start))
		if err == nil || errors.Is(err, physics.ErrCapacity) {
			accepted = append(accepted, c)
			worked[method] = true
		} else {
			refusals[method] = err
		}
	}
	for method, err := range refusals {
		if !worked[method] {
			w.t.Fatalf("%s refuses its sample arguments: %v", method, err)
		}
	}
	return accepted
}

// reads returns the calls that do not change the world.
func (w *apiWorld) reads() []apiCall {
	return slices.DeleteFunc(slices.Clone(w.calls), func(c apiCall) bool { return c.writes })
}

// resultsOfRead makes a call that only reads, and returns its results with each iterator's items in its place.
func resultsOfRead(c apiCall, args []reflect.Value) (results []reflect.Value) {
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

func (w testWorld) checkFiniteResults(c apiCall, args []reflect.Value, what string) {
	w.t.Helper()
	for _, result := range resultsOfRead(c, args) {
		if !allFinite(result) {
			w.t.Fatalf("%s with %s answers %+v", c.name, what, result)
		}
	}
}

// destroyAll destroys every object. Bodies go last, and take their shapes with them.
func (w testWorld) destroyAll() {
	w.eachHandle(func(name string, handles []reflect.Value) {
		if name == "Body" || name == "Shape" {
			return
		}
		for _, handle := range handles {
			handle.MethodByName("Destroy").Call(nil)
		}
	})
	for id := range w.Bodies() {
		w.Body(id).Destroy()
	}
}
