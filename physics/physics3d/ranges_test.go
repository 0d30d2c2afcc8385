package physics3d_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom3d"
	"github.com/retrace/retrace/physics/internal/core/fpflags"
	"github.com/retrace/retrace/physics/physics3d"
)

// These tests find their calls by reflection, so that no method and no field of a def can be left out.

// validRange is the values that a number may have.
type validRange struct {
	lo, hi float64
	// These are what a finite value below and above it gets. If one is nil, that end is not tried.
	below, above error
	sample       float64 // a value to call with, where 0 will not do
}

func plusOrMinus(most float64) validRange {
	return validRange{lo: -most, hi: most, below: physics.ErrLimit, above: physics.ErrLimit}
}

func upTo(most float64) validRange {
	return validRange{hi: most, below: physics.ErrInvalid, above: physics.ErrLimit}
}

func fromTo(least, most, sample float64) validRange {
	return validRange{lo: least, hi: most, below: physics.ErrLimit, above: physics.ErrLimit, sample: sample}
}

// closed is a range past which a value has no meaning.
func closed(lo, hi float64) validRange {
	return validRange{lo: lo, hi: hi, below: physics.ErrInvalid, above: physics.ErrInvalid}
}

// The two limits of a joint may not cross, so each is tried at its outer end.
func lowerEnd(r validRange) validRange { return validRange{lo: r.lo, below: r.below} }
func upperEnd(r validRange) validRange { return validRange{hi: r.hi, above: r.above} }

var (
	anyFinite = validRange{lo: -math.MaxFloat64, hi: math.MaxFloat64}
	halfTurns = closed(-math.Pi, math.Pi)
)

// validRanges gives each float argument's range by the first pattern that its path matches. A path is such as
// "World.CreateBody#0.Spin.X" or "Joint[GearDef].SetRatio#0", where #0 is the first parameter.
// The figures are written out, and not taken from the engine, so that a wrong tag or constant shows.
var validRanges = append(vehicleRanges, []rangeRow{
	{`Spherical.*(\.Lower|SetLimit#1)$|(Angular|SetFreedoms#1)\[\d\]\.Lower$`, lowerEnd(halfTurns)},
	{`Spherical.*(\.Upper|SetLimit#2)$|(Angular|SetFreedoms#1)\[\d\]\.Upper$`, upperEnd(halfTurns)},
	{`Revolute.*(\.Lower|SetLimit#1)$`, lowerEnd(plusOrMinus(1e5))},
	{`Revolute.*(\.Upper|SetLimit#2)$`, upperEnd(plusOrMinus(1e5))},
	{`Distance.*(\.Lower|SetLimit#1)$`, lowerEnd(upTo(1e9))},
	{`(\.Lower|SetLimit#1)$`, lowerEnd(plusOrMinus(1e9))},
	{`(\.Upper|SetLimit#2)$`, upperEnd(plusOrMinus(1e9))},
	// A wheel's axle may not lie along its axis.
	{`Wheel.*(Axis\.Y|Axle\.Z)$`, validRange{lo: -1, hi: 1, sample: 1}},
	{`Wheel.*(Axis|Axle)\.[XYZ]$`, validRange{lo: -1, hi: 1}},
	{`Pulley.*Ratio(#0)?$`, fromTo(1e-3, 1e3, 2)},
	{`(\.|Set)Ratio(#0)?$`, fromTo(-1e3, 1e3, 2)},
	{`ConeAngle|SetConeLimit`, closed(0, math.Pi)},
	{`TargetSteering|SetSteering#1`, halfTurns},
	{`ReferenceAngle`, plusOrMinus(1e5)},
	{`Length(#0)?$`, upTo(1e9)},

	{`CellSize`, fromTo(0.01, 10, 0.25)},
	{`Rubble`, upTo(1e5)},
	{`Soft.*(\.Mass|SetMass#0)$`, fromTo(1e-9, 1e12, 2)},
	{`Soft.*Radius(#0)?$`, fromTo(0.005, 1e5, 0.25)},
	{`Soft.*(Stiffness(#.)?|Shear|Bending)$`, upTo(1e20)},
	{`Soft.*(Pressure|DragScale)`, upTo(1e3)},
	{`MoveBy`, plusOrMinus(1e9)},
	{`Particle\.SetPosition`, anyFinite},
	{`Anchor\.SetPoint`, plusOrMinus(1e5)},

	{`Bounds\.Min\.`, lowerEnd(anyFinite)},
	{`Bounds\.Max\.`, upperEnd(anyFinite)},
	{`SetSurface`, anyFinite},
	{`Flow`, plusOrMinus(1e5)},
	{`(Volume|Wind).*Drag$`, upTo(1e6)},
	{`\.Gust$`, closed(0, 1)},
	{`CreateCharacter#0\.Height$|SetHeight#0$`, validRange{lo: 0.01, hi: 1e5, below: physics.ErrInvalid, above: physics.ErrLimit, sample: 1e5}},
	{`CreateCharacter#0\.Radius$`, validRange{lo: 0.005, hi: 5e4, below: physics.ErrLimit, above: physics.ErrInvalid, sample: 0.005}},
	{`\.MaxSlope$`, closed(0, math.Pi/2)},
	{`\.(StepHeight|SnapDistance)$`, upTo(1e5)},
	{`Character.*\.Mass$`, upTo(1e12)},
	{`Character\.SetPosition`, anyFinite},

	{`\.Mass$`, fromTo(1e-9, 1e12, 2)},
	{`\.Inertia\[(0\]\[0|1\]\[1|2\]\[2)\]$`, upTo(1e24)},
	{`\.Inertia\[`, validRange{}}, // one product alone is not symmetric
	{`Step#0$|SetTargetPose#2$`, fromTo(1e-6, 10, dt)},
	{`(Position|Target|Ground[AB]|Axis|AxisB|Axle|Normal|Rotation|Frame)\.[XYZW]$|(Pose#[01]|SetTarget#0|At#1|SetFrames#[01]|Rotation#0)\.[XYZW]$`, anyFinite},
	{`SleepSpeed`, upTo(1e5)},
	{`Velocity|Spin|Speed`, plusOrMinus(1e5)},
	{`GravityScale`, plusOrMinus(1e3)},
	{`Gravity`, plusOrMinus(1e6)},
	{`Apply(Force|Torque)`, plusOrMinus(1e20)},
	{`Force|Torque|BreakLimits|SetSteering#2`, upTo(1e20)},
	{`Friction|DampingRatio|RollingResistance`, upTo(1e3)},
	{`Damping|Hertz$`, upTo(1e6)},
	{`Restitution`, closed(0, 1)},
	{`Density`, upTo(1e6)},
	{`Impulse`, plusOrMinus(1e15)},
	{`(Sphere|Capsule).*\.Radius$`, fromTo(0.005, 1e5, 0.25)},
	{`\.HalfSize\.`, fromTo(0.0005, 1e5, 0.25)},
	{`\.(Radius|Falloff)$`, upTo(1e5)},
	{`Capsule.*\.B\.X$`, fromTo(-1e5, 1e5, 1)},
	{`(Anchor[AB]?|Anchors#[01]|\.Offset|\.Center|\.Point|\.[AB])\.[XYZ]$`, plusOrMinus(1e5)},
}...)

