package recording_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/core/schema"
	"github.com/retrace/retrace/physics/recording"
)

// workshop is a world with an object of every kind that has a setter.
type workshop struct {
	*game
	shape     physics.ShapeID
	revolute  physics.JointID
	character physics.CharacterID
	particle  physics.ParticleID
	volume    physics.VolumeID
}

func newWorkshop(t *testing.T) *workshop {
	capacity := physics.Capacity{Bodies: 8, Joints: 8, Characters: 1, Particles: 4, Volumes: 1}
	g := &game{World: must(physics.NewWorld(physics.WorldDef{Gravity: geom.Vec{Y: -10}, Capacity: capacity})), t: t}
	w := &workshop{game: g}
	anchor := g.addBall(5) // a static body would ignore its velocity
	g.ball = g.addBall(0)
	g.other = g.addBall(-5)
	w.shape = must(g.CreateShape(g.ball, geom.Box(1, 1), physics.ShapeDef{Restitution: 0.25, UserData: 5}))
	w.revolute = must(g.CreateJoint(physics.RevoluteDef{A: anchor, B: g.ball, Lower: -1, Upper: 1, MaxTorque: 3}))
	must(g.CreateJoint(physics.PrismaticDef{A: anchor, B: g.other}))
	must(g.CreateJoint(physics.GearDef{A: g.ball, B: g.other, Ratio: 2}))
	must(g.CreateJoint(physics.DistanceDef{A: g.ball, B: g.other}))
	must(g.CreateJoint(physics.WeldDef{A: g.ball, B: g.other}))
	must(g.CreateJoint(physics.MouseDef{Body: g.ball}))
	ground := must(g.CreateBody(physics.BodyDef{Type: physics.Kinematic, Position: geom.Pos{Y: -50}}))
	must(g.CreateChain(ground, physics.ChainDef{Points: []geom.Vec{{X: 2}, {X: 1}, {}}}))
	w.character = must(g.CreateCharacter(physics.CharacterDef{Position: geom.Pos{X: -20, Y: 1}}))
	w.particle = must(g.CreateParticle(physics.ParticleDef{Position: geom.Pos{X: -30}}))
	w.volume = must(g.CreateVolume(physics.VolumeDef{Bounds: geom.Bounds{Min: geom.Pos{X: 40}, Max: geom.Pos{X: 50, Y: 9}}}))
	g.Body(g.ball).SetPose(geom.Pos{X: 1, Y: 2}, 0)
	g.Body(g.ball).SetVelocity(geom.Vec{X: 3, Y: 4})
	return w
}

func float32Field(name string, value float32) recording.Field {
	return recording.Field{Name: name, Type: reflect.Float32, Bits: uint64(math.Float32bits(value))}
}

// nearby returns a field with another value, which is likely to be in range.
func nearby(f recording.Field) recording.Field {
	f.Symbol = ""
	switch {
	case f.Type == reflect.Float32 || f.Type == reflect.Float64:
		f.Bits = schema.BitsOf(f.Type, f.Float()+0.5)
	case f.Bits > 0:
		f.Bits--
	default:
		f.Bits = 1
	}
	return f
}

// settableFields returns the stored fields of an object that a call sets.
func settableFields(view recording.View, o recording.Object) []recording.Field {
	return slices.DeleteFunc(view.Fields(o), func(f recording.Field) bool { return !view.Settable(o.Kind, f.Name) })
}

// sideEffects names the settable fields that follow from another.
var sideEffects = map[string][]string{
	"type":     {"mass", "inertia"},
	"disabled": {"velocity.x", "velocity.y"},
	"lockX":    {"velocity.x"},
	"lockY":    {"velocity.y"},
}

