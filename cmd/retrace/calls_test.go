package main

import "testing"

func TestCallsAreListedWithTheirLines(t *testing.T) {
	path := recorded(t, "pyramid")
	expect(t, exitFine, []string{"calls", path, "-from", "80", "-to", "80"}, "80  input of player 0 {",
		"CreateBody(body 211, position: {-24, 6}", "Game.Set(Balls[0].Index: 211", "scenes/scenes2d/pyramid.go:")
	calls := decoded[[]callResult](t, "calls", path, "-json", "-from", "10", "-to", "12")
	if len(calls) != 3 || calls[2].Step != 12 || calls[2].Name != "Step" || string(calls[2].Args["substeps"]) != "4" {
		t.Errorf("the calls are %+v", calls)
	}
	if none := decoded[[]callResult](t, "calls", path, "-json", "-to", "0"); len(none) != 0 {
		t.Errorf("step 0 has the calls %v", none)
	}
}