type rangeRow struct {
	pattern string
	validRange
}

var rangePatterns = func() (all []*regexp.Regexp) {
	for _, r := range validRanges {
		all = append(all, regexp.MustCompile(r.pattern))
	}
	return all
}()

// number is a float, or an Optional, in the arguments of a call.
type number struct {
	path  string
	value reflect.Value
	validRange
}

func (n number) set(x float64) {
	if n.value.CanFloat() {
		n.value.SetFloat(x)
	} else {
		n.value.Set(reflect.ValueOf(physics.Some(float32(x))))
	}
}

// end returns the last value that the number's type has within a bound, and the first past it.
func (n number) end(bound float64, outward int) (inside, outside float64) {
	if n.value.Kind() == reflect.Float64 {
		return bound, math.Nextafter(bound, math.Inf(outward))
	}
	last := float32(max(-math.MaxFloat32, min(bound, math.MaxFloat32)))
	return float64(last), float64(math.Nextafter32(last, float32(math.Inf(outward))))
}

// apiCall is a method that changes a world, with arguments that are in range.
type apiCall struct {
	name    string
	method  reflect.Value
	args    []reflect.Value
	numbers []number
}

// apiWorld has two crates, a static body with a shape, and a joint of each kind.
type apiWorld struct {
	testWorld
	crates []physics3d.BodyID
	ground physics3d.BodyID
}

// zeroJointDefs returns the zero def of each kind of joint, in the order of the kinds.
func zeroJointDefs() (zeros []physics3d.JointDef) {
	w := walker{rand: rand.New(rand.NewPCG(0, 0))}
	for _, def := range w.jointDefs(physics3d.BodyID{}, physics3d.BodyID{}) {
		zeros = append(zeros, reflect.Zero(reflect.TypeOf(def)).Interface().(physics3d.JointDef))
	}
	return zeros
}