// checkSet sets one field in a new workshop. It returns the name of the call, or "" if the
// object refuses it, as a weld joint refuses a motor.
func checkSet(t *testing.T, o recording.Object, old recording.Field) (call string) {
	w := newWorkshop(t)
	w.streamed(recording.Options{})
	view := recording.Inspect(w.World)
	before := settableFields(view, o)
	hashBefore := w.Hash()
	want := nearby(old)
	if err := view.Set(o, want); err != nil {
		if !errors.Is(err, physics.ErrInvalid) || w.Hash() != hashBefore {
			t.Errorf("%v, %s: the error is %v, or the refusal changed the world", o, old.Name, err)
		}
		w.run()
		return ""
	}
	for i, got := range settableFields(view, o) {
		switch {
		case got.Name == want.Name && got.Bits != want.Bits:
			t.Errorf("%v: %s is %v, want %v", o, got.Name, got, want)
		case got.Name != want.Name && got != before[i] && !slices.Contains(sideEffects[want.Name], got.Name):
			t.Errorf("%v: setting %s changes %s from %v to %v", o, want.Name, got.Name, before[i], got)
		}
	}

	cursor := must(w.run().Cursor())
	defer cursor.Close()
	recorded, ok := cursor.NextCall()
	if !ok || cursor.World().Hash() != w.Hash() {
		t.Errorf("%v: setting %s is recorded as %v, which does not replay: %v", o, want.Name, recorded, cursor.Err())
	}
	return recorded.Name
}

func TestEverySettableFieldIsSetAloneAndReplays(t *testing.T) {
	view := recording.Inspect(newWorkshop(t).World)
	made := map[string]bool{}
	for _, kind := range view.Kinds() {
		accepted := map[string]bool{} // by some object of the kind
		for o := range view.Objects(kind) {
			for _, f := range settableFields(view, o) {
				call := checkSet(t, o, f)
				made[call] = true
				accepted[f.Name] = accepted[f.Name] || call != ""
			}
		}
		for name, ok := range accepted {
			if !ok {
				t.Errorf("no %s accepts its field %s", kind, name)
			}
		}
	}
	for k := range spec.Calls.All() {
		if k.Setter.Arguments != nil && !made[k.Name] {
			t.Errorf("no field led to the call %s", k.Name)
		}
	}
}

func TestSettingAFieldIsTheSameAsCallingItsSetter(t *testing.T) {
	ids := newWorkshop(t) // every workshop has the same
	ball := recording.ObjectOf(ids.ball)
	world := recording.Object{Kind: "world"}
	for _, test := range []struct {
		object recording.Object
		field  recording.Field
		setter func(*physics.World)
	}{
		{ball, float32Field("velocity.y", 7), func(w *physics.World) { w.Body(ids.ball).SetVelocity(geom.Vec{X: 3, Y: 7}) }},
		{ball, float32Field("angle", 0.5), func(w *physics.World) { w.Body(ids.ball).SetPose(geom.Pos{X: 1, Y: 2}, 0.5) }},
		{ball, recording.Field{Name: "disabled", Type: reflect.Bool, Bits: 1}, func(w *physics.World) { w.Body(ids.ball).SetEnabled(false) }},
		{ball, recording.Field{Name: "type", Type: reflect.Uint8, Bits: uint64(physics.Static)}, func(w *physics.World) { w.Body(ids.ball).SetType(physics.Static) }},
		{recording.ObjectOf(ids.shape), float32Field("density", 3), func(w *physics.World) { w.Shape(ids.shape).SetDensity(3) }},
		{recording.ObjectOf(ids.revolute), float32Field("upper", 2), func(w *physics.World) { w.Joint(ids.revolute).SetLimit(false, -1, 2) }},
		{recording.ObjectOf(ids.character), float32Field("velocity.x", 2), func(w *physics.World) { w.Character(ids.character).SetVelocity(geom.Vec{X: 2}) }},
		{recording.ObjectOf(ids.particle), float32Field("lifetime", 9), func(w *physics.World) { w.Particle(ids.particle).SetLifetime(9) }},
		{recording.ObjectOf(ids.volume), float32Field("flow.x", 1), func(w *physics.World) { w.Volume(ids.volume).SetFlow(geom.Vec{X: 1}) }},
		{world, float32Field("gravity.x", 1), func(w *physics.World) { w.SetGravity(geom.Vec{X: 1, Y: -10}) }},
	} {
		edited, called := newWorkshop(t), newWorkshop(t)
		check(t, recording.Inspect(edited.World).Set(test.object, test.field))
		test.setter(called.World)
		if edited.Hash() != called.Hash() || edited.Hash() == ids.Hash() {
			t.Errorf("%v, %s: nothing changed, or the worlds differ in %v", test.object, test.field.Name, recording.Diff(edited.World, called.World))
		}
	}
}

