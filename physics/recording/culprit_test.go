package recording_test

import (
	"testing"

	"github.com/retrace/retrace/physics"
	"github.com/retrace/retrace/physics/recording"
)

func TestTheCallToBlameIsTheFirstWhoseEffectLasts(t *testing.T) {
	idle := spin(0)
	create := func(x float64) func(*game) { return func(g *game) { g.addBall(x) } }
	for name, test := range map[string]struct {
		a, b               func(*game)
		callA, callB, says string
		object             recording.Object
	}{
		"extra":           {each(push(1), spin(2)), spin(2), "ApplyImpulse", "", "A made a call that B did not", recording.Object{Kind: "body", Index: 1}},
		"missing":         {push(1), each(push(1), spin(2)), "", "SetSpin", "B made a call that A did not", recording.Object{Kind: "body", Index: 2}},
		"repeated":        {each(push(1), push(1)), push(1), "ApplyImpulse", "", "A made a call", recording.Object{Kind: "body", Index: 1}},
		"reordered":       {each(spin(1), spin(2)), each(spin(2), spin(1)), "SetSpin", "SetSpin", "different order", recording.Object{Kind: "body", Index: 2}},
		"after an idle":   {each(idle, push(1)), push(2), "ApplyImpulse", "ApplyImpulse", "different calls", recording.Object{Kind: "body", Index: 1}},
		"after a swap":    {each(push(1), spin(1), spin(2)), each(spin(1), push(1), spin(3)), "SetSpin", "SetSpin", "SetSpin(body 2, 3)", recording.Object{Kind: "body", Index: 2}},
		"one is idle":     {idle, spin(1), "SetSpin", "SetSpin", "different calls", recording.Object{Kind: "body", Index: 2}},
		"idle in one":     {each(idle, spin(1)), each(spin(1), idle), "SetSpin", "SetSpin", "different order", recording.Object{Kind: "body", Index: 2}},
		"with an effect":  {push(1), each(spin(1), push(2)), "", "SetSpin", "B made a call", recording.Object{Kind: "body", Index: 2}},
		"a create":        {create(9), nothing, "CreateBody", "", "only in A", recording.Object{Kind: "body", Index: 3}},
		"after a refusal": {each(func(g *game) { g.Body(physics.BodyID{}).Wake() }, push(1)), nothing, "ApplyImpulse", "", "A made", recording.Object{Kind: "body", Index: 1}},
	} {
		t.Run(name, func(t *testing.T) {
			c := compareAfter(t, test.a, test.b)
			if c.Step != 21 || nameOf(c.CallA) != test.callA || nameOf(c.CallB) != test.callB || c.Objects[0].Object != test.object {
				t.Error(c)
			}
			wantText(t, c.String(), test.says)
		})
	}
	if c := compareAfter(t, each(idle, push(1), spin(1)), each(spin(1), push(1))); !c.Same {
		t.Errorf("calls that lead to one state differ:\n%v", c)
	}
}

// This is the example in the opening comment of culprit.go.
func TestAHarmlessSwapAndAShiftedCallAreNotBlamed(t *testing.T) {
	c := compareAfter(t, each(push(1), spin(2), spin(3)), each(spin(2), push(1), push(4), spin(3)))
	if c.Reason != "B made a call that A did not" || c.CallB.String() != `ApplyImpulse(body 1 "player 2", {4, 0})` {
		t.Fatal(c)
	}
	if len(c.Objects) != 1 || c.Objects[0].Label != "player 2" || c.Objects[0].Fields[0].A.Name != "velocity.x" {
		t.Errorf("want just the ball's velocity:\n%v", c)
	}
}