// variantsOf returns the types that an argument can have.
func variantsOf(t reflect.Type) (all []reflect.Type) {
	switch t {
	case reflect.TypeFor[geom3d.Shape]():
		return []reflect.Type{reflect.TypeFor[geom3d.Sphere](), reflect.TypeFor[geom3d.Capsule](), reflect.TypeFor[geom3d.Cuboid](), reflect.TypeFor[geom3d.Plane]()}
	case reflect.TypeFor[physics3d.JointDef]():
		for _, def := range zeroJointDefs() {
			all = append(all, reflect.TypeOf(def))
		}
	}
	return all
}

// callsOn returns the calls that change the world through a handle: one for each kind of shape or joint that they take.
func (w apiWorld) callsOn(owner string, handle reflect.Value) (calls []apiCall) {
	for method, bound := range handle.Methods() {
		if !regexp.MustCompile(`^(Create|Set[A-Z]|Apply|MoveBy|Explode|Carve|Step$)`).MatchString(method.Name) {
			continue
		}
		name, types := owner+"."+method.Name, slices.Collect(bound.Type().Ins())
		at := slices.IndexFunc(types, func(t reflect.Type) bool { return t.Kind() == reflect.Interface })
		if at < 0 {
			calls = append(calls, w.newCall(name, bound, types))
			continue
		}
		for _, variant := range variantsOf(types[at]) {
			types[at] = variant
			calls = append(calls, w.newCall(name+"["+variant.Name()+"]", bound, types))
		}
	}
	return calls
}

func (w apiWorld) newCall(name string, method reflect.Value, types []reflect.Type) apiCall {
	c := apiCall{name: name, method: method}
	bodies := w.crates
	if strings.Contains(name, "Plane") {
		bodies = []physics3d.BodyID{w.ground}
	}
	var fill func(path string, v reflect.Value)
	fill = func(path string, v reflect.Value) {
		switch {
		case v.CanFloat() || v.Type() == reflect.TypeFor[physics.Optional]():
			at := slices.IndexFunc(rangePatterns, func(p *regexp.Regexp) bool { return p.MatchString(path) })
			if at < 0 {
				w.t.Fatalf("%s has no row in validRanges", path)
			}
			n := number{path, v, validRanges[at].validRange}
			n.set(n.sample)
			c.numbers = append(c.numbers, n)
		case v.Type() == reflect.TypeFor[physics3d.BodyID]():
			v.Set(reflect.ValueOf(bodies[0]))
			bodies = bodies[1:]
		case v.Type() == reflect.TypeFor[geom3d.SoftMesh]():
			v.Set(reflect.ValueOf(walkBall))
		case v.Type() == reflect.TypeFor[physics3d.SoftBodyID]():
			v.Set(reflect.ValueOf(slices.Collect(w.SoftBodies())[0]))
		case v.Kind() == reflect.Int:
			v.SetInt(4)
		case v.Kind() == reflect.Struct:
			for field, inner := range v.Fields() {
				fill(path+"."+field.Name, inner)
			}
		case v.Type() == reflect.TypeFor[[]physics3d.WheelSettings]():
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(path+"[0]", v.Index(0))
		case v.Kind() == reflect.Array:
			for i := range v.Len() {
				fill(fmt.Sprintf("%s[%d]", path, i), v.Index(i))
			}
		}
	}
	for i, t := range types {
		c.args = append(c.args, reflect.New(t).Elem())
		fill(fmt.Sprintf("%s#%d", name, i), c.args[i])
	}
	return c
}

// invoke makes a call, and returns its error or else the misuse that it counted.
func (w apiWorld) invoke(c apiCall) error {
	misuses := w.Counters().Misuses
	for _, result := range c.method.Call(c.args) {
		if err, isError := result.Interface().(error); isError {
			return err
		}
	}
	if w.Counters().Misuses > misuses {
		return w.LastMisuse()
	}
	return nil
}

