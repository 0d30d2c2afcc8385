package recording_test

import (
	"strings"
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/physics/internal/record/catalog"
	"github.com/retrace/retrace/physics/recording"
)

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
	if got := calls[0].StoredText() + " " + calls[6].StoredText(); got != "CreateBody(body 3, gravityScale: 1, type: 2) SetMotorSpeed(joint 0, kind: 1, maxTorque: 40)" {
		t.Errorf("they are stored as %s", got)
	}
}

func TestAShapesOwnerIsWrittenByName(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	hero := must(g.CreateCharacter(physics.CharacterDef{}))
	must(g.CreateShape(g.ball, geom.Circle{Radius: 0.5}, physics.ShapeDef{Owner: hero}))
	wantText(t, callTexts(g.run(), 1), "radius: 0.5}, owner: character 0)")
}

func TestACallOfALaterReleaseNamesItsObjects(t *testing.T) {
	g := newGame(t).streamed(recording.Options{})
	g.addBall(9)
	g.play(1, 2).run()
	later := rewritten(g.file.Bytes(), func(c *catalog.Catalog) {
		for _, call := range c.Calls {
			call.Name = strings.NewReplacer("ApplyImpulse", "Kick", "CreateBody", "SpawnBody").Replace(call.Name)
		}
	}, nil)
	wantText(t, callTexts(must(open(later)), 1), "SpawnBody(body 3,", "Kick(body 1, {2, 0})")
}
