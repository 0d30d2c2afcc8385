package app

import (
	"testing"

	"github.com/retrace/retrace/physics/geom"
	"github.com/retrace/retrace/testbed/ui"
)

func TestAnInputReadsAsItsKeys(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "platformer")})
	u.frames(3, ui.Input{Held: []ui.Key{"ArrowRight"}})
	u.find("Held Right")
}

func TestAnInputOfOneValueReadsAsThatValue(t *testing.T) {
	u := userOf(t, Config{Scene: scene(t, "netplay")})
	u.frames(40, ui.Input{Held: []ui.Key{"ArrowRight"}})
	u.click("Compare the recordings")
	u.goTo("50")
	if got := u.beside("input 0")[0].Text; got != "Right" {
		t.Errorf("the input reads %q", got)
	}
}

func TestCallsLeadToTheirObjectsAndBack(t *testing.T) {
	u := newUser(t)
	u.frames(1, ui.Input{Pointer: u.camera().ToScreen(geom.Pos{Y: 8}), Pressed: []ui.Key{"B"}})
	u.idle(60)
	u.press("G")
	u.enter("31")
	u.click("CreateBody(")
	if u.selected().String() != "body 211" {
		t.Fatalf("the call selects %v", u.selected())
	}
	u.press("End", "Ctrl+F")
	u.enter("body 211")
	for range 100 {
		u.press("J")
		if u.Session().Applied() == 1 {
			break
		}
	}
	u.expectTitle("pyramid · step 30 · 60 Hz · paused")
	u.idle(1)
	u.find("+ 1 call")
	u.press("J")
	u.expectMessage("No earlier call or event touches body 211", false)
}