// eachNumber runs a test on every number of every call that the world accepts. The test leaves the world as it found it.
func eachNumber(t *testing.T, test func(w apiWorld, c apiCall, n number)) {
	w := apiWorld{testWorld: newTestWorld(t, physics3d.WorldDef{Gravity: gravity, Capacity: withSoftRoom(physics3d.Capacity{Bodies: 16, Contacts: 16, Chunks: 2})})}
	w.crates = []physics3d.BodyID{w.crate(0, 0.5, 0), w.crate(0.9, 0.7, 0)}
	w.ground = w.floor(physics3d.ShapeDef{})
	w.check(w.Voxels(must(w.CreateVoxels(w.ground, quarterCells, physics3d.ShapeDef{}))).Fill(cell(0, 0, 0), cell(3, 3, 3), 1))
	calls := w.softCalls()
	calls = append(calls, w.callsOn("World", reflect.ValueOf(w.World))...)
	for _, c := range calls {
		if kind, isJoint := strings.CutPrefix(c.name, "World.CreateJoint"); isJoint {
			w.check(w.invoke(c))
			joints := slices.Collect(w.Joints())
			calls = append(calls, w.callsOn("Joint"+kind, reflect.ValueOf(w.Joint(joints[len(joints)-1])))...)
		}
	}
	calls = append(calls, w.callsOn("Body", reflect.ValueOf(w.Body(w.crates[0])))...)
	calls = append(calls, w.callsOn("Shape", reflect.ValueOf(w.Shape(slices.Collect(w.Shapes())[2])))...)
	calls = append(calls, w.callsOn("Volume", reflect.ValueOf(w.volume(physics3d.VolumeDef{Bounds: boundsOf(-5, -5, -5, 5, 0.6, 5)})))...)
	calls = append(calls, w.vehicleCalls()...)
	hero := must(w.CreateCharacter(physics3d.CharacterDef{Position: geom3d.Pos{X: 9}, Radius: physics.MinRadius}))
	calls = append(calls, w.callsOn("Character", reflect.ValueOf(w.Character(hero)))...)

	start := w.snapshot()
	tried := 0
	for _, c := range calls {
		err := w.invoke(c)
		w.check(w.Restore(start))
		if err != nil {
			if !strings.Contains(err.Error(), "no such setting") {
				t.Errorf("%s refuses its sample arguments: %v", c.name, err)
			}
			continue
		}
		for _, n := range c.numbers {
			test(w, c, n)
			n.set(n.sample)
			tried++
		}
	}
	if tried < 500 {
		t.Errorf("only %d numbers were tried", tried)
	}
}

func TestEveryNumberIsAcceptedToTheEndsOfItsRange(t *testing.T) {
	eachNumber(t, func(w apiWorld, c apiCall, n number) {
		start := w.snapshot()
		for outward, bound := range map[int]float64{-1: n.lo, 1: n.hi} {
			x, _ := n.end(bound, outward)
			n.set(x)
			var err error
			raised := fpflags.During(func() { err = errors.Join(w.invoke(c), w.Step(dt, 4)) })
			err = errors.Join(err, w.Validate(), w.Restore(start))
			if err != nil || raised != "" {
				t.Errorf("%s = %v raises %q: %v", n.path, x, raised, err)
			}
		}
	})
}

// refuses checks that a call fails with a kind of error that names it, counts one misuse, and changes nothing.
func (w apiWorld) refuses(c apiCall, what string, kind error) {
	before, misuses := w.snapshot(), w.Counters().Misuses
	err := w.invoke(c)
	method, _, _ := strings.Cut(c.name[strings.Index(c.name, ".")+1:], "[")
	switch {
	case !errors.Is(err, kind) || !strings.Contains(err.Error(), method):
		w.t.Errorf("%s gives %v, want %v from %s", what, err, kind, method)
		w.check(w.Restore(before))
	case !bytes.Equal(w.snapshot(), before) || w.Counters().Misuses != misuses+1:
		w.t.Fatalf("%s changed the world, or did not count as one misuse", what)
	}
}

func TestEveryNumberOutsideItsRangeIsRefusedAndAnInvalidOneWins(t *testing.T) {
	eachNumber(t, func(w apiWorld, c apiCall, n number) {
		_, below := n.end(n.lo, -1)
		_, above := n.end(n.hi, 1)
		for _, bad := range []struct {
			value float64
			kind  error
		}{{math.NaN(), physics.ErrInvalid}, {math.Inf(1), physics.ErrInvalid}, {math.Inf(-1), physics.ErrInvalid}, {below, n.below}, {above, n.above}} {
			if bad.kind == nil {
				continue
			}
			what := fmt.Sprintf("%s = %v", n.path, bad.value)
			n.set(bad.value)
			w.refuses(c, what, bad.kind)
			for _, other := range []number{c.numbers[0], c.numbers[len(c.numbers)-1]} {
				if errors.Is(bad.kind, physics.ErrLimit) && other.path != n.path {
					other.set(math.NaN())
					w.refuses(c, what+" beside a NaN", physics.ErrInvalid)
					other.set(other.sample)
				}
			}
		}
	})
}