func TestABadSetIsRefusedAndChangesNothing(t *testing.T) {
	g := newGame(t)
	g.Body(g.other).Destroy()
	ball := recording.ObjectOf(g.ball)
	spin := float32Field("spin", 1)
	before := g.Hash()
	for says, test := range map[string]struct {
		object recording.Object
		field  recording.Field
	}{
		"there is no body 2":                {recording.ObjectOf(g.other), spin},
		"there is no body 99":               {recording.Object{Kind: "body", Index: 99}, spin},
		"there is no cat":                   {recording.Object{Kind: "cat"}, spin},
		"has the type float32, not float64": {ball, recording.Field{Name: "spin", Type: reflect.Float64}},
		"no call sets the field generation": {ball, recording.Field{Name: "generation", Type: reflect.Uint32, Bits: 3}},
		"do not fit spin":                   {ball, recording.Field{Name: "spin", Type: reflect.Float32, Bits: math.Float64bits(3)}},
		"do not fit type":                   {ball, recording.Field{Name: "type", Type: reflect.Uint8, Bits: 258}},
		"body 1 has no field color":         {ball, float32Field("color", 1)},
		"NaN":                               {ball, float32Field("spin", float32(math.NaN()))},
	} {
		err := recording.Inspect(g.World).Set(test.object, test.field)
		if !errors.Is(err, physics.ErrInvalid) || g.Hash() != before {
			t.Fatalf("%s: the error is %v, or the world has changed", says, err)
		}
		wantText(t, err.Error(), says)
	}
}

func TestACursorsViewRefusesToSet(t *testing.T) {
	g := newGame(t)
	g.streamed(recording.Options{})
	cursor := must(g.run().Cursor())
	defer cursor.Close()
	before := cursor.World().Hash()
	err := cursor.View().Set(recording.ObjectOf(g.ball), float32Field("spin", 9))
	if !errors.Is(err, physics.ErrInvalid) || cursor.World().Hash() != before {
		t.Fatalf("the error is %v, or the world has changed", err)
	}
	wantText(t, err.Error(), "a cursor's world")
}

func TestAStructThatEmbedsAWorldStandsForIt(t *testing.T) {
	type level struct{ *physics.World }
	g := newGame(t)
	for _, w := range []physics.AnyWorld{level{g.World}, &level{g.World}} {
		if recording.InspectAny(w) != recording.Inspect(g.World) {
			t.Errorf("a %T leads to another world", w)
		}
	}
}

func TestTheValuesOfAnEnumHaveNames(t *testing.T) {
	g := newGame(t)
	view := recording.Inspect(g.World)
	bodyType, _ := view.Field(recording.ObjectOf(g.ball), "type")
	if got := view.ValueName("body", bodyType); got != "dynamic" {
		t.Errorf("the ball's type is called %q", got)
	}
	if got := view.ValueNames("body", "type"); !slices.Equal(got, []string{"static", "kinematic", "dynamic"}) {
		t.Errorf("the types are called %q", got)
	}
	if view.ValueName("body", float32Field("spin", 1)) != "" || view.ValueNames("body", "spin") != nil || view.ValueNames("cat", "type") != nil {
		t.Error("a plain number, or a field of no kind, has names")
	}
}
