package recording_test

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/recording"
)

func launch(x float32) func(*game) {
	return func(g *game) { g.Body(g.ball).SetVelocity(geom.Vec{X: x}) }
}

func TestADifferenceReadsAsBothValuesAndTheirGap(t *testing.T) {
	create := func(g *game) { g.addBall(9) }
	retype := func(to physics.BodyType) func(*game) { return func(g *game) { g.Body(g.other).SetType(to) } }
	for want, runs := range map[string][2]func(*game){
		"velocity.x: 7 against 6, 1 m/s apart":         {launch(7), launch(6)},
		"velocity.x: 7 against 7.0000005, 1 ulp apart": {launch(7), launch(ulpMore(7))},
		"only in B": {nothing, create},
	} {
		if got := compareAfter(t, runs[0], runs[1]).Objects[0].Summary(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	fields := compareAfter(t, retype(physics.Static), retype(physics.Kinematic)).Objects[0].Fields
	if !slices.ContainsFunc(fields, func(f recording.FieldDiff) bool { return f.String() == "Static against Kinematic" }) {
		t.Errorf("the fields are %v", fields)
	}
}

func TestASlotWithAnotherTenantIsNotComparedByItsGeneration(t *testing.T) {
	a, b := newGame(t), newGame(t)
	b.Body(b.other).Destroy()
	b.addBall(9)
	if got := recording.Diff(a.World, b.World)[0].Summary(); got != "another body in each run" {
		t.Errorf("got %q", got)
	}
}

func TestCallsReadAsTheGameWroteThem(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	body := must(g.CreateBody(physics.BodyDef{Type: physics.Dynamic}))
	must(g.CreateBody(physics.BodyDef{GravityScale: physics.Some(0)}))
	shape := g.Shape(must(g.CreateShape(body, geom.Circle{Radius: 0.5}, physics.ShapeDef{})))
	must(g.CreateShape(body, geom.Segment{A: geom.Vec{X: 1}}, physics.ShapeDef{Friction: physics.Some(0), Sensor: true}))
	joint := g.Joint(must(g.CreateJoint(physics.RevoluteDef{A: g.ball, B: body})))
	joint.SetMaxTorque(40)
	joint.SetMotorSpeed(0)
	joint.SetLimit(true, -1, 0)
	shape.SetFriction(0.6)
	shape.SetFilter(physics.Filter{Group: -2})
	g.Body(body).SetType(physics.Kinematic)
	g.Body(body).SetEnabled(false)
	run := g.run()
	want := `CreateBody(body 3, type: Dynamic)
CreateBody(body 4, gravityScale: 0)
CreateShape(shape 3, body 3, Circle{center: {0, 0}, radius: 0.5})
CreateShape(shape 4, body 3, Segment{{1, 0}, {0, 0}}, friction: 0, sensor: true)
CreateJoint(joint 0, body 1, body 3, kind: RevoluteJoint)
SetMaxTorque(joint 0, 40)
SetMotorSpeed(joint 0, 0)
SetLimit(joint 0, true, -1, 0)
SetFriction(shape 3, 0.6)
SetFilter(shape 3, group: -2)
SetType(body 3, Kinematic)
SetEnabled(body 3, false)`
	if got := callTexts(run, 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	calls := must(run.Calls(1))
	if got := calls[0].Stored() + " " + calls[6].Stored(); got != "CreateBody(body 3, gravityScale: 1, type: 2) SetMotorSpeed(joint 0, kind: 1, maxTorque: 40)" {
		t.Errorf("they are stored as %s", got)
	}
}

type keys uint8

func (k keys) String() string { return []string{"none", "Left", "Jump", "Left|Jump"}[k] }

func TestAnInputShowsTheNamesOfItsKeysWithoutTheGame(t *testing.T) {
	type input struct {
		Aim  float32
		Pads [2]struct{ Held keys }
	}
	for name, start := range recorders {
		g := start(newGame(t), recording.Options{})
		check(t, g.rec.NameInputs(reflect.TypeFor[input]()))
		var in input
		in.Pads[0].Held = 9 // String panics at this one
		in.Pads[1].Held = 3
		g.rec.Input(0, must(binary.Append(nil, binary.LittleEndian, in)))
		run := g.play(1, 0).run()
		for _, r := range []*recording.Run{run, must(open(written(run, recording.Recording)))} {
			got := must(r.Inputs(1))[0]
			if got.String() != "player 0 {Pads[0].Held: 9, Pads[1].Held: Left|Jump}" || got.Stored() != "player 0 {Pads[0].Held: 9, Pads[1].Held: 3}" {
				t.Errorf("%s: got %v, stored as %s", name, got, got.Stored())
			}
		}
	}
}

func TestWhatFollowsADifferenceIsToldInOrder(t *testing.T) {
	c := recording.Comparison{Spread: []recording.Spread{{Part: physics.PartContacts, Step: 204}, {Part: physics.PartGame, Step: 300}}, Apart: 200, Rejoined: 400}
	wantText(t, c.String(), "then: 1 mm apart at step 200; contacts at step 204; game at step 300; the same again from step 400\n")
}

func TestCapacitiesAreComparedInWords(t *testing.T) {
	state := func(joints int) *recording.Run {
		g := &game{World: must(physics.NewWorld(physics.WorldDef{Capacity: physics.Capacity{Bodies: 4, Joints: joints}}))}
		return must(open(g.snapshot()))
	}
	if notes := compare(state(2), state(3)).Notes; !slices.Equal(notes, []string{"the worlds have different capacities: Joints 2 in A and 3 in B"}) {
		t.Errorf("the notes are %q", notes)
	}
}

// branchedAt20 plays 40 steps, goes back to step 20, does something there, and plays on
// with another input. It returns the run before the branch, and the branched one as a file.
func branchedAt20(t *testing.T, edit func(*game), push float32) (before, after *recording.Run) {
	g := newGame(t).inMemory(recording.Options{})
	play := func(steps int, input byte, push float32) {
		for range steps {
			g.rec.Input(0, []byte{input})
			g.play(1, push)
		}
	}
	play(40, 1, 0)
	cursor := must(g.rec.Run().Cursor())
	defer cursor.Close()
	check(t, cursor.Seek(20))
	before = must(g.rec.Branch(cursor))
	edit(g)
	play(10, 2, push)
	saved := g.snapshot()
	play(3, 2, push)
	check(t, g.Restore(saved))
	return before, must(open(written(g.run(), recording.Recording)))
}

func TestASavedBranchReopensAsABranch(t *testing.T) {
	_, run := branchedAt20(t, nothing, 0)
	backs := slices.Collect(run.Rollbacks())
	if len(backs) != 2 || !backs[0].Branch || backs[1].Branch || run.Marks(20)&recording.MarkBranch == 0 || run.Marks(30)&recording.MarkBranch != 0 {
		t.Errorf("the rollbacks are %+v", backs)
	}
}

func TestABranchIsNotBlamedOnNetcode(t *testing.T) {
	edited := compare(branchedAt20(t, launch(7), 0))
	if edited.Cause != recording.CauseCalls || nameOf(edited.CallB) != "SetVelocity" {
		t.Error(edited)
	}
	steered := compare(branchedAt20(t, nothing, 1))
	if steered.Cause != recording.CauseInputs {
		t.Error(steered)
	}
	for _, c := range []*recording.Comparison{edited, steered} {
		if !strings.HasPrefix(c.Advice, "B was branched at step 20") {
			t.Error(c)
		}
	}
}
