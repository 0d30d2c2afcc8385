package physics_test

import (
	"errors"
	"fmt"
	"iter"
	"math"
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

// stage is a world with one of each kind of object, and every method that can be called.
type stage struct {
	lab
	start []byte
	calls []call
}

// call is a method of the world or of one object, with one choice of shape or def.
type call struct {
	name    string // such as "Body.SetSpin", "Joint[Gear].SetRatio" or "World.CreateShape[Circle]"
	changes bool
	method  reflect.Value
	sample  []reflect.Value
}

var (
	triangle     = [geom.MaxVertices]geom.Vec{{X: -0.3, Y: -0.2}, {X: 0.4, Y: -0.1}, {X: 0.1, Y: 0.6}}
	sampleShapes = []geom.Shape{
		geom.Circle{Radius: 0.25}, geom.Capsule{B: geom.Vec{X: 0.4, Y: 0.3}, Radius: 0.25}, geom.Segment{B: geom.Vec{X: 0.4, Y: 0.3}},
		geom.Polygon{Vertices: triangle, Count: 3}, geom.Core{Points: triangle, Count: 3},
	}
	// sampleJoints is in the order of the kinds.
	sampleJoints = []physics.JointDef{
		physics.RevoluteDef{}, physics.DistanceDef{}, physics.MouseDef{}, physics.PrismaticDef{}, physics.WheelDef{}, physics.WeldDef{},
		physics.MotorDef{}, physics.FilterDef{}, physics.GearDef{}, physics.PulleyDef{}, physics.RatchetDef{},
	}
	changers = regexp.MustCompile(`^(Create|Set[A-Z]|Fill|Shatter$|Step$)`)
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

func newWorldCall() call {
	return call{name: "NewWorld", sample: []reflect.Value{reflect.ValueOf(roomyDef())}}
}

func newStage(t testing.TB) *stage { return stageOf(t, roomyDef()) }

func stageOf(t testing.TB, def physics.WorldDef) *stage {
	s := &stage{lab: newLab(t, def)}
	s.calls = s.populate()
	s.eachHandle(func(name string, handles []reflect.Value) {
		if name != "Joint" {
			s.calls = append(s.calls, s.callsOn(name, handles[0])...)
			return
		}
		for i, handle := range handles {
			s.calls = append(s.calls, s.callsOn("Joint["+variantName(reflect.TypeOf(sampleJoints[i]))+"]", handle)...)
		}
	})
	s.start = s.snapshot()
	return s
}

// populate adds two crates and one of all else, and returns the world's own calls.
func (l lab) populate() []call {
	l.crate(0, 0)
	l.crate(0.9, 0.2)
	calls := l.callsOn("World", reflect.ValueOf(l.World))
	for _, c := range calls {
		if strings.HasPrefix(c.name, "World.Create") && !strings.HasPrefix(c.name, "World.CreateShape") {
			l.check(l.do(c, c.args()))
		}
	}
	return calls
}

// list visits the ids of a kind of object, such as "Body".
func (l lab) list(kind string) iter.Seq[reflect.Value] {
	return reflect.ValueOf(l.World).MethodByName(strings.Replace(kind+"s", "ys", "ies", 1)).Call(nil)[0].Seq()
}

// eachHandle visits the live objects of each kind.
func (l lab) eachHandle(visit func(name string, handles []reflect.Value)) {
	for method, open := range reflect.ValueOf(l.World).Methods() {
		if t := open.Type(); t.NumIn() != 1 || t.In(0).Name() != method.Name+"ID" {
			continue
		}
		var handles []reflect.Value
		for id := range l.list(method.Name) {
			handles = append(handles, open.Call([]reflect.Value{id})[0])
		}
		visit(method.Name, handles)
	}
}

func variantName(t reflect.Type) string { return strings.TrimSuffix(t.Name(), "Def") }

func (l lab) callsOn(owner string, receiver reflect.Value) (calls []call) {
	for method, bound := range receiver.Methods() {
		if byteMethods.MatchString(method.Name) {
			continue
		}
		c := call{name: owner + "." + method.Name, method: bound, changes: bound.Type().NumOut() == 0 || changers.MatchString(method.Name)}
		variants, at := []reflect.Value{{}}, 0
		for t := range bound.Type().Ins() {
			if samples := variantsOf(t); samples != nil {
				variants, at = samples, len(c.sample)
			}
			c.sample = append(c.sample, reflect.New(t).Elem())
		}
		for _, variant := range variants {
			c := c
			c.sample = slices.Clone(c.sample)
			if variant.IsValid() {
				c.name += "[" + variantName(variant.Type()) + "]"
				c.sample[at] = variant
			}
			calls = append(calls, l.filled(c))
		}
	}
	return calls
}

func variantsOf(t reflect.Type) (variants []reflect.Value) {
	for _, samples := range []reflect.Value{reflect.ValueOf(sampleShapes), reflect.ValueOf(sampleJoints)} {
		for i := 0; samples.Type().Elem() == t && i < samples.Len(); i++ {
			variants = append(variants, samples.Index(i).Elem())
		}
	}
	return variants
}

// filled returns a call with arguments that are accepted.
func (l lab) filled(c call) call {
	bodies := slices.DeleteFunc(slices.Collect(l.Bodies()), func(id physics.BodyID) bool { return l.Body(id).Type() != physics.Dynamic })
	c.sample = c.args()
	visitArgs(c, c.sample, func(path string, v reflect.Value) {
		switch p := v.Addr().Interface().(type) {
		case *physics.BodyID:
			*p, bodies = bodies[0], bodies[1:]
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
			if r, _ := spanOf(path); r.usual != 0 {
				v.SetFloat(r.usual)
			}
		}
	})
	return c
}

// args returns a copy of the sample arguments, to change.
func (c call) args() (args []reflect.Value) {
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
func visitArgs(c call, args []reflect.Value, visit func(path string, v reflect.Value)) {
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
		// Moving a corner may have turned a triangle over.
		if shape, ok := v.Interface().(geom.Shape); ok && shape.Core().Count == 3 {
			if p := v.Field(0).Addr().Interface().(*[geom.MaxVertices]geom.Vec); geom.Turn(p[0], p[1], p[2]) < 0 {
				p[0], p[1] = p[1], p[0]
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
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

// number is one float of a call's arguments.
type number struct {
	path string
	wide bool // a float64
}

func (c call) numbers() (all []number) {
	visitArgs(c, c.args(), func(path string, v reflect.Value) {
		if v.CanFloat() || v.Type() == reflect.TypeFor[physics.Optional]() {
			all = append(all, number{path, v.Kind() == reflect.Float64})
		}
	})
	return all
}

// with returns the sample arguments with some numbers changed.
func (c call) with(values map[string]float64) []reflect.Value {
	args := c.args()
	visitArgs(c, args, func(path string, v reflect.Value) {
		if x, ok := values[path]; ok && v.CanFloat() {
			v.SetFloat(x)
		} else if ok {
			v.Set(reflect.ValueOf(physics.Some(float32(x))))
		}
	})
	return args
}

// do makes a call, and returns its error or else the misuse that it counted.
func (l lab) do(c call, args []reflect.Value) error {
	misuses := l.Counters().Misuses
	for _, result := range c.method.Call(args) {
		if err, ok := result.Interface().(error); ok {
			return err
		}
	}
	if l.Counters().Misuses > misuses {
		return l.LastMisuse()
	}
	return nil
}

var jointVariant = regexp.MustCompile(`\[\w+\]`)

// changes returns the calls that change the world, but for the settings that a kind of
// joint lacks. It leaves the world as it started.
func (s *stage) changes() (accepted []call) {
	refusals := map[string]error{}
	for _, c := range s.calls {
		if !c.changes {
			continue
		}
		err, method := s.do(c, c.args()), jointVariant.ReplaceAllString(c.name, "")
		s.check(s.Restore(s.start))
		if err == nil || errors.Is(err, physics.ErrCapacity) {
			accepted, err = append(accepted, c), nil
		}
		if earlier, seen := refusals[method]; !seen || earlier != nil {
			refusals[method] = err
		}
	}
	for method, err := range refusals {
		if err != nil {
			s.t.Fatalf("%s refuses its sample arguments: %v", method, err)
		}
	}
	return accepted
}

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
